"""A view as the PettingZoo environment's arrays. The layout is public: see docs/rl-layout.md."""

from collections.abc import Iterable
from math import prod
from operator import lt
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from euchre._support.caching import per_variant
from euchre._support.checks import check_type
from euchre.actions import PASS, Bid, BidAlone, Call, CallPartner, Give, GoUnder, ThrowIn
from euchre.cards import Card, Pile
from euchre.core import Phase, View, rulebook_of
from euchre.errors import EuchreError
from euchre.rl._actions import (
    AUCTION_BIDS,
    BIDS,
    CARDS,
    MOST_TRICKS,
    NAMED_CALLS,
    NUMBERS,
    TRUMPS,
    action_count,
    encode_action,
)
from euchre.rl._trials import seen_in
from euchre.variants import Variant

Observation: TypeAlias = dict[str, NDArray[Any]]

_CARD = {card: number for number, card in enumerate(CARDS)}
_PHASES = ("bidding", "discarding", "defending", "playing", "hand_over", "game_over")
_OUTCOMES = ("made", "march", "euchre", "thrown_in")
_COUNTS = ("score", "points_needed", "points", "hands_played", "hands_left", "hand_sizes")
_UNIT = 16  # Keeps the usual counts below 1, and as a power of two it rounds nothing.
_MOST = 2**24  # Above this, float32 skips whole numbers.


_Layout: TypeAlias = tuple[dict[str, tuple[slice, tuple[int, ...]]], int]


@per_variant(32)
def _layout(variant: Variant) -> _Layout:
    """Each block's place and shape, and the length of the whole. Released blocks never move."""
    dummy_size, kinds = max(variant.dummy_sizes, default=0), rulebook_of(variant).kinds
    seats, sides, seen = variant.players, len(variant.sides), seen_in(variant)
    actions, tricks = seen.actions, seen.tricks
    cards = len(CARDS)
    shapes = {
        "hand": (cards,),
        "own_discards": (dummy_size + 1, cards),
        "upcard": (cards,),
        "side": (seats,),
        "dealer": (seats,),
        "to_act": (seats,),
        "phase": (len(_PHASES),),
        "bidding_round": (2,),
        "bids": (2, seats, len(BIDS)),
        "trump": (len(TRUMPS),),
        "alone": (1,),
        "maker": (seats,),
        "makers": (seats,),
        "defenders": (seats,),
        "sitting_out": (seats,),
        "lone_defender": (seats,),
        "took_upcard": (seats,),
        "took_dummy": (seats,),
        "trick": (seats, cards),
        "leader": (seats,),
        "tricks": (tricks, seats, cards),
        "leaders": (tricks, seats),
        "winners": (tricks, seats),
        "outcome": (len(_OUTCOMES),),
        "points": (sides,),
        "score": (sides,),
        "points_needed": (sides,),
        "hands_played": (1,),
        "hands_left": (1,),
        "hand_sizes": (seats,),
    }
    if ThrowIn in kinds:
        shapes |= {"threw_in": (seats,), "shown": (cards,)}
    if Give in kinds:
        shapes |= {"giving": (1,), "gave": (seats,), "gift": (cards,), "last_discard": (cards,)}
    if GoUnder in kinds:
        shapes |= {"went_under": (seats,), "put_under": (cards,), "took_kitty": (cards,)}
    if Bid in kinds:
        shapes |= {"auction": (1,), "auction_bids": (seats, len(AUCTION_BIDS)), "low": (1,)}
    if any(isinstance(action, Call) and action.low for action in actions):
        shapes |= {"low": (1,)}
    if any(getattr(action, "call", None) for action in actions):
        shapes |= {"auction_calls": (len(AUCTION_BIDS), len(NAMED_CALLS))}
    if CallPartner in kinds or seen.secret_teams:
        shapes |= {"partnering": (1,), "called": (cards,), "undeclared": (seats,)}
    blocks, end = {}, 0
    for name, shape in shapes.items():
        start, end = end, end + prod(shape)
        blocks[name] = slice(start, end), shape
    return blocks, end


