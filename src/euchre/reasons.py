"""Why an action is illegal or advised, and the error that refuses one."""

from collections.abc import Iterable

import attrs

from euchre._support.checks import check_items, check_type
from euchre._support.pydantic_hook import _PydanticField
from euchre.actions import Action, checked_cards
from euchre.cards import Card, Suit
from euchre.errors import EuchreError


def _suits(given: Iterable[Suit]) -> tuple[Suit, ...]:
    return tuple(check_type("each suit", s, Suit) for s in check_items("suits", given, "suits"))


def _verbs(given: Iterable[str]) -> tuple[str, ...]:
    return tuple(check_type("each verb", v, str) for v in check_items("due", given, "verbs"))


@attrs.frozen
class Reason(_PydanticField):
    """Why an action is illegal, or advised: a stable `code`, and a `message` for the player."""

    code: str
    message: str
    cards: tuple[Card, ...] = attrs.field(
        default=(), converter=checked_cards, kw_only=True, eq=False, repr=False
    )
    """The cards that the message names, in its order, for putting it into another language."""
    suits: tuple[Suit, ...] = attrs.field(
        default=(), converter=_suits, kw_only=True, eq=False, repr=False
    )
    """Likewise the suits, apart from those in the names of cards."""
    detail: str = attrs.field(default="", kw_only=True, eq=False, repr=False)
    """Which refusal this is, where several share a `code`."""
    tricks: int | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """The least or the most that may be bid."""
    due: tuple[str, ...] = attrs.field(
        default=(), converter=_verbs, kw_only=True, eq=False, repr=False
    )
    """The kinds of action that are due instead, such as `"discard"`."""


class IllegalActionError(EuchreError):
    """An `action` that the rules do not allow here, with the `reason`."""

    def __init__(self, action: Action, reason: Reason) -> None:
        super().__init__(action, reason)
        self.action = action
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.action}: {self.reason.message}"
