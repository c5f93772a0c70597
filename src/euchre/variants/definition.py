"""What a variant's class says about its seats, options and hooks, so that none is ignored."""

from collections.abc import Callable
from types import MemberDescriptorType
from typing import Any, TypeVar

import attrs

from euchre._support.caching import memoized
from euchre._support.checks import check_type
from euchre.core import Rulebook
from euchre.errors import EuchreError, UnreadOptionError
from euchre.options import UPCARD_OPTIONS, declarations, options_of
from euchre.scoring import Scoring, as_held, filled_in
from euchre.stages import Bidding, Defending, Discarding, Playing

T = TypeVar("T")

_DECLARATION = type(attrs.field())
_ASKED_BY_STAGES = {*Bidding.reads, *Discarding.reads, *Defending.reads, *Playing.reads}


def count_players(kind: Any) -> int:
    seats = sorted(seat for side in kind.sides for seat in side)
    if len(kind.sides) < 2 or not all(kind.sides) or seats != list(range(len(seats))):
        raise EuchreError("sides must share out the seats from 0 up among two or more")
    if vars(kind).get("players", len(seats)) != len(seats):
        raise EuchreError("players is counted from sides: set sides instead")
    return len(seats)


def note_defaults(kind: Any) -> None:
    """Note the options that a class body sets, before attrs can drop those it does not take up."""
    options = {field.name for field in (*attrs.fields(kind), *UPCARD_OPTIONS)} & vars(kind).keys()
    options |= {name for name, value in vars(kind).items() if type(value) is _DECLARATION}
    if names := {n for n in options if not isinstance(vars(kind)[n], MemberDescriptorType)}:
        kind._defaults_set = names


class Definition:
    """What a variant's class and its bases say about its options."""

    def __init__(self, kind: Any) -> None:
        if not hasattr(kind, "sides"):
            raise TypeError(f"{kind.__name__} has no sides: set them, as in ((0, 2), (1, 3))")
        options = options_of(kind)
        for base in kind.__mro__:
            own = {f.name for f in vars(base).get("__attrs_attrs__", ()) if not f.inherited}
            for name in vars(base).get("_defaults_set", set()) - own:
                raise TypeError(
                    f"{base.__name__}.{name} would be ignored: to add or change an option, "
                    "annotate it and decorate the class with @attrs.frozen(kw_only=True)"
                )
        declared = declarations(kind)
        # A subclass that only changes a default keeps the check.
        self.checked: list[Any] = [
            checked[0]
            for fields in declared.values()
            if (checked := [field for field in fields if field.validator])
            and not fields[0].validator
        ]
        self.scorings: list[Scoring] = [
            f.default for f in declared.get("scoring", ()) if type(f.default) is Scoring
        ]
        self.scoring: Scoring = filled_in(*self.scorings, Scoring())
        self.game: Any = next(
            base for base in kind.__mro__ if base.__module__.startswith("euchre.")
        )
        usual = attrs.fields_dict(self.game)
        self.house_rules: list[tuple[str, str, list[object]]] = [
            (name, reader, [as_held(f.default) for f in (first, usual.get(name, first))])
            for name, (*_, first) in declared.items()
            for reader in options[name].needs
            if isinstance(reader, str)
        ]


definition_of: Callable[[Any], Definition] = memoized(Definition)


def settle_options(variant: Any) -> None:
    """Check a new variant's options, and give it the game's own points for any not given."""
    definition = definition_of(type(variant))
    for field in definition.checked:
        field.validator(variant, field, getattr(variant, field.name))
    if definition.scorings:
        given, own = check_type("scoring", variant.scoring, Scoring), definition.scoring
        scoring = own if given is definition.scorings[0] else filled_in(given, own)
        object.__setattr__(variant, "scoring", scoring)


def check_all_is_read(variant: Any, book: Rulebook) -> None:
    """Refuse a hook or a house rule that would silently have no effect."""
    kind, read = type(variant), book.reads
    definition = definition_of(kind)
    for hook in _ASKED_BY_STAGES - read:
        if getattr(kind, hook) is not getattr(definition.game, hook):
            raise EuchreError(_unread(variant, f"overrides {hook}", hook))
    for option, reader, usual in definition.house_rules:
        if reader in read or (value := getattr(variant, option)) in usual:
            continue
        if option not in read and (option, value) not in book.house_rules:
            error = UnreadOptionError(_unread(variant, f"has {option}={value!r}", reader))
            ours = all(type(stage).__module__.startswith("euchre.") for stage in variant.stages)
            error.idle = option if ours else None
            raise error


def _unread(variant: Any, what: str, name: str) -> str:
    return (
        f"{type(variant).__name__} {what}, and none of its stages reads that: keep the stage that "
        f"does, from super().stages, or put {name!r} in the `reads` of your own"
    )


def setting(method: Callable[[Any], T]) -> T | Any:
    """A property that type checkers let a subclass replace with a plain value or a property."""
    return property(method)
