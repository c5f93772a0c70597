"""Checks on how a variant's class is written."""

from types import MemberDescriptorType
from typing import Any

import attrs

from euchre._checks import check_int
from euchre.dealing import Layout
from euchre.errors import EuchreError
from euchre.piles import Pile


def count_players(kind: Any) -> int:
    seats = sorted(seat for side in kind.sides for seat in side)
    if len(kind.sides) < 2 or not all(kind.sides) or seats != list(range(len(seats))):
        raise EuchreError("sides must share out the seats from 0 up among two or more")
    if vars(kind).get("players", len(seats)) != len(seats):
        raise EuchreError("players is counted from sides: set sides instead")
    return len(seats)


def note_defaults(kind: Any) -> None:
    """Note the options that a class body sets, before attrs can drop those it does not take up."""
    options = attrs.fields_dict(kind).keys() & vars(kind).keys()
    if names := {n for n in options if not isinstance(vars(kind)[n], MemberDescriptorType)}:
        kind._defaults_set = names


def check_definition(variant: Any) -> None:
    kind = type(variant)
    if not hasattr(kind, "sides"):
        raise TypeError(f"{kind.__name__} has no sides: set them, as in ((0, 2), (1, 3))")
    for base in kind.__mro__:
        own = {field.name for field in vars(base).get("__attrs_attrs__", ()) if not field.inherited}
        for name in vars(base).get("_defaults_set", set()) - own:
            raise TypeError(
                f"{base.__name__}.{name} would be ignored: to change an option's default, "
                "annotate it and decorate the class with @attrs.frozen(kw_only=True)"
            )
    for field in attrs.fields(kind):
        name = field.name
        if field.validator is None:  # A subclass that only changes a default keeps the check.
            for base in filter(attrs.has, kind.__mro__):
                inherited = attrs.fields_dict(base).get(name)
                if inherited and inherited.validator:
                    inherited.validator(variant, inherited, getattr(variant, name))
                    break
    _check_layout(variant._layout())


def _check_layout(layout: Layout) -> None:
    check_int("hand_size", layout.hand_size, 1)
    if len(layout.dummy_sizes) not in (0, 1, layout.players):
        raise EuchreError("dummy_sizes must list a dummy for each seat, one for all, or none")
    spare, pack = layout.sizes()[Pile.kitty()], layout.pack
    if spare < 0 or (layout.has_upcard and len(set(pack)) < len(pack)):
        different = ", all different" if layout.has_upcard else ""
        raise EuchreError(f"the pack must have at least {len(pack) - spare} cards{different}")
