"""Errors for a player, who must not learn the seed or a hidden card from one."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from euchre.cli._streams import OutputLost, Quit
from euchre.errors import EuchreError, RecordError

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
