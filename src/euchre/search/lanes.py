"""Cards and states as the fast solver takes them. What the bits mean comes from a `CardOrder`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Final, final

from euchre._support.compiler import i64
from euchre.cards import Card, Suit
from euchre.core import Ranks, State, Table, held, ranks_of, tricks_taken, usual_play
from euchre.search.alpha_beta import LANE, LOWER_TWINS, TOP, Position, Ring, count

_SHORT: Final = 6  # Tricks that are solved quickest with no memory.


@final
class Lanes:
    """A pack under one order. `fits` tells whether four lanes can hold it."""

    def __init__(self, ranks: Ranks) -> None:
        order, pack = ranks.order, ranks.pack.cards
        suits: dict[Suit | None, list[Card]] = {}
        for card in dict.fromkeys(ranks.cards):  # Trumps come first, and so get the top lane.
            suits.setdefault(order.suit_of(card), []).append(card)
        copies = max([pack.count(card) for card in pack])
        self.hand_size: i64 = ranks.pack.layout.hand_size
        self.trumps: i64 = TOP if order._trump in suits else 0
        self.twins: i64 = LOWER_TWINS if copies == 2 else 0
        self.fits: bool = len(suits) <= 4 and copies <= 2
        # The top card of each suit has the top bit, so that a bit means the same in every lane.
        self.bits: dict[Card, int] = {}  # Of two copies, the upper one's.
        for lane, cards in enumerate(suits.values()):
            strengths = {order.strength(card) for card in cards}
            self.fits = self.fits and len(strengths) == len(cards) and len(cards) * copies < LANE
            for depth, card in enumerate(cards if self.fits else []):
                self.bits[card] = 1 << (4 - lane) * LANE - 2 - depth * copies

        self.pack: i64 = 0
        self._bytes = [0] * (8 * 256)  # For each byte of the `Pack`'s bits, its cards here.
        for place, card in enumerate(pack if self.fits else []):
            bit, row, lower = self.bit(card, self.pack), place // 8 * 256, 1 << place % 8
            self.pack |= bit
            for byte in range(row, row + lower):
                self._bytes[byte + lower] = self._bytes[byte] | int(bit)

    def of(self, pile: int) -> i64:
        """The same cards as these bits of the `Pack`."""
        rest: i64 = pile
        cards: i64 = 0
        row: i64 = 0
        while rest:
            part: i64 = self._bytes[row + (rest & 255)]
            cards |= part
            rest >>= 8
            row += 256
        return cards

    def bit(self, card: Card, taken: i64) -> i64:
        """A card's bit: that of its second copy, if the first is among those `taken`."""
        bit: i64 = self.bits[card]
        return bit >> 1 if bit & taken else bit

    def mask(self, cards: Iterable[Card]) -> i64:
        mask: i64 = 0
        for card in cards:
            mask |= self.bit(card, mask)
        return mask

    def ring(self, contract: Any) -> Ring:
        seats: list[int] = sorted(contract.makers + contract.defenders + contract.undeclared)
        return Ring(seats, list(contract.makers), self.trumps, self.twins)

    def position(self, state: State, ring: Ring) -> Position:
        """A state's point in the play. The ring's places are given their cards."""
        seats, trick = [place.seat for place in ring.places], state.trick
        for place in ring.places:
            place.cards = self.of(held(state, place.seat))
        place = ring.at(state.to_act)
        leader = ring.at(trick[0][0]) if trick and trick[0][0] in seats else place
        position = Position(leader, ring.dealt(), count(place.cards))
        for _, card in trick:
            position.play(self.bit(card, position.live))
        makers: Any = tuple([each.seat for each in ring.places if each.makes])
        position.place, position.won = place, tricks_taken(state, makers)
        return position


_LANES: Final[Any] = lru_cache(256)(Lanes)


def lanes_of(variant: Any, contract: Any) -> Lanes | None:
    """`None` if four lanes cannot hold the pack in this contract's order."""
    lanes: Lanes = _LANES(ranks_of(variant, contract))
    return lanes if lanes.fits else None


def tricks_left(table: Table, contract: Any) -> int:
    """With any on the table, or -1 if the seats in the hand have unequal numbers of cards."""
    sizes, played = table.hand_sizes, [seat for seat, _ in table.trick]
    seats = contract.makers + contract.defenders + contract.undeclared
    left = {sizes[seat] + int(seat in played) for seat in seats}
    return left.pop() if len(left) == 1 else -1


def solved(state: State, cards: Sequence[Card | None], positions: int) -> list[int] | None:
    """The makers' tricks after each card, or `None` if the fast solver does not fit these rules."""
    contract = state.true_contract
    lanes = lanes_of(state.variant, contract)
    if lanes is None or not usual_play(state) or tricks_left(state, contract) < 0:
        return None
    ring, answers = lanes.ring(contract), []
    try:
        start = lanes.position(state, ring)
        if start.left > _SHORT:
            ring.remember(positions)
        for card in cards:
            position = start.copy()
            if card is not None:
                position.play(lanes.bit(card, ~position.place.cards))
            answers.append(int(position.solved()))
    finally:
        ring.close()
    return answers
