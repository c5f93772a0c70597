"""Fit SearchBot's picture of other players to its own games, and write bots/_fitted.py.

Usage: python tools/fit_bot.py [HANDS [SEED]], with the compiled library and the dev extra.
The bot that plays uses the numbers that it has now, so reinstall and run again until they settle.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, logsumexp

from euchre import Call, FourHanded, Outcome, Pass, Phase, SixHanded, ThreeHanded, TwoMan
from euchre.bots import SearchBot, _calling, _fitted, _plans
from euchre.bots._games import game_of
from euchre.bots._stakes import Stakes
from euchre.search._hidden import Hidden, pack_mask
from euchre.search._solver import count

TARGET = Path(__file__).parent.parent / "src/euchre/bots/_fitted.py"
WEIGHTS, EXTRAS, SUITS = 7, 3, 3
# Few samples make a fallible player, which is the safer picture to have of a stranger.
PLAYER = SearchBot(samples=50)

# So far from the target that the score has no say.
GAMES = [
    FourHanded(target=100),
    TwoMan(target=100),
    ThreeHanded(target=100),
    ThreeHanded(target=100, dummy=True),
    SixHanded(target=100),
]

TEMPLATE = '''\
"""SearchBot's picture of other players. tools/fit_bot.py writes it from SearchBot's own games.

The tables are by the number of players. A hand's strength is in log-odds of calling.
"""

# fmt: off
# The strength of each of the top four trumps, any other trump, a side boss and a void.
WEIGHTS = {WEIGHTS}
# Added at each turn to speak.
TURNS = {TURNS}
# Added for the upcard's strength if it goes to a partner or an opponent, and for calling next.
EXTRAS = {EXTRAS}
# The strength at which half of callers go alone.
ALONE = {ALONE}
# How often a card is played by the rules of thumb rather than at random.
BY_THE_BOOK = {by_the_book}
# How hands end, for the dealer's side and then another: made, march, lone march, euchred.
OUTCOMES = {OUTCOMES}
'''


def watch(variant, seed):
    """One hand's bids, plays and outcome, as numbers."""
    state, rng, bids, plays = variant.new_game(seed=seed), Random(seed), [], []
    while state.result is None:
        view = variant.view(state, state.to_act)
        action = PLAYER(view, rng)
        if view.phase is Phase.BIDDING:
            bids.append(bid_row(view, action))
        elif view.phase is Phase.PLAYING and len(view.legal_actions) > 1:
            hidden = Hidden(view, ())
            model = _calling.Calling(Stakes(view), hidden, rng)
            plan = model.trial(view.contract).plan
            # Only the seat's own cards count for its choice, so any world will do.
            board = _plans.reader(view, hidden, [], plan).board(hidden.world(rng.random))
            plays.append(
                (count(board.legal()), board.choice() == plan.layout.lanes.bits[action.card])
            )
        state = variant.apply(state, action)
    contract, outcome = state.contract, state.result.outcome
    end = {Outcome.MADE: 0, Outcome.MARCH: 1 + contract.alone, Outcome.EUCHRE: 3}[outcome]
    return bids, plays, end + 4 * (variant.side_of(contract.maker) != variant.side_of(state.dealer))


def bid_row(view, action):
    speaker = _calling.speakers(view)[len(view.bids)]
    turns = 2 * view.variant.players
    features, offered = np.zeros((SUITS, WEIGHTS + turns + EXTRAS)), np.zeros(SUITS + 1, bool)
    for index, offer in enumerate(speaker.turn.offers):
        turn, extras = _calling.circumstances(view, speaker.bids[2 * index].suit)
        # Strength is linear in the weights, so one weight at a time gives the hand's features.
        hand = [offer.strength(pack_mask(view.hand), unit) for unit in np.eye(WEIGHTS).tolist()]
        hand = np.multiply(hand, _calling.telling(view))
        features[index], offered[index] = [*hand, *np.eye(turns)[turn], *extras], True
    offered[SUITS] = Pass() in view.legal_actions
    if isinstance(action, Call):
        return features, offered, speaker.bids.index(action) // 2, action.alone
    return features, offered, SUITS, False


def fit_bids(rows, loners):
    features, offered, chosen, alone = map(np.array, zip(*rows, strict=True))
    calls, every = np.flatnonzero(chosen < SUITS), np.arange(len(rows))

    def loss(numbers):
        logits = np.column_stack([features @ numbers[:-1], np.zeros(len(rows))])
        logits = np.where(offered, logits, -np.inf)
        fit = (logits[every, chosen] - logsumexp(logits, axis=1)).sum()
        if loners:
            worth = features[calls, chosen[calls], :WEIGHTS] @ numbers[:WEIGHTS] - numbers[-1]
            fit += log_expit(np.where(alone[calls], worth, -worth)).sum()
        # The penalty keeps the numbers modest where a turn is seldom reached.
        return (0.05 * numbers @ numbers - fit) / len(rows)

    best = minimize(loss, np.zeros(features.shape[2] + 1), method="BFGS")
    print(f"{len(rows)} bids, log loss {best.fun:.3f}")
    return best.x.round(2).tolist()


def fit_plays(plays):
    options, by_the_book = np.array(plays).T
    rates = np.arange(0.01, 1, 0.01).round(2)
    return float(max(rates, key=lambda r: np.log((1 - r) / options + r * by_the_book).sum()))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("hands", type=int, nargs="?", default=4000)
    parser.add_argument("seed", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--only", action="append", choices=[*map(game_of, GAMES)])
    args = parser.parse_args()
    tables = {
        n: dict(getattr(_fitted, n)) for n in ("WEIGHTS", "TURNS", "EXTRAS", "ALONE", "OUTCOMES")
    }
    plays, seeds = [], range(args.seed, args.seed + args.hands)
    for variant in GAMES:
        if (game := game_of(variant)) not in (args.only or [game]):
            continue
        with ProcessPoolExecutor() as pool:
            seen = list(pool.map(partial(watch, variant), seeds, chunksize=50))
        rows, ends = [row for bids, *_ in seen for row in bids], Counter(end for *_, end in seen)
        numbers = fit_bids(rows, loners=any(alone for *_, alone in rows))
        tables["WEIGHTS"][game] = numbers[:WEIGHTS]
        tables["TURNS"][game] = numbers[WEIGHTS : -EXTRAS - 1]
        tables["EXTRAS"][game] = numbers[-EXTRAS - 1 : -1]
        tables["ALONE"][game] = numbers[-1]
        tables["OUTCOMES"][game] = [round(ends[end] / args.hands, 3) for end in range(8)]
        plays += [play for _, hand, _ in seen for play in hand]
    texts = {
        name: "{\n" + "".join(f'    "{game}": {row},\n' for game, row in table.items()) + "}"
        for name, table in tables.items()
    }
    by_the_book = _fitted.BY_THE_BOOK if args.only else fit_plays(plays)
    TARGET.write_text(TEMPLATE.format(**texts, by_the_book=by_the_book))


if __name__ == "__main__":
    main()
