"""Remembering the answers of pure functions that every hand asks for."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import TypeVar, cast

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
    """The same for a function whose first argument is a variant, which may have a list in it."""

    def decorate(function: F) -> F:
        kept = lru_cache(most)(lambda key, *rest: function(key.variant, *rest))
        return cast(F, lambda variant, *rest: kept(_ByEquality(variant), *rest))

    return decorate


class _ByEquality:
    def __init__(self, variant: object) -> None:
        self.variant = variant

    def __hash__(self) -> int:
        return hash(type(self.variant))

    def __eq__(self, other: object) -> bool:
        # Tuples compare by identity first, which is much quicker.
        return isinstance(other, _ByEquality) and (self.variant,) == (other.variant,)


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
