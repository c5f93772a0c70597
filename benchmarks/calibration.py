"""Whether SearchBot wins as often as `analyse` says that it will, in games against itself.

Usage: python benchmarks/calibration.py [GAME] [--games N] [--samples N] [--seed N] [--workers N]

Each decision with a choice gives one forecast: the `win_chance` of the action taken. "Won" is how
often that side won. "Pooled" is the same with less luck: the bot's play depends on no earlier hand
but through the score, so all games that reach a score, with the same side dealing, share their
results from there on. It uses only the hands played, and nothing of the bot's own reckoning.
The intervals come from resampling whole games.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np

from euchre import BidEuchre, FourHanded, NextHand, Phase, SixHanded, ThreeHanded, TwoMan
from euchre.bots.search_bot import advice
from euchre.search import COMPILED

GAMES = {
    "four": FourHanded(),
    "two": TwoMan(),
    "three": ThreeHanded(),
    "six": SixHanded(),
    "bid": BidEuchre(),
}
RESAMPLES = 400


def standing(state, side):
    """The score from one side round the table, and how far round the next dealer is."""
    dealer = state.variant.side_of(state.to_act if state.result else state.dealer)
    return state.score[side:] + state.score[:side], (dealer - side) % len(state.score)


def play(variant, samples, seed):
    """A game's forecasts, and each side's steps from one standing to the next, and its result."""
    state, rng = variant.new_game(seed=seed, dealer=seed % variant.players), Random(seed)
    sides, forecasts, steps = range(len(variant.sides)), [], []
    while True:
        first, said = state, []
        while state.result is None:
            view = variant.view(state, state.to_act)
            action = view.legal_actions[0]
            if view.legal_actions[1:]:
                action, analyses, _ = advice(view, rng, samples)
                said.append((analyses[action].win_chance, variant.side_of(view.seat)))
            state = variant.apply(state, action)
        forecasts += [(chance, side, standing(state, side)) for chance, side in said]
        steps += [(standing(first, side), standing(state, side)) for side in sides]
        if state.phase is Phase.GAME_OVER:
            results = {standing(state, side): state.winner == side for side in sides}
            return [(c, state.winner == side, at) for c, side, at in forecasts], steps, results
        state = variant.apply(state, NextHand())


class Record:
    """All the games as arrays, in which each standing is a number."""

    def __init__(self, games):
        standings = dict.fromkeys(at for _, steps, _ in games for step in steps for at in step)
        number = {at: n for n, at in enumerate(standings)}
        results = {at: won for *_, ends in games for at, won in ends.items()}
        self.final = np.array([float(results.get(at, 0)) for at in number])
        said = [(n, c, won, number[at]) for n, game in enumerate(games) for c, won, at in game[0]]
        steps = [(n, number[a], number[b]) for n, game in enumerate(games) for a, b in game[1]]
        self.game, self.chance, self.won, self.reached = map(np.array, zip(*said, strict=True))
        self.step_game, self.source, self.target = np.array(steps).T
        self.tenth = np.minimum(self.chance * 10, 9).astype(int)

    def pooled(self, copies):
        """For each standing, the chance of winning if hands go on as they were seen to."""
        weights, size = copies[self.step_game], len(self.final)
        visits, chances = np.maximum(np.bincount(self.source, weights, size), 1), self.final
        while True:
            onward = np.bincount(self.source, weights * chances[self.target], size) / visits
            before, chances = chances, self.final + onward
            if np.abs(chances - before).max() < 1e-7:
                return chances

    def tenths(self, copies):
        """The mean forecast, won and pooled in each tenth, with this many copies of each game."""
        weights = copies[self.game]
        columns = self.chance, self.won, self.pooled(copies)[self.reached]
        sums = np.array([np.bincount(self.tenth, weights * column, 10) for column in columns])
        return 100 * sums / np.maximum(np.bincount(self.tenth, weights, 10), 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", choices=GAMES, default="four")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--samples", type=int, default=30)
    parser.add_argument("--seed", type=int, default=20261225)
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.games)
    with ProcessPoolExecutor(args.workers) as pool:
        record = Record([*pool.map(partial(play, GAMES[args.game], args.samples), seeds)])
    said, won, pooled = record.tenths(np.ones(args.games))
    draws = np.random.default_rng(0).multinomial(
        args.games, np.full(args.games, 1 / args.games), RESAMPLES
    )
    misses = [again[2] - again[0] for again in map(record.tenths, draws)]
    low, high = np.percentile(misses, [2.5, 97.5], axis=0)
    print("| Tenth | Forecasts | Said | Won | Pooled | Pooled less said | 95% interval |")
    print("|---" * 7 + "|")
    for n, count in enumerate(np.bincount(record.tenth, minlength=10)):
        print(
            f"| {10 * n} to {10 * n + 10}% | {count:,} | {said[n]:.1f} | {won[n]:.1f} | "
            f"{pooled[n]:.1f} | {pooled[n] - said[n]:+z.1f} | {low[n]:+z.1f} to {high[n]:+z.1f} |"
        )
    print(f"Largest miss: {np.abs(pooled - said).max():.1f} points; compiled: {COMPILED}")


if __name__ == "__main__":
    main()
