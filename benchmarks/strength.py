"""The built-in bots against their rivals: points a hand, and the time that each takes to decide.

Usage: PYTHONPATH=. python benchmarks/strength.py [MATCH ...] [--hands N | --games N]

Times come from further deals, played in this process once the workers have finished.
"""

import argparse
import re
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from statistics import fmean
from time import process_time

from pimc import PimcBot

from euchre import (
    BidEuchre,
    FiveHanded,
    FourHanded,
    SixHanded,
    ThreeHanded,
    TwoMan,
)
from euchre.arena import duel
from euchre.bots import HeuristicBot, SearchBot, level
from euchre.search import COMPILED
from examples.variants.breaking_trumps import BreakingTrumps
from examples.variants.buck_euchre import BuckEuchre
from examples.variants.graded_loners import GradedLoners
from examples.variants.hasenpfeffer import Hasenpfeffer
from examples.variants.six_handed_bid import SixHandedBid
from examples.variants.twelve_cards import TwelveCards


@cache
def searcher_in_the_manual():
    names = {}
    page = (Path(__file__).parent.parent / "docs/bots.md").read_text(encoding="utf-8")
    with redirect_stdout(None):
        exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[:1]), names)
    return names["searcher"]


def manual_bot(view, rng):
    return searcher_in_the_manual()(view, rng)


GAMES = {
    "four": FourHanded(),
    "two": TwoMan(),
    "three": ThreeHanded(),
    "six": SixHanded(),
    "bid": BidEuchre(),
    "five": FiveHanded(),
    "breaking": BreakingTrumps(),
    "buck": BuckEuchre(),
    "hasenpfeffer": Hasenpfeffer(),
    "six-bid": SixHandedBid(),
    "twelve": TwelveCards(),
    "graded": GradedLoners(),
}
OTHERS = {
    "beginner": level("beginner"),
    "casual": level("casual"),
    "hurried": SearchBot(seconds=0.1),
}
MATCHES = {
    "search-pimc": (FourHanded(), SearchBot(), PimcBot()),
    "manual-heuristic": (FourHanded(), manual_bot, HeuristicBot()),
    **{f"search-heuristic-{n}": (game, SearchBot(), HeuristicBot()) for n, game in GAMES.items()},
    **{
        f"{name}-heuristic-{n}": (game, bot, HeuristicBot())
        for name, bot in OTHERS.items()
        for n, game in GAMES.items()
    },
}


class Timed:
    """A bot with a stopwatch. Forced moves are kept apart, since they would flatter the mean."""

    def __init__(self, bot):
        self.bot = bot
        self.seconds = {"decisions": [], "forced moves": []}

    def __call__(self, view, rng):
        began = process_time()
        action = self.bot(view, rng)
        took = process_time() - began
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
    parser.add_argument("matches", nargs="*", metavar="MATCH", help="such as search-heuristic-four")
    parser.add_argument("--hands", type=int, default=1000, help="deals, each played once a side")
    parser.add_argument("--games", type=int, help="whole games instead")
    parser.add_argument("--timed", type=int, default=20, help="deals to time, or 0 for none")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    if unknown := [name for name in args.matches if name not in MATCHES]:
        parser.error(f"no match is called {unknown[0]}: choose from {', '.join(MATCHES)}")

    print(f"seed {args.seed}, solver {'compiled' if COMPILED else 'interpreted'}", flush=True)
    for name in args.matches or [name for name in MATCHES if name.split("-")[0] not in OTHERS]:
        variant, a, b = MATCHES[name]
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
