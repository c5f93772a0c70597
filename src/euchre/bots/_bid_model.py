"""How sound players bid, as odds: for reading their cards and foreseeing their calls.

tools/fit_bot.py learns the table for calling trump by self-play. This module is compiled.
"""

from __future__ import annotations

from math import exp, fsum
from typing import Any, Final, final

from euchre._support.compiler import i64
from euchre.bots._play_model import STEPS, Cells, highest, logit, trimmed, upto
from euchre.search.alpha_beta import LANE, SUIT, TOP, above, boss_cards, count, suit_of
from euchre.search.lanes import Lanes

_DOUBT: Final = 0.4  # In tricks: how far a player's count may be from the model's.


class Choice:
    """One seat's choice among some `actions`, by the cards that it holds."""

    def __init__(self, actions: list[Any]) -> None:
        self.actions = actions

    def chance(self, hand: int, index: int) -> float:
        """How likely such a hand is to take the action at this index."""
        raise NotImplementedError

    def pick(self, hand: int, roll: float) -> int:
        """The index of the action that it takes."""
        raise NotImplementedError


def own_tricks(dealt: int, lanes: Lanes) -> float:
    """The tricks that a hand should take by itself, with the lead."""
    hand, tricks = lanes.of(dealt), 0.0
    out = lanes.pack & ~hand
    lane: i64 = 0
    while lane < 4 * LANE:
        lane_bits: i64 = SUIT << lane
        suit = hand & lane_bits
        length, trumps = count(suit), lane_bits == lanes.trumps
        # Its top cards may draw all the others, and leave the rest good.
        runs = count(boss_cards(suit, out)) >= count(out & lane_bits)
        good = runs and (trumps or lanes.trumps == 0)
        while suit:
            card = highest(suit)
            suit ^= card
            higher = 0 if good else count(out & lane_bits & above(card, lanes.twins))
            if trumps:
                tricks += 1.0 if higher == 0 else 0.7 if higher < length else 0.4
            elif higher == 0:
                tricks += 0.7 if lanes.trumps else 1.0
            elif higher < length:
                tricks += 0.15 if lanes.trumps else 0.3
        lane += LANE
    return tricks


def _chance(tricks: list[float], index: int) -> float:
    return 1.0 / fsum([exp((other - tricks[index]) / _DOUBT) for other in tricks])


def _best(tricks: list[float], roll: float) -> int:
    most = max(tricks) - 1e-9
    best = [index for index in range(len(tricks)) if tricks[index] > most]
    return best[int(roll * len(best))]  # A tie favours no suit.


@final
class Namer(Choice):
    """Calling trump with no upcard. The actions are a call for each of the lanes, and any pass."""

    def __init__(self, actions: list[Any], by_call: list[Lanes]) -> None:
        super().__init__(actions)
        self.by_call = by_call
        self.support = [0.0] * len(by_call)  # The tricks that a partner's bid adds to each.

    def tricks(self, hand: int) -> list[float]:
        """What each action is worth to a hand."""
        tricks = [own_tricks(hand, lanes) + self.support[n] for n, lanes in enumerate(self.by_call)]
        if len(self.actions) > len(tricks):
            tricks.append(float(count(self.by_call[0].of(hand))) / 2.0)
        return tricks

    def chance(self, hand: int, index: int) -> float:
        return _chance(self.tricks(hand), index)

    def pick(self, hand: int, roll: float) -> int:
        return _best(self.tricks(hand), roll)


@final
class Bidder(Choice):
    """A turn in an auction. The actions are the bids from the lowest up, and last any pass.

    Bid i needs a hand worth `enough[i]` tricks under the call `names[i]` (-1: the best call).
    """

    def __init__(
        self, actions: list[Any], namer: Namer, enough: list[float], names: list[int], lone: int
    ) -> None:
        super().__init__(actions)
        self.namer, self.enough, self.names = namer, enough, names
        self.lone = lone  # Where the lone bids begin.
        self.may_pass = len(actions) > len(enough)

    def chance(self, hand: int, index: int) -> float:
        passes = index == len(self.enough)
        call = -1 if passes else self.names[index]
        enough, tricks = self.enough[0 if passes else index], self.namer.tricks(hand)
        own, naming = (max(tricks), 1.0) if call < 0 else (tricks[call], _chance(tricks, call))
        if not self.may_pass and enough == self.enough[0]:
            return naming  # It had to bid.
        passing = 1.0 / (1.0 + exp((own - enough) / _DOUBT))
        return passing if passes else naming * (1.0 - passing)

    def pick(self, hand: int, roll: float) -> int:
        tricks = self.namer.tricks(hand)
        call, lowest = _best(tricks, roll), -1
        for index in range(len(self.enough)):
            if self.names[index] < 0 or self.names[index] == call:
                if index >= self.lone and tricks[call] >= self.enough[index]:
                    return index
                if lowest < 0:
                    lowest = index
        worth_it = lowest >= 0 and tricks[call] >= self.enough[lowest]
        return max(lowest, 0) if worth_it or not self.may_pass else len(self.enough)


PLAIN_SUIT: Final = 0
NEXT: Final = 1
NO_TRUMP: Final = 2
UPCARDS_SUIT: Final = 3  # In round two, or any suit for a joker.

