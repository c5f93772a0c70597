"""How cards rank under trump. `trump` may always be `None`, for no trump."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Final, final, overload

from euchre._support.caching import interned
from euchre._support.checks import check_type, wrong_type
from euchre.cards import ALL_CARDS, JOKER, Card, Rank, Suit, in_pack_order
from euchre.errors import EuchreError

__all__ = ["CardOrder", "effective_suit", "is_trump", "sort_hand", "strength", "usual_order"]


@interned
def is_trump(card: Card, trump: Suit | None) -> bool:
    """Whether a card is a trump, as both bowers and the joker are."""
    check_type("card", card, Card)
    trump = _checked(trump)
    left_bower = trump and Card(Rank.JACK, trump.next)
    return card.suit is trump or card in (left_bower, JOKER)


@overload
def effective_suit(card: Card, trump: Suit) -> Suit: ...
@overload
def effective_suit(card: Card, trump: Suit | None) -> Suit | None: ...
def effective_suit(card: Card, trump: Suit | None) -> Suit | None:
    """The suit that a card leads and follows. Only the joker with no trump has none.

    >>> effective_suit(Card.parse("JD"), Suit.HEARTS)
    Suit.HEARTS
    """
    return trump if is_trump(card, trump) else card.suit


@interned
def strength(card: Card, trump: Suit | None) -> int:
    """A sort key: higher cards of a suit are stronger, and any trump is above any other card."""
    if not is_trump(card, trump):
        return card.rank.value
    trumps = []
    if trump:
        trumps = [Card(rank, trump) for rank in Rank if rank not in (Rank.JACK, Rank.JOKER)]
        trumps += [Card(Rank.JACK, trump.next), Card(Rank.JACK, trump)]
    return Rank.ACE.value + 1 + [*trumps, JOKER].index(card)


def _checked(trump: Suit | None) -> Suit | None:
    if not isinstance(trump, Suit | None):
        raise wrong_type("trump", "a Suit or None", trump)
    return trump


@final
class CardOrder:
    """The suit that each card follows, and its strength there. A trump beats any other card.

    Games and tools call the two functions only on cards of the game's pack. Comparing, hashing or
    pickling an order yourself tries every card, and leaves out those that raise.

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
        self._trump, self._suit, self._strength = trump, suit_of, strength
        self._table: tuple[Any, ...] = ()  # Its hash and its answers, once `for_pack` has them.

    def for_pack(self, pack: Iterable[Card]) -> "CardOrder":
        """The same order, with its answers for these cards worked out. Use it as a cache's key."""
        if self._table:
            return self
        cards = in_pack_order(set(pack))
        suits = {card: self._suit(card) for card in cards}
        values = [self._strength(card) for card in cards]
        if any(type(value) is not int for value in values):  # Only their order matters.
            values = [*map(sorted(values).index, values)]
        strengths = dict(zip(cards, values, strict=True))
        order = CardOrder(self._trump, suits.__getitem__, strengths.__getitem__)
        # The hash is of numbers alone, so that it holds in another process.
        order._table = hash(tuple(values)), self._trump, suits, strengths
        return order

    def _for_any_pack(self) -> "CardOrder":
        cards = []
        for card in ALL_CARDS:
            with suppress(Exception):  # The functions need know only their own pack.
                self._suit(card), self._strength(card)
                cards.append(card)
        return self.for_pack(cards)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self._for_any_pack())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardOrder) and self._answers() == other._answers()

    def __hash__(self) -> int:
        return int(self._answers()[0])

    def _answers(self) -> tuple[Any, ...]:
        return self._table or self._for_any_pack()._table

    def suit_of(self, card: Card) -> Suit | None:
        """The suit that a card leads and follows."""
        return self._suit(card)

    def strength(self, card: Card) -> float:
        """A sort key for the cards of one suit: the stronger card has the higher number."""
        return self._strength(card)

    def beats(self, card: Card, best: Card) -> bool:
        """Whether a card takes the trick from the best card so far. An equal card does not."""
        suit = self._suit(card)
        if suit is self._suit(best):
            return self._strength(card) > self._strength(best)
        return suit is self._trump

    def sort_hand(self, hand: Iterable[Card]) -> tuple[Card, ...]:
        """Cards as a player holds them: trumps first, then suit by suit, each from high to low."""
        suits, cards = [self._trump, *Suit, None], in_pack_order(hand)
        high_to_low = sorted(cards, key=self._strength, reverse=True)
        return tuple(sorted(high_to_low, key=lambda card: suits.index(self._suit(card))))

    def playable(self, hand: Sequence[Card], led: Card) -> Sequence[Card]:
        """The cards that may be played to the card `led`: those that follow suit, or else any."""
        suit = self._suit(led)
        return tuple([card for card in hand if self._suit(card) is suit]) or hand

    def trick_winner(self, plays: Sequence[tuple[int, Card]]) -> int:
        """The seat that wins these `(seat, card)` plays, or is winning them so far."""
        if not plays:
            raise EuchreError("a trick with no cards has no winner")
        winner, best = plays[0]
        for seat, card in plays:
            if self.beats(card, best):
                winner, best = seat, card
        return winner


_WITH_BOWERS: Final = {
    trump: CardOrder(
        trump, partial(effective_suit, trump=trump), partial(strength, trump=trump)
    ).for_pack(ALL_CARDS)
    for trump in (*Suit, None)
}
_LOW: Final = CardOrder(
    None,
    _WITH_BOWERS[None].suit_of,
    lambda card: Rank.NINE.value + Rank.ACE.value - card.rank.value,
).for_pack(ALL_CARDS)


def usual_order(trump: Suit | None, *, low: bool = False) -> CardOrder:
    """The order of the cards under a call. With `low` there is no trump, and the ace is worst."""
    if low and trump is not None:
        raise EuchreError("low has no trump")
    return _LOW if low else _WITH_BOWERS.get(trump) or _WITH_BOWERS[_checked(trump)]


def sort_hand(hand: Iterable[Card], trump: Suit | None) -> tuple[Card, ...]:
    """Cards as a player holds them: trumps first, then suit by suit, each from high to low.

    >>> from euchre import parse_cards
    >>> print(*sort_hand(parse_cards("AH 9C JD AD JH"), Suit.HEARTS))
    JH JD AH 9C AD
    """
    return usual_order(trump).sort_hand([check_type("card", card, Card) for card in hand])
