"""Remembering the answers of pure functions that every hand asks for."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

F = TypeVar("F", bound=Callable[..., object])


def memoized(function: F) -> F:
    """A bounded `lru_cache` that keeps the function's signature for type checkers."""
    return cast(F, lru_cache(maxsize=1024, typed=True)(function))
