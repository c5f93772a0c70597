"""A view, set out for the model: the turns of its bidding, its contracts and its likely worlds."""

from functools import cache, lru_cache
from itertools import accumulate
from math import fsum, inf
from random import Random
from typing import NamedTuple, TypeAlias

import attrs

from euchre import alone
from euchre.actions import PASS, Action, Call, Pass
from euchre.bidding import holds_suit
from euchre.bots import _fitted, _stakes
from euchre.bots._model import Layout, Offer, Plan, Reader, Turn, strength
from euchre.cards import ALL_CARDS, JOKER, Card, Rank, Suit
from euchre.contracts import HAND_SIZE, Contract
from euchre.core.phase import Phase
from euchre.core.rulebook import rulebook
from euchre.core.table import Table
from euchre.core.view import View
from euchre.piles import Pile
from euchre.ranking import is_trump
from euchre.scoring import side_points
from euchre.search._hidden import PACK_BITS, Hidden, pack_mask
from euchre.search._masks import BITS, places
from euchre.variants import Variant

Worlds: TypeAlias = list[tuple[list[int], float]]
"""Worlds, each with its share of the probability."""

# The say that face-up play has, against play by rule of thumb, by the number of players.
# With only one hidden hand, real play comes much nearer to face-up play.
FACE_UP = {4: 0.55, 2: 0.85}
_CANDIDATES = 8  # Worlds weighed for each one that is played out.


class Speaker(NamedTuple):
    """A turn to bid: the position if all before it pass, its model, and the bid at each index."""

    table: Table
    turn: Turn
    bids: list[Action]
    legal: tuple[Action, ...]


@cache
def _layout(trump: Suit | None) -> Layout:
    return Layout([BITS[trump][card] for card in ALL_CARDS])


@lru_cache(maxsize=8)
def _any_hand_may_call(variant: Variant) -> Variant:
    return attrs.evolve(variant, must_hold_trump=False)


def speakers(view: View) -> list[Speaker]:
    """Every turn that this hand's bidding has or could have, as the variant itself tells them."""
    # Any deal with this upcard will do, once the calls no longer depend on the cards held.
    variant = _any_hand_may_call(view.variant) if view.variant.must_hold_trump else view.variant
    deal = rulebook(variant).layout.any_deal(view.upcard)
    state = variant.new_game(seed=0, dealer=view.dealer, deals=[deal])
    found = []
    while state.phase is Phase.BIDDING:
        legal = tuple(bid for bid in variant.legal_actions(state) if isinstance(bid, Pass | Call))
        found.append(_speaker(view.variant, state, legal))
        if PASS not in legal:
            break
        state = variant.apply(state, PASS)
    return found


def _speaker(variant: Variant, table: Table, legal: tuple[Action, ...]) -> Speaker:
    calls = [action for action in legal if isinstance(action, Call)]
    suits = list(dict.fromkeys(call.suit for call in calls))
    weights = [weight * telling(table) for weight in _fitted.WEIGHTS[variant.players]]
    solo = _fitted.ALONE
    if len({call.alone for call in calls}) == 1:
        solo = -inf if calls[0].alone else 50.0
    offers = [_offer(variant, table, suit, PASS in legal, solo < 0) for suit in suits]
    bids: list[Action] = [Call(suit, lone) for suit in suits for lone in (False, True)]
    return Speaker(
        table, Turn(table.to_act, offers, PASS in legal, weights, solo), [*bids, PASS], legal
    )


def telling(table: Table) -> bool:
    """Whether a bid goes by the hand's strength.

    TwoMan's first does not: weak hands call to keep the dummy from the dealer, and strong ones may
    pass in the hope of a euchre.
    """
    return not (
        table.variant.dummy_size and table.bidding_round == 1 and table.to_act != table.dealer
    )


def circumstances(table: Table, suit: Suit | None) -> tuple[int, list[float]]:
    """A call's place in `_fitted.TURNS`, and how much of each of `_fitted.EXTRAS` applies."""
    variant, seat, dealer = table.variant, table.to_act, table.dealer
    turn = (seat - dealer - 1) % variant.players + variant.players * (table.bidding_round - 1)
    if table.bidding_round == 2:
        is_next = suit is not table.upcard.suit and is_trump(
            Card(Rank.JACK, table.upcard.suit), suit
        )
        # Next favours the side that did not turn the upcard down.
        return turn, [0.0, 0.0, is_next * (1.0 if (seat - dealer) % 2 else -1.0)]
    pack = _layout(suit).of(pack_mask(variant.pack))
    gift = strength(BITS[suit][table.upcard], pack, _fitted.WEIGHTS[variant.players])
    partner = variant.side_of(seat) == variant.side_of(dealer)
    return turn, [gift * (partner and seat != dealer), gift * (not partner) * telling(table), 0.0]