_TRUMPS: Final = 16 * 4
_SHAPE: Final = _TRUMPS + 6 * 3 * 4
_UPCARD: Final = _SHAPE + 7 * 5 * 3
_ELSEWHERE: Final = _UPCARD + 4 * 4 * 3 * 3
_SIDE_SUITS: Final = _ELSEWHERE + 2 * 3 * 4 * 4
_ROW: Final = 2 * (_SIDE_SUITS + 1)
_TURNS: Final = 12 * 4
CELLS: Final = (_TURNS + 2) * _ROW


@final
class Offer:
    """A suit that a seat could call at one turn."""

    def __init__(self, lanes: Lanes, turn: int, kind: int, upcard: int, takes_it: bool) -> None:
        self.lanes = lanes
        self.row: i64 = (turn * 4 + kind) * _ROW
        self.any_turn: i64 = (_TURNS + (1 if kind == NO_TRUMP else 0)) * _ROW
        self.upcard = lanes.of(upcard)
        self.takes_it = takes_it
        self.with_partner = self.alone = True
        self.next_suit: i64 = 0  # The cards that would be trumps in the other suit of this colour,
        self.jacks: i64 = 0  # and the jacks of the other colour.

    def cells(self, dealt: int) -> Cells:
        lanes, row, any_turn = self.lanes, self.row, self.any_turn
        hand = held = lanes.of(dealt)
        out = lanes.pack & ~hand & ~self.upcard
        if self.takes_it:
            hand = trimmed(hand | self.upcard, lanes)
        trumps = count(hand & TOP)  # At no trump this is one suit, and the rows are others.
        top = hand >> 4 * LANE - 5
        tops = top * 4 + upto(trumps - count(top), 3)
        sure = upto(count(boss_cards(hand & ~TOP, out)), 2)
        voids: i64 = 0
        longest: i64 = 0
        lane: i64 = 0
        while lane < 3 * LANE:
            voids += 0 if hand & SUIT << lane else 1
            length = count(held & SUIT << lane & ~self.next_suit)
            longest = length if length > longest else longest
            lane += LANE
        shape = _TRUMPS + (upto(trumps, 5) * 3 + sure) * 4 + voids
        # The upcard's place from the top of its suit, and how many of our trumps beat it.
        place = upto(count(lanes.pack & -self.upcard & suit_of(self.upcard)) - 1, 6)
        over = upto(count(hand & TOP & -(self.upcard * 2)), 2) if self.upcard & TOP else 0
        upcard = _SHAPE + (place * 5 + upto(trumps, 4)) * 3 + over
        # What the hand has for another suit, which is what makes a pass worth something.
        others = upto(count(held & self.next_suit), 3) * 4 + upto(longest, 3)
        others = _UPCARD + (others * 3 + upto(count(held & self.jacks), 2)) * 3 + _band(trumps)
        return (
            row + 2 * _SIDE_SUITS,
            row + 2 * tops,
            row + 2 * shape,
            row + 2 * upcard,
            row + 2 * others,
            any_turn + 2 * tops,
            any_turn + 2 * shape,
            any_turn + 2 * others,
            any_turn + 2 * self._side_suit(hand, out, SUIT, trumps),
            any_turn + 2 * self._side_suit(hand, out, SUIT << LANE, trumps),
            any_turn + 2 * self._side_suit(hand, out, SUIT << 2 * LANE, trumps),
        )

    def _side_suit(self, hand: i64, out: i64, suit: i64, trumps: i64) -> i64:
        cards = hand & suit
        top: i64 = 0
        if cards:
            higher = count(out & suit & -highest(cards))
            top = upto(higher + 1, 3) if count(boss_cards(cards, out)) < 2 else 0
        is_next: i64 = 1 if self.next_suit & suit else 0
        return _ELSEWHERE + ((is_next * 3 + _band(trumps)) * 4 + upto(count(cards), 3)) * 4 + top


def _band(trumps: i64) -> i64:
    return 0 if trumps < 2 else upto(trumps - 1, 2)


@final
class CallingTurn(Choice):
    """One seat's turn to bid in a game with an upcard."""

    def __init__(
        self,
        actions: list[Any],
        offers: list[Offer],
        may_pass: bool,
        weights: bytes,
        sharpness: float,
    ) -> None:
        super().__init__(actions)
        self.offers = offers
        self.may_pass = may_pass
        self.weights = weights
        self.sharpness = sharpness

    def odds(self, dealt: int) -> list[float]:
        """The chances of each offer with a partner and alone in turn, and last that of a pass."""
        odds: list[float] = []
        total = passing = 1.0 if self.may_pass else 0.0
        for offer in self.offers:
            at = offer.cells(dealt)
            call = self._liking(at, 0) if offer.with_partner else 0.0
            alone = self._liking(at, 1) if offer.alone else 0.0
            odds.append(call)
            odds.append(alone)
            total += call + alone
        odds.append(passing)
        return [chance / total for chance in odds]

    def _liking(self, at: Cells, alone: i64) -> float:
        return exp(float(logit(self.weights, at, alone)) * self.sharpness / STEPS)

    def chance(self, hand: int, index: int) -> float:
        return self.odds(hand)[index]

    def pick(self, hand: int, roll: float) -> int:
        odds = self.odds(hand)
        for index in range(len(odds)):
            roll -= odds[index]
            if roll < 0.0:
                return index
        return odds.index(max(odds))
