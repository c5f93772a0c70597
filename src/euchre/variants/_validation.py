"""Checks on what users give a variant: its definition, a game's start, and its hooks' answers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from types import MemberDescriptorType
from typing import TYPE_CHECKING

import attrs

from euchre._checks import check_int, check_items, check_type, wrong_type
from euchre.dealing import HAND_SIZE, Deal, check_deal, shuffled_deal
from euchre.errors import EuchreError
from euchre.state import State

if TYPE_CHECKING:
    from euchre.variants.base import Variant


def count_players(kind: type[Variant]) -> int:
    seats = sorted(seat for side in kind.sides for seat in side)
    if len(kind.sides) < 2 or not all(kind.sides) or seats != list(range(len(seats))):
        raise EuchreError("sides must share out the seats from 0 up among two or more")
    if vars(kind).get("players", len(seats)) != len(seats):
        raise EuchreError("players is counted from sides: set sides instead")
    return len(seats)


def note_defaults(kind: type[Variant]) -> None:
    """Note the options that a class body sets, before attrs can drop those it does not take up."""
    options = attrs.fields_dict(kind).keys() & vars(kind).keys()
    if names := {n for n in options if not isinstance(vars(kind)[n], MemberDescriptorType)}:
        kind._defaults_set = names


def check_definition(variant: Variant) -> None:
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
    needed = variant.players * (HAND_SIZE + variant.dummy_size) + 1
    if len(variant.pack) < needed or len(set(variant.pack)) < len(variant.pack):
        raise EuchreError(f"the pack must have at least {needed} cards, all different")


def check_state(variant: Variant, state: State) -> State:
    theirs = check_type("state", state, State).variant
    if theirs is variant or theirs == variant:
        return state
    if type(theirs) is type(variant):
        names = [field.name for field in attrs.fields(type(variant))]
        differences = [n for n in names if getattr(theirs, n) != getattr(variant, n)]
        which = "one with " + ", ".join(f"{n}={getattr(theirs, n)!r}" for n in differences)
    else:
        which = f"{type(theirs).__name__}, not {type(variant).__name__}"
    raise EuchreError(f"this state is from another variant: {which}")


def check_score(variant: Variant, score: Sequence[int], least: int | None) -> tuple[int, ...]:
    if isinstance(score, Set):
        raise wrong_type("score", "a sequence of points by side", score)
    score = check_items("score", score, "points by side")
    if len(score) != len(variant.sides):
        raise EuchreError(f"score must list {len(variant.sides)} sides, not {len(score)}")
    return tuple(check_int("each score", points, least) for points in score)


def check_deals(variant: Variant, deals: Iterable[Deal], key: int) -> tuple[Deal, ...]:
    table = tuple(variant.pack), variant.players, variant.dummy_size
    fixed = list(check_items("deals", deals, "Deal objects"))
    for number, deal in enumerate(fixed):
        try:
            check_deal(check_type(f"deals[{number}]", deal, Deal), *table)
        except EuchreError as error:
            raise EuchreError(f"deals[{number}]: {error}") from None
    # Deals that the seed gives anyway are dropped, so that equal games have equal starts.
    while fixed and fixed[-1] == shuffled_deal(key, len(fixed) - 1, *table):
        fixed.pop()
    return tuple(fixed)


def check_points(variant: Variant, given: Sequence[int]) -> tuple[int, ...]:
    # The usual list is let through first, since asking an abstract class is slow.
    if type(given) is not list and (
        isinstance(given, Mapping | Set) or not isinstance(given, Iterable)
    ):
        fault = f"must give a sequence of points by side, not {type(given).__name__}"
        raise bad_hook(variant, "points", fault)
    points = tuple(given)
    if len(points) != len(variant.sides):
        raise bad_hook(variant, "points", f"gave {points}, not a number for each side")
    return points


class DeadEndError(EuchreError):
    """The rules leave the seat to act nothing to do."""


def bad_hook(
    variant: Variant, hook: str, fault: str, kind: type[EuchreError] = EuchreError
) -> EuchreError:
    return kind(f"{type(variant).__name__}.{hook} {fault}")
