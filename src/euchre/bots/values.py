"""What an action is worth: how the hand ends in each deal, and what that does to the game."""

from collections.abc import Callable, Mapping
from functools import cached_property
from math import fsum, sqrt  # Unlike `sum`, `fsum` adds floats alike in every version of Python.
from operator import add, sub
from typing import NamedTuple, TypeAlias

import attrs

from euchre._support.clock import time_left, time_limit
from euchre.bots._win_chance import Outlook, Points, outlook, typical_hand
from euchre.contracts import Contract
from euchre.core import View
from euchre.results import Outcome


class Ending(NamedTuple):
    """One way for the hand to end, as a seat sees it."""

    points: tuple[int, ...]
    outcome: Outcome
    making: bool
    """Whether the seat is with the makers."""
    worth: float
    """In the points of `SearchBot.evaluate`."""


WeightedEndings: TypeAlias = tuple[tuple[float, Ending], ...]
"""A world's endings. Their chances add up to that world's share."""

Forecast: TypeAlias = dict[int, WeightedEndings]
"""By the world's number. All the actions of one search are tried in the same worlds."""


def value(forecast: Forecast) -> float:
    return fsum([chance * ending.worth for ends in forecast.values() for chance, ending in ends])


def mean(forecast: Forecast, measure: Callable[[Ending], float]) -> float:
    """The expected measure. It is exact where all endings agree, as on a sure win."""
    ends = [end for world in forecast.values() for end in world]
    return fsum(p * measure(ending) for p, ending in ends) / fsum(p for p, _ in ends)


def standard_error(forecast: Forecast, measure: Callable[[Ending], float]) -> float | None:
    """That of `mean`, or `None` if there is only one world to go by."""
    if len(forecast) < 2:
        return None
    # A world that was drawn several times is still one piece of evidence, only a heavier one.
    centre, worlds = mean(forecast, measure), forecast.values()
    pulls = [fsum(p * (measure(ending) - centre) for p, ending in ends) for ends in worlds]
    shares = [fsum(p for p, _ in ends) for ends in worlds]
    return sqrt(fsum(pull * pull for pull in pulls) / (1 - fsum(share * share for share in shares)))


# With this many hands to go, or this many of the best hands, one point is as good as another.
_FAR_HANDS, _FAR_BEST_HANDS = 12, 3
_FEW_POINTS = 12
_MOST_WORTH = 4  # Times the most that a hand can score.
_TINY = 1e-4


