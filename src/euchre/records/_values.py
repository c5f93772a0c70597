"""Plain data read as the type that an annotation gives it."""

from collections.abc import Callable, Iterable
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Final, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from euchre._support.caching import memoized
from euchre._support.checks import brief
from euchre.actions import Action
from euchre.cards import Card, Pile
from euchre.errors import RecordError
from euchre.records._reading import KINDS, MAX_DEPTH, at, expect

# The longest view of a built-in game has about a thousand values.
MOST_VALUES: Final = 10_000
LONGEST_TEXT: Final = 1_000


def check_plain(data: object) -> None:
    """Refuse anything that is not JSON of a sensible size, without looking at all of it."""
    waiting, values = [(data, 0)], 1
    while waiting:
        value, depth = waiting.pop()
        if type(value) not in KINDS:
            raise RecordError(f"the data holds a {type(value).__name__}, which JSON does not")
        if isinstance(value, dict | list):
            if (values := values + len(value)) > MOST_VALUES:
                raise RecordError(f"the data has more than {MOST_VALUES:,} values")
            if depth == MAX_DEPTH:
                raise RecordError(f"the data is nested more than {MAX_DEPTH} levels deep")
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            waiting += [(part, depth + 1) for part in parts]
        elif isinstance(value, str) and len(value) > LONGEST_TEXT:
            raise RecordError(f"the text {brief(value)} has more than {LONGEST_TEXT:,} letters")
        elif isinstance(value, int) and abs(value) >= 10**100:
            raise RecordError("a number has more than 100 digits")


def choices(hint: object) -> tuple[Any, ...]:
    """The members of a union."""
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


@memoized
def hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def read(hint: Any, data: object, parse_action: Callable[[str], Action] = Action.parse) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        if data is None and NoneType in choices(hint):
            return None
        *earlier, last = [member for member in choices(hint) if member is not NoneType]
        for member in earlier:
            try:
                return read(member, data, parse_action)
            except ValueError:
                continue
        return read(last, data, parse_action)
    if hint is Pile:
        return Pile(*read(tuple[str, int | None], data))
    if origin is tuple:
        items = expect(data, list)
        kinds = [parts[0]] * len(items) if parts[-1] is ... else parts
        if len(items) != len(kinds):
            raise RecordError(f"expected a list of {len(kinds)}, found one of {len(items)}")
        pairs = enumerate(zip(kinds, items, strict=True))
        return tuple(_part(f"item {n}", kind, item, parse_action) for n, (kind, item) in pairs)
    if hint in (bool, int, float, str):
        return expect(data, hint)
    if hint is Card:
        return Card.parse(expect(data, str))
    if origin is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
        return _one_of(parts or list(hint), data)
    if isinstance(hint, type) and issubclass(hint, Action):
        if not isinstance(action := parse_action(expect(data, str)), hint):
            raise RecordError(f"{brief(data)} is not a {hint.__name__}")
        return action
    if attrs.has(hint):
        return _built(hint, expect(data, dict), parse_action)
    raise RecordError(f"JSON cannot be read as {brief(hint)}")


def _part(place: str, hint: Any, data: object, parse_action: Callable[[str], Action]) -> Any:
    with at(place):
        return read(hint, data, parse_action)


def _one_of(members: Iterable[object], data: object) -> object:
    written = {getattr(member, "value", member): member for member in members}
    for value, member in written.items():
        if type(value) is type(data) and value == data:
            return member
    raise RecordError(f"expected one of {', '.join(map(repr, written))}, found {brief(data)}")


def _built(kind: Any, data: dict[str, object], parse_action: Callable[[str], Action]) -> object:
    fields, given = attrs.fields_dict(kind), {}
    for name, field in fields.items():
        if name not in data and field.default is attrs.NOTHING:
            raise RecordError(f"{name} is missing")
        if name in data and field.init:
            given[str(field.alias)] = _part(name, hints(kind).get(name), data[name], parse_action)
    return kind(**given)


def field_as(data: dict[str, object], key: str, hint: Any) -> Any:
    """A key that must be there, read as this type."""
    if key not in data:
        raise RecordError(f"{key} is missing")
    return _part(key, hint, data[key], Action.parse)
