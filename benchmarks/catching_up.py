"""The time for `hosting.catch_up` to tell one move, in a long game and in one a tenth as long."""

from random import Random
from statistics import median
from time import process_time

from euchre import FourHanded, hosting
from euchre.bots import RandomBot

BOTS = [RandomBot()] * 4


def seconds(hands):
    state, rng = FourHanded(hand_limit=10**6).new_game(seed=1), Random(1)
    while state.hands_played < hands:
        state = hosting.computer_move(state, BOTS, rng)
    cursor, spent = hosting.catch_up(state, 0).cursor, 0.0
    for _ in range(200):
        state = hosting.computer_move(state, BOTS, rng)
        began = process_time()
        cursor = hosting.catch_up(state, 0, cursor).cursor
        spent += process_time() - began
    return spent / 200


if __name__ == "__main__":
    pairs = [(seconds(20), seconds(200)) for _ in range(7)]
    ratio = median(long / short for short, long in pairs)
    print(f"{1e6 * median(short for short, _ in pairs):.0f} µs, and {ratio:.2f} times as long")
