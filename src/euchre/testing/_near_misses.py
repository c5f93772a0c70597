"""Members of a variant or a stage that look like hooks, and that nothing will ever call."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from types import CodeType

import attrs

from euchre._support.words import listed
from euchre.variants import Variant

_ALIKE = 0.75


def near_misses(variant: Variant) -> list[str]:
    kinds: list[type] = [type(variant)]
    with suppress(Exception):  # It is for the laws to tell of this.
        kinds += map(type, variant.stages)
    own = {base: kind for kind in kinds for base in kind.__mro__ if not _ours(base)}
    members = [member for base in own for member in vars(base).items()]
    # A hook's call of `super()` has the same misspelling, and is no use of it.
    used = {name for own_name, member in members for name in _names_in(member) if name != own_name}
    found = []
    for base, kind in own.items():
        known = {name for ours in kind.__mro__ if _ours(ours) for name in dir(ours)}
        public = sorted(name for name in known | {"sides"} if name[0] != "_")
        options = attrs.fields_dict(kind) if attrs.has(kind) else {}
        for name in sorted(vars(base).keys() - {*known, *used, *public, "players"}):
            alike = get_close_matches(name.lower(), public, 2, _ALIKE)
            if alike and name[0] != "_" and (name not in options or alike[0] in options):
                found.append(
                    f"{base.__name__}.{name} is never used: did you mean {listed(alike, 'or')}?"
                )
    return found


def _ours(kind: type) -> bool:
    return kind is object or kind.__module__.startswith("euchre.")


def _names_in(member: object) -> Iterator[str]:
    """The attributes that a method reads, unless attrs wrote it."""
    function = getattr(member, "fget", None) or getattr(member, "__func__", member)
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else member
    if isinstance(code, CodeType) and not code.co_filename.startswith("<attrs"):
        yield from code.co_names
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                yield from _names_in(inner)
