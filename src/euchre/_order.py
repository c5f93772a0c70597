"""Following suit and winning tricks, under any order of the cards."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, final

from euchre.cards import ALL_CARDS, Card, Suit


@final
class CardOrder:
    """The suit that each card follows, and its strength there. A trump beats any other card.

    >>> no_bowers = CardOrder(Suit.HEARTS, lambda card: card.suit, lambda card: card.rank.value)
    >>> no_bowers.beats(Card.parse("QH"), Card.parse("JH"))
    True
    """

    def __init__(
        self,
        trump: Suit | None,
        suit_of: Callable[[Card], Suit | None],
        strength: Callable[[Card], float],
    ) -> None:
        self._trump = trump
        self._suit: dict[Card, Suit | None] = {card: suit_of(card) for card in ALL_CARDS}
        given: Any = strength
        values = [given(card) for card in ALL_CARDS]
        if any(type(value) is not int for value in values):  # Only their order matters.
            values = [*map(sorted(values).index, values)]
        self._strength: dict[Card, int] = dict(zip(ALL_CARDS, values, strict=True))
        suits = [trump, *Suit, None]
        held = sorted(
            ALL_CARDS, key=lambda card: (suits.index(suit_of(card)), -self._strength[card])
        )
        self._place = {card: place for place, card in enumerate(held)}.__getitem__

    def suit_of(self, card: Card) -> Suit | None:
        """The suit that a card leads and follows."""
        return self._suit[card]

    def strength(self, card: Card) -> int:
        """A sort key for the cards of one suit: the stronger card has the higher number."""
        return self._strength[card]

    def beats(self, card: Card, best: Card) -> bool:
        """Whether a card takes the trick from the best card so far. An equal card does not."""
        suit = self._suit[card]
        if suit is self._suit[best]:
            return self._strength[card] > self._strength[best]
        return suit is self._trump

    def sort_hand(self, hand: Iterable[Card]) -> tuple[Card, ...]:
        """Cards as a player holds them: trumps first, then suit by suit, each from high to low."""
        return tuple(sorted(hand, key=self._place))

    def _following(self, hand: Sequence[Card], led: Card) -> Sequence[Card]:
        suit, following = self._suit, []
        suit_led = suit[led]
        for card in hand:
            if suit[card] is suit_led:
                following.append(card)
        return tuple(following) if following else hand

    def _winning(self, plays: Sequence[Any]) -> Any:
        """The best of these `(seat, card)` plays."""
        best = plays[0]
        for play in plays:
            if self.beats(play[1], best[1]):
                best = play
        return best
