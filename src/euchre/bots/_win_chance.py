"""A side's chance of winning the game, between equal players, from the score alone."""

from bisect import bisect
from collections import Counter, defaultdict
from itertools import combinations
from math import ceil, exp, fsum, sqrt
from operator import add
from random import Random
from typing import TypeAlias, TypeVar

import attrs

from euchre._support.caching import memoized, per_variant
from euchre._support.clock import check_time, time_left, time_limit
from euchre.bots._fitted import fitted_for
from euchre.bots._model import HistoryNode, Model
from euchre.results import Outcome
from euchre.variants import BUILT_IN, Variant

Points: TypeAlias = tuple[int, ...]
N = TypeVar("N", int, float)

_WATCHED, _FEWEST = 800, 30  # Trial hands: in all, and before their odds are of any use.


class TypicalHand:
    """The chance of each way to score, with the dealer's side first and the rest in turn."""

    def __init__(self, counted: tuple[tuple[Points, int], ...], reliable: bool) -> None:
        counts, self.reliable = dict(counted), reliable
        self.most: int = max(1, *(abs(number) for points in counts for number in points))
        """The most that a side wins or loses."""
        total, sides = fsum(counts.values()), len(next(iter(counts)))
        chances = [(count / total, points) for points, count in counts.items() if count]
        means = [fsum(p * points[side] for p, points in chances) for side in range(sides)]
        self.by_dealer = [[(p, _rotated(points, d)) for p, points in chances] for d in range(sides)]
        # Whole rounds of deals favour nobody, so only the odd deals give a side an edge.
        edges = [
            tuple(fsum(means[side - deal] for deal in range(odd)) for side in range(sides))
            for odd in range(sides)
        ]
        usual = tuple(fsum(by_odd) / sides for by_odd in zip(*edges, strict=True))
        self.edges = [[_rotated(edge, dealer) for edge in edges] for dealer in range(sides)]
        """Each side's mean points from leftover deals, by next dealer and their count."""
        self.usual_edges = [_rotated(usual, dealer) for dealer in range(sides)]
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


def _rotated(by_side: tuple[N, ...], places: int) -> tuple[N, ...]:
    return by_side[-places:] + by_side[:-places]


def typical_hand(variant: Variant) -> TypicalHand:
    """Measured on trial hands. These are odds, and no answer relies on a hand being among them.

    Under a time limit it goes by the hands so far, and plays some more at each call.
    """
    if type(variant) in BUILT_IN.values():  # Their length has no say in how a hand goes.
        variant = attrs.evolve(variant, target=10, win_by=1, hand_limit=None)
    if len(watched := _watched(variant)) < _WATCHED:
        with time_limit(time_left() / 2):
            _watch(variant, watched)
    counts = Counter(filter(None, [*watched.values()])) or {(0,) * len(variant.sides): 1}
    return _typical_hand(tuple(sorted(counts.items())), len(watched) >= _FEWEST)


@per_variant(256)
def _watched(variant: Variant) -> dict[int, Points | None]:
    """By its seed, each trial hand's points, or `None` if it was thrown in."""
    return {}


def _watch(variant: Variant, watched: dict[int, Points | None]) -> None:
    model = Model(variant, *fitted_for(variant), Random(0))
    model.sharpness = 1.0
    lines: defaultdict[object, HistoryNode] = defaultdict(HistoryNode)
    for seed in range(len(watched), _WATCHED):
        check_time()
        model.rng.seed(seed)  # So that a hand goes the same way whenever it is played.
        dealt = variant.new_game(seed=seed, dealer=0)
        result = model.result(*model.to_the_play(dealt, lines[dealt.upcard]))
        played = result.outcome is not Outcome.THROWN_IN
        watched[seed] = _rotated(result.points, -variant.side_of(0)) if played else None


_typical_hand = memoized(TypicalHand)

# Every way that the next hands can go is followed, as far as these allow. The rest is estimated.
_MOST_HANDS = 24
_MOST_STEPS = 6000  # From one score to the next. With more sides, each counts for more.
_LONGEST = 4096  # Hands. A game that lasts any longer is taken to end then.

_LOGISTIC = 1.7  # Makes the logistic curve fit the normal one.
_HOPELESS = 10**12  # Points behind. Any more might not fit in a float.