def check_fits(variant: Variant) -> None:
    """Refuse a variant that the encodings cannot hold."""
    name = type(check_type("variant", variant, Variant)).__name__
    if variant.hand_size > MOST_TRICKS:
        raise EuchreError(f"euchre.rl holds hands of up to {MOST_TRICKS}, unlike those of {name}")
    action_count(variant)
    for stage in variant.stages:
        if stage.actions and not stage.during and stage.phase is Phase.OTHER:
            raise EuchreError(
                f"euchre.rl has no place for {type(stage).__name__}, a stage of {name}"
            )


def observation_space(variant: Variant) -> spaces.Space[Any]:
    blocks, size = _layout(variant)
    low, high = np.zeros(size, np.float32), np.ones(size, np.float32)
    for name in _COUNTS:
        place, _ = blocks[name]
        low[place], high[place] = -_MOST / _UNIT, _MOST / _UNIT
    return spaces.Dict(
        observation=spaces.Box(low, high, dtype=np.float32),
        action_mask=spaces.Box(0, 1, (action_count(variant),), np.int8),
    )


def encode_view(view: View) -> Observation:
    """What the environment shows a seat: a float32 `"observation"` and an int8 `"action_mask"`."""
    check_fits(check_type("view", view, View).variant)
    writer = _Blocks(view)
    _write_bidding(writer, view)
    _write_moves(writer, view)
    _write_cards(writer, view)
    _write_standing(writer, view)
    mask = np.zeros(action_count(view.variant), np.int8)
    # An empty mask on an episode's last observation gives a masked softmax NaNs, and PettingZoo's
    # api_test warns of it. So once the game is over, a seat may pass.
    if view.phase is Phase.GAME_OVER:
        mask[encode_action(PASS)] = 1
    elif view.phase is not Phase.HAND_OVER:  # `NextHand` has no number.
        numbers = [NUMBERS.get(action, len(mask)) for action in view.legal_actions]
        mask[[number for number in numbers if number < len(mask)]] = 1
    return {"observation": writer.vector, "action_mask": mask}


class _Blocks:
    """An observation being filled in, by the names of its blocks."""

    def __init__(self, view: View) -> None:
        players = view.variant.players
        self._blocks, size = _layout(view.variant)
        self.vector = np.zeros(size, np.float32)
        pack = rulebook_of(view.variant).pack
        self._share = 1 / max(map(int.bit_count, pack.copies.values()))
        self.relative = [(seat - view.seat) % players for seat in range(players)]

    def flag(self, name: str, *index: int) -> None:
        """Set one entry. One outside the layout is ignored, so a variant cannot crash a game."""
        place, shape = self._blocks.get(name, (slice(0), (0,)))
        if all(map(lt, index, shape)):
            self.vector[place].reshape(shape)[index] = 1

    def has(self, name: str) -> bool:
        return name in self._blocks

    def cards(self, name: str, cards: Iterable[Card] | None) -> None:
        """Each copy of a card is its share of that card's entry."""
        place, _ = self._blocks[name]
        for card in cards or ():
            entry = place.start + _CARD[card]
            self.vector[entry] = min(self.vector[entry] + self._share, 1)

    def seats(self, name: str, *seats: int | None) -> None:
        for seat in seats:
            if seat is not None:
                self.flag(name, self.relative[seat])

    def counts(self, name: str, counts: Iterable[int]) -> None:
        place, _ = self._blocks[name]
        self.vector[place] = [max(-_MOST, min(count, _MOST)) / _UNIT for count in counts]


