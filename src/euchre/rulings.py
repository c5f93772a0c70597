"""What can happen off turn: a claim, a ruling or a resignation.

They are in a game's history, but are never legal actions. `euchre.hosting` makes them.
"""

import re
from typing import Final, final

import attrs

from euchre._support import words
from euchre._support.checks import brief
from euchre.actions import Action
from euchre.errors import EuchreError
from euchre.results import Outcome, Result, with_blanks

LONGEST_DESCRIPTION: Final = 500


class OffTurn(Action):
    """The base of `Claim`, `Ruling` and `Resign`."""

    __slots__ = ()

    face_down = False


@final
@attrs.frozen
class Claim(OffTurn):
    """A `seat` showed its cards, and was given the last `tricks`."""

    seat: int
    tricks: int

    def describe(self) -> str:
        return "claim the rest"

    def __str__(self) -> str:
        return f"claim of {self.tricks} by seat {self.seat}"


@final
@attrs.frozen
class Ruling(OffTurn):
    """The hand was ended with this `result`. The `next_dealer` is the usual one, if `None`."""

    result: Result
    next_dealer: int | None = None

    def describe(self) -> str:
        return "end the hand by a ruling"

    def __str__(self) -> str:
        return _ruling_text(self, self.result.description)


@final
@attrs.frozen
class Resign(OffTurn):
    """A `seat` gave up the game for its side."""

    seat: int

    def describe(self) -> str:
        return "resign"

    def __str__(self) -> str:
        return f"resignation by seat {self.seat}"


_NUMBER = "-?[0-9]{1,100}"
_RULING = re.compile(
    rf"ruling of ({_NUMBER}(?:(?:, | and ){_NUMBER})*) as (\w+)"
    r"(?:, seat ([0-9]{1,3}) to deal)?(?:: (.*))?",
    re.DOTALL,
)


def _ruling_text(ruling: Ruling, told: str) -> str:
    points, outcome = words.listed(map(str, ruling.result.points)), ruling.result.outcome.value
    deal = "" if ruling.next_dealer is None else f", seat {ruling.next_dealer} to deal"
    return f"ruling of {points} as {outcome}{deal}" + (told and f": {told}")


def saved_text(action: OffTurn) -> str:
    """Its text in a save, where a ruling keeps the places for the makers' names."""
    if isinstance(action, Ruling):
        return _ruling_text(action, with_blanks(action.result))
    return str(action)


def read_off_turn(text: str) -> OffTurn:
    """The one that has this very text."""
    if found := re.fullmatch("claim of ([0-9]{1,3}) by seat ([0-9]{1,3})", text):
        return Claim(int(found[2]), int(found[1]))
    if found := re.fullmatch("resignation by seat ([0-9]{1,3})", text):
        return Resign(int(found[1]))
    if (found := _RULING.fullmatch(text)) and found[2] in [how.value for how in Outcome]:
        points = tuple(map(int, re.findall(_NUMBER, found[1])))
        result = Result(points, Outcome(found[2]), found[4] or "")
        return Ruling(result, int(found[3]) if found[3] else None)
    raise EuchreError(f"cannot read {brief(text)} as a claim, a ruling or a resignation")
