"""States that a view could have come from."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from euchre._support.caching import latest
from euchre._support.checks import check_type
from euchre.actions import (
    Play,
)
from euchre.cards import Card, in_pack_order
from euchre.core import PublicView, State, play_turns, take, usual_play
from euchre.core.what_if import holding
from euchre.errors import DeadEndError, EuchreError
from euchre.search._replay import TRIES, Replay, Sampler
from euchre.search.hidden import Hidden, Void, shown_voids


def sample_state(view: PublicView, rng: Random) -> State:
    """A game that starts at this hand, with a fresh seed, and gives this same view.

    Every deal and set of hidden moves that explains the view is equally likely: the players'
    choices are not read as hints. A spectator's view works too.
    """
    check_type("rng", rng, Random)
    return sampler_for(check_type("view", view, PublicView)).sample(rng)


@latest
def sampler_for(view: PublicView) -> Sampler:
    return Sampler(view, Hidden(view, voids_in(view)))


def voids_in(view: PublicView) -> list[Void]:
    voids = list(shown_voids(view))
    if voids and not usual_play(view):
        return list(_true_voids(view, voids))
    return voids


def _true_voids(view: PublicView, voids: list[Void]) -> Iterator[Void]:
    """Ask a variant with its own rule of play which cards would really have had to follow."""
    hidden, rng = Hidden(view, ()), Random(0)
    replay = Replay(view, hidden)
    for _ in range(TRIES):
        with suppress(EuchreError):  # A hidden discard may have taken a card that was played.
            if unchecked := replay.state(hidden.worlds.draw(rng.random), rng, take):
                break
    else:
        return
    states = view.variant.replay(unchecked)
    turns = [states[turn] for turn in play_turns(view)]
    for void in voids:
        state, played = turns[void.turn], view.plays[void.turn][1]
        rest = [c for c in view.variant.pack if c is not played and c not in void.cards]
        room = max(0, len(state.hands[void.seat]) - 2)
        cards = []
        for card in void.cards:
            # The card is tried among others of its suit, and beside each other card in the pack.
            company = [[c for c in void.cards if c is not card][:room]]
            company += [rest[at : at + room] for at in range(0, len(rest), room)] if room else []
            probes = (holding(state, in_pack_order([played, card, *c])) for c in company)
            if not any(_may_play(probe, played) for probe in probes):
                cards.append(card)
        yield void._replace(cards=cards)


def _may_play(state: State, card: Card) -> bool:
    with suppress(DeadEndError):
        return Play(card) in state.variant.legal_actions(state)
    return False
