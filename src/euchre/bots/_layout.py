"""A pack under one call, and what a player keeps or gives from a hand of it."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from euchre.bots._habits import highest
from euchre.search._masks import Lanes
from euchre.search._solver import LANE, SUIT, count, masters, suit_of

if TYPE_CHECKING:
    from mypy_extensions import i64


def lowest(cards: i64) -> i64:
    return cards & -cards


def least_useful(cards: i64, out: i64, trumps: i64) -> i64:
    """The card to throw away: keep trumps and bosses, and empty a suit if you can."""
    bosses = masters(cards, out)
    worst = lowest(cards)
    least: i64 = 1000
    lane: i64 = 0
    while lane < 4 * LANE:
        suit = (cards & ~trumps) >> lane & SUIT
        if suit:
            card = lowest(suit) << lane
            # A card is worth less for each one still out that beats it.
            use = (20 if card & bosses else 0) - 2 * count(out & -card & SUIT << lane)
            if suit & (suit - 1):
                use += 5 if cards & trumps else 1
            if use < least:
                worst, least = card, use
        lane += LANE
    return worst


@final
class Layout:
    """Turns the masks of a world of `search._hidden` into the solver's."""

    def __init__(self, lanes: Lanes, pack: i64, hand_size: i64) -> None:
        self.lanes = lanes
        self.trumps, self.twins = lanes.trumps, lanes.twins
        self.pack = pack
        self.hand_size = hand_size
        self.bytes = [0] * (8 * 256)
        for place, bit in enumerate(lanes.by_place):
            for byte in range(256):
                if byte >> place % 8 & 1:
                    self.bytes[place // 8 * 256 + byte] += bit

    def of(self, pile: int) -> i64:
        rest: i64 = pile
        cards: i64 = 0
        row: i64 = 0
        while rest:
            part: i64 = self.bytes[row + (rest & 255)]
            cards |= part
            rest >>= 8
            row += 256
        return cards

    def trimmed(self, hand: i64, keep: i64) -> i64:
        """A hand once it has discarded."""
        out = self.pack & ~hand
        while count(hand) > self.hand_size:
            hand ^= least_useful(hand & ~keep, out, self.trumps)
        return hand

    def best_card(self, hand: i64) -> i64:
        """What a lone maker's partner gives: the top trump, or else the card fewest can beat."""
        if hand & self.trumps:
            return highest(hand)
        best: i64 = 0
        least: i64 = LANE
        while hand:
            card = lowest(hand)
            hand ^= card
            higher = count(self.pack & suit_of(card) & -card)
            if higher < least:
                best, least = card, higher
        return best
