"""How a game plays out, and what a change of rules does to that."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import NamedTuple

import attrs

from euchre._support.checks import check_type
from euchre._support.words import PLACES, listed
from euchre.arena._series import Series, lead, win
from euchre.arena._statistics import Estimate, Paired, Ratio, share_interval, span, table
from euchre.arena.games import bot_name
from euchre.bots import Bot
from euchre.core import State
from euchre.errors import EuchreError
from euchre.hosting.figures import Stats, makers_stats
from euchre.results import Outcome
from euchre.variants import Variant

# These are means. Every other rate is a share, from 0 to 1.
MEANS = _EDGE, _POINTS, _LENGTH = "dealer's edge", "points a hand", "hands a game"


class HandSummary(NamedTuple):
    maker: int | None  # By place, from 0 on the dealer's left.
    call: Stats
    outcome: Outcome
    dealers_lead: int
    points: int


class Summary(NamedTuple):
    """All that a survey needs of one hand or game."""

    hands: tuple[HandSummary, ...]
    first_dealers_win: int | None


_DEEDS = {"calls": "calls", "goes alone": "loners", "marches": "marches", "is euchred": "euchred"}


def summary(ends: Sequence[State], whole_game: bool) -> Summary:
    won = win(ends[-1], ends[0].variant.side_of(ends[0].dealer)) if whole_game else None
    return Summary(tuple(map(_hand, ends)), won)


def _hand(end: State) -> HandSummary:
    contract, result = end.contract, end.result
    assert result is not None
    return HandSummary(
        maker=(contract.maker - end.dealer - 1) % end.variant.players if contract else None,
        call=makers_stats(end),
        outcome=result.outcome,
        dealers_lead=lead(result.points, end.variant.side_of(end.dealer)),
        points=sum(result.points),
    )


def counts(played: Summary, players: int, sides: int) -> Iterator[tuple[str, int, int]]:
    """Each rate's name, with what this hand or game adds above its line and below."""
    hands, dealt = played.hands, len(played.hands)
    places = [PLACES[n] if n < len(PLACES) else f"place {n + 1}" for n in range(players - 1)]
    for deed, figure in _DEEDS.items():
        makers = [hand.maker for hand in hands if getattr(hand.call, figure)]
        for number, place in enumerate([*places, "dealer"]):
            yield f"{place} {deed}", makers.count(number), dealt
        yield f"anyone {deed}", len(makers), dealt
    yield "thrown in", sum(hand.outcome is Outcome.THROWN_IN for hand in hands), dealt
    yield _EDGE, sum(hand.dealers_lead for hand in hands), dealt * (sides - 1)
    yield _POINTS, sum(hand.points for hand in hands), dealt
    if played.first_dealers_win is not None:
        yield _LENGTH, dealt, 1
        yield "first dealer wins", played.first_dealers_win, sides


_WHOLE_GAME_RULES = ("target", "win_by", "hand_limit", "same_dealer_redeals")
# Most hands end like some other, and those in one batch are counted together.
_BATCH = 1000


@attrs.frozen(kw_only=True)
class SurveyResult:
    """How often things happen in a game. `str(result)` is a table."""

    rates: Mapping[str, Estimate]
    """By the names of the table's rows, such as `"dealer calls"`. A share is from 0 to 1."""
    base: Mapping[str, Estimate] | None
    """The same for the base game, if one was given."""
    differences: Mapping[str, Estimate] | None
    """Each rate less the base game's, with an interval over the paired deals or games."""
    hands: int
    """The number of hands dealt in the variant, counting those thrown in."""
    games: int | None
    """The number of games played in it. `None` in a survey of single hands."""
    notes: tuple[str, ...]
    """What this comparison cannot show, in sentences."""
    seed: int
    """The seed that repeats this survey."""

    def __str__(self) -> str:
        rows = [["", "rate", *(["base", "difference"] if self.base else []), "95% interval"]]
        for name, rate in self.rates.items():
            form = "z.3f" if name in MEANS else "z.2%"
            if self.base and self.differences:
                change = self.differences[name]
                rest = [f"{self.base[name].value:{form}}", f"{change.value:+{form}}"]
                rest.append(span(change, f"+{form}"))
            else:
                rest = [span(rate, form)]
            rows.append([name, f"{rate.value:{form}}", *rest])
        games = f" Games: {self.games:,}." if self.games else ""
        heading = f"Hands: {self.hands:,}.{games} Seats count from the dealer's left."
        return "\n".join([heading, *table(rows), *self.notes])


def survey(
    variant: Variant,
    bot: Bot,
    *,
    hands: int | None = None,
    games: int | None = None,
    base: Variant | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> SurveyResult:
    """Count what happens in some `hands` or whole `games`, with `bot` in every seat.

    With a `base` game, each is played by its rules too, from the same seed, and the two are
    compared. `seed`, `executor` and `progress` are as for `duel`.

    >>> from euchre import FourHanded
    >>> from euchre.bots import HeuristicBot
    >>> survey(FourHanded(), HeuristicBot(), hands=20, seed=1).rates["anyone calls"].value
    1.0
    """
    variants = [check_type("variant", variant, Variant)]
    if base is not None:
        variants.append(check_type("base", base, Variant))
        if base.sides != variant.sides:
            raise EuchreError(f"base must have the sides {variant.sides}, not {base.sides}")
    unit = "deal" if games is None else "game"
    series = Series.of("survey", unit, {bot_name(bot): bot}, hands, games, seed)
    shape, dealt = (variant.players, len(variant.sides)), 0
    sums: defaultdict[str, Paired] = defaultdict(Paired)
    with series.results(partial(_play, series, variants), variants, executor, progress) as results:
        while batch := Counter(islice(results, _BATCH)):
            for played, times in batch.items():
                dealt += times * len(played[0].hands)
                ours, theirs = counts(played[0], *shape), counts(played[-1], *shape)
                for (name, y, x), (_, v, u) in zip(ours, theirs, strict=True):
                    sums[name] = sums[name].plus(y, x, v, u, times)
    return SurveyResult(
        rates={name: _estimate(name, both.first) for name, both in sums.items()},
        base={name: _estimate(name, both.second) for name, both in sums.items()} if base else None,
        differences={name: both.difference for name, both in sums.items()} if base else None,
        hands=dealt,
        games=games,
        notes=tuple(_notes(variant, base, series)) if base else (),
        seed=series.seed,
    )


def _play(series: Series, variants: Sequence[Variant], number: int) -> tuple[Summary, ...]:
    seated, played = [*series.bots] * variants[0].players, []
    for variant, name in zip(variants, ("survey", "survey's base game"), strict=False):
        ends = attrs.evolve(series, name=name).play(series.start(variant, number), seated, number)
        played.append(summary(ends, series.whole_games))
    return tuple(played)


def _estimate(name: str, ratio: Ratio) -> Estimate:
    if name in MEANS:
        return ratio.estimate
    return Estimate(ratio.mean, share_interval(ratio, 1))


def _notes(variant: Variant, base: Variant, series: Series) -> Iterator[str]:
    if series.start(variant, 0).deal != series.start(base, 0).deal:
        yield (
            "These games have different packs, or deal them differently, so a seed does not give "
            "them the same cards. The intervals allow for that, and are wider."
        )
    unseen = [rule for rule in _WHOLE_GAME_RULES if getattr(variant, rule) != getattr(base, rule)]
    if type(variant).ends_the_game is not type(base).ends_the_game:
        unseen.append("ends_the_game")
    if unseen and not series.whole_games:
        yield (
            f"Each hand is the first of a new game, which hides the effect of {listed(unseen)}. "
            "Survey whole games to see it."
        )
