"""A variant's options as data: for a form, a command's flags or a settings file.

>>> from euchre import FourHanded
>>> variant = change(FourHanded(), {"joker": "yes", "scoring.march": 3})
>>> [rule.label for rule in describe(variant) if rule.value != rule.default]
['Joker', 'Points for a march']
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from typing import Any, TypeVar

import attrs

from euchre._support.caching import memoized
from euchre._support.checks import brief, check_type, wrong_type
from euchre._support.words import listed
from euchre.cards import Card, Rank, Suit
from euchre.errors import EuchreError, UnreadOptionError
from euchre.options import Option, field, options_of
from euchre.records.options import read_option, write_option
from euchre.scoring import Scoring, filled_in, given_numbers
from euchre.variants import Variant
from euchre.variants.definition import definition_of

__all__ = ["HouseRule", "change", "describe", "field"]

V = TypeVar("V", bound=Variant)

_POINTS = "scoring."
_WORDS: dict[str, tuple[str, ...]] = {
    "True": ("yes", "on"),
    "False": ("no", "off"),
    "None": ("null", ""),
}
_WORDS |= {repr(Rank(number)): (letter,) for number, letter in enumerate("TJQKA", 10)}
_NOUNS: dict[object, str] = {int: "a whole number", float: "a number", str: "text", Card: "a card"}
_NOUNS |= {tuple: "a list in JSON", object: "JSON"}
_READERS: dict[type, Any] = {int: int, float: float, Card: Card.parse, Suit: Suit.parse, str: str}


@attrs.frozen(kw_only=True)
class HouseRule:
    """One option of a variant, as a form would show it."""

    name: str
    """Its name for `change`, such as `"joker"` or `"scoring.march"`."""
    label: str
    """A few words for it, as beside a checkbox."""
    help: str
    """A sentence or two that say what it does."""
    value: Any
    """What this variant has."""
    default: Any
    """What this variant's game has if it is not given."""
    kind: type
    """The type of its values, such as `bool`, `int` or `Rank`."""
    choices: tuple[Any, ...] | None
    """The values to offer, or `None` if they are too many to list, as for a number.

    In an active rule, a value that the other options leave no effect is left out.
    """
    minimum: int | None
    """The least that a number may be, if it has a limit."""
    maximum: int | None
    """The most that it may be, if it has a limit."""
    optional: bool
    """Whether it may be `None`."""
    active: bool
    """False if the other options leave it no effect."""


def describe(variant: Variant) -> tuple[HouseRule, ...]:
    """Each of a variant's options, in the order that they are declared."""
    options = rules_of(type(check_type("variant", variant, Variant)))
    return tuple(_described(variant, name, option) for name, option in options.items())


def _described(variant: Variant, name: str, option: Option) -> HouseRule:
    def has_effect(other: object) -> bool:
        changed = variant
        try:
            changed = change(variant, {name: other})
        except UnreadOptionError:
            return False
        except ValueError:  # It stays on offer, and whoever takes it is told what it contradicts.
            pass
        return all(need(changed) for need in option.needs if callable(need))

    value, choices = _value(variant, name), option.choices
    if choices:
        offered = tuple(filter(has_effect, dict.fromkeys([*choices, value])))
        active = any(choice != value for choice in offered)
        choices = offered if active else choices
    else:
        number = value + 1 if type(value) is int else 1
        active = has_effect(number if option.kind is int else value)
    default = option.default
    if factory := getattr(default, "factory", None):
        default = factory(*[variant] * default.takes_self)
    return HouseRule(
        name=name,
        label=option.label,
        help=option.help,
        value=value,
        default=value if default is attrs.NOTHING else default,
        kind=option.kind,
        choices=choices,
        minimum=option.minimum,
        maximum=option.maximum_in(variant),
        optional=None in option.allowed,
        active=active,
    )


def _value(variant: Variant, name: str) -> Any:
    owner = variant.scoring if name.startswith(_POINTS) else variant
    return getattr(owner, name.removeprefix(_POINTS))


@memoized
def rules_of(game: type[Variant]) -> dict[str, Option]:
    """A game's options by name, with each of its points in place of `scoring`."""
    given = attrs.fields_dict(game)
    rules = {name: option for name, option in options_of(game).items() if given[name].init}
    if "scoring" in rules and (own := definition_of(game)).scorings:
        del rules["scoring"]
        for name, option in options_of(Scoring).items():
            rules[_POINTS + name] = attrs.evolve(option, default=getattr(own.scoring, name))
    return rules


