"""Random hands a second, beside the same loop on OpenSpiel's C++ engine.

Each hand is a new game. OpenSpiel deals in place and then copies its state at each action, as ours
does. In the second row we also take the acting seat's view at every turn, as a bot's loop would.

Usage: python benchmarks/rules_speed.py (needs open-spiel, from the dev extra)
"""

import platform
import random
import statistics
import time

import pyspiel

from euchre import FourHanded, Phase
from euchre.search import COMPILED

ROUNDS, HANDS = 100, 200
VARIANT, PEER = FourHanded(), pyspiel.load_game("euchre")
rng = random.Random(1)


def plain(seed):
    state = VARIANT.new_game(seed=seed)
    while state.phase is not Phase.HAND_OVER:
        state = VARIANT.apply(state, rng.choice(VARIANT.legal_actions(state)))


def with_views(seed):
    state = VARIANT.new_game(seed=seed)
    while state.phase is not Phase.HAND_OVER:
        state = VARIANT.apply(state, rng.choice(VARIANT.view(state, state.to_act).legal_actions))


def open_spiel(seed):
    state = PEER.new_initial_state()
    for outcome in seed % 4, *rng.sample(range(24), 21):
        state.apply_action(outcome)
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))


def seconds(play, turn):
    start = time.process_time()
    for seed in range(turn * HANDS, (turn + 1) * HANDS):
        play(seed)
    return time.process_time() - start


def main():
    how = "compiled" if COMPILED else "interpreted"
    print(f"Python {platform.python_version()}, {how}: medians of {ROUNDS} rounds of {HANDS} hands")
    for ours in (plain, with_views):
        # The two take turns, so that a slow spell of the machine slows both.
        rounds = [(seconds(ours, turn), seconds(open_spiel, turn)) for turn in range(ROUNDS)]
        mine, theirs = (HANDS / statistics.median(times) for times in zip(*rounds, strict=True))
        ratio = statistics.median(peer / own for own, peer in rounds)
        print(
            f"{ours.__name__:10} {mine:7,.0f} hands/s, OpenSpiel {theirs:,.0f}, ratio {ratio:.2f}"
        )


if __name__ == "__main__":
    main()
