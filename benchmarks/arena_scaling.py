"""How the arena scales: two processes against one, and peak memory at N and 10 N deals.

Usage: python benchmarks/arena_scaling.py [duel | survey | tournament] [--hands N] [--rounds N]

Run it with two idle cores. The bots are quick ones, for which the arena's own costs weigh most.
"""

import argparse
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from statistics import median
from time import perf_counter

from euchre import FourHanded
from euchre.arena import duel, survey, tournament
from euchre.bots import HeuristicBot, RandomBot

FIELD = {"heuristic": HeuristicBot(), "random": RandomBot()}
MEASURES = {
    "duel": partial(duel, FourHanded(), *FIELD.values()),
    "survey": partial(survey, FourHanded(joker=True), RandomBot(), base=FourHanded()),
    "tournament": partial(tournament, FourHanded(), FIELD),
}


def run(measure, hands, workers):
    """The result and the seconds taken, counting the pool's start and end."""
    began = perf_counter()
    # A forked worker would inherit the tracing, and crawl.
    pool = ProcessPoolExecutor(workers, initializer=tracemalloc.stop) if workers > 1 else None
    with pool or nullcontext():
        result = MEASURES[measure](hands=hands, seed=1, executor=pool)
    return result, perf_counter() - began


def peak_kib(measure, hands, workers):
    """The most that Python held at once in the calling process, which gathers every result."""
    tracemalloc.start()
    run(measure, hands, workers)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", nargs="?", choices=MEASURES, default="duel")
    parser.add_argument("--hands", type=int, default=10_000, help="N: deals, each played twice")
    parser.add_argument("--rounds", type=int, default=3, help="timings to take the median of")
    args = parser.parse_args()

    ratios = []
    for _ in range(args.rounds):
        (alone, one), (pooled, two) = (
            run(args.measure, args.hands, 1),
            run(args.measure, args.hands, 2),
        )
        if alone != pooled:
            raise SystemExit(f"the results differ: {alone} and {pooled}")
        ratios.append(one / two)
        print(f"one process {one:.2f} s, two {two:.2f} s: {one / two:.2f} times", flush=True)
    print(f"median: {median(ratios):.2f} times")

    small, large = peak_kib(args.measure, args.hands, 2), peak_kib(args.measure, 10 * args.hands, 2)
    print(f"peak memory: {small:.0f} KiB at N, {large:.0f} KiB at 10 N: {large / small:.2f} times")


if __name__ == "__main__":
    main()
