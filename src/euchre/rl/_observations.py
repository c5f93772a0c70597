"""A view as arrays. The layout is public: see docs/rl.md."""

from collections.abc import Iterable
from functools import cache
from math import prod
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from euchre._checks import check_type
from euchre.actions import PASS
from euchre.dealing import HAND_SIZE
from euchre.errors import EuchreError
from euchre.rl._actions import ACTIONS, BIDS, CARDS, TRUMPS, encode_action
from euchre.table import Phase
from euchre.variants import Variant
from euchre.view import View

Observation: TypeAlias = dict[str, NDArray[Any]]

_CARD = {card: number for number, card in enumerate(CARDS)}
_PHASES = ("bidding", "discarding", "defending", "playing", "hand_over", "game_over")
_OUTCOMES = ("made", "march", "euchre", "thrown_in")
_COUNTS = ("score", "points_needed", "points", "hands_played", "hands_left", "hand_sizes")
_UNIT = 16  # Keeps the usual counts below 1, and as a power of two it rounds nothing.
_MOST = 2**24  # Above this, float32 skips whole numbers.


@cache
def _layout(seats: int, dummy_size: int) -> tuple[dict[str, tuple[slice, tuple[int, ...]]], int]:
    """Each block's place and shape, and the length of the whole. Released blocks never move."""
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
        "tricks": (HAND_SIZE, seats, cards),
        "leaders": (HAND_SIZE, seats),
        "winners": (HAND_SIZE, seats),
        "outcome": (len(_OUTCOMES),),
        "points": (2,),
        "score": (2,),
        "points_needed": (2,),
        "hands_played": (1,),
        "hands_left": (1,),
        "hand_sizes": (seats,),
    }
    blocks, end = {}, 0
    for name, shape in shapes.items():
        start, end = end, end + prod(shape)
        blocks[name] = slice(start, end), shape
    return blocks, end


def check_two_sides(variant: Variant) -> None:
    if (sides := len(check_type("variant", variant, Variant).sides)) != 2:
        raise EuchreError(f"euchre.rl needs two sides, and {type(variant).__name__} has {sides}")


def observation_space(variant: Variant) -> spaces.Space[Any]:
    blocks, size = _layout(variant.players, variant.dummy_size)
    low, high = np.zeros(size, np.float32), np.ones(size, np.float32)
    for name in _COUNTS:
        place, _ = blocks[name]
        low[place], high[place] = -_MOST / _UNIT, _MOST / _UNIT
    return spaces.Dict(
        observation=spaces.Box(low, high, dtype=np.float32),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )


def encode_view(view: View) -> Observation:
    """What the environment shows a seat: a float32 `"observation"` and an int8 `"action_mask"`."""
    check_two_sides(check_type("view", view, View).variant)
    writer = _Writer(view)
    _write_bidding(writer, view)
    _write_cards(writer, view)
    _write_standing(writer, view)
    mask = np.zeros(len(ACTIONS), np.int8)
    # An empty mask on an episode's last observation gives a masked softmax NaNs, and PettingZoo's
    # api_test warns of it. So once the game is over, a seat may pass.
    if view.phase is Phase.GAME_OVER:
        mask[encode_action(PASS)] = 1
    elif view.phase is not Phase.HAND_OVER:  # `NextHand` has no number.
        mask[[encode_action(action) for action in view.legal_actions]] = 1
    return {"observation": writer.vector, "action_mask": mask}


class _Writer:
    """An observation being filled in, by the names of its blocks."""

    def __init__(self, view: View) -> None:
        players = view.variant.players
        self._blocks, size = _layout(players, view.variant.dummy_size)
        self.vector = np.zeros(size, np.float32)
        self.relative = [(seat - view.seat) % players for seat in range(players)]

    def flag(self, name: str, *index: int) -> None:
        place, shape = self._blocks[name]
        self.vector[place].reshape(shape)[index] = 1

    def seats(self, name: str, *seats: int | None) -> None:
        for seat in seats:
            if seat is not None:
                self.flag(name, self.relative[seat])

    def counts(self, name: str, counts: Iterable[int]) -> None:
        place, _ = self._blocks[name]
        self.vector[place] = [max(-_MOST, min(count, _MOST)) / _UNIT for count in counts]


def _write_bidding(writer: _Writer, view: View) -> None:
    writer.seats("dealer", view.dealer)
    writer.flag("bidding_round", view.bidding_round - 1)
    rounds_over = 0
    for seat, bid in view.bids:
        writer.flag("bids", rounds_over, writer.relative[seat], encode_action(bid))
        rounds_over += seat == view.dealer
    if contract := view.contract:
        writer.flag("trump", TRUMPS.index(contract.trump))
        if contract.alone:
            writer.flag("alone", 0)
        writer.seats("maker", contract.maker)
        writer.seats("makers", *contract.makers)
        writer.seats("defenders", *contract.defenders)
        writer.seats("sitting_out", *contract.sitting_out)
        writer.seats("lone_defender", contract.lone_defender)
        writer.seats("took_upcard", view._stage.upcard_taker)
        writer.seats("took_dummy", *view._stage.dummy_takers)


def _write_cards(writer: _Writer, view: View) -> None:
    relative = writer.relative
    writer.flag("upcard", _CARD[view.upcard])
    for card in view.hand:
        writer.flag("hand", _CARD[card])
    for turn, card in enumerate(view.own_discards):
        writer.flag("own_discards", turn, _CARD[card])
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


def _write_standing(writer: _Writer, view: View) -> None:
    variant = view.variant
    side = variant.side_of(view.seat)

    def ours_first(name: str, by_side: tuple[int, ...]) -> None:
        writer.counts(name, (by_side[side], by_side[1 - side]))

    writer.seats("side", *variant.sides[side])
    writer.seats("to_act", view.to_act)
    writer.flag("phase", _PHASES.index(view.phase.value))
    ours_first("score", view.score)
    writer.counts("hands_played", [view.hands_played])
    if needed := view.points_needed:
        ours_first("points_needed", needed)
    if variant.hand_limit is not None:
        writer.counts("hands_left", [variant.hand_limit - view.hands_played])
    if view.result:
        writer.flag("outcome", _OUTCOMES.index(view.result.outcome.value))
        ours_first("points", view.result.points)
