"""A round robin, with every pairing on the same deals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import combinations, permutations

import attrs

from euchre._support.checks import check_int, check_type, wrong_type
from euchre.arena._match import Match
from euchre.arena._series import Series
from euchre.arena._statistics import Estimate, Ratio
from euchre.arena._tables import span, table
from euchre.bots import Bot
from euchre.errors import EuchreError
from euchre.variants import Variant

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
    with series.results(partial(_play_deal, matches), [variant], executor, progress) as deals:
        for deal in deals:
            led: Counter[tuple[str, str]] = Counter()
            for match, lead in zip(matches, deal, strict=True):
                led[match.a, match.b] += lead
                led[match.b, match.a] -= lead
            for pairing, lead in led.items():
                leads[pairing] = leads[pairing].plus(lead, scale)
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


def _play_deal(matches: Sequence[Match], number: int) -> list[int]:
    return [match.play_pair(number).lead for match in matches]
