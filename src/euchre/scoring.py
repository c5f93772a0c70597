"""What a hand is worth, and when the game is won."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, Self

import attrs
from attrs.validators import optional

from euchre._support.caching import memoized
from euchre._support.checks import (
    Validator,
    at_least,
    check_flags,
    check_int,
    check_type,
)
from euchre.contracts import HAND_SIZE, Contract, majority
from euchre.errors import EuchreError
from euchre.results import Outcome

__all__ = ["hand_points", "outcome"]

_SPECIAL: Validator = optional(at_least(0))


class _Given:
    """Remembers which arguments it was given, since a game fills in the others."""

    __slots__ = ("_given",)
    _given: dict[str, Any]

    def __new__(cls, **given: Any) -> Self:
        made = super().__new__(cls)
        object.__setattr__(made, "_given", given)
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **_given_numbers(self)), ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _given_numbers(self) == _given_numbers(other)

    def __hash__(self: Any) -> int:
        return hash(self.march)


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Scoring(_Given):
    """The points for each way that a hand can end. A game keeps its own for any not given.

    Defenders score the largest special euchre that applies and is not `None`, or else `euchre`.
    Two are equal if they were given the same numbers.
    """

    made: int = attrs.field(default=1, validator=at_least(0))
    """The makers take the tricks that they need, but not all."""
    march: int = attrs.field(default=2, validator=at_least(0))
    """The makers take every trick."""
    lone_march: int = attrs.field(default=4, validator=at_least(0))
    """A lone maker takes every trick."""
    euchre: int = attrs.field(default=2, validator=at_least(0))
    """The makers take too few tricks."""
    euchred_loner: int | None = attrs.field(default=None, validator=_SPECIAL)
    """Special: the maker was alone."""
    lone_defence: int | None = attrs.field(default=4, validator=_SPECIAL)
    """Special: a defender was alone."""
    super_euchre: int | None = attrs.field(default=None, validator=_SPECIAL)
    """Special: the makers took no trick."""

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in _given_numbers(self).items())
        return f"{type(self).__name__}({given})"

    def __attrs_post_init__(self) -> None:
        if not (self.made or self.march or self.euchre):
            raise EuchreError(
                "made, march and euchre are all 0, so an ordinary hand could never score"
            )


def _given_numbers(scoring: Any) -> dict[str, Any]:
    """The numbers that a `Scoring` was given. One that a library filled in by field has all."""
    return scoring._given if hasattr(scoring, "_given") else attrs.asdict(scoring)


def filled_in(*scorings: Scoring) -> Scoring:
    """The first, with each number that it was not given taken from the next that was."""
    numbers: dict[str, Any] = {}
    for scoring in reversed(scorings):
        numbers |= _given_numbers(scoring)
    return attrs.evolve(scorings[0], **numbers)


def as_held(option: object) -> object:
    """An option's value as a variant holds it: a `Scoring` has every number."""
    return filled_in(option) if isinstance(option, Scoring) else option


@memoized
def outcome(tricks: int, *, out_of: int = HAND_SIZE, needed: int | None = None) -> Outcome:
    """How a hand ends when the makers take this many tricks. By default they need most."""
    check_int("tricks", tricks, 0, check_int("out_of", out_of, 0))
    if tricks < (majority(out_of) if needed is None else check_int("needed", needed)):
        return Outcome.EUCHRE
    return Outcome.MARCH if tricks == out_of else Outcome.MADE


def hand_points(
    tricks: int,
    scoring: Scoring = Scoring(),
    *,
    alone: bool = False,
    defended_alone: bool = False,
    out_of: int = HAND_SIZE,
    needed: int | None = None,
) -> tuple[int, int]:
    """The makers' and the defenders' points when the makers take this many tricks.

    >>> hand_points(5, alone=True), hand_points(2)
    ((4, 0), (0, 2))
    """
    check_type("scoring", scoring, Scoring)
    check_flags(alone=alone, defended_alone=defended_alone)
    how = outcome(tricks, out_of=out_of, needed=needed)
    if how is Outcome.MADE:
        return scoring.made, 0
    if how is Outcome.MARCH:
        return scoring.lone_march if alone else scoring.march, 0
    specials = (
        scoring.euchred_loner if alone else None,
        scoring.lone_defence if defended_alone else None,
        scoring.super_euchre if tricks == 0 else None,
    )
    return 0, max([p for p in specials if p is not None], default=scoring.euchre)


@lru_cache(1024)
def side_points(
    sides: tuple[tuple[int, ...], ...],
    contract: Contract,
    tricks: int,
    out_of: int,
    scoring: Scoring,
) -> tuple[int, ...]:
    """Each side's points when the makers take this many tricks. One that sat out gets none."""

    def earned(side: tuple[int, ...]) -> int:
        to_makers, to_defenders = hand_points(
            tricks,
            scoring,
            alone=bool(contract.alone),
            defended_alone=contract.lone_defender in side,
            out_of=out_of,
            needed=contract.tricks_needed,
        )
        if any(seat in contract.makers for seat in side):
            return to_makers
        return to_defenders if any(seat in contract.defenders for seat in side) else 0

    return tuple(map(earned, sides))


def bid_points(contract: Contract, tricks: int) -> int:
    """The makers' points in Bid Euchre: one a trick, or the loss of their bid. Alone, double."""
    points = tricks if tricks >= contract.tricks_needed else -contract.tricks_needed
    return 2 * points if contract.alone else points


def leader(score: Sequence[int], resigned: int | None = None) -> int | None:
    """The side with the highest score, but for any that has resigned. `None` if that is shared."""
    points = [total for side, total in enumerate(score) if side != resigned]
    best = [side for side, total in enumerate(score) if total == max(points) and side != resigned]
    return None if best[1:] else best[0]


def game_over(
    score: Sequence[int], hands_played: int, target: int, win_by: int, hand_limit: int | None
) -> bool:
    if hand_limit is not None:
        return hands_played >= hand_limit
    best = max(score)
    return best >= target and best - sorted(score)[-2] >= win_by
