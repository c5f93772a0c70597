"""Draw how saved policies improved against HeuristicBot, and duel each on fresh deals.

Usage: PYTHONPATH=. python benchmarks/learning_curve.py PICTURE GAME=POLICY ..., with matplotlib.
"""

import argparse

from matplotlib import pyplot

from euchre.arena import duel
from euchre.bots import HeuristicBot
from euchre.cli import chosen_variant
from examples.train_policy import Policy, load


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("picture")
    parser.add_argument("policies", nargs="+", metavar="GAME=POLICY")
    parser.add_argument("--hands", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=20261229)
    args = parser.parse_args()
    figure, (plots,) = pyplot.subplots(1, len(args.policies), figsize=(8, 3), squeeze=False)
    for plot, named in zip(plots, args.policies, strict=True):
        game, path = named.split("=")
        variant = chosen_variant(argparse.Namespace(variant=game))
        minutes, hands, lead, low, high = zip(*load(path)["curve"], strict=True)
        plot.axhline(0, color="grey", linewidth=0.8)
        plot.fill_between(minutes, low, high, alpha=0.25)
        plot.plot(minutes, lead)
        plot.set(title=type(variant).__name__, xlabel="Minutes of training")
        result = duel(variant, Policy(path), HeuristicBot(), hands=args.hands, seed=args.seed)
        print(f"{type(variant).__name__} after {hands[-1]:,} hands: {result}")
    plots[0].set_ylabel("Points a hand over HeuristicBot")
    figure.savefig(args.picture, bbox_inches="tight")


if __name__ == "__main__":
    main()
