"""What a hand that is yet to be dealt will score, between equal players."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import fsum, sqrt
from random import Random
from typing import TypeAlias, TypeVar

from euchre._support.caching import per_variant
from euchre.bots._fitted import fitted_for
from euchre.bots._games import fitted
from euchre.bots._heuristic import HeuristicBot
from euchre.core import State
from euchre.scoring import hand_points
from euchre.variants import Variant

Points: TypeAlias = tuple[int, ...]
N = TypeVar("N", int, float)

_WATCHED = 200  # Hands, of a game that has not been fitted.


class TypicalHand:
    """The chance of each way to score, with the dealer's side first and the rest in turn."""

    def __init__(self, counts: dict[Points, float]) -> None:
        total, sides = fsum(counts.values()), len(next(iter(counts)))
        chances = [(count / total, points) for points, count in counts.items() if count]
        means = [fsum(p * points[side] for p, points in chances) for side in range(sides)]
        self.by_dealer = [[(p, _turned(points, d)) for p, points in chances] for d in range(sides)]
        # Whole rounds of deals favour nobody, so only the odd deals give a side an edge.
        edges = [
            tuple(fsum(means[side - deal] for deal in range(odd)) for side in range(sides))
            for odd in range(sides)
        ]
        usual = tuple(fsum(by_odd) / sides for by_odd in zip(*edges, strict=True))
        self.edges = [[_turned(edge, dealer) for edge in edges] for dealer in range(sides)]
        """Each side's points in them, by the side that deals next and by their number."""
        self.usual_edges = [_turned(usual, dealer) for dealer in range(sides)]
        """The same where that number is unknown."""
        self.pace = fsum(means) / sides
        """What a side scores in a hand, on average."""
        pairs = [*combinations(range(sides), 2)]
        variance = fsum(
            p * (points[a] - means[a] - points[b] + means[b]) ** 2
            for p, points in chances
            for a, b in pairs
        )
        self.swing = sqrt(variance / len(pairs)) or 1.0
        """The standard deviation of what one side gains on another."""


def _turned(by_side: tuple[N, ...], places: int) -> tuple[N, ...]:
    return by_side[-places:] + by_side[:-places]


@per_variant(32)
def typical_hand(variant: Variant) -> TypicalHand:
    counts: dict[Points, float] = defaultdict(float)
    for points, count in _as_fitted(variant) if fitted(variant) else _as_watched(variant):
        counts[points] += count
    return TypicalHand(counts)


def _as_fitted(variant: Variant) -> Iterator[tuple[Points, float]]:
    sides, chances = range(len(variant.sides)), fitted_for(variant).outcomes
    ends = ((3, False), (5, False), (5, getattr(variant, "loners", True)), (2, False))
    for maker in sides:
        row = [chance / len(sides[1:]) for chance in chances[4:]] if maker else chances[:4]
        for (tricks, alone), chance in zip(ends, row, strict=True):
            makers, defenders = hand_points(tricks, variant.scoring, alone=alone)
            yield tuple(makers if side == maker else defenders for side in sides), chance


def _as_watched(variant: Variant) -> Iterator[tuple[Points, float]]:
    rng = Random(0)
    for seed in range(_WATCHED):
        state = play_out(variant.new_game(seed=seed, dealer=seed % variant.players), rng)
        assert state.result is not None
        yield _turned(state.result.points, -variant.side_of(state.dealer)), 1.0


def play_out(state: State, rng: Random) -> State:
    """The end of the hand, with HeuristicBot in every seat."""
    variant, player = state.variant, HeuristicBot()
    while state.result is None:
        state = variant.apply(state, player(variant.view(state, state.to_act), rng))
    return state