def _write_bidding(writer: _Blocks, view: View) -> None:
    writer.seats("dealer", view.dealer)
    writer.flag("bidding_round", view.bidding_round - 1)
    rounds_over = 0
    for seat, bid in view.bids:
        if isinstance(bid, Bid | BidAlone):
            level = bid.tricks if isinstance(bid, Bid) else 0
            writer.flag("auction_bids", writer.relative[seat], level)
            if bid.call:
                writer.flag("auction_calls", level, NAMED_CALLS.index(bid.call))
        elif isinstance(bid, Call):
            number = BIDS.index(Call(bid.suit, bid.alone))
            writer.flag(
                "bids",
                1 if writer.has("auction") else min(rounds_over, 1),
                writer.relative[seat],
                number,
            )
        elif bid == PASS:
            writer.flag("bids", min(rounds_over, 1), writer.relative[seat], 0)
        rounds_over += seat == view.dealer
    if contract := view.contract:
        writer.flag("trump", TRUMPS.index(contract.trump))
        if contract.low:
            writer.flag("low", 0)
        if contract.alone:
            writer.flag("alone", 0)
        writer.seats("maker", contract.maker)
        writer.seats("makers", *contract.makers)
        writer.seats("defenders", *contract.defenders)
        writer.seats("sitting_out", *contract.sitting_out)
        writer.seats("lone_defender", contract.lone_defender)
        writer.seats("undeclared", *contract.undeclared)
        if contract.called:
            writer.flag("called", _CARD[contract.called])


def _write_moves(writer: _Blocks, view: View) -> None:
    for move in view.moves:
        match move.source, move.target:
            case Pile("upcard"), Pile("hand", seat):
                writer.seats("took_upcard", seat)
            case Pile("dummy"), Pile("hand", seat):
                writer.seats("took_dummy", seat)
            case Pile("kitty"), Pile("hand", seat) if writer.has("went_under"):
                writer.seats("went_under", seat)
                writer.cards("took_kitty", move.cards)
            case Pile("hand"), Pile("kitty") if writer.has("went_under"):
                writer.cards("put_under", move.cards)
            case Pile("hand", seat), Pile("hand", to) if seat != to and writer.has("gave"):
                writer.seats("gave", seat)
                writer.cards("gift", move.cards)
            case Pile("hand", seat), Pile("hand") if move.face_up and writer.has("threw_in"):
                writer.seats("threw_in", seat)
                writer.cards("shown", move.cards)


def _write_cards(writer: _Blocks, view: View) -> None:
    relative = writer.relative
    writer.cards("upcard", view.upcard and [view.upcard])
    writer.cards("hand", view.hand)
    room = max(view.variant.dummy_sizes, default=0) + 1
    for turn, card in enumerate(view.own_discards[:room]):
        writer.flag("own_discards", turn, _CARD[card])
    if writer.has("last_discard"):
        writer.cards("last_discard", view.own_discards[room:])
    else:
        for card in view.own_discards[room:]:
            writer.flag("own_discards", room - 1, _CARD[card])
    writer.counts("hand_sizes", view.hand_sizes[view.seat :] + view.hand_sizes[: view.seat])
    if view.trick:
        writer.seats("leader", view.trick[0][0])
    for seat, card in view.trick:
        writer.flag("trick", relative[seat], _CARD[card])
    for turn, trick in enumerate(view.tricks):
        writer.flag("leaders", turn, relative[trick.plays[0][0]])
        writer.flag("winners", turn, relative[trick.winner])
        for seat, card in trick.plays:
            writer.flag("tricks", turn, relative[seat], _CARD[card])


def _write_standing(writer: _Blocks, view: View) -> None:
    variant = view.variant
    side = variant.side_of(view.seat)

    def ours_first(name: str, by_side: tuple[int, ...]) -> None:
        writer.counts(name, by_side[side:] + by_side[:side])

    writer.seats("side", *variant.sides[side])
    writer.seats("to_act", view.to_act)
    if view.phase.value in _PHASES:
        writer.flag("phase", _PHASES.index(view.phase.value))
    else:
        writer.flag(view.phase.value, 0)
    ours_first("score", view.score)
    writer.counts("hands_played", [view.hands_played])
    if needed := view.points_needed:
        ours_first("points_needed", needed)
    if variant.hand_limit is not None:
        writer.counts("hands_left", [variant.hand_limit - view.hands_played])
    if view.result:
        if view.result.outcome.value in _OUTCOMES:
            writer.flag("outcome", _OUTCOMES.index(view.result.outcome.value))
        ours_first("points", view.result.points)
