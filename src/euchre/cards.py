"""Suits, ranks, cards and piles, and reading cards as people type them."""

from collections.abc import Iterable
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Final, NamedTuple, final

import attrs

from euchre._support.caching import interned
from euchre._support.checks import brief, check_type
from euchre._support.pydantic_hook import _PydanticField
from euchre._support.spelling import SUITS, card_by_card, plain_words, spelt_cards
from euchre.errors import EuchreError


class _Word(Enum):
    # Members are singletons, and Enum's own hash is slow enough to show in look-up tables.
    if not TYPE_CHECKING:
        __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.name.lower()

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class Suit(_Word):
    """A suit. Its value is its letter, and `str(Suit.HEARTS)` is `"hearts"`."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        """The suit's sign, such as `"♥"`."""
        return "♣♦♥♠"["CDHS".index(self.value)]

    @property
    def next(self) -> "Suit":
        """The other suit of the same colour."""
        return Suit("SHDC"["CDHS".index(self.value)])

    @staticmethod
    def parse(text: str) -> "Suit":
        """Read a suit, such as `"H"`, `"hearts"` or `"♥"`."""
        if (suit := SUIT_WORDS.get(plain_words(text))) is None:
            raise EuchreError(f"cannot read {brief(text)} as a suit: write C, D, H, S or its name")
        return suit


class Rank(_Word):
    """A rank as printed on the card. `str(Rank.JACK)` is `"jack"`."""

    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    JOKER = 15


_LETTERS = dict(zip(Rank, "789TJQKA", strict=False))


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Card(_PydanticField):
    """A playing card. It has no `<`, since order depends on trump: see `euchre.ranking`.

    >>> card = Card(Rank.JACK, Suit.HEARTS)
    >>> str(card), card.name
    ('JH', 'jack of hearts')
    """

    rank: Rank
    suit: Suit

    # There is one object for each card, so comparing and hashing cards costs next to nothing.
    def __new__(cls, rank: Rank, suit: Suit) -> "Card":
        card = _CARDS.get((check_type("rank", rank, Rank), check_type("suit", suit, Suit)))
        if card is None:
            raise EuchreError(f"there is no joker of {suit}: use euchre.JOKER")
        return card

    def __attrs_post_init__(self) -> None:
        raise built_by_fields(self)

    def __reduce__(self) -> tuple[type["Card"], tuple[Rank, Suit]]:
        return Card, (self.rank, self.suit)

    @property
    def name(self) -> str:
        """The card spelled out, such as `"jack of hearts"`."""
        return "joker" if self is JOKER else f"{self.rank} of {self.suit}"

    def __str__(self) -> str:
        return "Joker" if self is JOKER else _LETTERS[self.rank] + self.suit.value

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    @staticmethod
    def parse(text: str) -> "Card":
        """Read one card, such as `"JH"`, `"10s"`, `"Q♦"` or `"ace of clubs"`."""
        if isinstance(text, str) and text in _BY_TEXT:
            return _BY_TEXT[text]
        cards = parse_cards(text)
        if len(cards) != 1:
            raise EuchreError(f"expected one card, but {brief(text)} names {len(cards)}")
        return cards[0]


def built_by_fields(twin: object) -> EuchreError:
    """Refuse a second object for an interned value, which would not equal the first.

    Only a library that goes round `__new__`, as msgspec does, calls `__attrs_post_init__` on one.
    """
    return EuchreError(
        f"a {type(twin).__name__} cannot be built field by field: send its text, and parse that"
    )


def _print_card(rank: Rank, suit: Suit) -> Card:
    card = object.__new__(Card)
    object.__setattr__(card, "rank", rank)
    object.__setattr__(card, "suit", suit)
    return card


_FACES = [(rank, suit) for suit in Suit for rank in _LETTERS] + [(Rank.JOKER, Suit.SPADES)]
_CARDS = {face: _print_card(*face) for face in _FACES}

JOKER: Final = Card(Rank.JOKER, Suit.SPADES)
"""The joker. Its `suit` is nominally spades, but no rule treats it as a spade."""

ALL_CARDS: Final = tuple(_CARDS.values())
PACK_ORDER: Final = {card: place for place, card in enumerate(ALL_CARDS)}


def in_pack_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=PACK_ORDER.__getitem__))


@cache
def make_pack(lowest_rank: Rank, joker: bool) -> tuple[Card, ...]:
    return tuple(
        card
        for card in ALL_CARDS
        if card.rank.value >= lowest_rank.value and (joker or card is not JOKER)
    )


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


SUIT_WORDS: Final = {word: Suit(letter) for word, letter in SUITS.items()}
_BY_TEXT = {str(card): card for card in ALL_CARDS}


def card_words(text: str) -> list[Card | str]:
    """The words of a typed text, with each card among them read."""
    return [_BY_TEXT[card] if card else word[0] for card, word in spelt_cards(plain_words(text))]


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read any number of cards, separated by spaces or commas, in brackets, or run together.

    >>> [str(card) for card in parse_cards("jh, 10♠ ace of clubs")]
    ['JH', 'TS', 'AC']
    >>> print(*parse_cards("[AsKs, HJ, nine_of_clubs, benny]"))
    AS KS JH 9C Joker
    >>> print(*parse_cards("A-K of clubs, 10 & 9 of diamonds, K (Hearts)"))
    AC KC TD 9D KH
    """
    words = card_by_card(text)
    cards = []
    for card, word in spelt_cards(words):
        if card is None:
            raise EuchreError(
                f"cannot read a card at {brief(words[word.start() :])}: "
                "write a rank from 7 to ace and a suit, such as JH or ten of spades"
            )
        cards.append(_BY_TEXT[card])
    return tuple(cards)


class Pile(NamedTuple):
    """A place where cards lie. Any other `name` makes a pile of your own, which starts empty."""

    name: str
    seat: int | None = None

    @staticmethod
    @interned
    def hand(seat: int) -> "Pile":
        """The cards that a seat holds. No other pile can be looked at."""
        return Pile("hand", seat)

    @staticmethod
    @interned
    def discards(seat: int) -> "Pile":
        """The cards that a seat has put away."""
        return Pile("discards", seat)

    @staticmethod
    @interned
    def dummy(number: int) -> "Pile":
        """One of `Deal.dummies`."""
        return Pile("dummy", number)

    @staticmethod
    @interned
    def upcard() -> "Pile":
        """The card turned up, until it is taken."""
        return Pile("upcard")

    @staticmethod
    @interned
    def kitty() -> "Pile":
        """The rest of the pack."""
        return Pile("kitty")
