"""A time limit on work that can be dropped part of the way through."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from math import inf
from time import perf_counter

_DEADLINE = ContextVar("deadline", default=inf)


class _TimeUp(BaseException):
    """Not an `Exception`, so that it passes through users' code."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Leave the block at the first `check_time` after so many seconds, or after an outer limit."""
    outer = _DEADLINE.set(min(perf_counter() + seconds, _DEADLINE.get()))
    try:
        with suppress(_TimeUp):
            yield
    finally:
        _DEADLINE.reset(outer)


def time_left() -> float:
    return _DEADLINE.get() - perf_counter()


def check_time() -> None:
    if _DEADLINE.get() < perf_counter():
        raise _TimeUp