def _offer(
    variant: Variant, table: Table, suit: Suit | None, may_pass: bool, only_alone: bool
) -> Offer:
    turn, extras = circumstances(table, suit)
    fitted = zip(extras, _fitted.EXTRAS[variant.players], strict=True)
    bias = _fitted.TURNS[variant.players][turn] + fsum(amount * weight for amount, weight in fitted)
    needs = variant.pack
    if variant.must_hold_trump and may_pass and suit:
        needs = tuple(card for card in needs if holds_suit([card], suit))
    picks_up = table.bidding_round == 1 and table.to_act == table.dealer
    return Offer(
        _layout(suit),
        pack_mask(variant.pack),
        pack_mask(needs),
        PACK_BITS[table.upcard] if picks_up else 0,
        # One who must go alone calls only on a hand that is nearly worth it.
        (bias - _fitted.ALONE) / 2 if only_alone else bias,
    )


def plan(view: View, table: Table, contract: Contract) -> Plan:
    """A contract made at `table`, valued for the view's side."""
    variant = view.variant
    seats = places(contract.makers, contract.defenders, contract.maker)
    assert seats is not None  # The built-in teams always fit.
    side = variant.side_of(view.seat)
    points = [
        side_points(variant.sides, contract, tricks, HAND_SIZE, variant.scoring)
        for tricks in range(HAND_SIZE + 1)
    ]
    worth = {p: _stakes.worth(view, p[side], p[1 - side]) for p in set(points)}
    takes_upcard = variant.upcard_taker(table, contract)
    giver = None
    if (
        getattr(variant, "partners_best", False)
        and view.phase is not Phase.GIVING
        and not _gifts(view)
    ):
        giver = alone.giver(contract, variant.sides)
    return Plan(
        _layout(contract.trump),
        pack_mask(variant.pack),
        list(seats),
        seats.index(variant.opening_lead(table, contract)),
        PACK_BITS[view.upcard],
        not variant.may_discard_upcard,
        -1 if takes_upcard is None else takes_upcard,
        next(iter(variant.dummy_takers(table, contract)), -1),
        -1 if giver is None else giver,
        [float(worth[p]) for p in points],
        FACE_UP[variant.players],
    )


def _gifts(view: View) -> list[tuple[int, int]]:
    """Each giver, with the place of the gift among the moves."""
    return [
        (move.source.seat or 0, number)
        for number, move in enumerate(view.moves)
        if move.source.name == move.target.name == "hand" and move.source != move.target
    ]


def _bid_on(view: View, hidden: Hidden, seat: int) -> list[int]:
    """The places in a world of the hand that a seat was dealt, and of any swap with the kitty."""
    swap = {Pile.hand(seat), Pile.kitty()}
    moves = [n for n, move in enumerate(view.moves) if {move.source, move.target} == swap]
    return [hidden.dealt(Pile.hand(seat)), *map(hidden.moved, moves)]


def reader(view: View, turns: list[Speaker], hidden: Hidden) -> Reader:
    blind = view.variant.blind_joker and view.upcard is JOKER  # That call tells nothing.
    bids = [
        (speaker.turn, speaker.bids.index(bid))
        for speaker, (seat, bid) in zip(turns, view.bids, strict=False)
        if seat != view.seat and not blind
    ]
    plays, seats = view.plays, range(view.variant.players)
    return Reader(
        view.seat,
        bids,
        plan(view, view, view.contract) if view.contract else None,
        [pack_mask(card for who, card in plays if who == seat) for seat in seats],
        [BITS[view.trump][card] for _, card in plays],
        [_bid_on(view, hidden, seat) for seat in seats],
        [(giver, hidden.moved(move)) for giver, move in _gifts(view)],
        _fitted.BY_THE_BOOK,
    )


def likely_worlds(view: View, hidden: Hidden, reading: Reader, samples: int, rng: Random) -> Worlds:
    """Worlds that fit the view, drawn as often as the other seats' choices make them likely."""
    random = rng.random
    candidates = [hidden.world(random) for _ in range(samples * (_CANDIDATES if view.bids else 1))]
    totals = list(accumulate([reading.likelihood(world) for world in candidates]))
    # Evenly spaced picks along the running total are less noisy than independent ones.
    worlds, offset, picked = [], random(), 0
    for world, total in zip(candidates, totals, strict=True):
        if (reached := min(samples, int(total / totals[-1] * samples + offset))) > picked:
            worlds.append((world, (reached - picked) / samples))
            picked = reached
    return worlds
