"""Checks on arguments. They raise rather than assert, so that they hold under `python -O`."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

import attrs

from euchre.errors import EuchreError

T = TypeVar("T")
Validator: TypeAlias = Callable[[Any, "attrs.Attribute[Any]", Any], object]

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60


def brief(value: object) -> str:
    """A repr short enough for an error message, whatever the input's size."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return _brief.repr(value)


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    # Only the type is shown, since the value could be a state, with every hand in it.
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def check_type(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOUaeiou" else "a"
        raise wrong_type(name, f"{article} {kind.__name__}", value)
    return value


def check_int(name: str, value: object, least: int | None = None, most: int | None = None) -> int:
    if type(value) is not int:
        raise wrong_type(name, "an int", value)
    check_bounds(name, value, least, most)
    return value


def check_bounds(name: str, value: float, least: int | None, most: int | None) -> None:
    if not ((least is None or value >= least) and (most is None or value <= most)):
        bounds = f"at least {least}" if most is None else f"from {least} to {most}"
        bounds = f"at most {most}" if least is None else bounds
        raise EuchreError(f"{name} must be {bounds}, not {brief(value)}")


def check_flags(**flags: object) -> None:
    for name, value in flags.items():
        check_type(name, value, bool)


def check_items(name: str, values: Iterable[T], expected: str) -> tuple[T, ...]:
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise wrong_type(name, f"a sequence of {expected}", values)
    return tuple(values)


def _validator(check: Callable[..., object], limit: object) -> Validator:
    def validate(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if value is not field.default:
            check(field.name, value, limit)

    return validate


def is_a(kind: type) -> Validator:
    return _validator(check_type, kind)


def at_least(least: int) -> Validator:
    return _validator(check_int, least)


def check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        if type(value) not in map(type, choices):
            check_type(name, value, type(choices[0]))
        listed = ", ".join(map(repr, choices))
        raise EuchreError(
            f"{name} must be {'one of ' * (len(choices) > 1)}{listed}, not {brief(value)}"
        )


def has_own_hook(variant: object, *hooks: str) -> bool:
    """Whether any of these is a user's code. Only of the library's own may a tool know more."""
    homes = [getattr(getattr(variant, hook), "__globals__", {}).get("__name__") for hook in hooks]
    return not all(str(home).startswith("euchre.") for home in homes)


def check_signals() -> None:
    """Python handles Ctrl-C, and switches threads, only in interpreted code such as this."""
