"""How long `SearchBot(seconds=...)` takes, as a share of its limit, in each game.

Usage: PYTHONPATH=. python benchmarks/time_limit.py [--seconds S] [--decisions N]

Each game is played in a new process, so that its first decision finds nothing prepared.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from time import perf_counter

from strength import GAMES

from euchre.bots import SearchBot
from euchre.search import COMPILED


def shares(name, seconds, decisions):
    variant, bot, rng, found = GAMES[name], SearchBot(seconds=seconds), Random(0), []
    while len(found) < decisions:
        score = [rng.randrange(variant.target) for _ in variant.sides]
        state = variant.new_game(seed=len(found), score=score)
        while not state.result:
            view, began = variant.view(state, state.to_act), perf_counter()
            action = bot(view, rng)
            if view.legal_actions[1:]:
                found.append((perf_counter() - began) / seconds)
            state = state.after(action)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--decisions", type=int, default=100)
    args = parser.parse_args()
    print("compiled" if COMPILED else "interpreted")
    for name in GAMES:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            found = pool.submit(shares, name, args.seconds, args.decisions).result()
        print(f"{name}: first {found[0]:.2f}, longest {max(found):.2f}", flush=True)


if __name__ == "__main__":
    main()
