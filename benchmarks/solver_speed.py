"""Deals a second through `solve`, beside a plain alpha-beta search in C, with answers compared.

The peer has no table, no move ordering and no merging of equal cards. It is timed on positions
already in its own form, while `solve` starts from a `State`.

Usage: python benchmarks/solver_speed.py [--deals N] [--rounds N] (needs a C compiler)
"""

import argparse
import ctypes
import os
import platform
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from euchre import Call, FourHanded, Phase, Suit
from euchre.ranking import effective_suit, strength
from euchre.search import COMPILED, solve

PEER = """
typedef struct { int suit, power; } Card;  /* Suit 0 is trumps. */
typedef struct { int leader; Card hands[4][5]; } Deal;  /* Seats 0 and 2 are the makers. */

/* The makers' tricks, kept within low..high. Each hand is a mask of the cards it still holds. */
static int search(const Deal *deal, int *held, int seat, int played, int led, Card best,
                  int winner, int won, int low, int high) {
    if (played && played % 4 == 0) {
        seat = winner;
        won += winner % 2 == 0;
        int most = won + 5 - played / 4;
        if (won >= high) return high;
        if (most <= low) return low;
        if (low < won) low = won;
        if (high > most) high = most;
        if (low == high) return low;
    }
    const Card *hand = deal->hands[seat];
    int leading = played % 4 == 0, legal = 0;
    for (int i = 0; i < 5 && !leading; i++)
        if (hand[i].suit == led) legal |= held[seat] & 1 << i;
    if (!legal) legal = held[seat];
    for (int i = 0; i < 5 && low < high; i++) {
        if (!(legal & 1 << i)) continue;
        Card card = hand[i];
        int wins = leading || (card.suit == best.suit ? card.power > best.power : card.suit == 0);
        held[seat] ^= 1 << i;
        int value = search(deal, held, (seat + 1) % 4, played + 1, leading ? card.suit : led,
                           wins ? card : best, wins ? seat : winner, won, low, high);
        held[seat] ^= 1 << i;
        if (seat % 2 == 0) low = value; else high = value;
    }
    return seat % 2 == 0 ? low : high;
}

void solve_all(int count, const Deal *deals, int *answers) {
    for (int n = 0; n < count; n++) {
        int held[4] = {31, 31, 31, 31};
        answers[n] = search(&deals[n], held, deals[n].leader, 0, 0, (Card){0, 0}, 0, 0, 0, 5);
    }
}
"""


def compile_peer(folder):
    source, library = folder / "peer.c", folder / "peer.so"
    source.write_text(PEER)
    compiler = shlex.split(os.environ.get("CC", "cc"))
    try:
        subprocess.run([*compiler, "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"the peer needs a C compiler, as cc or in CC: {error}")
    return ctypes.CDLL(str(library))


def opening_lead(seed):
    """A random deal, ordered up by a random seat with its partner, after a random discard."""
    variant, rng = FourHanded(), Random(seed)
    state = variant.new_game(seed=seed)
    for _ in range(rng.randrange(4)):
        state = variant.apply(state, variant.legal_actions(state)[0])
    state = variant.apply(state, Call(state.upcard.suit))
    while state.phase is not Phase.PLAYING:
        state = variant.apply(state, rng.choice(variant.legal_actions(state)))
    return state


def for_peer(state):
    """The numbers of a `Deal`, with the table turned so that the maker is seat 0."""
    maker, trump = state.contract.maker, state.trump
    suits = sorted(Suit, key=lambda suit: suit is not trump)
    numbers = [(state.to_act - maker) % 4]
    for hand in state.hands[maker:] + state.hands[:maker]:
        for card in hand:
            numbers += suits.index(effective_suit(card, trump)), strength(card, trump)
    return numbers


def race(peer, seeds):
    """The seconds that `solve` and the peer take over these deals."""
    states = [opening_lead(seed) for seed in seeds]
    numbers = [number for state in states for number in for_peer(state)]
    deals, theirs = (ctypes.c_int * len(numbers))(*numbers), (ctypes.c_int * len(states))()
    start = time.process_time()
    ours = [solve(state) for state in states]
    middle = time.process_time()
    peer.solve_all(len(states), deals, theirs)
    end = time.process_time()
    if wrong := [seed for seed, a, b in zip(seeds, ours, theirs, strict=True) if a != b]:
        sys.exit(f"the answers differ for the seeds {wrong}")
    return middle - start, end - middle


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=1000, help="in each round")
    parser.add_argument("--rounds", type=int, default=20)
    args = parser.parse_args()
    deals, rounds = args.deals, args.rounds
    if min(deals, rounds) < 1:
        parser.error("--deals and --rounds must be at least 1")
    with tempfile.TemporaryDirectory() as folder:
        peer = compile_peer(Path(folder))
        # The two take turns, so that a slow spell of the machine slows both.
        times = [race(peer, range(n * deals, (n + 1) * deals)) for n in range(rounds)]
    ours, theirs = (deals / statistics.median(column) for column in zip(*times, strict=True))
    ratios = [peer_time / our_time for our_time, peer_time in times]
    build = "compiled" if COMPILED else "interpreted"
    print(
        f"Python {platform.python_version()}, {build}: medians of {rounds} rounds of {deals} deals"
    )
    print(
        f"euchre {ours:,.0f} deals/s, plain C {theirs:,.0f} deals/s, ratio "
        f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}); answers equal"
    )


if __name__ == "__main__":
    main()
