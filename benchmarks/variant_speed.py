"""The time for an action in other variants, as a multiple of that in one shared `FourHanded()`.

The subclasses change no rule: each overrides one hook, which only calls `super()`.

Usage: python benchmarks/variant_speed.py
"""

import random
import statistics
import time

from euchre import BidEuchre, FourHanded, Rank
from euchre.variants import BUILT_IN

ROUNDS, HANDS = 25, 200
HOOKS = [
    *("may_pass", "legal_calls", "make_contract", "card_order", "upcard_taker", "dummy_takers"),
    *("legal_discards", "asked_to_defend", "opening_lead", "points", "ends_the_game"),
    *("legal_plays", "legal_actions"),
]


def passing_on(hook):
    def method(self, *arguments):
        return getattr(super(subclass, self), hook)(*arguments)

    subclass = type("Subclass", (FourHanded,), {hook: method})
    return subclass()


def seconds_an_action(variant, turn):
    """With no variant, a new `FourHanded` is made for each hand."""
    rng, actions, start = random.Random(turn), 0, time.process_time()
    for seed in range(turn * HANDS, (turn + 1) * HANDS):
        game = variant or FourHanded()
        state = game.new_game(seed=seed)
        while not state.result:
            state = game.apply(state, rng.choice(game.legal_actions(state)))
            actions += 1
    return (time.process_time() - start) / actions


def main():
    peer = FourHanded()
    rivals = {f"overriding {hook}": passing_on(hook) for hook in HOOKS}
    rivals |= {name: game() for name, game in BUILT_IN.items() if game is not FourHanded}
    clubs = {"bid_suits": True, "open_auction": True, "packs": 2, "lowest_rank": Rank.JACK}
    rivals["BidEuchre as clubs play it"] = BidEuchre(**clubs)
    for name, variant in (rivals | {"a new FourHanded() for each hand": None}).items():
        ratios = [seconds_an_action(variant, n) / seconds_an_action(peer, n) for n in range(ROUNDS)]
        print(f"{statistics.median(ratios):.2f}  {name}")


if __name__ == "__main__":
    main()
