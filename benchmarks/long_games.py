"""What a long game costs for each action, beside a short one; and what states and views cost.

Usage: python benchmarks/long_games.py
"""

import io
import pickle
import random
import tempfile
import time
import timeit
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

from euchre import FourHanded, cli, records


def play(hands):
    variant, choice = FourHanded(hand_limit=hands), random.Random(1).choice
    state = variant.new_game(seed=1)
    while actions := variant.legal_actions(state):
        state = variant.apply(state, choice(actions))
    return state


def microseconds(task, number=1):
    return min(timeit.repeat(task, "gc.enable()", number=number, repeat=15)) / number * 1e6


def play_command(hands):
    """What `play --save` costs for each action. Most of the clock's time is the disk's."""
    command = f"play --bot random --seed 1 --rule hand_limit={hands} --save".split()
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch("sys.stdin", io.StringIO("1\n" * 20 * hands)),
        redirect_stdout(io.StringIO()),
    ):
        save, cpu, clock = Path(folder, "game.json"), time.process_time(), time.perf_counter()
        cli.main([*command, str(save)])
        cpu, clock = time.process_time() - cpu, time.perf_counter() - clock
        actions = len(records.loads(save.read_bytes()).history)
    return {"play --save, CPU": cpu / actions * 1e6, "on the clock": clock / actions * 1e6}


def costs(hands):
    state = play(hands)
    save, actions = records.dumps(state), len(state.history)
    tasks = {
        "play": lambda: play(hands),
        "save": lambda: records.dumps(state),
        "load": lambda: records.loads(save),
        "pickle and back": lambda: pickle.loads(pickle.dumps(state)),
    }
    found = {name: microseconds(task) / actions for name, task in tasks.items()}
    return found | play_command(hands)


def main():
    short, long = costs(12), costs(120)
    print("microseconds an action: 12 hands, 120 hands, ratio")
    for name in short:
        print(f"  {name:16}{short[name]:8.2f}{long[name]:8.2f}{long[name] / short[name]:6.2f}")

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
