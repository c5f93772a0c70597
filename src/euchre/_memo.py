"""Remembering the answers of pure functions that every hand asks for."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import TypeVar, cast

F = TypeVar("F", bound=Callable[..., object])


def memoized(function: F) -> F:
    """A bounded `lru_cache` that keeps the function's signature for type checkers."""
    return cast(F, lru_cache(maxsize=1024, typed=True)(function))


def interned(function: F) -> F:
    """The same for a function of a few small numbers, where it can be quicker."""
    return cast(F, cache(function))
