"""Random hands a second, beside the same loop on OpenSpiel's C++ engine.

Each hand is a new game. OpenSpiel has two loops: one copies its state at each action, as ours does,
and a quicker one changes it in place. In the second row we also take the acting seat's view at
every turn, as a bot's loop would.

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


def dealt(seed):
    state = PEER.new_initial_state()
    for outcome in seed % 4, *rng.sample(range(24), 21):
        state.apply_action(outcome)
    return state


def copying(seed):
    state = dealt(seed)
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))


def in_place(seed):
    state = dealt(seed)
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))


def seconds(play, turn):
    start = time.process_time()
    for seed in range(turn * HANDS, (turn + 1) * HANDS):
        play(seed)
    return time.process_time() - start


def main():
    how = "compiled" if COMPILED else "interpreted"
    print(f"Python {platform.python_version()}, {how}: medians of {ROUNDS} rounds of {HANDS} hands")
    loops = plain, with_views, copying, in_place
    # They take turns, so that a slow spell of the machine slows them all.
    rounds = [{loop: seconds(loop, turn) for loop in loops} for turn in range(ROUNDS)]
    for ours in (plain, with_views):
        rate = HANDS / statistics.median(times[ours] for times in rounds)
        copied, changed = (
            statistics.median(times[peer] / times[ours] for times in rounds)
            for peer in (copying, in_place)
        )
        print(
            f"{ours.__name__:10} {rate:7,.0f} hands/s: {copied:.2f} times OpenSpiel's rate when it "
            f"copies, {changed:.2f} in place"
        )


if __name__ == "__main__":
    main()
