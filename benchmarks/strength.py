"""The built-in bots against their rivals: points a hand, and the time that each takes to decide.

Usage: PYTHONPATH=. python benchmarks/strength.py [MATCH ...] [--hands N | --games N]

Times come from further deals, played in this process once the workers have finished. The matches
against the last release need it installed: see last_release.py.
"""

import argparse
import re
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from time import perf_counter

from last_release import Released
from pimc import PimcBot

from euchre import (
    BidEuchre,
    FiveHanded,
    FourHanded,
    Give,
    GoUnder,
    Pass,
    SixHanded,
    ThreeHanded,
    ThrowIn,
    TwoMan,
)
from euchre.arena import duel
from euchre.bots import HeuristicBot, RandomBot, SearchBot
from euchre.search import COMPILED
from examples.variants.breaking_trumps import BreakingTrumps
from examples.variants.buck_euchre import BuckEuchre
from examples.variants.hasenpfeffer import Hasenpfeffer
from examples.variants.six_handed_bid import SixHandedBid
from examples.variants.twelve_cards import TwelveCards


def against_ismcts(native):
    import ismcts  # Only these matches need open-spiel.

    return ismcts.VARIANT, SearchBot(), ismcts.IsmctsBot(native=native)


@cache
def searcher_in_the_manual():
    names = {}
    page = (Path(__file__).parent.parent / "docs/bots.md").read_text(encoding="utf-8")
    with redirect_stdout(None):
        exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[:2]), names)
    return names["searcher"]


def manual_bot(view, rng):
    return searcher_in_the_manual()(view, rng)


class Unaccustomed:
    """A bot that picks at random whenever a table custom gives it a choice."""

    def __init__(self, bot):
        self.bot = bot

    def __call__(self, view, rng):
        customs = [a for a in view.legal_actions if isinstance(a, GoUnder | ThrowIn | Give)]
        action = self.bot(view, rng)
        if customs and (rng.random() < 0.5 or Pass() not in view.legal_actions):
            return rng.choice(customs)
        return Pass() if action in customs else action


CUSTOMS = FourHanded(going_under="nines_and_tens", throw_in="ace_no_face", partners_best=True)
GAMES = {
    "three": ThreeHanded(),
    "dummy": ThreeHanded(dummy=True),
    "six": SixHanded(),
    "bid": BidEuchre(),
    "double": BidEuchre(packs=2),
    "five": FiveHanded(),
    "breaking": BreakingTrumps(),
    "buck": BuckEuchre(),
    "hasenpfeffer": Hasenpfeffer(),
    "six-bid": SixHandedBid(),
    "twelve": TwelveCards(),
}
MATCHES = {
    "heuristic-customs": lambda: (CUSTOMS, HeuristicBot(), Unaccustomed(HeuristicBot())),
    "search-customs": lambda: (CUSTOMS, SearchBot(), Unaccustomed(SearchBot())),
    "search-heuristic-customs": lambda: (CUSTOMS, SearchBot(), HeuristicBot()),
    "search-released": lambda: (FourHanded(), SearchBot(), Released("SearchBot")),
    "search-released-two-man": lambda: (TwoMan(), SearchBot(), Released("SearchBot")),
    "search-released-bid": lambda: (BidEuchre(), SearchBot(), Released("SearchBot")),
    "manual-heuristic": lambda: (FourHanded(), manual_bot, HeuristicBot()),
    "heuristic-released": lambda: (FourHanded(), HeuristicBot(), Released("HeuristicBot")),
    "search-heuristic": lambda: (FourHanded(), SearchBot(), HeuristicBot()),
    "search-pimc": lambda: (FourHanded(), SearchBot(), PimcBot()),
    "search-pimc-two-man": lambda: (TwoMan(), SearchBot(), PimcBot()),
    "heuristic-pimc": lambda: (FourHanded(), HeuristicBot(), PimcBot()),
    "heuristic-pimc-two-man": lambda: (TwoMan(), HeuristicBot(), PimcBot()),
    **{
        f"heuristic-random-{n}": partial(tuple, (g, HeuristicBot(), RandomBot()))
        for n, g in GAMES.items()
    },
    **{
        f"search-heuristic-{n}": partial(tuple, (g, SearchBot(), HeuristicBot()))
        for n, g in GAMES.items()
    },
    "search-ismcts": lambda: against_ismcts(native=False),
    "search-ismcts-native": lambda: against_ismcts(native=True),
}


class Timed:
    """A bot with a stopwatch. Forced moves are kept apart, since they would flatter the mean."""

    def __init__(self, bot):
        self.bot = bot
        self.seconds = {"decisions": [], "forced moves": []}

    def __call__(self, view, rng):
        began = perf_counter()
        action = self.bot(view, rng)
        took = perf_counter() - began
        self.seconds["decisions" if len(view.legal_actions) > 1 else "forced moves"].append(took)
        return action

    def __str__(self):
        means = [
            f"{1000 * fmean(seconds):.3f} ms over {len(seconds)} {kind}"
            for kind, seconds in self.seconds.items()
            if seconds
        ]
        return f"{type(self.bot).__name__}: {', '.join(means)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--hands", type=int, default=1000, help="deals, each played once a side")
    parser.add_argument("--games", type=int, help="whole games instead")
    parser.add_argument("--timed", type=int, default=20, help="deals to time, or 0 for none")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    if unknown := [name for name in args.matches if name not in MATCHES]:
        parser.error(f"no match is called {unknown[0]}: choose from {', '.join(MATCHES)}")

    print(f"seed {args.seed}, solver {'compiled' if COMPILED else 'interpreted'}", flush=True)
    for name in args.matches or MATCHES:
        variant, a, b = MATCHES[name]()
        with ProcessPoolExecutor(args.workers) as pool:
            size = {"games": args.games} if args.games else {"hands": args.hands}
            result = duel(variant, a, b, **size, seed=args.seed, executor=pool)
        print(f"{name}: {result}", flush=True)
        if args.timed:
            a, b = Timed(a), Timed(b)
            duel(variant, a, b, hands=args.timed, seed=args.seed + 1)
            print(f"  {a}\n  {b}", flush=True)


if __name__ == "__main__":
    main()
