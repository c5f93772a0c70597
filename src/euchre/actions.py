"""What a player can do, and the text that saves and clients exchange for it."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Final, Self, TypeVar, cast, final

import attrs

from euchre._support import words
from euchre._support.checks import at_least, brief, check_items, check_type, is_a
from euchre._support.pydantic_hook import _PydanticField
from euchre._support.spelling import plain_words
from euchre.cards import (
    ALL_CARDS,
    JOKER,
    SUIT_WORDS,
    Card,
    Suit,
    built_by_fields,
    in_pack_order,
    parse_cards,
)
from euchre.errors import EuchreError

T = TypeVar("T")


class Action(_PydanticField):
    """The base of all actions. `str(action)` and `Action.parse` are inverses.

    For an action of your own, subclass it with `@attrs.frozen`. Its text is then its class's name
    in words, followed by its fields, and `Variant.parse_action` reads it.
    """

    __slots__ = ()

    @property
    def face_down(self) -> bool:
        """Whether only its player learns what it was. By default, if it names a card."""
        return bool(named_cards(self))

    def describe(self) -> str:
        """The action as a label for a menu or a button, such as `"call hearts alone"`."""
        text = usual_text(type(self), fields_of(self), cards=False)
        return f"{text} {words.cards(named_cards(self))}".rstrip()

    def __str__(self) -> str:
        return usual_text(type(self), fields_of(self))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @staticmethod
    def parse(text: str) -> "Action":
        """Read an action's text. Cards and suits may be written as people type them.

        >>> Action.parse("call H alone")
        Call(suit=Suit.HEARTS, alone=True, low=False)
        """
        if isinstance(text, str) and text in _BY_TEXT:
            return _BY_TEXT[text]
        typed = plain_words(text)
        match typed.split():
            case [word, *card] if card and word in _CARD_VERBS:
                return _CARD_VERBS[word](Card.parse(" ".join(card)))
            case ["go", "under", *cards]:
                return GoUnder(parse_cards(" ".join(cards)))
            case ["call", *suit, "alone"] if "".join(suit) in _CALL_WORDS:
                return attrs.evolve(_CALL_WORDS["".join(suit)], alone=True)
            case ["call", *suit] if "".join(suit) in _CALL_WORDS:
                return _CALL_WORDS["".join(suit)]
            case ["bid", tricks, *suit] if not suit or "".join(suit) in _CALL_WORDS:
                call = _CALL_WORDS.get("".join(suit))
                if tricks == "alone":
                    return BidAlone(call)
                if tricks in words.NUMBERS:
                    return Bid(words.NUMBERS.index(tricks), call)
                if re.fullmatch("[0-9]{1,3}", tricks):
                    return Bid(int(tricks), call)
            case _ if typed in _BY_TEXT:
                return _BY_TEXT[typed]
        raise EuchreError(
            f"cannot read {brief(text)} as an action: write pass, call H, call H alone, "
            "bid 4, discard 9S, defend alone, play JD, next hand or the like"
        )


def verb(kind: type) -> str:
    """A class's name in words: `"go under"`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", kind.__name__).lower()


def built_in(kind: type[Action]) -> bool:
    return kind.__module__ == __name__


def field_names(kind: type) -> list[str]:
    names = [field.name for field in attrs.fields(kind)] if attrs.has(kind) else []
    return [*names, *getattr(kind, "__dataclass_fields__", ())]


def fields_of(value: object) -> dict[str, object]:
    return {name: getattr(value, name) for name in field_names(type(value))}


