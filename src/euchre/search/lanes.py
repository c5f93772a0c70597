"""Cards and states as the fast solver takes them. What the bits mean comes from a `CardOrder`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final, final

from euchre.cards import Card, Suit
from euchre.core import Pack, State, held, rulebook_of, usual_play
from euchre.ranking import CardOrder
from euchre.search.alpha_beta import LANE, LOWER_TWINS, TOP, Position, Ring, count

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Lanes:
    """A pack under one order. `fits` tells whether four lanes can hold it."""

    def __init__(self, order: CardOrder, whole: Pack) -> None:
        pack = whole.cards
        suits: dict[Suit | None, list[Card]] = {}
        for card in order.sort_hand(set(pack)):  # Trumps come first, and so get the top lane.
            suits.setdefault(order.suit_of(card), []).append(card)
        copies = max([pack.count(card) for card in pack])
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

        self.by_place: list[int] = []
        for card in pack if self.fits else []:
            self.by_place.append(self.bit(card, sum(self.by_place)))

    def of(self, pile: int) -> i64:
        """The same cards as these bits of the `Pack`."""
        mask: i64 = 0
        while pile:
            bit: i64 = self.by_place[(pile & -pile).bit_length() - 1]
            mask |= bit
            pile &= pile - 1
        return mask

    def bit(self, card: Card, taken: i64) -> i64:
        """A card's bit: that of its second copy, if the first is among those `taken`."""
        bit: i64 = self.bits[card]
        return bit >> 1 if bit & taken else bit

    def mask(self, cards: Iterable[Card]) -> i64:
        mask: i64 = 0
        for card in cards:
            mask |= self.bit(card, mask)
        return mask


lanes_of: Final[Any] = lru_cache(64)(Lanes)


_SHORT: Final = 6  # Tricks that are solved quickest with no memory.


@final
class Problem:
    """A state in the play of the cards. It must be closed."""

    ring: Ring
    position: Position

    def __init__(self, state: State, lanes: Lanes, positions: int) -> None:
        contract, trick, to_act = state.true_contract, state.trick, state.to_act
        assert contract is not None
        out: tuple[int, ...] = tuple(contract.sitting_out)
        seats = [seat for seat in range(state.variant.players) if seat not in out]
        self.lanes = lanes
        self.ring = ring = Ring(seats, list(contract.makers), lanes.trumps, lanes.twins)
        for place in ring.places:
            place.cards = lanes.of(held(state, place.seat))
        left = count(ring.at(to_act).cards)
        self.position = Position(ring.at(trick[0][0] if trick else to_act), ring.dealt(), left)
        for _, card in trick:
            self.position.play(lanes.bit(card, self.position.live))
        for finished in state.tricks:
            self.position.won += 1 if finished.winner in contract.makers else 0
        if left > _SHORT:
            ring.remember(positions)

    def solved(self, card: Card | None) -> int:
        """The tricks that the makers end with, after this card if there is one."""
        position = self.position.copy()
        if card is not None:
            position.play(self.lanes.bit(card, ~position.place.cards))
        return position.solved()


def problem(state: State, positions: int) -> Problem | None:
    """`None` if the fast solver does not model these rules or these cards."""
    contract, played = state.true_contract, [seat for seat, _ in state.trick]
    if contract is None or not usual_play(state):
        return None
    sizes = state.hand_sizes
    tricks_left = {sizes[seat] + (seat in played) for seat in contract.makers + contract.defenders}
    lanes: Lanes = lanes_of(state.variant.card_order(contract), rulebook_of(state.variant).pack)
    return Problem(state, lanes, positions) if lanes.fits and len(tricks_left) == 1 else None
