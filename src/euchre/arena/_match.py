"""Playing one deal once for each side, with one bot there and another everywhere else."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import attrs

from euchre.actions import Action
from euchre.arena._series import Series, lead, win
from euchre.core import State
from euchre.variants import Variant


class Pair(NamedTuple):
    """What the playings of one deal or game came to, for bot `a`."""

    lead: int
    dealt: int
    wins: int
    any_played: bool
    # Each playing of a loss, if those are kept. A state would be replayed whenever it was sent.
    actions: list[list[Action]]


@attrs.frozen
class Match:
    """All that a worker needs to play any pair between two bots of a series."""

    series: Series
    variant: Variant
    a: str
    b: str
    score: Sequence[int] | None = None
    keeps_losses: bool = False

    def play_pair(self, number: int) -> Pair:
        gained, ends = 0, []
        for side, seats in enumerate(self.variant.sides):
            start = self._start(number, side)
            seated = [self.a if seat in seats else self.b for seat in range(self.variant.players)]
            ends.append(self.series.play(start, seated, number)[-1])
            gained += lead(ends[-1].score, side) - lead(start.start.score, side)
        kept = ends if self.keeps_losses and gained < 0 else []
        return Pair(
            lead=gained,
            dealt=sum(end.hand_number + 1 for end in ends),
            wins=sum(win(end, side) for side, end in enumerate(ends)),
            any_played=any(end.hands_played for end in ends),
            actions=[[action for _, action in end.history] for end in kept],
        )

    def replay(self, number: int, pair: Pair) -> tuple[State, ...]:
        return tuple(
            reduce(self.variant.apply, actions, self._start(number, side))
            for side, actions in enumerate(pair.actions)
        )

    def _start(self, number: int, side_of_a: int) -> State:
        score = self.score and [*self.score[-side_of_a:], *self.score[:-side_of_a]]
        return self.series.start(self.variant, number, score)
