"""A variant's pack with a bit for each card, so that a pile is one number. And the shuffle."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import factorial, prod
from typing import Any, Final, final

from euchre._support.compiler import i64
from euchre.actions import PLAYS, Action
from euchre.cards import Card, Pile, Suit, in_pack_order
from euchre.dealing import Deal, Layout
from euchre.errors import bad_hook
from euchre.ranking import CardOrder, usual_order

_MOST_KEPT: Final = 32
_WORD: Final = 10  # Cards shuffled per machine word, for a pack of up to 66.


@final
class _Share:
    """A pile while it is being dealt. Compiled, a chain of these is far quicker than a list."""

    def __init__(self, room: i64, later: _Share | None) -> None:
        self.room, self.next, self.cards = room, later, 0


@final
class Pack:
    """Bits rise in the pack's order, and equal cards have neighbouring bits."""

    def __init__(self, layout: Layout) -> None:
        layout.check_fit()
        cards, sizes = layout.pack, layout.sizes()
        self.layout = layout
        self.cards: list[Card] = list(in_pack_order(cards))
        self.sizes: list[int] = list(sizes.values())
        self.places: dict[Pile, int] = {pile: place for place, pile in enumerate(sizes)}
        self.upcard_place: int = self.places.get(Pile.upcard(), -1)
        self.hand_sizes: int = int.from_bytes(self.sizes[: layout.players])  # As `Table` has them.
        self.ranked: dict[CardOrder, Ranks] = {}
        self.copies: dict[Card, int] = {}
        for place, card in enumerate(self.cards):
            self.copies[card] = self.copies.get(card, 0) | 1 << place
        # By a card's place in the pack.
        self.others_than: list[int] = [~self.copies[card] for card in self.cards]
        self.play_at: list[Action] = [PLAYS[card] for card in self.cards]
        self.pairs: list[tuple[Action, ...]] = [
            tuple(dict.fromkeys(two)) for two in product(self.play_at, repeat=2)
        ]
        self.has_copies: bool = len(self.copies) < len(cards)
        self.played_by: dict[Action, int] = {
            PLAYS[card]: bits for card, bits in self.copies.items()
        }
        self.orders: int = factorial(len(cards))
        self.words: list[int] = [
            prod(range(left, 0, -1)[:_WORD]) for left in range(len(cards), 0, -_WORD)
        ]
        self.usual: list[Ranks] = [Ranks(usual_order(trump), self) for trump in [*Suit, None]]
        self.no_trump: Ranks = self.usual[-1]

    def ranks(self, variant: Any, contract: Any) -> Ranks:
        """The variant's `card_order`, as bits."""
        order = variant.card_order(contract)
        for usual in self.usual:  # Quicker than hashing the order.
            if usual.order is order:
                return usual
        if not isinstance(order, CardOrder):
            fault = f"must give a CardOrder, not {type(order).__name__}"
            raise bad_hook(variant, "card_order", fault)
        order = order.for_pack(self.cards)
        ranks = self.ranked.get(order)
        if ranks is None:
            if len(self.ranked) >= _MOST_KEPT:
                self.ranked.clear()
            ranks = self.ranked[order] = Ranks(order, self)
        return ranks

    def cards_in(self, pile: int) -> tuple[Card, ...]:
        return _items(self.cards, pile)

    def plays(self, pile: int) -> tuple[Action, ...]:
        """A play for each different card of a pile."""
        if pile and (rest := pile & (pile - 1)) & (rest - 1) == 0:  # As at most turns.
            return self.pairs[_lowest(pile) * len(self.cards) + pile.bit_length() - 1]
        rest = pile if self.has_copies else 0
        while rest:
            bit = rest & -rest
            others = self.others_than[_lowest(rest)]
            pile, rest = pile & others | bit, rest & others
        return _items(self.play_at, pile)

    def every(self, cards: Iterable[Card]) -> int:
        """The bits of every copy of these cards."""
        bits = 0
        for card in cards:
            bits |= self.copies.get(card, 0)
        return bits

    def pick(self, cards: tuple[Card, ...], pile: int) -> int:
        """The bits of these cards among those of a pile, or -1 if they are not all there."""
        picked = 0
        for card in cards:
            copies = self.copies.get(card, 0) & pile & ~picked
            if not copies:
                return -1
            picked |= copies & -copies
        return picked

    def shuffled(self, number: int) -> list[int]:
        """The piles that 512 random bits give. Released seeds must keep their deals for good."""
        # The number's mixed-radix digits send each card to one of the places still open,
        # which is a uniform shuffle: packets of two and three would change no odds. Even a double
        # pack has fewer than 2**309 orders, so the bias is below one part in 2**200.
        number %= self.orders
        first = _Share(0, None)
        for size in reversed(self.sizes):
            first = _Share(size, first)
        bit = 1
        left: i64 = len(self.cards)
        for base in self.words:
            digits: i64 = number % base
            number, last = number // base, left - _WORD if left > _WORD else 0
            while left > last:
                share, place = first, digits % left
                while place >= share.room and share.next is not None:
                    share, place = share.next, place - share.room
                share.room -= 1
                share.cards += bit
                digits, left, bit = digits // left, left - 1, bit + bit
        piles = []
        while first.next is not None:
            piles.append(first.cards)
            first = first.next
        return piles

    def deal_of(self, piles: list[int]) -> Deal:
        return self.layout.deal([self.cards_in(pile) for pile in piles[:-1]])

    def piles_of(self, deal: Deal) -> list[int]:
        rest, piles = (1 << len(self.cards)) - 1, []
        for cards in (*deal.hands, *deal.dummies, *([(deal.upcard,)] if deal.upcard else [])):
            piles.append(self.pick(tuple(cards), rest))
            rest ^= piles[-1]
        return [*piles, rest]


