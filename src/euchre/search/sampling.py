"""States that a view could have come from."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from random import Random

from euchre._support.checks import check_type
from euchre.actions import (
    Action,
    IllegalActionError,
    Play,
    named_cards,
)
from euchre.cards import Card, Pile, in_pack_order
from euchre.core import PublicView, State, View, play_turns, rulebook_of, take, usual_play
from euchre.core.what_if import holding
from euchre.errors import DeadEndError, EuchreError
from euchre.results import Outcome
from euchre.search.hidden import Hidden, Void, shown_voids

_TRIES = 10_000


def sample_state(view: PublicView, rng: Random) -> State:
    """A game that starts at this hand, with a fresh seed, and gives this same view.

    Every deal and set of hidden moves that explains the view is equally likely: the players'
    choices are not read as hints. A spectator's view works too.
    """
    hidden = _hidden(check_type("view", view, PublicView))
    check_type("rng", rng, Random)
    variant = view.variant
    # Voids and the cards seen to move are built into the worlds. Whatever else the rules demand,
    # such as a trump in the caller's hand, is met by replaying each and rejecting those that fail.
    for _ in range(_TRIES):
        state = replayed(view, hidden, rng, variant.apply)
        if state and view_of(state, view.seat if isinstance(view, View) else None) == view:
            return state
    raise EuchreError(
        f"none of {_TRIES:,} random deals gave this view: the rules of {type(variant).__name__} "
        "allow too few, or depend on earlier hands, which a view does not hold"
    )


def view_of(state: State, seat: int | None) -> PublicView:
    """A seat's view, or a spectator's."""
    return state.variant.public_view(state) if seat is None else state.variant.view(state, seat)


@lru_cache(maxsize=8)  # A bot samples one view many times over.
def _hidden(view: PublicView) -> Hidden:
    return Hidden(view, voids_in(view))


def voids_in(view: PublicView) -> list[Void]:
    voids = list(shown_voids(view))
    if voids and not usual_play(view):
        return list(_true_voids(view, voids))
    return voids


def _true_voids(view: PublicView, voids: list[Void]) -> Iterator[Void]:
    """Ask a variant with its own rule of play which cards would really have had to follow."""
    hidden, rng = Hidden(view, ()), Random(0)
    for _ in range(_TRIES):
        with suppress(EuchreError):  # A hidden discard may have taken a card that was played.
            if unchecked := replayed(view, hidden, rng, take):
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


def replayed(
    view: PublicView, hidden: Hidden, rng: Random, apply: Callable[[State, Action], State]
) -> State | None:
    """Draw a world, and play this hand again in it as far as the view, if the rules allow."""
    world, variant, result = hidden.world(rng.random), view.variant, view.result
    pack = rulebook_of(variant).pack
    points = result.points if result else [0] * len(view.score)
    state = variant.new_game(
        seed=rng.getrandbits(128),
        dealer=view.dealer,
        score=[total - gained for total, gained in zip(view.score, points, strict=True)],
        hands_played=view.hands_played - bool(result and result.outcome is not Outcome.THROWN_IN),
        deals=[pack.deal_of([world[hidden.dealt(pile)] for pile in pack.places])],
    )
    drawn = {
        number: (move, pack.cards_in(world[hidden.moved(number)]))
        for number, move in enumerate(view.moves)
        if move.cards or move.source != move.target
    }
    for turn, (seat, action) in enumerate(view.turns, start=1):
        if state.result or state.to_act != seat:
            return None
        if action is None:
            parted_with = [
                card
                for move, cards in drawn.values()
                if move.turn == turn and move.source == Pile.hand(seat)
                for card in cards
            ]
            action = _face_down_action(state, parted_with, rng)
        try:
            if action is None:
                return None
            state = apply(state, action)
        except IllegalActionError:
            return None
    # Were a world kept whose cards moved otherwise, some deals would have two chances.
    moves = dict(enumerate(state.moves))
    as_drawn = all(n in moves and moves[n].cards == cards for n, (_, cards) in drawn.items())
    return state if as_drawn else None


def _face_down_action(state: State, cards: list[Card], rng: Random) -> Action | None:
    """One that names these cards if there is one, or else any."""
    legal = [action for action in state.variant.legal_actions(state) if action.face_down]
    fitting = [a for a in legal if in_pack_order(named_cards(a)) == in_pack_order(cards)] or legal
    return rng.choice(fitting) if fitting else None
