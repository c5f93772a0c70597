"""Random hands a second through `legal_actions` and `apply`, beside OpenSpiel's `state.child()`.

Usage: python benchmarks/rules_speed.py (needs open-spiel, from the dev extra)
"""

import platform
import random
import statistics
import time

import pyspiel

from euchre import FourHanded

ROUNDS, HANDS = 100, 200
choice = random.Random(1).choice
seeds = iter(range(10**9))


def ours(variant, games):
    for _ in range(games):
        state = variant.new_game(seed=next(seeds))
        while actions := variant.legal_actions(state):
            state = variant.apply(state, choice(actions))


def open_spiel(game, hands):
    for _ in range(hands):
        state = game.new_initial_state()
        while actions := state.legal_actions():
            state = state.child(choice(actions))


def seconds(loop, *args):
    start = time.process_time()
    loop(*args)
    return time.process_time() - start


def main():
    print(f"Python {platform.python_version()}: medians of {ROUNDS} rounds of {HANDS} hands")
    game = pyspiel.load_game("euchre")
    for hands_a_game in (10, 1):
        variant = FourHanded(hand_limit=hands_a_game)
        # The two take turns, so that a slow spell of the machine slows both.
        rounds = [
            (seconds(ours, variant, HANDS // hands_a_game), seconds(open_spiel, game, HANDS))
            for _ in range(ROUNDS)
        ]
        mine, theirs = (HANDS / statistics.median(times) for times in zip(*rounds, strict=True))
        ratio = statistics.median(peer / own for own, peer in rounds)
        print(
            f"games of {hands_a_game:2} hands: euchre {mine:,.0f} hands/s, "
            f"OpenSpiel {theirs:,.0f} hands/s, ratio {ratio:.2f}"
        )


if __name__ == "__main__":
    main()
