"""What a long game costs for each action, beside a short one; and what states and views cost.

Usage: python benchmarks/long_games.py
"""

import pickle
import random
import timeit
import tracemalloc

from euchre import FourHanded, records


def play(hands):
    variant, choice = FourHanded(hand_limit=hands), random.Random(1).choice
    state = variant.new_game(seed=1)
    while actions := variant.legal_actions(state):
        state = variant.apply(state, choice(actions))
    return state


def microseconds(task, number=1):
    return min(timeit.repeat(task, "gc.enable()", number=number, repeat=15)) / number * 1e6


def costs(hands):
    state = play(hands)
    save, actions = records.dumps(state), len(state.history)
    tasks = {
        "play": lambda: play(hands),
        "save": lambda: records.dumps(state),
        "load": lambda: records.loads(save),
        "pickle and back": lambda: pickle.loads(pickle.dumps(state)),
    }
    return {name: microseconds(task) / actions for name, task in tasks.items()}


def main():
    short, long = costs(12), costs(120)
    print("microseconds an action: 12 hands, 120 hands, ratio")
    for name in short:
        print(f"  {name:16}{short[name]:6.2f}{long[name]:6.2f}{long[name] / short[name]:6.2f}")

    tracemalloc.start()
    state = play(1000)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    variant = state.variant
    states = variant.replay(state)[:2000]
    print(f"bytes that each kept state adds: {held / len(variant.replay(state)):.0f}")

    moves = [(s, variant.legal_actions(s)[0]) for s in states]
    view = microseconds(lambda: [variant.view(s, s.to_act) for s in states]) / len(states)
    apply = microseconds(lambda: [variant.apply(s, action) for s, action in moves]) / len(moves)
    print(f"view: {view:.1f} microseconds, {view / apply:.1f} times apply")


if __name__ == "__main__":
    main()
