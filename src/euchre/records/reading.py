"""Reading JSON that anyone may have written, as the types that are due. Errors name the place."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from itertools import accumulate
from types import NoneType, UnionType
from typing import (
    Any,
    Final,
    Literal,
    NoReturn,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from euchre._support.caching import memoized
from euchre._support.checks import brief, wrong_type
from euchre.actions import Action
from euchre.cards import Card, Pile
from euchre.errors import RecordError

T = TypeVar("T")

MAX_SIZE: Final = 4 * 2**20
MAX_DEPTH: Final = 32

_NOT_A_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)
KINDS: Final[dict[type, str]] = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    float: "a decimal number",
    bool: "true or false",
    type(None): "null",
}


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise RecordError(f"the record is larger than the limit of {MAX_SIZE // 2**20} MiB")


def read_json(text: str | bytes) -> dict[str, Any]:
    """The JSON object in a text, or in bytes of UTF-8, UTF-16 or UTF-32."""
    if not isinstance(text, str | bytes | bytearray):
        raise wrong_type("a record", "str or bytes", text)
    check_size(len(text))
    if not isinstance(text, str):
        try:
            text = text.decode(json.detect_encoding(text))
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(error.encoding, "replace").split("\n")
            raise RecordError(
                f"line {len(before)}, column {len(before[-1]) + 1}: this is not "
                f"{error.encoding.upper()} text: open the file in an editor, and save it as UTF-8"
            ) from None
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise RecordError("the record is empty")
    brackets = _NOT_A_BRACKET.sub("", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in brackets)
    if any(depth > MAX_DEPTH for depth in depths):
        raise RecordError(f"the record is nested more than {MAX_DEPTH} levels deep")
    try:
        data = json.loads(text, object_pairs_hook=_object, parse_constant=_refuse, parse_int=_int)
    except json.JSONDecodeError as error:
        rest = text[error.pos :].rstrip()
        cut_short = error.msg.startswith("Unterminated") or any(
            word.startswith(rest) for word in ("true", "false", "null")
        )
        cause = "the record is cut short" if cut_short else f"not valid JSON ({error.msg})"
        raise RecordError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    with at("the record"):
        return expect(data, dict)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise RecordError(f"the key {brief(key)} appears twice in one object")
        found[key] = value
    return found


def _refuse(constant: str) -> NoReturn:
    raise RecordError(f"not valid JSON: {constant} is not a number")


def _int(digits: str) -> int:
    if len(digits) > 100:
        raise RecordError(f"the number {brief(digits)} has more than 100 digits")
    return int(digits)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Report a bad value or type met inside as a `RecordError` at this place."""
    try:
        yield
    except (ValueError, TypeError) as error:
        raise RecordError(f"{place}: {error}") from None


def expect(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise RecordError(f"expected {KINDS[kind]}, found {KINDS[type(value)]}")
    return value


def field(data: dict[str, Any], key: str, hint: Any) -> Any:
    """A key that must be there, read as this type."""
    if key not in data:
        raise RecordError(f"{key} is missing")
    return _part(key, hint, data[key], Action.parse)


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
            raise RecordError(f"the text {brief(value)} has more than {LONGEST_TEXT:,} characters")
        elif isinstance(value, int) and abs(value) >= 10**100:
            raise RecordError("a number has more than 100 digits")


@memoized
def hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def read(hint: Any, data: object, parse_action: Callable[[str], Action] = Action.parse) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        if data is None and NoneType in parts:
            return None
        *earlier, last = [member for member in parts if member is not NoneType]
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
    if hint in KINDS:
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
    fields, given = public_fields(kind), {}
    for field in fields:
        name = field.name
        if name not in data and field.default is attrs.NOTHING:
            raise RecordError(f"{name} is missing")
        if name in data and field.init:
            given[str(field.alias)] = _part(name, hints(kind).get(name), data[name], parse_action)
    return kind(**given)


def public_fields(kind: type) -> list[Any]:
    """The fields of an attrs class that JSON holds."""
    return [field for field in attrs.fields(kind) if not str(field.alias).startswith("_")]
