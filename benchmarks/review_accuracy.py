"""How often a review marks a sound decision, and how often it finds a planted mistake.

Usage: python benchmarks/review_accuracy.py [--games N] [--samples N] [--seed N] [--game CLASS]
"""

import argparse
from collections import Counter
from itertools import pairwise
from random import Random
from time import process_time

import euchre
from euchre import Play
from euchre.arena import play_game
from euchre.bots import SearchBot
from euchre.ranking import is_trump
from euchre.review import _judge, review
from euchre.search import COMPILED

REFERENCE = SearchBot(samples=3000)
PLANTED = 40  # In each game.
BANDS = (0, 0.05, 0.15, 0.25, 0.5, 1, float("inf"))


def twin(view, action):
    """A card that wins and loses the same tricks as the one played: its neighbour in the suit."""
    for other in view.legal_actions if isinstance(action, Play) else ():
        a, b = action.card, other.card
        touching = a.suit is b.suit and abs(a.rank.value - b.rank.value) == 1
        bower = any(card.rank.name == "JACK" and is_trump(card, view.trump) for card in (a, b))
        if touching and not bower:
            return other
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--samples", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--game", default="FourHanded")
    args = parser.parse_args()
    variant, rng = getattr(euchre, args.game)(), Random(args.seed)
    tried, marked, seconds = Counter(), Counter(), 0.0

    def judge(kind, view, action):
        tried[kind] += 1
        marked[kind] += _judge(0, view, action, args.samples, rng) is not None

    for seed in range(args.seed, args.seed + args.games):
        state = play_game(variant, [SearchBot()] * variant.players, seed=seed)
        start = process_time()
        found = review(state, samples=args.samples)
        seconds += process_time() - start
        tried["SearchBot's own"] += found.judged
        marked["SearchBot's own"] += len(found.marks)
        moves = zip(variant.replay(state), state.history, strict=False)
        views = [(variant.view(before, seat), action) for before, (seat, action) in moves]
        choices = [(view, action) for view, action in views if len(view.legal_actions) > 1]
        for view, action in choices:
            if other := twin(view, action):
                judge("an equivalent card", view, other)
        for view, action in rng.sample(choices, min(PLANTED, len(choices))):
            planted = rng.choice([other for other in view.legal_actions if other != action])
            values = REFERENCE.evaluate(view, rng)
            loss = max(values.values()) - values[planted]
            low, high = next(band for band in pairwise(BANDS) if loss < band[1])
            judge(f"planted, losing {low:.2f} to {high:.2f}", view, planted)
    for kind in sorted(tried):
        print(f"{kind}: {marked[kind]} of {tried[kind]} marked")
    print(f"{seconds / args.games:.1f} s of CPU to review a game; compiled: {COMPILED}")


if __name__ == "__main__":
    main()
