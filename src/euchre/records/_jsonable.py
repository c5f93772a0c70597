"""Views and events as plain data, for sending to a client."""

from enum import Enum
from functools import cache
from typing import Any

from euchre._checks import wrong_type
from euchre.actions import Action
from euchre.cards import Card
from euchre.core.view import PublicView
from euchre.events import Event
from euchre.records._options import write_variant, written_fields
from euchre.variants import Variant


def to_jsonable(view_or_event: PublicView | Event) -> dict[str, Any]:
    """A view or an event as data for `json.dumps`: its class as `type`, then each attribute.

    Cards and actions become their text, and enums their values. A `State` is refused.

    >>> from euchre import Played
    >>> to_jsonable(Played(2, Card.parse("JH")))
    {'type': 'Played', 'seat': 2, 'card': 'JH'}
    """
    if not isinstance(view_or_event, PublicView | Event):
        raise wrong_type("what is sent to a client", "a view or an event", view_or_event)
    return {"type": type(view_or_event).__name__, **_plain(view_or_event)}


def _plain(value: object) -> Any:
    match value:
        case None | int() | str():
            return value
        case Card() | Action():
            return str(value)
        case Enum():
            return value.value
        case tuple():
            return [_plain(item) for item in value]
        case Variant():
            return write_variant(value) | {"sides": _plain(value.sides)}
        case PublicView():
            kind: type = type(value)
            return {name: _plain(getattr(value, name)) for name in _attributes(kind)}
        case _:
            return {f.name: _plain(getattr(value, f.name)) for f in written_fields(value)}


@cache
def _attributes(kind: type[Any]) -> list[str]:
    return [name for name in dir(kind) if not name.startswith("_")]
