"""The time to solve a whole deal of each game, beside the general search on the same deals.

Usage: python benchmarks/solver_games.py [--deals N]
"""

import argparse
import statistics
import time
from random import Random

from euchre import (
    BidEuchre,
    Call,
    EuchreError,
    FiveHanded,
    FourHanded,
    Phase,
    Rank,
    SixHanded,
    ThreeHanded,
)
from euchre.bots import HeuristicBot
from euchre.search import solve

GAMES = {
    "FourHanded": (FourHanded, {}),
    "ThreeHanded": (ThreeHanded, {}),
    "FiveHanded": (FiveHanded, {}),
    "SixHanded": (SixHanded, {}),
    "BidEuchre": (BidEuchre, {}),
    "BidEuchre, low": (BidEuchre, {}),
    "BidEuchre, eight cards": (BidEuchre, {"lowest_rank": Rank.SEVEN}),
    "BidEuchre, twelve cards": (BidEuchre, {"packs": 2}),
}
GENERAL_DEALS = 10


def the_general_way(game):
    """Any override of `legal_plays` turns the fast solver off."""
    return type(
        "Plain", (game,), {"legal_plays": lambda self, state: game.legal_plays(self, state)}
    )


def opening_lead(variant, seed, low):
    state, bot = variant.new_game(seed=seed), HeuristicBot()
    while state.phase is not Phase.PLAYING:
        action = bot(variant.view(state, state.to_act), Random(0))
        state = variant.apply(
            state, Call(None, low=True) if low and isinstance(action, Call) else action
        )
    return state


def timed(variant, deals, low):
    """Each deal's seconds and answer, which is `None` if it was refused."""
    for seed in range(deals):
        state, start = opening_lead(variant, seed, low), time.perf_counter()
        try:
            answer = solve(state)
        except EuchreError:
            answer = None
        yield time.perf_counter() - start, answer


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=200, help="a tenth as many of twelve cards")
    deals = parser.parse_args().deals
    for name, (game, options) in GAMES.items():
        variant, low = game(**options), name.endswith("low")
        if variant.hand_size < 12:  # The first solve under each trump lays out its cards.
            for seed in range(-30, 0):
                solve(opening_lead(variant, seed, low))
        times, answers = zip(
            *timed(variant, deals // (10 if variant.hand_size == 12 else 1), low), strict=True
        )
        line = (
            f"{name}: mean {1000 * statistics.fmean(times):.3f} ms, median "
            f"{1000 * statistics.median(times):.3f}, most {1000 * max(times):.1f}, "
            f"refused {answers.count(None)} of {len(answers)}"
        )
        if variant.hand_size == 5:  # Longer hands would take the general search minutes.
            slow, theirs = zip(
                *timed(the_general_way(game)(**options), GENERAL_DEALS, low), strict=True
            )
            # It refuses some deals of five players or more, which only understates the ratio.
            assert all(one in (None, ours) for one, ours in zip(theirs, answers, strict=False))
            line += f"; {sum(slow) / sum(times[:GENERAL_DEALS]):,.0f} times the general search"
        print(line, flush=True)


if __name__ == "__main__":
    main()
