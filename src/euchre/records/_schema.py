"""The JSON Schema of what `to_jsonable` writes, drawn from the classes' annotations."""

from collections.abc import Callable
from enum import Enum
from types import NoneType
from typing import Any, Final, Literal, TypeAlias, get_args, get_origin

import attrs

from euchre._support.hints import members
from euchre.actions import Action
from euchre.cards import ALL_CARDS, Card, Pile, Suit
from euchre.contracts import Contract
from euchre.core import Phase, PublicView, Update, View
from euchre.events import Event, Moved
from euchre.options import options_of
from euchre.records._jsonable import EVENTS, Sendable, plain
from euchre.records.reading import hints, public_fields
from euchre.results import Result, Trick
from euchre.scoring import Scoring
from euchre.variants import BUILT_IN, BidEuchre, Variant

Schema: TypeAlias = dict[str, Any]


class _LoggedMove:
    """A movement of cards in a view's log: the fields of a `Moved` event."""


# Compiled properties have no annotations to read.
_PUBLIC: Final[dict[str, Any]] = {
    "bidding_round": Literal[1, 2],
    "bids": tuple[tuple[int, Action], ...],
    "contract": Contract | None,
    "dealer": int,
    "hand_sizes": tuple[int, ...],
    "hands_played": int,
    "last_trick": Trick | None,
    "moves": tuple[_LoggedMove, ...],
    "phase": Phase,
    "plays": tuple[tuple[int, Card], ...],
    "points_needed": tuple[int, ...] | None,
    "result": Result | None,
    "score": tuple[int, ...],
    "stuck": bool,
    "to_act": int,
    "trick": tuple[tuple[int, Card], ...],
    "tricks": tuple[Trick, ...],
    "tricks_won": tuple[int, ...],
    "trump": Suit | None,
    "turns": tuple[tuple[int, Action | None], ...],
    "upcard": Card | None,
    "variant": Variant,
    "winner": int | None,
}
_OWN: Final[dict[str, Any]] = {
    "hand": tuple[Card, ...],
    "legal_actions": tuple[Action, ...],
    "own_discards": tuple[Card, ...],
    "seat": int,
}
_SIMPLE: Final = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}


def json_schema() -> dict[str, Any]:
    """A JSON Schema (draft 7) of all that `to_jsonable` gives for the built-in variants.

    Each class has an entry under `definitions`.
    """
    definitions: Schema = {}

    def refer(name: str, define: Callable[[], Schema]) -> Schema:
        if name not in definitions:
            definitions[name] = define()
        return {"$ref": f"#/definitions/{name}"}

    root = Describer(refer).of(View | Sendable)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Euchre",
        **root,
        "definitions": dict(sorted(definitions.items())),
    }


@attrs.frozen
class Describer:
    """Writes the schemas of types. `refer` files a named definition, and gives a reference."""

    refer: Callable[[str, Callable[[], Schema]], Schema]
    # Tools that write TypeScript read draft 7, and OpenAPI demands the later keyword.
    pair_keyword: str = "items"
    options_required: bool = True

    def of(self, hint: Any) -> Schema:
        origin, parts = get_origin(hint), get_args(hint)
        if len(members(hint)) > 1:
            return {"anyOf": [*map(self.of, parts)]}
        if hint in _SIMPLE:
            return {"type": _SIMPLE[hint]}
        if origin is Literal:
            return {"enum": [*parts]}
        if origin is tuple and parts[-1] is ...:
            return {"type": "array", "items": self.of(parts[0])}
        if origin is tuple:
            sizes = {"minItems": len(parts), "maxItems": len(parts)}
            return {"type": "array", self.pair_keyword: [*map(self.of, parts)], **sizes}
        if not (isinstance(hint, type) and hint is not Any):
            return {}
        return self.refer(_name(hint), lambda: _titled(hint) | self._class(hint))

    def _class(self, kind: Any) -> Schema:
        if kind is Card:
            return {"type": "string", "enum": plain(ALL_CARDS)}
        if issubclass(kind, Action):
            return {"type": "string", "examples": ["pass", "call H alone", "play JD"]}
        if issubclass(kind, Enum):
            return {"enum": plain(tuple(kind))}
        if kind is Pile:
            return self.of(tuple[str, int | None])
        if kind in (Event, Variant):
            return {"anyOf": [*map(self.of, EVENTS if kind is Event else BUILT_IN.values())]}
        if issubclass(kind, Variant):
            return self._variant(kind)
        tag = {"type": {"const": kind.__name__}}
        if issubclass(kind, PublicView):
            named = _PUBLIC | _OWN if kind is View else _PUBLIC
            return _object(tag | {name: self.of(hint) for name, hint in named.items()})
        if not (attrs.has(kind) or kind is _LoggedMove):
            return {}
        schema = self._fields(Moved if kind is _LoggedMove else kind)
        if kind is Update:
            schema["properties"]["view"] = self.of(View | PublicView)
        if issubclass(kind, Sendable):
            schema["properties"], schema["required"][:0] = tag | schema["properties"], ["type"]
        return schema

    def _fields(self, kind: Any) -> Schema:
        settings = issubclass(kind, Variant | Scoring)
        properties, required = {}, []
        for field in public_fields(kind):
            if settings and not field.init:
                continue
            if settings and field.name == "lowest_rank":
                ranks = options_of(BidEuchre)[field.name].choices or ()  # It has them all.
                schema: Schema = {"enum": [rank.name for rank in ranks]}
                default = field.default.name
            else:
                schema, default = self.of(hints(kind).get(field.name)), field.default
            if issubclass(kind, Variant) and isinstance(default, int | str):
                schema = schema | {"default": default}
            properties[field.name] = schema
            if self.options_required or not settings:
                required.append(field.name)
        return _object(properties, required)

    def _variant(self, kind: type[Variant]) -> Schema:
        properties = {
            "type": {"const": "Variant"},  # A view's variant does without it.
            "name": {"const": kind.__name__},
            "options": self._fields(kind),
            "sides": self.of(tuple[tuple[int, ...], ...]),
        }
        return _object(properties, ["name", *["options", "sides"] * self.options_required])


def _titled(kind: type) -> Schema:
    summary = (kind.__doc__ or "").partition("\n")[0]
    return {"title": _name(kind), "description": _SUMMARIES.get(kind, summary)}


_SUMMARIES: Final[dict[type, str]] = {
    Card: "A card: its rank and its suit, as letters.",
    Suit: "A suit, as its letter.",
    Action: "An action, as its text.",
    Pile: "A place where cards lie: its name, and a seat if it has one.",
}


def _object(properties: Schema, required: list[str] | None = None) -> Schema:
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties] if required is None else required,
        "additionalProperties": False,
    }


def _name(kind: type) -> str:
    return "Move" if kind is _LoggedMove else kind.__name__
