"""A variant as JSON: its name and every field."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from euchre._support.checks import brief, check_items, check_type
from euchre.cards import ALL_CARDS, Card, Rank, Suit
from euchre.errors import RecordError
from euchre.records.reading import field
from euchre.scoring import Scoring, as_held
from euchre.variants import BUILT_IN, UpcardGame, Variant

# Each is saved with its kind, as in {"Suit": "C"}, so that it cannot be taken for a string.
_TAGGED: dict[object, dict[str, str]] = {
    **{suit: {"Suit": suit.value} for suit in Suit},
    **{rank: {"Rank": rank.name} for rank in Rank},
    **{card: {"Card": str(card)} for card in ALL_CARDS},
}


def write_variant(variant: Variant) -> dict[str, Any]:
    options = {
        field.alias: write_option(str(field.alias), getattr(variant, field.name))
        for field in attrs.fields(type(variant))
        if field.init
    }
    return {"name": type(variant).__name__, "options": options}


def write_option(name: str, value: object) -> object:
    if name == "lowest_rank":
        return check_type(name, value, Rank).name
    if name == "scoring" and type(value) is Scoring:
        return attrs.asdict(value)
    if type(value) is tuple:
        return [write_option(name, item) for item in value]
    if isinstance(value, Suit | Rank | Card):
        return dict(_TAGGED[value])
    # Exact types only: another enum or a named tuple would come back as something else.
    if value is None or type(value) in (bool, int, str):
        return value
    if type(value) is float and math.isfinite(value):
        return value
    raise RecordError(
        f"JSON cannot hold the variant's field {name}, which has {brief(value)}: "
        "use None, bool, int, float, str, Suit, Rank, Card or tuples of those"
    )


def known_variants(extra: Iterable[type[Variant]]) -> dict[str, type[Variant]]:
    """By name. A user's class comes first, since it may be older than ours of that name."""
    own: dict[str, type[Variant]] = {}
    for kind in check_items("variants", extra, "Variant subclasses"):
        if not (isinstance(kind, type) and issubclass(kind, Variant)):
            raise TypeError(f"variants must list Variant subclasses, not {brief(kind)}")
        if own.setdefault(kind.__name__, kind) is not kind:
            raise RecordError(f"two variants are named {kind.__name__}: rename one")
    return BUILT_IN | own


def read_variant(data: dict[str, Any], known: Mapping[str, type[Variant]]) -> Variant:
    name = field(data, "name", str)
    if name not in known:
        raise RecordError(
            f"{brief(name)} is not built in: pass its class in `variants` (to a command, with "
            f"--game module:Class), or name one of {', '.join(known)}"
        )
    kind, options = known[name], field(data, "options", dict)
    given = {name: read_option(name, value) for name, value in options.items()}
    # A rule that is no option in this game may still be stated, as the game plays it.
    for name in given.keys() & (
        attrs.fields_dict(UpcardGame).keys() - attrs.fields_dict(kind).keys()
    ):
        if as_held(given[name]) == getattr(kind, name):
            del given[name]
    _check_names(kind, given)
    return kind(**given)


def _check_names(kind: type, options: Iterable[str]) -> None:
    names = [field.alias for field in attrs.fields(kind) if field.init]
    for name in options:
        if name not in names:
            raise RecordError(
                f"{kind.__name__} has no option {brief(name)}: try {', '.join(names)}"
            )


def read_option(name: str, value: object) -> Any:
    if name == "lowest_rank":
        if not isinstance(value, str) or value not in Rank.__members__:
            raise RecordError(
                f"lowest_rank must be the name of a rank, such as NINE, not {brief(value)}"
            )
        return Rank[value]
    if name == "scoring" and isinstance(value, dict):
        _check_names(Scoring, value)
        return Scoring(**value)
    if isinstance(value, dict):
        for meant, written in _TAGGED.items():
            if value == written:
                return meant
        raise RecordError(f"{name} has {brief(value)}, which is not a suit, a rank or a card")
    return tuple(read_option(name, item) for item in value) if isinstance(value, list) else value
