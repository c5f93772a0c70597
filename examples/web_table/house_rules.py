"""The form for choosing rules. It is read off the variants' fields, so new options appear in it."""

import re
from contextlib import suppress
from enum import Enum
from typing import Any, Literal, get_args, get_origin

import attrs

from euchre import EuchreError, FourHanded, TwoMan, Variant

from .messages import Message, Refusal

GAMES: dict[str, type[Variant]] = {"Four-handed": FourHanded, "Two-man": TwoMan}

_LARGEST_NUMBER = 100
_LABELS = {
    "target": "Points to win",
    "hand_limit": "Play this many hands instead",
    "loners": "Makers may go alone",
    "no_trump": "No trump may be called",
    "must_hold_trump": "Callers must hold the suit",
    "win_by": "Lead needed to win",
    "lowest_rank": "Lowest card in the pack",
    "stick_the_non_dealer": "Stick the non-dealer",
    "scoring.made": "Points for making the call",
}


def form(kind: type[Variant]) -> list[Message]:
    """Each option's name, label and default, with its choices if it has a list of them."""
    return [
        {
            "name": name,
            "label": _label(name),
            "value": _plain(value),
            "choices": list(_choices(kind, name)),
        }
        for name, value in _options(kind()).items()
    ]


def build(game: str, chosen: Message) -> Variant:
    """The variant for a filled-in form. The library judges the values."""
    if game not in GAMES:
        raise Refusal(f"The games are {' and '.join(GAMES)}.")
    variant = GAMES[game]()
    options: dict[str, Any] = {}
    points = {}
    for name, value in chosen.items():
        if name not in _options(variant):
            raise Refusal(f"{game} has no rule of that name.")
        if isinstance(value, list | dict):
            raise Refusal(f"{_label(name)} must be a single value.")
        if isinstance(value, int) and value > _LARGEST_NUMBER:
            raise Refusal(f"{_label(name)} may be at most {_LARGEST_NUMBER}.")
        if name.startswith("scoring."):
            points[name.removeprefix("scoring.")] = value
        else:
            options[name] = _choices(type(variant), name).get(str(value), value)
    try:
        return attrs.evolve(variant, **options, scoring=attrs.evolve(variant.scoring, **points))
    except (EuchreError, TypeError) as error:
        raise Refusal(f"Those rules will not do: {_in_form_words(str(error), variant)}.") from None


def _in_form_words(error: str, variant: Variant) -> str:
    """The library's error, with the form's labels in place of Python's names."""
    labels = {name.removeprefix("scoring."): _label(name) for name in _options(variant)}
    error = error.replace("must be an int, not NoneType", "needs a number")
    error = re.sub(
        rf"^({'|'.join(labels)})\b|\b({'|'.join(labels)})(?==)",
        lambda found: f'"{labels[found[0]]}"',
        error,
    )
    return error.replace("=True", " on").replace("=False", " off")


def describe(variant: Variant) -> str:
    """The game, and each rule that is not the usual one."""
    game = next(game for game, kind in GAMES.items() if kind is type(variant))
    usual = _options(type(variant)())
    words = {"True": "yes", "False": "no", "None": "none"}
    changed = [
        f"{_label(name)}: {words.get(str(value), _plain(value))}."
        for name, value in _options(variant).items()
        if (variant.hand_limit is None if name == "target" else value != usual[name])
    ]
    return " ".join([f"{game}.", *changed])


def _options(variant: Variant) -> dict[str, object]:
    options = attrs.asdict(variant, recurse=False)
    points = attrs.asdict(options.pop("scoring"))
    return options | {f"scoring.{name}": value for name, value in points.items()}


def _choices(kind: type[Variant], name: str) -> dict[str, object]:
    """The values that the variant accepts for an option that is an enum or a literal, by label."""
    field = attrs.fields_dict(kind).get(name)
    values = field.type if field else None
    if get_origin(values) is Literal:
        return {str(_plain(value)): value for value in get_args(values)}
    choices: dict[str, object] = {}
    if isinstance(values, type) and issubclass(values, Enum):
        for value in values:
            with suppress(EuchreError):
                option: dict[str, Any] = {name: value}
                kind(**option)
                choices[str(value)] = value
    return choices


def _plain(value: object) -> object:
    return str(value).replace("_", " ") if isinstance(value, str | Enum) else value


def _label(name: str) -> str:
    words = name.replace("scoring.", "points for ").replace("_", " ")
    return _LABELS.get(name, words.capitalize())