def change(variant: V, values: Mapping[str, object]) -> V:
    """The variant with these options changed, all at once. A bad value raises `EuchreError`.

    Each value may be given as itself, as text such as `"yes"` or `"7"`, or as a save's JSON has it.
    """
    game = type(check_type("variant", variant, Variant))
    return attrs.evolve(variant, **arguments(game, values, variant.scoring))


def arguments(
    game: type[Variant], values: Mapping[str, object], scoring: Scoring | None = None
) -> dict[str, Any]:
    """The keyword arguments for these values. Other points are `scoring`'s, or the game's own."""
    rules, found, points = rules_of(game), dict[Any, Any](), dict[str, Any]()
    for name, given in _one_by_one(game, values).items():
        if name not in rules:
            guess = _POINTS + name if _POINTS + name in rules else ", ".join(rules)
            raise EuchreError(f"{game.__name__} has no rule {brief(name)}: try {guess}")
        if name.startswith(_POINTS):
            points[name.removeprefix(_POINTS)] = _read(name, rules[name], given)
        else:
            found[attrs.fields_dict(game)[name].alias] = _read(name, rules[name], given)
    if points:
        found["scoring"] = attrs.evolve(scoring or definition_of(game).scoring, **points)
    return found


def _one_by_one(game: type[Variant], values: Mapping[str, object]) -> dict[str, object]:
    """The values, with each number of a whole `scoring` under its own name."""
    if not isinstance(values, Mapping):
        raise wrong_type("values", "a mapping from names to values", values)
    named = {check_type("each name", name, str): value for name, value in values.items()}
    if "scoring" not in named:
        return named
    if type(points := named.pop("scoring")) is Scoring:  # It replaces them all, as in a new game.
        points = given_numbers(filled_in(points, definition_of(game).scoring))
    if not isinstance(points, dict):
        raise EuchreError("set points one at a time, as in scoring.march=3")
    return {f"{_POINTS}{name}": number for name, number in points.items()} | named


def _read(name: str, option: Option, given: object) -> object:
    with suppress(ValueError, RecursionError):
        # JSON may give an enum as its value, as in 7 for a seven.
        typed = isinstance(given, str) or (type(given) is int and issubclass(option.kind, Enum))
        value: Any = _from_text(option, str(given)) if typed else given
        for items in option.items(len(value)) if isinstance(value, list | tuple) else ():
            with suppress(ValueError):
                return tuple(
                    each if type(each) is str and item.holds(each) else _read(name, item, each)
                    for item, each in zip(items, value, strict=True)
                )
        if isinstance(value, list | dict):
            value = read_option(name, value)
        if option.holds(value):
            return value
    raise EuchreError(f"{name} must be {wanted(option)}, not {brief(given)}")


def _from_text(option: Option, text: str) -> object:
    values = [each for each in option.allowed if not isinstance(each, type)]
    if text in values:
        return values[values.index(text)]  # It may be a `StrEnum`.
    for form in (str.strip, _plain):
        if spelt := [value for value in values if form(text) in map(form, _spellings(value))]:
            (only,) = spelt  # Text that fits two values is refused.
            return only
    for kind, read in _READERS.items():
        if kind in (option.kind, *option.allowed):
            with suppress(ValueError):
                return read(text)
    return json.loads(text)


def _plain(text: str) -> str:
    """Text without its case, or what joins its words. A sign is kept."""
    return re.sub(r"(?<=[^\W_])[-_\s]+(?=[^\W_])", " ", text.strip()).lower()


def _spellings(value: object) -> list[str]:
    others = [value.name, value.value] if isinstance(value, Enum) else []
    return [str(word) for word in (value, *others, *_WORDS.get(repr(value), ()))]


def text_of(value: object) -> str:
    """A value as one would type it."""
    if isinstance(value, tuple):
        return json.dumps(write_option("", value))
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def wanted(option: Option) -> str:
    """The values that an option takes, in words."""
    allowed = option.allowed[::-1] if option.kind is bool else option.allowed
    said = listed([_NOUNS.get(value) or text_of(value) for value in allowed], "or")
    shapes = [
        f"each item is {wanted(shape[0])}"
        if ... in shape
        else f"the items are {', then '.join(map(wanted, shape)) or 'none'}"
        for shape in option.shapes
    ]
    return f"{said}, in which {listed(shapes, 'or')}" if shapes else said
