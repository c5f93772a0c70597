"""A side's chance of winning the game, between equal players, from the score alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from math import exp, fsum, sqrt
from operator import add
from random import Random
from typing import TypeAlias, TypeVar

from euchre._support.caching import per_variant
from euchre.bots._fitted import fitted_for
from euchre.bots._model import HistoryNode, Model
from euchre.core import State, View, tricks_taken, usual_play
from euchre.core.what_if import result_if
from euchre.results import Outcome
from euchre.variants import Variant

Points: TypeAlias = tuple[int, ...]
N = TypeVar("N", int, float)

_WATCHED, _AT_A_SCORE = 1200, 30  # Hands.


class TypicalHand:
    """The chance of each way to score, with the dealer's side first and the rest in turn."""

    def __init__(self, counts: Mapping[Points, float]) -> None:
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


def _watch(
    variant: Variant, hands: int, score: Points | None = None, played: int = 0
) -> Iterator[tuple[State, State]]:
    """Hands that the model plays from this score, each at its opening lead and at its end."""
    model = Model(variant, *fitted_for(variant), Random(0))
    model.sharpness = 1.0
    lines: defaultdict[object, HistoryNode] = defaultdict(HistoryNode)
    for seed in range(hands):
        dealer = seed % variant.players
        dealt = variant.new_game(seed=seed, dealer=dealer, score=score, hands_played=played)
        lead, line = model.to_the_play(dealt, lines[dealt.dealer, dealt.upcard], -1, -1)
        yield lead, model.to_the_end(lead, line)


@per_variant(32)
def typical_hand(variant: Variant) -> TypicalHand:
    counts = Counter(
        _rotated(end.result.points, -variant.side_of(end.dealer))
        for _, end in _watch(variant, _WATCHED)
        if end.result and end.result.outcome is not Outcome.THROWN_IN
    )
    return TypicalHand(counts or {(0,) * len(variant.sides): 1})


def scored_by_tricks(view: View) -> bool:
    """Whether the points seem to go by the makers' tricks alone, at the start and at this score."""
    if not _by_tricks(view.variant, _WATCHED // 4, None, 0):
        return False
    return bool(view.result) or _by_tricks(view.variant, _AT_A_SCORE, view.score, view.hands_played)


@per_variant(256)
def _by_tricks(variant: Variant, hands: int, score: Points | None, played: int) -> bool:
    return all(
        usual_play(lead)
        and result_if(lead, end.contract, tricks_taken(end, end.contract.makers)) == end.result
        for lead, end in _watch(variant, hands, score, played)
        if lead is not end and end.contract
    )


# Every way that the next hands can go is followed, as far as these allow. The rest is estimated.
_MOST_HANDS = 24
_MOST_STEPS = 6000  # From one score to the next. With more sides, each counts for more.
_SHORT_RACE = 12  # Points to go.

_LOGISTIC = 1.7  # Makes the logistic curve fit the normal one.
_ENDLESS = 10**12  # Points or hands. Any more might not fit in a float.

_Known: TypeAlias = dict[tuple[Points, int, int, int | None], float]


class Outlook:
    """The chance that `side` wins, for any end of the hand that is dealt at this score."""

    def __init__(
        self, variant: Variant, side: int, score: Points, played: int, dealer: int
    ) -> None:
        self.variant, self.side, self.hand = variant, side, typical_hand(variant)
        self.score, self.played, self.dealer = score, played, dealer
        self.sides = [variant.side_of(seat) for seat in range(variant.players)]
        self.known: _Known = {}
        # Each end of the hand is followed equally far, so that their chances can be compared.
        self.depth = None if self._is_short_race() else self._affordable_depth()
        if self.depth is None:  # To the end, so the answers serve for every hand.
            self.known = _exact(variant, side)

    def after(self, points: Points, *, thrown_in: bool = False) -> float:
        """The chance once the hand has scored these points. A tie is a share of a win."""
        redeal = thrown_in and self.variant.same_dealer_redeals
        dealer = (self.dealer + (not redeal)) % len(self.sides)
        score = tuple(map(add, self.score, points))
        return self._chance(score, self.played + (not thrown_in), dealer, self.depth)

    def _is_short_race(self) -> bool:
        """Whether each hand brings one of two sides nearer to a target that is close."""
        variant = self.variant
        return (
            (len(self.score), variant.win_by, variant.hand_limit) == (2, 1, None)
            and variant.ends_the_game((variant.target, variant.target - 1), self.played)
            and variant.ends_the_game((variant.target - 1, variant.target), self.played)
            and variant.target - min(self.score) <= _SHORT_RACE
            and all(min(points) >= 0 < max(points) for _, points in self.hand.by_dealer[0])
        )

    def _affordable_depth(self) -> int:
        scores, steps = {self.score}, 0
        for ahead in range(_MOST_HANDS):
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

    def _chance(self, score: Points, played: int, dealer: int, depth: int | None) -> float:
        key = score, 0 if depth is None else played, dealer, depth
        if (chance := self.known.get(key)) is not None:
            return chance
        if self.variant.ends_the_game(score, played):
            chance = (score[self.side] == max(score)) / score.count(max(score))
        elif depth != 0:
            following, rest = (dealer + 1) % len(self.sides), depth and depth - 1
            chance = fsum(
                p * self._chance(tuple(map(add, score, points)), played + 1, following, rest)
                for p, points in self.hand.by_dealer[self.sides[dealer]]
            )
        else:
            chance = self._estimate(score, played, self.sides[dealer])
        self.known[key] = chance = min(chance, 1.0)
        return chance

    def _estimate(self, score: Points, played: int, dealing: int) -> float:
        """Set each side's lead against how far the hands that are left could swing it."""
        variant, hand, sides, best = self.variant, self.hand, len(score), max(score)
        if variant.hand_limit is None:
            # A lead that must reach `win_by` wanders about that far first.
            margin = 0.8 * min(variant.win_by - 1, _ENDLESS)
            spread = sqrt(hand.swing**2 * self._hands_left(score) + margin**2)
            edges = hand.usual_edges[dealing]
        else:
            left = max(variant.hand_limit - played, 1)
            spread = hand.swing * sqrt(min(left, _ENDLESS))
            edges = hand.edges[dealing][left % sides]
        leads = [*map(add, [max(points - best, -_ENDLESS) for points in score], edges)]
        top, slope = max(leads), _LOGISTIC / spread
        odds = [exp(slope * (lead - top)) for lead in leads]
        return odds[self.side] / fsum(odds)

    def _hands_left(self, score: Points) -> float:
        """In a close finish, which is the only kind that leaves the winner in doubt."""
        target, pace, ranked = self.variant.target, self.hand.pace, sorted(score)
        # Where scores tend to fall, the game ends when a side sinks to minus the target.
        to_go = 2 * target + (sum(ranked[:2]) if pace < 0 else -sum(ranked[-2:]))
        hands = min(max(to_go, 0), _ENDLESS) / 2 / max(abs(pace), self.hand.swing / 20)
        return max(hands, 1.0)


@per_variant(32)
def _exact(variant: Variant, side: int) -> _Known:
    return {}


outlook = per_variant(16)(Outlook)
