"""Views and events as plain data, for sending to a client."""

from enum import Enum
from functools import cache
from typing import Any

import attrs

from euchre._support.checks import wrong_type
from euchre.actions import Action, Reason
from euchre.cards import Card
from euchre.core import PublicView
from euchre.dealing import Deal
from euchre.events import Event
from euchre.records._options import write_variant
from euchre.variants import Variant


def to_jsonable(view_or_event: PublicView | Event | Variant | Reason | Deal) -> dict[str, Any]:
    """A view, an event, a variant, a reason or a deal as data for `json.dumps`.

    It has its class as `type` (for any variant, `"Variant"`), and then each attribute. Cards and
    actions become their text, and enums their values. A `State` is refused.

    >>> from euchre import Played
    >>> to_jsonable(Played(2, Card.parse("JH")))
    {'type': 'Played', 'seat': 2, 'card': 'JH'}
    """
    if not isinstance(view_or_event, PublicView | Event | Variant | Reason | Deal):
        raise wrong_type("what is sent to a client", "a view or an event", view_or_event)
    kind = Variant if isinstance(view_or_event, Variant) else type(view_or_event)
    return {"type": kind.__name__, **plain(view_or_event)}


def plain(value: object) -> Any:
    kind: Any = type(value)
    match value:
        case None | bool() | float() | str():
            return value
        case int():
            return int(value)
        case Card() | Action():
            return str(value)
        case Enum():
            return value.value
        case tuple():
            return [plain(item) for item in value]
        case Variant():
            return write_variant(value) | {"sides": plain(value.sides)}
        case PublicView():
            return {name: plain(getattr(value, name)) for name in _attributes(kind)}
        case _:
            return {f.name: plain(getattr(value, f.name)) for f in attrs.fields(kind)}


@cache
def _attributes(kind: type[Any]) -> list[str]:
    return [name for name in dir(kind) if not name.startswith("_")]
