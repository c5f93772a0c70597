"""A variant's pack with a bit for each card, so that a pile is one number. And the shuffle."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import factorial, prod
from typing import Final, final

from euchre._order import CardOrder
from euchre.actions import DISCARDS, PLAYS, Action
from euchre.cards import Card, in_pack_order

_FEW: Final = 3  # Choices among so few cards come up again and again.
_MOST_KEPT: Final = 32
_MOST_LISTED: Final = 4096
_WORD: Final = 10  # Cards whose places fit in a machine word, in a pack of up to 66.


@final
class Pack:
    """Bits rise in the pack's order, and equal cards have neighbouring bits."""

    def __init__(self, cards: Sequence[Card], sizes: tuple[int, ...]) -> None:
        self.cards: list[Card] = list(in_pack_order(cards))
        self.ranked: dict[CardOrder, Ranks] = {}
        self.listed: dict[int, tuple[Action, ...]] = {}
        self.copies: dict[Card, int] = {}
        for place, card in enumerate(self.cards):
            self.copies[card] = self.copies.get(card, 0) | 1 << place
        # By a card's place in the pack.
        self.others_than: list[int] = [~self.copies[card] for card in self.cards]
        self.play_at: list[Action] = [PLAYS[card] for card in self.cards]
        self.discard_at: list[Action] = [DISCARDS[card] for card in self.cards]
        self.played_by: dict[Action, int] = {
            PLAYS[card]: bits for card, bits in self.copies.items()
        }
        self.piles = len(sizes)
        self.places = [pile for pile in range(len(sizes)) for _ in range(sizes[pile])]
        self.orders: int = factorial(len(cards))
        self.words: list[int] = [
            prod(range(left, 0, -1)[:_WORD]) for left in range(len(cards), 0, -_WORD)
        ]

    def ranks(self, order: CardOrder) -> Ranks:
        ranks = self.ranked.get(order)
        if ranks is None:
            if len(self.ranked) >= _MOST_KEPT:
                self.ranked.clear()
            ranks = self.ranked[order] = Ranks(order, self)
        return ranks

    def cards_in(self, pile: int) -> tuple[Card, ...]:
        cards = []
        while pile:
            bit = pile & -pile
            cards.append(self.cards[bit.bit_length() - 1])
            pile ^= bit
        return tuple(cards)

    def plays(self, pile: int) -> tuple[Action, ...]:
        plays = self.listed.get(pile)
        if plays is None:
            plays = self.one_each(self.play_at, pile)
            if len(plays) <= _FEW and len(self.listed) < _MOST_LISTED:
                self.listed[pile] = plays
        return plays

    def one_each(self, action_at: list[Action], pile: int) -> tuple[Action, ...]:
        """An action for each different card of a pile."""
        actions = []
        while pile:
            place = (pile & -pile).bit_length() - 1
            actions.append(action_at[place])
            pile &= self.others_than[place]
        return tuple(actions)

    def pick(self, cards: Iterable[Card], pile: int) -> int:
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
        # The number's digits, in a falling base, send each card to one of the places still open,
        # which is a uniform shuffle: packets of two and three would change no odds. Even a double
        # pack has fewer than 2**309 orders, so the bias is below one part in 2**200.
        number %= self.orders
        places, piles = self.places.copy(), [0] * self.piles
        bit, left = 1, len(places)
        for base in self.words:
            digits = number % base
            number //= base
            for still_open in range(left, max(left - _WORD, 0), -1):
                pile = places.pop(digits % still_open)
                piles[pile] = piles[pile] + bit
                digits //= still_open
                bit += bit
            left -= _WORD
        return piles


@final
class Ranks:
    """A card order as bits. The lists are by a card's place in the pack."""

    def __init__(self, order: CardOrder, pack: Pack) -> None:
        self.suits = [0] * len(pack.cards)
        self.beating = [0] * len(pack.cards)
        for place, best in enumerate(pack.cards):
            for card, bits in pack.copies.items():
                if order.suit_of(card) is order.suit_of(best):
                    self.suits[place] |= bits
                if order.beats(card, best):
                    self.beating[place] |= bits


pack_of: Final = lru_cache(_MOST_KEPT)(Pack)