@final
class Ranks:
    """A card order as bits. The lists of bits are by a card's place in the pack."""

    def __init__(self, order: CardOrder, pack: Pack) -> None:
        self.order: CardOrder = order
        self.pack: Pack = pack
        self.cards: list[Card] = list(order.sort_hand(pack.cards))  # As a player holds them.
        self.held_at: list[int] = []  # A bit for each card's place in that list.
        for place, card in enumerate(pack.cards):
            self.held_at.append(1 << self.cards.index(card) + place - pack.cards.index(card))
        self.suits: list[int] = []
        self.beating: list[int] = []
        for led in pack.cards:
            self.suits.append(pack.every(order.playable(pack.cards, led)))
            winners = [card for card in pack.copies if order.trick_winner([(0, led), (1, card)])]
            self.beating.append(pack.every(winners))

    def suit_of(self, card: Card) -> int:
        return self.suits[_lowest(self.pack.copies[card])]

    def beaten_by(self, card: Card) -> int:
        return self.beating[_lowest(self.pack.copies[card])]

    def sorted_hand(self, pile: int) -> tuple[Card, ...]:
        places = 0
        while pile:
            places |= self.held_at[_lowest(pile)]
            pile &= pile - 1
        return _items(self.cards, places)


def _lowest(bits: int) -> i64:
    return (bits & -bits).bit_length() - 1


def _items(items: list[Any], bits: int) -> tuple[Any, ...]:
    """The items at the places of these bits. Most piles are small, and need no list."""
    if not bits:
        return ()
    first, bits = items[_lowest(bits)], bits & (bits - 1)
    if not bits:
        return (first,)
    second, bits = items[_lowest(bits)], bits & (bits - 1)
    if not bits:
        return first, second
    third, bits = items[_lowest(bits)], bits & (bits - 1)
    if not bits:
        return first, second, third
    found = [first, second, third]
    while bits:
        found.append(items[_lowest(bits)])
        bits &= bits - 1
    return tuple(found)


pack_of: Final = lru_cache(_MOST_KEPT)(Pack)
