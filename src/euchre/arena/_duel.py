"""Two bots on the same cards, with the sides swapped."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from heapq import heappush, heappushpop
from typing import Any

import attrs

from euchre._support.checks import check_int, check_type
from euchre._support.seeds import seed_text
from euchre.arena._games import MAX_THROWN_IN, BotError, bot_name
from euchre.arena._match import Match, Pair
from euchre.arena._series import Series
from euchre.arena._statistics import Ratio, share_interval
from euchre.bots import Bot
from euchre.core import State
from euchre.variants import Variant


@attrs.frozen(kw_only=True)
class CostlyDeal:
    """A deal of a duel on which bot `a` did worse than `b` did with the same cards."""

    loss: float
    """The points of `b` less those of `a`, over all its playings."""
    states: tuple[State, ...]
    """How each playing ended. In `states[side]`, bot `a` played that side."""


@attrs.frozen(kw_only=True)
class DuelResult:
    """How bot `a` did against bot `b`. `str(result)` says it in a line."""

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

    def __getstate__(self) -> dict[str, Any]:
        return attrs.asdict(self, recurse=False)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        DuelResult.__init__(self, **fields)  # An older pickle has no `costliest`.

    def __str__(self) -> str:
        low, high = self.interval
        text = (
            f"{self.points_per_hand:+.3f} points a hand "
            f"(95% interval {low:+.3f} to {high:+.3f}) over {self.hands:,} hands"
        )
        if self.win_rate_interval:
            low, high = self.win_rate_interval
            text += f"; won {self.win_rate:.1%} ({low:.1%} to {high:.1%}) of {self.games:,} games"
        return text


def duel(
    variant: Variant,
    a: Bot,
    b: Bot,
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

    If the bots depend only on their view and `rng`, a seed gives the same result with any
    `executor`, which is left open. `progress(done, total)` is called after each pair, in the
    calling thread.

    >>> from euchre import TwoMan
    >>> from euchre.bots import RandomBot
    >>> duel(TwoMan(), RandomBot(), RandomBot(), hands=10, seed=1).points_per_hand
    0.0
    """
    sides = len(check_type("variant", variant, Variant).sides)
    series = Series.of("duel", "pair", {"a": a, "b": b}, hands, games, seed)
    if score is not None:
        score = variant.new_game(seed=0, score=score).start.score
    match = Match(series, variant, "a", "b", score, check_int("costliest", costliest, 0) > 0)
    # The sums stay whole: a lead is over all the other sides, and a tie is a share of a win.
    points, wins, sweep, dealt, any_played = Ratio(), Ratio(), sides**2, 0, False
    worst: list[tuple[int, int, Pair]] = []  # A heap. Of equal losses, the earliest stay.
    with series.results(match.play_pair, [variant], executor, progress) as pairs:
        for number, pair in enumerate(pairs):
            points = points.plus(pair.lead, pair.dealt * (sides - 1))
            wins, dealt = wins.plus(pair.wins, sweep), dealt + pair.dealt
            any_played |= pair.any_played
            if not any_played and (points.n == series.count or dealt >= MAX_THROWN_IN):
                raise BotError(
                    f"bot a ({bot_name(a)}) and bot b ({bot_name(b)}) threw in all of "
                    f"{dealt} hands (the duel with seed {seed_text(series.seed)})"
                )
            if pair.actions:
                keep = heappush if len(worst) < costliest else heappushpop
                keep(worst, (-pair.lead, -number, pair))
    return DuelResult(
        points_per_hand=points.mean,
        interval=points.interval,
        hands=dealt,
        games=sides * games if games else None,
        win_rate=wins.mean if games else None,
        win_rate_interval=share_interval(wins, sweep) if games else None,
        seed=series.seed,
        costliest=tuple(
            CostlyDeal(loss=loss / (sides - 1), states=match.replay(-number, pair))
            for loss, number, pair in sorted(worst, reverse=True)
        ),
    )
