"""States that a view could have come from."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random

from euchre._checks import check_type
from euchre.actions import DEFEND_ALONE, DISCARDS, PASS, PLAYS, Action, IllegalActionError
from euchre.cards import in_pack_order
from euchre.dealing import trusted_deal
from euchre.errors import EuchreError
from euchre.search._hidden import Hidden, Void, cards_in, shown_voids
from euchre.search._masks import keeps
from euchre.state import State
from euchre.table import Phase
from euchre.variants import _engine
from euchre.view import PublicView, View

_TRIES = 10_000


def sample_state(view: PublicView, rng: Random) -> State:
    """A game that starts at this hand, with a fresh seed, and gives this same view.

    Every deal and set of hidden discards that explains the view is equally likely: the players'
    choices are not read as hints. A spectator's view works too.
    """
    hidden = _hidden(check_type("view", view, PublicView))
    check_type("rng", rng, Random)
    variant = view.variant
    # Voids and the upcard are built into the worlds. Whatever else the rules demand, such as a
    # trump in the caller's hand, is met by replaying each world and rejecting those that fail.
    for _ in range(_TRIES):
        try:
            state = _replayed(view, hidden, rng, variant.apply)
        except IllegalActionError:
            continue
        seen = (
            variant.view(state, view.seat) if isinstance(view, View) else variant.public_view(state)
        )
        if seen == view:
            return state
    raise EuchreError(
        f"none of {_TRIES:,} random deals gave this view: the rules of {type(variant).__name__} "
        "allow too few, or depend on earlier hands, which a view does not hold"
    )


@lru_cache(maxsize=8)  # A bot samples one view many times over.
def _hidden(view: PublicView) -> Hidden:
    return Hidden(view, voids_in(view))


def voids_in(view: PublicView) -> list[Void]:
    voids = list(shown_voids(view))
    if voids and not keeps(type(view.variant), "legal_plays"):
        return list(_true_voids(view, voids))
    return voids


def _true_voids(view: PublicView, voids: list[Void]) -> Iterator[Void]:
    """Ask a variant with its own rule of play which cards would really have had to follow."""
    unchecked = _replayed(view, Hidden(view, ()), Random(0), _engine.step)
    turns = [state for state in view.variant.replay(unchecked) if state.phase is Phase.PLAYING]
    for void in voids:
        state, played = turns[void.turn], view.plays[void.turn][1]
        rest = [c for c in view.variant.pack if c is not played and c not in void.cards]
        room = max(0, len(state.hands[void.seat]) - 2)
        cards = []
        for card in void.cards:
            # The card is tried among others of its suit, and beside each other card in the pack.
            company = [[c for c in void.cards if c is not card][:room]]
            company += [rest[at : at + room] for at in range(0, len(rest), room)] if room else []
            probes = (_engine.holding(state, in_pack_order([played, card, *c])) for c in company)
            if not any(played in view.variant.legal_plays(probe) for probe in probes):
                cards.append(card)
        yield void._replace(cards=cards)


def _replayed(
    view: PublicView, hidden: Hidden, rng: Random, apply: Callable[[State, Action], State]
) -> State:
    """Draw a world, and play this hand again in it as far as the view."""
    players, contract = view.variant.players, view.contract
    piles = [cards_in(pile) for pile in hidden.world(rng.random)]
    hands, discards, dummies = (piles[n * players : (n + 1) * players] for n in range(3))
    for seat, card in view.plays:
        hands[seat].append(card)
    for seat, hand in enumerate(hands):
        hand += discards[seat]
        if seat == hidden.upcard_taker:
            hand.remove(view.upcard)
        if seat in hidden.dummy_takers:
            dummies[seat] = [
                hand.pop(rng.randrange(len(hand))) for _ in range(view.variant.dummy_size)
            ]
        if isinstance(view, View) and seat == view.seat:
            discards[seat] = list(view.own_discards)
        elif discards[seat]:
            rng.shuffle(discards[seat])

    deal = trusted_deal(
        tuple(map(in_pack_order, hands)),
        view.upcard,
        tuple(map(in_pack_order, dummies)) if view.variant.dummy_size else (),
    )
    points = view.result.points if view.result else [0] * len(view.score)
    state = view.variant.new_game(
        seed=rng.getrandbits(128),
        dealer=view.dealer,
        score=[total - gained for total, gained in zip(view.score, points, strict=True)],
        hands_played=view.hands_played - bool(view.result and contract),
        deals=[deal],
    )
    for _, bid in view.bids:
        state = apply(state, bid)
    while state.phase is Phase.DISCARDING and discards[state.to_act]:
        state = apply(state, DISCARDS[discards[state.to_act].pop(0)])
    while contract and state.phase is Phase.DEFENDING:
        if view.phase is Phase.DEFENDING and view.to_act == state.to_act:
            break
        state = apply(state, DEFEND_ALONE if state.to_act == contract.lone_defender else PASS)
    for _, card in view.plays:
        state = apply(state, PLAYS[card])
    return state