def _values(fields: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in fields.items():
        yield from ((name, item) for item in (value if isinstance(value, tuple) else (value,)))


def named_cards(action: Action) -> tuple[Card, ...]:
    return tuple(value for _, value in _values(fields_of(action)) if isinstance(value, Card))


def usual_text(kind: type, fields: Mapping[str, object], *, cards: bool = True) -> str:
    said = [verb(kind)]
    for name, value in _values(fields):
        if value is True:
            said.append(name.replace("_", " "))
        elif value is not None and value is not False and (cards or not isinstance(value, Card)):
            said.append(str(value))
    return " ".join(said)


def renamed(value: T, suits: Mapping[Suit, Suit]) -> T:
    """An action, a card, a suit or a collection of those, with each suit changed for another."""
    new: Any = suits[value] if isinstance(value, Suit) else value
    if isinstance(value, Card) and value is not JOKER:
        new = Card(value.rank, suits[value.suit])
    elif isinstance(value, Action) and (fields := fields_of(value)):
        evolve: Any = attrs.evolve if attrs.has(type(value)) else dataclasses.replace
        new = evolve(new, **{name: renamed(field, suits) for name, field in fields.items()})
    elif type(value) in (tuple, frozenset):
        new = type(new)([renamed(item, suits) for item in new])
    return cast(T, new)


@final
@attrs.frozen
class Pass(Action):
    """Pass in the bidding, or decline to defend alone."""

    face_down = False


@final
@attrs.frozen
class Call(Action):
    """Call trump. `suit` is `None` for no trump, and with `low` the lowest cards then win."""

    face_down = False

    suit: Suit | None = attrs.field(validator=attrs.validators.optional(is_a(Suit)))
    alone: bool = attrs.field(default=False, validator=is_a(bool))
    low: bool = attrs.field(default=False, validator=is_a(bool), kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.low and self.suit:
            raise EuchreError("low has no trump: write Call(None, low=True)")

    def describe(self) -> str:
        return f"call {words.call(self.suit, self.alone, self.low)}"

    def __str__(self) -> str:
        suit = self.suit.value if self.suit else "low" if self.low else "notrump"
        return f"call {suit} alone" if self.alone else f"call {suit}"


def _named_call(_: object, field: "attrs.Attribute[Call | None]", call: Call | None) -> None:
    if call is not None and check_type("call", call, Call).alone:
        raise EuchreError("a bid's call only names trump: to go alone, use BidAlone")


@final
@attrs.frozen
class Bid(Action):
    """In an auction, undertake to win this many `tricks`. Under `bid_suits` it has a `call`."""

    face_down = False

    tricks: int = attrs.field(validator=at_least(1))
    call: Call | None = attrs.field(default=None, validator=_named_call)

    def describe(self) -> str:
        return f"bid {words.bid(self.tricks, False, self.call)}"

    def __str__(self) -> str:
        return f"bid {self.tricks}{str(self.call or '').removeprefix('call')}"


@final
@attrs.frozen
class BidAlone(Action):
    """In an auction, undertake to win every trick without a partner."""

    face_down = False

    call: Call | None = attrs.field(default=None, validator=_named_call)

    def describe(self) -> str:
        return f"bid {words.bid(0, True, self.call)}"

    def __str__(self) -> str:
        return f"bid alone{str(self.call or '').removeprefix('call')}"


def checked_cards(given: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(check_type("each card", c, Card) for c in check_items("cards", given, "cards"))


def _three_cards(given: Iterable[Card]) -> tuple[Card, ...]:
    cards = checked_cards(given)
    if len(cards) != 3 or len(set(cards)) != 3:
        raise EuchreError("going under takes three different cards, as in: go under 9C TD 9S")
    return in_pack_order(cards)


@final
@attrs.frozen
class GoUnder(Action):
    """Show three low `cards`, given in any order, and swap them for the kitty."""

    face_down = False

    cards: tuple[Card, ...] = attrs.field(converter=_three_cards)

    def describe(self) -> str:
        return f"go under with {words.cards(self.cards)}"


@final
@attrs.frozen
class ThrowIn(Action):
    """Show a poor hand, and have it thrown in."""

    def describe(self) -> str:
        return "throw the hand in"


@attrs.frozen(init=False, eq=False)
class _CardAction(Action):
    card: Card

    # As with cards, there is one object for each, so `apply` finds it among the legal ones at once.
    def __new__(cls, card: Card) -> Self:
        action = object.__new__(cls)
        object.__setattr__(action, "card", check_type("card", card, Card))
        return cast(Self, _CARD_ACTIONS.setdefault((cls, card), action))

    def __attrs_post_init__(self) -> None:
        if _CARD_ACTIONS.get((type(self), self.card)) is not self:
            raise built_by_fields(self)

    def __reduce__(self) -> tuple[type[Self], tuple[Card]]:
        return type(self), (self.card,)

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.card}"  # The usual text, but quicker.


_CARD_ACTIONS: dict[tuple[type, Card], _CardAction] = {}


@final
@attrs.frozen(init=False, eq=False)
class Discard(_CardAction):
    """Put one card away, face down."""

    face_down = True


@final
@attrs.frozen(init=False, eq=False)
class Give(_CardAction):
    """Give one card to a partner who goes alone, face down."""

    face_down = True


@final
@attrs.frozen(init=False, eq=False)
class CallPartner(_CardAction):
    """Name a card. Whoever holds it is the maker's partner."""

    face_down = False

    def describe(self) -> str:
        return f"call the {self.card.name} as partner"

    def __str__(self) -> str:
        return f"partner {self.card}"


@final
@attrs.frozen
class DefendAlone(Action):
    """Defend without a partner."""


@final
@attrs.frozen(init=False, eq=False)
class Play(_CardAction):
    """Play a card to the trick."""

    face_down = False


@final
@attrs.frozen
class NextHand(Action):
    """Deal again: the next dealer's only action once a hand is over."""

    def describe(self) -> str:
        return "deal the next hand"


# Every action is built once, so that listing the legal ones builds none.
PASS: Final = Pass()
DEFEND_ALONE: Final = DefendAlone()
NEXT_HAND: Final = NextHand()
CALLS: Final = {suit: Call(suit) for suit in (*Suit, None)}
LONE_CALLS: Final = {suit: Call(suit, alone=True) for suit in (*Suit, None)}
LOW: Final = Call(None, low=True)
DISCARDS: Final = {card: Discard(card) for card in ALL_CARDS}
PLAYS: Final = {card: Play(card) for card in ALL_CARDS}
ALL_ACTIONS: Final[tuple[Action, ...]] = (
    PASS,
    *CALLS.values(),
    *LONE_CALLS.values(),
    DEFEND_ALONE,
    *DISCARDS.values(),
    *PLAYS.values(),
    NEXT_HAND,
    ThrowIn(),
    *map(Give, ALL_CARDS),
    LOW,
    *map(Bid, range(1, 13)),
    BidAlone(),
    *map(CallPartner, ALL_CARDS),
)

_BY_TEXT = {str(action): action for action in ALL_ACTIONS}
_CARD_VERBS: dict[str, Callable[[Card], Action]] = {
    verb(kind): kind for kind in (Play, Discard, Give)
} | {"partner": CallPartner}
_NO_TRUMP = ("notrump", "notrumps", "no-trump", "no-trumps", "nt")
_CALL_WORDS = (
    {word: CALLS[suit] for word, suit in SUIT_WORDS.items()}
    | {high.format(word): CALLS[None] for word in _NO_TRUMP for high in ("{}", "high{}", "{}high")}
    | {low.format(word): LOW for word in _NO_TRUMP for low in ("low", "low{}", "{}low")}
)
