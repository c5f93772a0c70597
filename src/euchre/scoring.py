"""What a hand is worth, and when the game is won."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, Self

import attrs

from euchre._support.caching import memoized
from euchre._support.checks import check_flags, check_int, check_type
from euchre.contracts import HAND_SIZE, Contract, majority
from euchre.errors import EuchreError
from euchre.options import field
from euchre.results import Outcome

__all__ = ["hand_points", "outcome"]


def _loners(game: Any) -> object:
    return game._has_loners("points")


class _Given:
    """Remembers which arguments it was given, since a game fills in the others."""

    __slots__ = ("_given",)
    _given: dict[str, Any]

    def __new__(cls, **given: Any) -> Self:
        made = super().__new__(cls)
        object.__setattr__(made, "_given", given)
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **given_numbers(self)), ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and given_numbers(self) == given_numbers(other)

    def __hash__(self: Any) -> int:
        return hash(self.march)


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Scoring(_Given):
    """The points for each way that a hand can end. A game keeps its own for any not given.

    The makers score `made`, or for every trick `march` or `lone_march`. Defenders score the largest
    special euchre that applies and is not `None`, or else `euchre`. The specials are
    `euchred_loner`, `lone_defence` and, for every trick, `super_euchre`.

    Two are equal if they were given the same numbers.
    """

    made: int = field(1, "Points for making it", "The makers take three or four tricks.", minimum=0)
    march: int = field(2, "Points for a march", "The makers take every trick.", minimum=0)
    lone_march: int = field(
        4, "Points for a lone march", "A lone maker takes every trick.", minimum=0, needs=_loners
    )
    euchre: int = field(2, "Points for a euchre", "The makers take too few tricks.", minimum=0)
    euchred_loner: int | None = field(
        None,
        "Points for euchring a loner",
        "If not set, it is a usual euchre.",
        minimum=0,
        needs=_loners,
    )
    lone_defence: int | None = field(
        4,
        "Points for a lone defence",
        "A lone defender euchres the makers.",
        minimum=0,
        needs=lambda game: game._has_lone_defenders(),
    )
    super_euchre: int | None = field(
        None, "Points for a super euchre", "The defenders take every trick.", minimum=0
    )

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in given_numbers(self).items())
        return f"{type(self).__name__}({given})"

    def __attrs_post_init__(self) -> None:
        if not (self.made or self.march or self.euchre):
            raise EuchreError(
                "made, march and euchre are all 0, so an ordinary hand could never score"
            )


def given_numbers(scoring: Any) -> dict[str, Any]:
    """The numbers that a `Scoring` was given. One that a library filled in by field has all."""
    return scoring._given if hasattr(scoring, "_given") else attrs.asdict(scoring)


def filled_in(*scorings: Scoring) -> Scoring:
    """The first, with each number that it was not given taken from the next that was."""
    numbers: dict[str, Any] = {}
    for scoring in reversed(scorings):
        numbers |= given_numbers(scoring)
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
