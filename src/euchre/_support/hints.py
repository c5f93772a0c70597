"""What a type annotation allows."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin


def members(hint: object) -> tuple[Any, ...]:
    """The members of a union."""
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def values_of(hint: object, given: Mapping[object, Sequence[object]]) -> Iterator[Any]:
    """What a field of this type can hold, with `...` for whatever cannot be listed."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        yield from (value for part in parts for value in values_of(part, given))
    elif origin is Literal:
        yield from parts
    elif origin is tuple and tuple in given:
        kinds = [part for part in dict.fromkeys(parts) if part is not ...]
        yield tuple(value for kind in kinds for value in values_of(kind, given))
    elif isinstance(hint, type) and hint not in given and issubclass(hint, Enum):
        yield from hint
    else:
        yield from {bool: (False, True), NoneType: (None,), **given}.get(hint, (...,))
