"""Reading JSON that anyone may have written, with errors that name the place."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, Final, NoReturn, TypeVar

from euchre._support.checks import brief, wrong_type
from euchre.errors import RecordError

T = TypeVar("T")

MAX_SIZE: Final = 4 * 2**20
MAX_DEPTH: Final = 32

_NOT_A_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)
KINDS: Final = {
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


def field(data: dict[str, Any], key: str, kind: type[T]) -> T:
    """A key that must be there, and of this kind."""
    if key not in data:
        raise RecordError(f"{key} is missing")
    with at(key):
        return expect(data[key], kind)
