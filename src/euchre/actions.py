"""What a player can do, and the text form that saves and clients exchange."""

from typing import Final, Self, cast, final

import attrs

from euchre._checks import brief, check_type, is_a
from euchre.cards import ALL_CARDS, SUIT_WORDS, Card, Suit, plain_words
from euchre.errors import EuchreError, Reason


class Action:
    """The base of all actions. `str(action)` and `Action.parse` are inverses."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> "Action":
        """Read an action's text. Cards and suits may be written as people type them.

        >>> Action.parse("call H alone")
        Call(suit=Suit.HEARTS, alone=True)
        """
        if isinstance(text, str) and text in _BY_TEXT:
            return _BY_TEXT[text]
        words = plain_words(text)
        match words.split():
            case ["play", *card] if card:
                return Play(Card.parse(" ".join(card)))
            case ["discard", *card] if card:
                return Discard(Card.parse(" ".join(card)))
            case ["call", *suit, "alone"] if "".join(suit) in _TRUMP_WORDS:
                return Call(_TRUMP_WORDS["".join(suit)], alone=True)
            case ["call", *suit] if "".join(suit) in _TRUMP_WORDS:
                return Call(_TRUMP_WORDS["".join(suit)])
            case _ if words in _BY_TEXT:
                return _BY_TEXT[words]
        raise EuchreError(
            f"cannot read {brief(text)} as an action: write pass, call H, call H alone, "
            "discard 9S, defend alone, play JD or next hand"
        )


@final
@attrs.frozen
class Pass(Action):
    """Pass in the bidding, or decline to defend alone."""

    def __str__(self) -> str:
        return "pass"


@final
@attrs.frozen
class Call(Action):
    """Call trump, in either round. `suit` is `None` for no trump."""

    suit: Suit | None = attrs.field(validator=attrs.validators.optional(is_a(Suit)))
    alone: bool = attrs.field(default=False, validator=is_a(bool))

    def __str__(self) -> str:
        suit = self.suit.value if self.suit else "notrump"
        return f"call {suit} alone" if self.alone else f"call {suit}"


@attrs.frozen(init=False, eq=False)
class _CardAction(Action):
    card: Card

    # As with cards, there is one object for each, so `apply` finds it among the legal ones at once.
    def __new__(cls, card: Card) -> Self:
        action = object.__new__(cls)
        object.__setattr__(action, "card", check_type("card", card, Card))
        return cast(Self, _CARD_ACTIONS.setdefault((cls, card), action))

    def __reduce__(self) -> tuple[type[Self], tuple[Card]]:
        return type(self), (self.card,)


_CARD_ACTIONS: dict[tuple[type, Card], _CardAction] = {}


@final
@attrs.frozen(init=False, eq=False)
class Discard(_CardAction):
    """Put one card away, face down."""

    def __str__(self) -> str:
        return f"discard {self.card}"


@final
@attrs.frozen
class DefendAlone(Action):
    """Defend without a partner."""

    def __str__(self) -> str:
        return "defend alone"


@final
@attrs.frozen(init=False, eq=False)
class Play(_CardAction):
    """Play a card to the trick."""

    def __str__(self) -> str:
        return f"play {self.card}"


@final
@attrs.frozen
class NextHand(Action):
    """Deal again: the next dealer's only action once a hand is over."""

    def __str__(self) -> str:
        return "next hand"


class IllegalActionError(EuchreError):
    """An `action` that the rules do not allow here, with the `reason`."""

    def __init__(self, action: Action, reason: Reason) -> None:
        super().__init__(action, reason)
        self.action = action
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.action}: {self.reason.message}"


# Every action is built once, so that listing the legal ones builds none.
PASS: Final = Pass()
DEFEND_ALONE: Final = DefendAlone()
NEXT_HAND: Final = NextHand()
CALLS: Final = {suit: Call(suit) for suit in (*Suit, None)}
LONE_CALLS: Final = {suit: Call(suit, alone=True) for suit in (*Suit, None)}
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
)

_BY_TEXT = {str(action): action for action in ALL_ACTIONS}
_TRUMP_WORDS = SUIT_WORDS | dict.fromkeys(["notrump", "notrumps", "no-trump", "nt"])
