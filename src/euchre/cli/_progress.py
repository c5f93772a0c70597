"""The progress of a slow command."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

_REDRAW_SECONDS = 0.1


@contextmanager
def progress_line(counted: str) -> Iterator[Callable[[int, int], None] | None]:
    """A line on standard error that is redrawn as the work goes on, if that is a terminal."""
    line, drawn = "", -inf

    def draw(done: int, total: int) -> None:
        nonlocal line, drawn
        if monotonic() - drawn >= _REDRAW_SECONDS:
            line, drawn = f"{done:,} of {total:,} {counted}", monotonic()
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield draw if sys.stderr.isatty() else None
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
