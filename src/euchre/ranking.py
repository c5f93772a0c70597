"""How cards rank under trump. `trump` may always be `None`, for no trump."""

from collections.abc import Callable, Iterable, Sequence
from typing import Final, final, overload

from euchre._support.checks import check_type, wrong_type
from euchre.cards import ALL_CARDS, JOKER, Card, Rank, Suit
from euchre.errors import EuchreError

__all__ = [
    "CardOrder",
    "effective_suit",
    "is_trump",
    "playable",
    "sort_hand",
    "strength",
    "trick_winner",
    "usual_order",
]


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
        suits, values = tuple(map(suit_of, ALL_CARDS)), tuple(map(strength, ALL_CARDS))
        if any(type(value) is not int for value in values):  # Only their order matters.
            values = tuple(map(sorted(values).index, values))
        self._trump = trump
        self._suit = dict(zip(ALL_CARDS, suits, strict=True))
        self._strength = dict(zip(ALL_CARDS, map(int, values), strict=True))
        shown = [trump, *Suit, None]
        held = sorted(ALL_CARDS, key=lambda c: (shown.index(self._suit[c]), -self._strength[c]))
        self._place = {card: place for place, card in enumerate(held)}
        self._facts = (trump, suits, values)
        self._hash = hash(values)  # Of numbers alone, so that it holds in another process.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardOrder) and self._facts == other._facts

    def __hash__(self) -> int:
        return self._hash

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
        return tuple(sorted(hand, key=self._place.__getitem__))

    def playable(self, hand: Sequence[Card], led: Card) -> Sequence[Card]:
        """The cards that may be played to the card `led`: those that follow suit, or else any."""
        suit = self._suit[led]
        return tuple([card for card in hand if self._suit[card] is suit]) or hand

    def trick_winner(self, plays: Sequence[tuple[int, Card]]) -> int:
        """The seat that wins these `(seat, card)` plays, or is winning them so far."""
        if not plays:
            raise EuchreError("a trick with no cards has no winner")
        winner, best = plays[0]
        for seat, card in plays:
            if self.beats(card, best):
                winner, best = seat, card
        return winner


def _trumps(trump: Suit | None) -> list[Card]:
    """The trumps, lowest first."""
    if trump is None:
        return [JOKER]
    right_bower = Card(Rank.JACK, trump)
    left_bower = Card(Rank.JACK, trump.next)
    rest = [Card(rank, trump) for rank in Rank if rank not in (Rank.JACK, Rank.JOKER)]
    return [*rest, left_bower, right_bower, JOKER]


def _with_bowers(trump: Suit | None) -> CardOrder:
    trumps = {card: place for place, card in enumerate(_trumps(trump), start=Rank.ACE.value + 1)}
    return CardOrder(
        trump,
        lambda card: trump if card in trumps else card.suit,
        lambda card: trumps.get(card, card.rank.value),
    )


ORDERS: Final = {trump: _with_bowers(trump) for trump in (*Suit, None)}
_LOW: Final = CardOrder(
    None, ORDERS[None].suit_of, lambda card: Rank.NINE.value + Rank.ACE.value - card.rank.value
)


def usual_order(trump: Suit | None, *, low: bool = False) -> CardOrder:
    """The order of the cards under a call. With `low` there is no trump, and the ace is worst."""
    if low and trump is not None:
        raise EuchreError("low has no trump")
    try:
        return _LOW if low else ORDERS[trump]
    except KeyError:
        raise _misuse(trump) from None


def _misuse(trump: object, *cards: object) -> TypeError:
    """Explain a failed look-up. Checking only then keeps the rules quick."""
    for card in cards:
        check_type("card", card, Card)
    return wrong_type("trump", "a Suit or None", trump)


@overload
def effective_suit(card: Card, trump: Suit) -> Suit: ...
@overload
def effective_suit(card: Card, trump: Suit | None) -> Suit | None: ...
def effective_suit(card: Card, trump: Suit | None) -> Suit | None:
    """The suit that a card leads and follows. Only the joker with no trump has none.

    >>> effective_suit(Card.parse("JD"), Suit.HEARTS)
    Suit.HEARTS
    """
    try:
        return ORDERS[trump]._suit[card]
    except KeyError:
        raise _misuse(trump, card) from None


def is_trump(card: Card, trump: Suit | None) -> bool:
    """Whether a card is a trump, as both bowers and the joker are."""
    return effective_suit(card, trump) is trump


def strength(card: Card, trump: Suit | None) -> int:
    """A sort key: higher cards of a suit are stronger, and any trump is above any other card."""
    try:
        return ORDERS[trump]._strength[card]
    except KeyError:
        raise _misuse(trump, card) from None


def sort_hand(hand: Iterable[Card], trump: Suit | None) -> tuple[Card, ...]:
    """Cards as a player holds them: trumps first, then suit by suit, each from high to low.

    >>> from euchre import parse_cards
    >>> print(*sort_hand(parse_cards("AH 9C JD AD JH"), Suit.HEARTS))
    JH JD AH 9C AD
    """
    cards = tuple(hand)
    try:
        return ORDERS[trump].sort_hand(cards)
    except KeyError:
        raise _misuse(trump, *cards) from None


def playable(hand: Sequence[Card], led: Card | None, trump: Suit | None) -> Sequence[Card]:
    """The cards that may be played to the card `led`: those that follow suit, or else any."""
    if led is None:
        return hand
    try:
        return ORDERS[trump].playable(hand, led)
    except KeyError:
        raise _misuse(trump, led, *hand) from None


def trick_winner(plays: Sequence[tuple[int, Card]], trump: Suit | None) -> int:
    """The seat that wins these `(seat, card)` plays, or is winning them so far."""
    try:
        return ORDERS[trump].trick_winner(plays)
    except KeyError:
        raise _misuse(trump, *(card for _, card in plays)) from None
