"""Reading and writing the costliest EGN that the limits allow, beside a tenth of it.

Usage: python benchmarks/egn_lines.py
"""

import json
import tracemalloc
from time import process_time

from euchre.records import egn

CARDS = [rank + suit for rank in "9TJQKA" for suit in "scd"]


def record(deals):
    """Thrown-in deals, each with 50 lines that guess different cards."""
    order = {"type": "EUCHRE_BIDDING", "calls": ["Order"]}
    lines = [
        {"branchIndex": 0, "phases": [order, {"type": "TRICK_PLAY", "tricks": [[CARDS[n % 18]]]}]}
        for n in range(50)
    ]
    hands = [
        {
            "initialState": {"dealer": number % 4, "upCard": "9h"},
            "phases": [{"type": "EUCHRE_BIDDING", "calls": ["Pass"] * 8}],
            "alternativeLines": lines,
        }
        for number in range(deals)
    ]
    file = {"fileType": "Euchre Game Notation", "version": "1.4"}
    return json.dumps({**file, "metadata": {"ruleset": {"std": False}}, "deals": hands})


def costs(text):
    began = process_time()
    game = egn.loads(text)
    read = process_time()
    egn.dumps(game)
    written = process_time()
    tracemalloc.start()
    egn.loads(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return read - began, written - read, peak / 1e6


if __name__ == "__main__":
    names = "seconds to read", "seconds to write", "MB to read"
    for name, tenth, whole in zip(names, costs(record(10)), costs(record(100)), strict=True):
        print(f"{whole:.1f} {name}: {whole / tenth:.1f} times that of a tenth of the deals")
