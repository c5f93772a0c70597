"""The user's terminal: streams that may break, a line of progress, and errors that keep secrets."""

import errno
import io
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from math import inf
from time import monotonic
from typing import Any, TextIO

from euchre.errors import EuchreError, RecordError


class Quit(BaseException):
    """The player has stopped, or the input has ended."""


class OutputLost(BaseException):
    """Standard output failed. No handler for a bot's or a game's errors should catch it."""

    def __init__(self, cause: OSError) -> None:
        self.cause = cause

    @property
    def reader_left(self) -> bool:
        """Whether the pipe was closed, as by `head`. Windows calls that an invalid argument."""
        on_windows = sys.platform == "win32" and self.cause.errno == errno.EINVAL
        return isinstance(self.cause, BrokenPipeError) or on_windows


class _Guarded:
    """A stream whose failure raises `OutputLost` if it is `vital`, and is otherwise ignored."""

    def __init__(self, stream: TextIO | None, *, vital: bool) -> None:
        self._stream, self._vital = stream or io.StringIO(), vital
        self._failure = None if stream else OSError(errno.EBADF, "it is closed")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, method: Callable[..., object], *args: str) -> None:
        if not self._failure:
            try:
                method(*args)
            except OSError as error:
                self._failure = error
                # Python would complain again when it flushes on exit.
                with suppress(OSError), open(os.devnull, "wb") as nowhere:
                    os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._failure and self._vital:
            raise OutputLost(self._failure)


@contextmanager
def guarded_streams() -> Iterator[None]:
    sys.stdin = sys.stdin or io.StringIO()  # A closed input is an ended one.
    # A stray byte typed, or a name that the terminal cannot show, should not end the game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # The calling program has read from it.
                stream.reconfigure(errors="replace")
    with (
        redirect_stdout(_Guarded(sys.stdout, vital=True)),
        redirect_stderr(_Guarded(sys.stderr, vital=False)),
    ):
        yield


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


_WITHHELD = "The details may give away hidden cards"


class Harmless(EuchreError):
    """An error that is known to hold no secret."""


@contextmanager
def withholding(culprit: str, tool: str, *harmless: type[Exception]) -> Iterator[None]:
    """Tell only the kind and the place of an error, and the `tool` that would tell the rest."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, (Harmless, KeyboardInterrupt, OutputLost, Quit, *harmless)):
            raise
        failure = f"{culprit} failed with {type(error).__name__}{_place(error)}"
        raise Harmless(f"{failure}. {_WITHHELD}: to see them, try {tool}") from None


def _place(error: BaseException) -> str:
    """The last line that ran of the user's own code."""
    for frame, line in reversed([*traceback.walk_tb(error.__traceback__)]):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package not in ("euchre", *sys.stdlib_module_names):
            return f" at line {line} of {frame.f_code.co_filename}"
    return ""


@contextmanager
def at_secret(place: str) -> Iterator[None]:
    """Like `at`, for a part of a save that holds secrets."""
    try:
        yield
    except (ValueError, TypeError):
        raise RecordError(
            f"{place}: this is damaged, or breaks the rules. {_WITHHELD}: to see them, try review"
        ) from None
