"""What points are worth at a given score, by how they change the chance of winning the game."""

from functools import cached_property
from operator import sub

import attrs

from euchre.bots._forecast import Ending
from euchre.bots._games import fitted
from euchre.bots._hands import Points
from euchre.bots._outlook import Outlook, outlook
from euchre.contracts import Contract
from euchre.core import View
from euchre.results import Outcome

# With this many hands to go, or this many of the best hands, one point is as good as another.
_FAR_HANDS, _FAR_BEST_HANDS = 12, 3
_FEW_POINTS = 12
_MOST_WORTH = 4  # Times the most that a hand can score.
_TINY = 1e-4


class Stakes:
    """What the ways that this hand can end mean to the view's side."""

    def __init__(self, view: View) -> None:
        self.view, self.side = view, view.variant.side_of(view.seat)
        self.sides = range(len(view.score))
        self.to_the_score = fitted(view.variant)

    def ending(self, points: Points, outcome: Outcome, contract: Contract | None) -> Ending:
        making = contract is not None and self.view.seat in contract.makers
        if contract is not None and self.view.seat in contract.sitting_out:
            making = self.view.variant.side_of(contract.maker) == self.side
        worth = self.worth(points, thrown_in=outcome is Outcome.THROWN_IN)
        return Ending(points, outcome, making, worth)

    def thrown_in(self) -> Ending:
        return self.ending(self.only(0), Outcome.THROWN_IN, None)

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
        if not self.to_the_score:
            return self.plain(points)
        if self._scale is None:
            return self.plain(tuple(map(min, points, self._needed or points)))
        level, unit = self._scale
        return (self.win_chance(points, thrown_in=thrown_in) - level) / unit

    @cached_property
    def _needed(self) -> Points | None:
        return self.view.points_needed

    @cached_property
    def _outlook(self) -> Outlook:
        view, score, played = self.view, self.view.score, self.view.hands_played
        if view.result:
            score = tuple(map(sub, score, view.result.points))
            played -= view.result.outcome is not Outcome.THROWN_IN
        return outlook(view.variant, self.side, score, played, view.dealer)

    @cached_property
    def _scale(self) -> tuple[float, float] | None:
        """The chance that is worth 0, and what adds 1. `None` where the score has no say."""
        variant, chance = self.view.variant, self.win_chance
        most: int = max(points or 0 for points in attrs.astuple(variant.scoring))
        if self._needed:
            if max(self._needed) > max(_FEW_POINTS, _FAR_BEST_HANDS * most):
                return None
        elif (variant.hand_limit or 0) - self.view.hands_played > _FAR_HANDS:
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
