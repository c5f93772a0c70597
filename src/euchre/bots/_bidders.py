"""How sound players bid in an auction, as odds: for reading their cards and foreseeing their calls.

Hands come as in the worlds of `search._hidden`. mypyc compiles this module where it can.
"""

from __future__ import annotations

from math import exp
from typing import TYPE_CHECKING, Final, final

from euchre.bots._habits import highest
from euchre.bots._layout import Layout
from euchre.search._solver import LANE, SUIT, above, count

if TYPE_CHECKING:
    from mypy_extensions import i64

_DOUBT: Final = 0.4  # In tricks: how far a player's count may be from the model's.


class Choice:
    """Something that a seat chose, or will choose, by its cards."""

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def odds(self, dealt: int) -> list[float]:
        raise NotImplementedError


def own_tricks(dealt: int, layout: Layout) -> float:
    """The tricks that a hand should take by itself, with the lead."""
    hand, tricks = layout.of(dealt), 0.0
    out = layout.pack & ~hand
    lane: i64 = 0
    while lane < 4 * LANE:
        lane_bits: i64 = SUIT << lane
        suit = hand & lane_bits
        length, trumps = count(suit), lane_bits == layout.trumps
        while suit:
            card = highest(suit)
            suit ^= card
            higher = count(out & lane_bits & above(card, layout.twins))
            if trumps:
                tricks += 1.0 if higher == 0 else 0.7 if higher < length else 0.4
            elif higher == 0:
                tricks += 0.7 if layout.trumps else 1.0
            elif higher < length:
                tricks += 0.15 if layout.trumps else 0.3
        lane += LANE
    return tricks


def best_call(dealt: int, layouts: list[Layout]) -> tuple[int, float]:
    """Which of the possible calls suits a hand best, and its own tricks then."""
    best, most = 0, -1.0
    for index in range(len(layouts)):
        tricks = own_tricks(dealt, layouts[index])
        if tricks > most:
            best, most = index, tricks
    return best, most


@final
class Bidder(Choice):
    """One seat's turn in an auction, where a bid takes a hand of `enough` tricks of its own."""

    def __init__(self, seat: int, layouts: list[Layout], enough: float) -> None:
        super().__init__(seat)
        self.layouts = layouts
        self.enough = enough

    def odds(self, dealt: int) -> list[float]:
        """The chances of a pass and of the bid."""
        passing = 1.0 / (1.0 + exp((best_call(dealt, self.layouts)[1] - self.enough) / _DOUBT))
        return [passing, 1.0 - passing]


@final
class Namer(Choice):
    """The high bidder's choice of trump."""

    def __init__(self, seat: int, layouts: list[Layout]) -> None:
        super().__init__(seat)
        self.layouts = layouts

    def odds(self, dealt: int) -> list[float]:
        odds, total = [exp(own_tricks(dealt, layout) / _DOUBT) for layout in self.layouts], 0.0
        for chance in odds:
            total += chance
        return [chance / total for chance in odds]
