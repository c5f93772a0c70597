"""Bots rated on the same cards with the sides swapped: two in a duel, or more in a round robin."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial, reduce
from heapq import heappush, heappushpop
from itertools import combinations, permutations
from typing import NamedTuple, get_type_hints

import attrs

from euchre._support.checks import check_int, check_type, wrong_type
from euchre._support.seeds import seed_text
from euchre._support.words import listed
from euchre.actions import Action
from euchre.arena._series import Series, lead, win
from euchre.arena._statistics import Estimate, Paired, Ratio, share_interval, span, table
from euchre.arena.games import MAX_THROWN_IN, BotError, bot_name
from euchre.bots import Bot
from euchre.core import State
from euchre.errors import EuchreError
from euchre.variants import Variant


class Pair(NamedTuple):
    """What the playings of one deal or game came to, for bot `a`."""

    lead: int
    dealt: int
    wins: int
    any_played: bool
    # Of each playing, if they are kept. A state would be replayed whenever it was sent.
    actions: list[list[Action]]


@attrs.frozen
class Match:
    """All that a worker needs to play any pair between two bots of a series."""

    series: Series
    variant: Variant
    a: str
    b: str
    score: Sequence[int] | None = None
    keeps_actions: bool = False

    def play_pair(self, number: int) -> Pair:
        gained, ends = 0, []
        for side, seats in enumerate(self.variant.sides):
            start = self._start(number, side)
            seated = [self.a if seat in seats else self.b for seat in range(self.variant.players)]
            ends.append(self.series.play(start, seated, number)[-1])
            gained += lead(ends[-1].score, side) - lead(start.start.score, side)
        return Pair(
            lead=gained,
            dealt=sum(end.hand_number + 1 for end in ends),
            wins=sum(win(end, side) for side, end in enumerate(ends)),
            any_played=any(end.hands_played for end in ends),
            actions=[[action for _, action in end.history] for end in ends if self.keeps_actions],
        )

    def replay(self, number: int, pair: Pair) -> tuple[State, ...]:
        return tuple(
            reduce(self.variant.apply, actions, self._start(number, side))
            for side, actions in enumerate(pair.actions)
        )

    def _start(self, number: int, side_of_a: int) -> State:
        score = self.score and [*self.score[-side_of_a:], *self.score[:-side_of_a]]
        return self.series.start(self.variant, number, score)


@attrs.frozen(kw_only=True)
class CostlyDeal:
    """A deal of a duel on which bot `a` did worse than `b` did with the same cards."""

    loss: float
    """The points of `b` less those of `a`, over all its playings."""
    states: tuple[State, ...]
    """How each playing ended. In `states[side]`, bot `a` played that side.

    Against a third bot, the playings of `b` come after those of `a`.
    """


@attrs.frozen(kw_only=True)
class DuelResult:
    """How bot `a` did against bot `b`. `str(result)` says it in a line.

    With a third bot, the points and the win rate are those of `a` against it, minus those of `b`.
    `hands` and `games` then count what `a` played.
    """

    points_per_hand: float
    """The points of `a` less those of `b`, over all the hands."""
    interval: tuple[float, float]
    """Its 95% interval, by Student's t over the pairs. One pair gives an infinite interval."""
    hands: int
    """The number of hands dealt, counting each playing of a deal, and those thrown in."""
    games: int | None
    """The number of games played, one a side in each pair. `None` in a duel of single hands."""
    win_rate: float | None
    """The share of the games that `a` won, with a tie shared out. `None` without games."""
    win_rate_interval: tuple[float, float] | None
    """Its 95% interval over the pairs, widened by one pair won and one lost."""
    seed: int
    """The seed that repeats this duel."""
    costliest: tuple[CostlyDeal, ...] = attrs.field(default=(), eq=False, repr=False)
    """The deals on which `a` lost most, worst first, if `duel` was asked for them."""
    each: tuple["DuelResult", ...] = ()
    """With a third bot, the duels of `a` and of `b` against it."""

    def __str__(self) -> str:
        low, high = self.interval
        text = (
            f"{self.points_per_hand:+.3f} points a hand "
            f"(95% interval {low:+.3f} to {high:+.3f}) over {self.hands:,} hands"
        )
        if self.win_rate_interval:
            low, high = self.win_rate_interval
            if self.each:
                text += f"; win rate {self.win_rate:+.1%} ({low:+.1%} to {high:+.1%}) over"
            else:
                text += f"; won {self.win_rate:.1%} ({low:.1%} to {high:.1%}) of"
            text += f" {self.games:,} games"
        return text