class Outlook:
    """The chance that `side` wins, for any end of the hand that is dealt at this score."""

    def __init__(
        self,
        variant: Variant,
        hand: TypicalHand,
        side: int,
        score: Points,
        played: int,
        dealer: int,
    ) -> None:
        self.variant, self.side, self.hand = variant, side, hand
        self.score, self.played, self.dealer = score, played, dealer
        self.sides = [variant.side_of(seat) for seat in range(variant.players)]
        self.known: dict[tuple[Points, int, int, int], float] = {}
        self.lengths: dict[tuple[int, int], float] = {}
        # Each end of the hand is followed equally far, so that their chances can be compared.
        self.depth = self._affordable_depth()

    def after(self, points: Points, *, thrown_in: bool = False) -> float:
        """The chance once the hand has scored these points. A tie is a share of a win."""
        redeal = thrown_in and self.variant.same_dealer_redeals
        dealer = (self.dealer + (not redeal)) % len(self.sides)
        score = tuple(map(add, self.score, points))
        return self._chance(score, self.played + (not thrown_in), dealer, self.depth)

    def _affordable_depth(self) -> int:
        scores, steps = {self.score}, 0
        for ahead in range(_MOST_HANDS):
            check_time()
            ends = self.hand.by_dealer[self.sides[(self.dealer + ahead) % len(self.sides)]]
            steps += len(scores) * len(ends) * (len(self.score) - 1) ** 2
            if ahead and steps > _MOST_STEPS:
                return ahead - 1
            reached = {tuple(map(add, score, points)) for score in scores for _, points in ends}
            played = self.played + ahead + 1
            scores = {score for score in reached if not self.variant.ends_the_game(score, played)}
            if not scores:
                return ahead + 1  # With one to spare, in case this hand is thrown in.
        return _MOST_HANDS

    def _chance(self, score: Points, played: int, dealer: int, depth: int) -> float:
        key = score, played, dealer, depth
        if (chance := self.known.get(key)) is not None:
            return chance
        check_time()
        if self.variant.ends_the_game(score, played):
            chance = (score[self.side] == max(score)) / score.count(max(score))
        elif depth:
            following = (dealer + 1) % len(self.sides)
            chance = fsum(
                p * self._chance(tuple(map(add, score, points)), played + 1, following, depth - 1)
                for p, points in self.hand.by_dealer[self.sides[dealer]]
            )
        else:
            chance = self._estimate(score, played, self.sides[dealer])
        self.known[key] = chance = min(chance, 1.0)
        return chance

    def _estimate(self, score: Points, played: int, dealing: int) -> float:
        """Set each side's lead against how far the hands that are left could swing it."""
        hand, best, left = self.hand, max(score), self._hands_left(score, played)
        edges = hand.usual_edges[dealing]
        if self.variant.ends_the_game(score, played + ceil(left)):  # Whatever is scored by then.
            left = ceil(left)
            edges = hand.edges[dealing][left % len(score)]
        leads = [*map(add, [max(points - best, -_HOPELESS) for points in score], edges)]
        top, slope = max(leads), _LOGISTIC / (hand.swing * sqrt(left))
        odds = [exp(slope * (lead - top)) for lead in leads]
        return odds[self.side] / fsum(odds)

    def _hands_left(self, score: Points, played: int) -> float:
        """In a close finish, which is the only kind that leaves the winner in doubt."""
        swing, sinking = self.hand.swing, self.hand.pace < 0
        # Two sides run level at the usual pace, up or down, while a gap slowly opens behind one.
        way, pace = -1 if sinking else 1, max(abs(self.hand.pace), swing / 20)
        both = sum(sorted(score, reverse=not sinking)[:2])

        def over(quarters: int) -> bool:
            ahead = (both + way * round(pace * quarters / 2)) // 2
            behind = ahead - way * ceil(swing * sqrt(quarters / 4))
            finish = (ahead, *[behind] * (len(score) - 1))
            return bool(self.variant.ends_the_game(finish, played + ceil(quarters / 4)))

        if (both, played) not in self.lengths:
            self.lengths[both, played] = bisect(range(4 * _LONGEST), False, lo=4, key=over) / 4
        return self.lengths[both, played]


outlook = per_variant(64)(Outlook)