class Stakes:
    """What the ways that this hand can end mean to the view's side."""

    view: View
    side: int
    sides: range

    def __init__(self, view: View) -> None:
        self.view, self.side = view, view.variant.side_of(view.seat)
        self.sides = range(len(view.score))
        self._scale: tuple[float, float] | None = None
        self.to_the_score: bool = False  # If time runs out first, plain points must do.
        with time_limit(time_left() / 2):
            self._typical = typical_hand(view.variant)
            if self._typical.reliable:
                self._scale, self.to_the_score = self._scale_at_this_score(), True

    def ending(self, points: Points, outcome: Outcome, contract: Contract | None) -> Ending:
        making = contract is not None and self.view.seat in contract.makers
        if contract is not None and self.view.seat in contract.sitting_out:
            making = self.view.variant.side_of(contract.maker) == self.side
        worth = self.worth(points, thrown_in=outcome is Outcome.THROWN_IN)
        return Ending(points, outcome, making, worth)

    def only(self, ours: int, theirs: int = 0) -> Points:
        """These points for our side, and for each of the others."""
        return tuple(ours if side == self.side else theirs for side in self.sides)

    def plain(self, points: Points) -> float:
        """Our points less the mean of the others'."""
        return points[self.side] - (sum(points) - points[self.side]) / (len(points) - 1)

    def win_chance(self, points: Points, *, thrown_in: bool = False) -> float:
        return self._outlook.after(points, thrown_in=thrown_in)

    def worth(self, points: Points, *, thrown_in: bool = False) -> float:
        """The chance of winning, scaled so that a single point either way is 1 or -1."""
        if self._scale is None:
            return self.plain(points)
        level, unit = self._scale
        return (self.win_chance(points, thrown_in=thrown_in) - level) / unit

    @cached_property
    def _outlook(self) -> Outlook:
        view, score, played = self.view, self.view.score, self.view.hands_played
        if view.result:
            score = tuple(map(sub, score, view.result.points))
            played -= view.result.outcome is not Outcome.THROWN_IN
        return outlook(view.variant, self._typical, self.side, score, played, view.dealer)

    def _scale_at_this_score(self) -> tuple[float, float] | None:
        """The chance that is worth 0, and what adds 1. `None` where the score has no say."""
        variant, chance, most = self.view.variant, self.win_chance, self._typical.most
        far = max(_FEW_POINTS, _FAR_BEST_HANDS * most)
        swings = [self.only(0), self.only(far), self.only(0, far)]
        if not any(
            variant.ends_the_game(
                tuple(map(add, self.view.score, swing)), self.view.hands_played + n
            )
            for swing in [*swings, self.only(-most), self.only(0, -most)]
            for n in (1, _FAR_HANDS)
        ):
            return None
        # Where one point changes nothing, as in a last hand, go by the fewest that do.
        for points in (*range(1, min(most, _FEW_POINTS)), most):
            up, down = chance(self.only(points)), chance(self.only(0, points))
            if up - down > _TINY:
                level = (up + down) / 2
                # A point that changes next to nothing would make the best hand worth thousands.
                best = [tuple(most * (side == one) for side in self.sides) for one in self.sides]
                widest = max(abs(chance(end) - level) for end in (*best, self.only(0, most)))
                return level, max((up - down) / (2 * points), widest / (_MOST_WORTH * most))
        return None


@attrs.frozen(kw_only=True)
class Analysis:
    """What to expect of one action, for the side that takes it."""

    points: float
    """This hand's points for the side less the other's, or less the mean of the others'."""
    win_chance: float
    """The chance of winning the game, from 0 to 1. A tie counts as a share of a win."""
    points_standard_error: float
    """That of the sampling. It does not cover faults in the bot's picture of the players."""
    win_chance_standard_error: float
    """The same for `win_chance`."""
    outcomes: Mapping[Outcome, float] = attrs.field(hash=False)
    """The chance of each way for the hand to end, whoever the makers are. They add up to 1."""
    outcomes_as_makers: Mapping[Outcome, float] = attrs.field(hash=False)
    """The part of each of those chances in which this side are the makers."""


def analysis_of(forecast: Forecast, stakes: Stakes) -> Analysis:
    ends = [end for world in forecast.values() for end in world]
    total, endings = fsum(p for p, _ in ends), {ending for _, ending in ends}
    points = {end: stakes.plain(end.points) for end in endings}.__getitem__
    wins = {
        end: stakes.win_chance(end.points, thrown_in=end.outcome is Outcome.THROWN_IN)
        for end in endings
    }.__getitem__

    def outcomes(among: list[tuple[float, Ending]]) -> dict[Outcome, float]:
        return {how: fsum(p for p, end in among if end.outcome is how) / total for how in Outcome}

    points_error, win_error = standard_error(forecast, points), standard_error(forecast, wins)
    if points_error is None or win_error is None:
        # One world shows no spread, so the doubt is that of a hand and a game yet to be played.
        points_error, win_error = (0.0, 0.0) if stakes.view.result else (stakes._typical.swing, 0.5)
    return Analysis(
        points=mean(forecast, points),
        win_chance=mean(forecast, wins),
        points_standard_error=points_error,
        win_chance_standard_error=win_error,
        outcomes=outcomes(ends),
        outcomes_as_makers=outcomes([(p, end) for p, end in ends if end.making]),
    )
