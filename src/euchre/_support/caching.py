"""Remembering the answers of pure functions that every hand asks for."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar, cast

import attrs

A = TypeVar("A")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., object])


def memoized(function: F) -> F:
    """A bounded `lru_cache` that keeps the function's signature for type checkers."""
    return cast(F, lru_cache(maxsize=1024, typed=True)(function))


def interned(function: F) -> F:
    """The same but quicker, for arguments that are few and have been checked."""
    return cast(F, cache(function))


def per_variant(most: int) -> Callable[[F], F]:
    """The same for a function whose first argument is a variant, kept under all of its rules."""

    def decorate(function: F) -> F:
        kept = lru_cache(most)(lambda key, *rest: function(key.variant, *rest))
        return cast(F, lambda variant, *rest: kept(_Rules(variant), *rest))

    return decorate


class _Rules:
    """A variant's options, which may be lists, and its class, which may be patched at any time."""

    def __init__(self, variant: Any) -> None:
        self.variant, kind = variant, type(variant)
        members = [m for base in kind.__mro__ for name, m in vars(base).items() if "__" not in name]
        self.rules = kind, attrs.astuple(variant, recurse=False), members

    def __hash__(self) -> int:
        return hash((type(self.variant), self.variant.target))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Rules) and self.rules == other.rules


def latest(function: Callable[[A], R]) -> Callable[[A], R]:
    """Remember the answer for the very object last asked about: a bot asks much of one view."""
    kept: list[tuple[A, R]] = []

    def remembering(value: A) -> R:
        for known, answer in kept:
            if known is value:
                return answer
        kept[:] = [(value, answer := function(value))]
        return answer

    return remembering
