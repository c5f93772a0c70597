"""Standard streams that may be closed, full or broken."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO


class Quit(BaseException):
    """The player has stopped, or the input has ended."""


class OutputLost(BaseException):
    """Standard output failed. No handler for a bot's or a game's errors should catch it."""

    def __init__(self, cause: OSError) -> None:
        self.cause = cause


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
            stream.reconfigure(errors="replace")
    with (
        redirect_stdout(_Guarded(sys.stdout, vital=True)),
        redirect_stderr(_Guarded(sys.stderr, vital=False)),
    ):
        yield
