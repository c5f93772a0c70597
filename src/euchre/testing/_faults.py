"""What a law is, and how it tells of a fault."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import TypeAlias

from euchre.core import State
from euchre.variants import Variant

Law: TypeAlias = Callable[[Variant, State, Random], None]


class Fault(AssertionError):
    """A broken law, in words that need no name of an exception before them."""

    def told(self) -> tuple[str, str | None]:
        """The complaint, and any code that fails on it given `variant` and `state`."""
        return str(self), None


class RulesError(Fault):
    """The rules raised an error, whichever law was asking. `code` raises it again."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code

    def told(self) -> tuple[str, str | None]:
        return str(self), self.code


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Fault(complaint)  # Not `assert`, which `python -O` would drop.


@contextmanager
def asking(what: str, code: str, but: type[Exception] | tuple[()] = ()) -> Iterator[None]:
    try:
        yield
    except but:
        raise
    except Exception as error:
        raise RulesError(f"{what} raised {type(error).__name__}: {error}", code) from error


def answer(question: Callable[[], object]) -> object:
    """The answer, or the error in words, so that either can be compared with another."""
    try:
        return question()
    except Exception as error:
        return f"{type(error).__name__}: {error}"
