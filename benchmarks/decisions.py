"""Where the points are: what each bot's choices cost, by kind of decision, on the same positions.

Usage: python benchmarks/decisions.py [four|two] [--hands N] [--seed N]; see last_release.py too.

SearchBot plays the hands. At each decision every bot is asked, and one long search values their
answers. That leaves out the luck of the cards, so it tells in minutes what a duel tells in hours.
But the judge shares SearchBot's picture of the players, and so flatters it: confirm with a duel.
"""

import argparse
import os
from collections import Counter, defaultdict
from random import Random
from statistics import fmean, stdev

from last_release import Released

from euchre import Discard, FourHanded, Phase, Play, TwoMan, knowledge
from euchre.bots import HeuristicBot, SearchBot
from euchre.bots._evaluator import Evaluator
from euchre.bots.values import Stakes

JUDGE = SearchBot(samples=1500)
PARTS = ("bid", "discard", "opening lead", "later play")


def habit(view, rng):
    return Evaluator(Stakes(view), rng).habit() or HeuristicBot()(view, rng)


def flat(view, rng):
    values = SearchBot().evaluate(view, rng)
    return max(values, key=values.get)


BOTS = {
    "SearchBot": SearchBot(),
    "Best of 300 samples": flat,
    "The tables alone": habit,
    "HeuristicBot": HeuristicBot(),
}
if "LAST_RELEASE" in os.environ:
    BOTS["SearchBot of 0.2.0"] = Released("SearchBot")


def part(view):
    if view.phase is Phase.PLAYING:
        return PARTS[3 if view.plays else 2]
    return PARTS[view.phase is Phase.DISCARDING]


def lower_loser(view, action):
    """The lowest card of the suit, if the action throws a higher one that wins nothing."""
    if not (isinstance(action, Discard) or (isinstance(action, Play) and view.trick)):
        return None
    order = view.variant.card_order(view.contract)
    if view.trick and order.beats(action.card, dict(view.trick)[knowledge.winning(view)]):
        return None
    suit = [a for a in view.legal_actions if order.suit_of(a.card) is order.suit_of(action.card)]
    lowest = min(suit, key=lambda other: order.strength(other.card))
    return None if lowest == action else lowest


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", choices=["four", "two"], default="four")
    parser.add_argument("--hands", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    variant, rng = {"four": FourHanded, "two": TwoMan}[args.game](), Random(args.seed)
    costs, thrown, needless = defaultdict(lambda: [0.0] * args.hands), Counter(), Counter()
    for hand in range(args.hands):
        state = variant.new_game(seed=rng.getrandbits(64))
        while state.result is None:
            view = variant.view(state, state.to_act)
            chosen = {name: bot(view, rng) for name, bot in BOTS.items()}
            lower = {name: lower_loser(view, action) for name, action in chosen.items()}
            if len({*chosen.values()}) > 1 or any(lower.values()):
                values = JUDGE.evaluate(view, rng)
                for name, action in chosen.items():
                    # A side makes half of a hand's decisions.
                    cost = (values[chosen["SearchBot"]] - values[action]) / 2
                    costs[name, part(view)][hand] += cost
                    costs[name, "all"][hand] += cost
                    if lower[name]:
                        thrown[name] += 1
                        needless[name] += values[action] <= values[lower[name]]
            state = variant.apply(state, chosen["SearchBot"])
    print(f"| Behind SearchBot | {' | '.join(PARTS)} | all | Higher losers | Gaining nothing |")
    for name in BOTS:
        means = [f"{fmean(costs[name, kind]):z.3f}" for kind in (*PARTS, "all")]
        margin = 2 * stdev(costs[name, "all"]) / args.hands**0.5
        print(
            f"| {name} | {' | '.join(means)} ± {margin:.3f} | {thrown[name]} | {needless[name]} |"
        )


if __name__ == "__main__":
    main()
