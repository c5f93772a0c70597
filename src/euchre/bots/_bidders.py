"""How sound players bid, as odds: for reading their cards and foreseeing their calls.

Hands come as in the worlds of `search._hidden`. mypyc compiles this module where it can.
"""

from __future__ import annotations

from math import exp
from typing import TYPE_CHECKING, Final, final

from euchre.bots._board import highest
from euchre.bots._layout import Layout
from euchre.search._solver import LANE, SUIT, above, count, masters

if TYPE_CHECKING:
    from mypy_extensions import i64

_DOUBT: Final = 0.4  # In tricks: how far a player's count may be from the model's.


def strength(hand: i64, layout: Layout, weights: list[float]) -> float:
    """A hand's worth. The weights are for the top four trumps, any other, a boss and a void."""
    total, pack, trumps = 0.0, layout.pack, layout.trumps
    rest, place = pack & trumps, 0
    card: i64 = 1 << 4 * LANE - 2
    while rest:
        if hand & card:
            total += weights[place]
        place = min(place + 1, 4)
        rest &= ~card
        card >>= 1
    bosses = masters(hand & ~trumps, pack & ~hand)
    # With no trumps about, a boss is as sure as a high trump.
    total += float(count(bosses)) * weights[5 if trumps else 2]
    lane: i64 = 0
    while lane < 3 * LANE and count(hand & trumps) >= 2:
        if pack >> lane & SUIT and hand >> lane & SUIT == 0:
            total += weights[6]
        lane += LANE
    return total


@final
class Offer:
    """A suit that a seat could call, and how much the seat's place and the upcard add to it."""

    def __init__(self, layout: Layout, needs: int, upcard: int, bias: float) -> None:
        self.layout = layout
        self.needs = needs  # The caller must hold one of these cards.
        self.upcard = upcard  # If the caller would take it.
        self.bias = bias

    def strength(self, dealt: int, weights: list[float]) -> float:
        hand = self.layout.trimmed(self.layout.of(dealt | self.upcard), 0)
        return strength(hand, self.layout, weights)


class Choice:
    """Something that a seat chose, or will choose, by its cards."""

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def odds(self, dealt: int) -> list[float]:
        raise NotImplementedError


@final
class Turn(Choice):
    """One seat's turn to bid in a game with an upcard."""

    def __init__(
        self, seat: int, offers: list[Offer], may_pass: bool, weights: list[float], alone: float
    ) -> None:
        super().__init__(seat)
        self.offers = offers
        self.may_pass = may_pass
        self.weights = weights
        self.alone = alone  # The strength at which half of callers go alone.

    def odds(self, dealt: int) -> list[float]:
        """The chances of each offer with a partner and alone in turn, and last that of a pass."""
        odds: list[float] = []
        total = passing = 1.0 if self.may_pass else 0.0
        for offer in self.offers:
            worth = offer.strength(dealt, self.weights)
            call = exp(worth + offer.bias) if dealt & offer.needs else 0.0
            alone = 1.0 / (1.0 + exp(self.alone - worth))
            odds.append(call * (1.0 - alone))
            odds.append(call * alone)
            total += call
        odds.append(passing)
        return [chance / total for chance in odds]

    def choice(self, dealt: int, luck: float) -> int:
        odds = self.odds(dealt)
        for index in range(len(odds)):
            luck -= odds[index]
            if luck < 0.0:
                return index
        return odds.index(max(odds))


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