# attrs wrote the constructor before the class had a name for `each` to refer to.
DuelResult.__init__.__annotations__ |= get_type_hints(DuelResult)


def duel(
    variant: Variant,
    a: Bot,
    b: Bot,
    against: Bot | None = None,
    *,
    hands: int | None = None,
    games: int | None = None,
    score: Sequence[int] | None = None,
    costliest: int = 0,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> DuelResult:
    """Measure `a` against `b` over some `hands` or `games`, each played with `a` on each side.

    With more than two sides, `b` takes all the others and is credited with their mean.
    Each of the `hands` is the first of a new game. A game starts at `score`, which has the points
    of `a` and then those of the sides to its left; only points gained are counted. The result
    keeps up to `costliest` of the deals, or games, that `a` lost most on.

    With a third bot to play `against`, `a` and `b` each play it on the same deals, and the figures
    are the differences between them.

    If the bots depend only on their view and `rng`, a seed gives the same result with any
    `executor`, which is left open. `progress(done, total)` is called after each pair, in the
    calling thread.

    >>> from euchre import TwoMan
    >>> from euchre.bots import RandomBot
    >>> duel(TwoMan(), RandomBot(), RandomBot(), hands=10, seed=1).points_per_hand
    0.0
    """
    sides = len(check_type("variant", variant, Variant).sides)
    bots = {"a": a, "b": b} | ({} if against is None else {"c": against})
    series = Series.of("duel", "pair", bots, hands, games, seed)
    if score is not None:
        score = variant.new_game(seed=0, score=score).start.score
    keeps = check_int("costliest", costliest, 0) > 0
    pairings = [("a", "b")] if against is None else [("a", "c"), ("b", "c")]
    matches = [Match(series, variant, one, other, score, keeps) for one, other in pairings]
    # The sums stay whole: a lead is over all the other sides, and a tie is a share of a win.
    points, wins, sweep, others, any_played = Paired(), Paired(), sides**2, sides - 1, False
    worst: list[tuple[int, int, list[Pair]]] = []  # A heap. Of equal losses, the earliest stay.
    with series.results(partial(_play_pairs, matches), [variant], executor, progress) as results:
        for number, pairs in enumerate(results):
            of_a, of_b = pairs[0], pairs[-1]  # With no third bot, only the first sums are used.
            points = points.plus(of_a.lead, of_a.dealt * others, of_b.lead, of_b.dealt * others)
            wins = wins.plus(of_a.wins, sweep, of_b.wins, sweep)
            any_played |= of_a.any_played or of_b.any_played
            dealt = points.first.x // others
            if not any_played and (number + 1 == series.count or dealt >= MAX_THROWN_IN):
                names = listed(f"bot {name} ({bot_name(bot)})" for name, bot in bots.items())
                raise BotError(
                    f"{names} threw in all of {dealt} hands "
                    f"(the duel with seed {seed_text(series.seed)})"
                )
            if keeps and (loss := (0 if against is None else of_b.lead) - of_a.lead) > 0:
                keep = heappush if len(worst) < costliest else heappushpop
                keep(worst, (loss, -number, pairs))

    def result_of(points: Ratio, wins: Ratio) -> DuelResult:
        return DuelResult(
            points_per_hand=points.mean,
            interval=points.interval,
            hands=points.x // others,
            games=sides * games if games else None,
            win_rate=wins.mean if games else None,
            win_rate_interval=share_interval(wins, sweep) if games else None,
            seed=series.seed,
        )

    result = result_of(points.first, wins.first)
    if against is not None:
        gain, more_wins = points.difference, wins.difference
        result = attrs.evolve(
            result,
            points_per_hand=gain.value,
            interval=gain.interval,
            win_rate=more_wins.value if games else None,
            win_rate_interval=more_wins.interval if games else None,
            each=(result, result_of(points.second, wins.second)),
        )
    costly = []
    for loss, number, pairs in sorted(worst, reverse=True):
        playings = [match.replay(-number, pair) for match, pair in zip(matches, pairs, strict=True)]
        costly.append(CostlyDeal(loss=loss / others, states=sum(playings, ())))
    return attrs.evolve(result, costliest=tuple(costly))


def _play_pairs(matches: Sequence[Match], number: int) -> list[Pair]:
    return [match.play_pair(number) for match in matches]


_POINTS = "+z.3f"


@attrs.frozen(kw_only=True)
class TournamentResult:
    """How a field of bots did, in points a hand. `str(result)` is a table."""

    ratings: Mapping[str, Estimate]
    """Each bot's mean lead over the field, itself included, from the best down. They sum to 0."""
    leads: Mapping[str, Mapping[str, Estimate]]
    """`leads[a][b]` is the points of `a` less those of `b` when they met."""
    deals: int
    """The number of deals, which every pairing played."""
    seed: int
    """The seed that repeats this tournament."""

    def __str__(self) -> str:
        def row(label: str, estimate: Estimate) -> list[str]:
            return [label, f"{estimate.value:{_POINTS}}", span(estimate, _POINTS)]

        ratings = [row(name, rating) for name, rating in self.ratings.items()]
        leads = [
            row(f"{a} against {b}", self.leads[a][b]) for a, b in combinations(self.ratings, 2)
        ]
        return "\n".join(
            [
                f"Deals: {self.deals:,}. The figures are points a hand.",
                *table([["bot", "rating", "95% interval"], *ratings]),
                "",
                *table([["pairing", "lead", "95% interval"], *leads]),
            ]
        )


def tournament(
    variant: Variant,
    bots: Mapping[str, Bot],
    *,
    hands: int,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> TournamentResult:
    """Rate some named `bots` by a duel between every two of them, all on the same `hands`.

    `seed`, `executor` and `progress` are as for `duel`. Progress is counted in deals.

    >>> from euchre import TwoMan
    >>> from euchre.bots import HeuristicBot, RandomBot
    >>> field = {"random": RandomBot(), "heuristic": HeuristicBot()}
    >>> list(tournament(TwoMan(), field, hands=20, seed=1).ratings)
    ['heuristic', 'random']
    """
    sides = len(check_type("variant", variant, Variant).sides)
    if not isinstance(bots, Mapping):
        raise wrong_type("bots", "a mapping from names to bots", bots)
    names = [check_type("each bot's name", name, str) for name in bots]
    if len(names) < 2:
        raise EuchreError(f"a tournament needs at least 2 bots, not {len(names)}")
    series = Series.of("tournament", "deal", bots, check_int("hands", hands, 1), None, seed)
    # With more than two sides one bot is outnumbered, so each of the two takes a turn at that.
    turns, pairings = (1, combinations(names, 2)) if sides == 2 else (2, permutations(names, 2))
    matches = [Match(series, variant, a, b) for a, b in pairings]
    scale = turns * sides * (sides - 1)  # From one deal's leads to points a hand.
    ratings, leads = dict.fromkeys(names, Ratio()), defaultdict[tuple[str, str], Ratio](Ratio)
    with series.results(partial(_play_pairs, matches), [variant], executor, progress) as deals:
        for deal in deals:
            led: Counter[tuple[str, str]] = Counter()
            for match, pair in zip(matches, deal, strict=True):
                led[match.a, match.b] += pair.lead
                led[match.b, match.a] -= pair.lead
            for pairing, points in led.items():
                leads[pairing] = leads[pairing].plus(points, scale)
            # A bot's pairings share the luck of the deal, so together they are one observation.
            for a in names:
                ratings[a] = ratings[a].plus(sum(led[a, b] for b in names), scale * len(names))
    names.sort(key=lambda name: -ratings[name].y)
    return TournamentResult(
        ratings={name: ratings[name].estimate for name in names},
        leads={a: {b: leads[a, b].estimate for b in names if b != a} for a in names},
        deals=hands,
        seed=series.seed,
    )
