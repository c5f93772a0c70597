"""Two bots on the same cards, with the sides swapped."""

import pickle
import secrets
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import closing
from typing import NamedTuple

import attrs

from euchre._checks import check_int, check_type, wrong_type
from euchre._seeds import condensed, draw, seed_text
from euchre.arena._chunks import in_order
from euchre.arena._games import MAX_THROWN_IN, BotError, bot_name, check_callable, play_on
from euchre.arena._statistics import Ratio, share_interval
from euchre.bots import Bot
from euchre.core.state import State
from euchre.errors import EuchreError
from euchre.variants import Variant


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
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> DuelResult:
    """Measure `a` against `b` over some `hands` or `games`, each played with `a` on each side.

    With more than two sides, `b` takes all the others and is credited with their mean.
    Each of the `hands` is the first of a new game. If the bots depend only on their view and `rng`,
    a seed gives the same result with any `executor`, which is left open. `progress(done, total)`
    is called after each pair, in the calling thread.

    >>> from euchre import TwoMan
    >>> from euchre.bots import RandomBot
    >>> duel(TwoMan(), RandomBot(), RandomBot(), hands=10, seed=1).points_per_hand
    0.0
    """
    sides = len(check_type("variant", variant, Variant).sides)
    if (hands is None) == (games is None):
        raise TypeError("duel needs either hands= or games=, and not both")
    total = check_int("hands", hands, 1) if games is None else check_int("games", games, 1)
    seed = secrets.randbits(128) if seed is None else check_int("seed", seed)
    if executor is not None:
        check_type("executor", executor, Executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a callable that takes (done, total)", progress)
    check_callable(a)
    check_callable(b)
    if isinstance(executor, ProcessPoolExecutor):  # Others pickle more, or need not pickle at all.
        _check_pickles(f"bot a ({bot_name(a)})", a)
        _check_pickles(f"bot b ({bot_name(b)})", b)
        _check_pickles(f"the variant ({type(variant).__name__})", variant)

    match = _Match(variant, a, b, seed, whole_games=games is not None)
    # The sums stay whole: a lead is over all the other sides, and a tie is a share of a win.
    points, wins, sweep, dealt, any_played = Ratio(), Ratio(), sides**2, 0, False
    with closing(in_order(match.play_pair, total, executor)) as pairs:
        for pair in pairs:
            points = points.plus(pair.lead, pair.dealt * (sides - 1))
            wins, dealt = wins.plus(pair.wins, sweep), dealt + pair.dealt
            any_played |= pair.any_played
            if not any_played and (points.n == total or dealt >= MAX_THROWN_IN):
                raise BotError(
                    f"bot a ({bot_name(a)}) and bot b ({bot_name(b)}) threw in all of "
                    f"{dealt} hands (the duel with seed {seed_text(seed)})"
                )
            if progress is not None:
                progress(points.n, total)
    return DuelResult(
        points_per_hand=points.mean,
        interval=points.interval,
        hands=dealt,
        games=sides * games if games else None,
        win_rate=wins.mean if games else None,
        win_rate_interval=share_interval(wins, sweep) if games else None,
        seed=seed,
    )


def _check_pickles(name: str, value: object) -> None:
    try:
        pickle.dumps(value)
    except Exception as error:
        raise EuchreError(
            f"{name} cannot be pickled, so it cannot go to another process: {error}. "
            "Define it, or its class, at the top level of a module, with only picklable attributes"
        ) from error


class _Pair(NamedTuple):
    """What the playings of one deal or game came to, for bot `a`."""

    lead: int
    dealt: int
    wins: int
    any_played: bool


@attrs.frozen
class _Match:
    """All that a worker needs to play any pair of a duel."""

    variant: Variant
    a: Bot
    b: Bot
    seed: int
    whole_games: bool

    def play_pair(self, number: int) -> _Pair:
        # A seat has the same rng in both halves, so the bots' luck cancels as the cards' does.
        seed = draw(condensed(self.seed), f"pair {number}") % 2**128
        start = self.variant.new_game(seed=seed, dealer=number % self.variant.players)
        sides = len(self.variant.sides)
        ends = [self._play(start, side_of_a, number) for side_of_a in range(sides)]
        return _Pair(
            lead=sum(sides * end.score[side] - sum(end.score) for side, end in enumerate(ends)),
            dealt=sum(end.hand_number + 1 for end in ends),
            wins=sum(
                1 if end.winner is None else sides * (end.winner == side)
                for side, end in enumerate(ends)
            ),
            any_played=any(end.hands_played for end in ends),
        )

    def _play(self, start: State, side_of_a: int, number: int) -> State:
        seats_of_a, state = self.variant.sides[side_of_a], start
        bots = [self.a if seat in seats_of_a else self.b for seat in range(self.variant.players)]
        try:
            for state in play_on(start, bots):
                if not self.whole_games and state.result:
                    break
        except BotError as error:
            who = "bots a and b" if state.result else f"bot {'ba'[state.to_act in seats_of_a]}"
            raise BotError(
                f"{who}, in pair {number + 1} of the duel with seed {seed_text(self.seed)}, "
                f"in a game first dealt by seat {start.dealer}: {error}"
            ) from error.__cause__
        return state
