"""Fit SearchBot's picture of other players to its own games, and write bots/_fitted.py.

Usage: python tools/fit_bot.py [HANDS [SEED]], with the compiled library and the dev extra.
The bot that plays uses the numbers that it has now, so reinstall and run again until they settle.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, logsumexp

from euchre import Call, FourHanded, Outcome, Pass, Phase, TwoMan
from euchre.bots import SearchBot, _reading
from euchre.search._hidden import Hidden, pack_mask
from euchre.search._masks import BITS
from euchre.search._solver import count

TARGET = Path(__file__).parent.parent / "src/euchre/bots/_fitted.py"
WEIGHTS, EXTRAS, SUITS = 7, 3, 3
# Few samples make a fallible player, which is the safer picture to have of a stranger.
PLAYER = SearchBot(samples=50)

TEMPLATE = '''\
"""SearchBot's picture of other players. tools/fit_bot.py writes it from SearchBot's own games.

The tables are by the number of players. A hand's strength is in log-odds of calling.
"""

# The strength of each of the top four trumps, any other trump, a side boss and a void.
WEIGHTS = {{
    4: {weights[4]},
    2: {weights[2]},
}}
# Added at each turn to speak.
TURNS = {{
    4: {turns[4]},
    2: {turns[2]},
}}
# Added for the upcard's strength if it goes to a partner or an opponent, and for calling next.
EXTRAS = {extras}
# The strength at which half of callers go alone.
ALONE = {alone}
# How often a card is played by the rules of thumb rather than at random.
BY_THE_BOOK = {by_the_book}
# How hands end, for the dealer's side and then the other: made, march, lone march, euchred.
OUTCOMES = {{
    4: {outcomes[4]},
    2: {outcomes[2]},
}}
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
            world = [pack_mask(hand) for hand in state.hands]
            board = _reading.reader(view, _reading.speakers(view), Hidden(view, ())).board(world)
            plays.append((count(board.legal()), board.choice() == BITS[view.trump][action.card]))
        state = variant.apply(state, action)
    contract, outcome = state.contract, state.result.outcome
    end = {Outcome.MADE: 0, Outcome.MARCH: 1 + contract.alone, Outcome.EUCHRE: 3}[outcome]
    return bids, plays, end + 4 * (variant.side_of(contract.maker) != variant.side_of(state.dealer))


def bid_row(view, action):
    speaker = _reading.speakers(view)[len(view.bids)]
    turns = 2 * view.variant.players
    features, offered = np.zeros((SUITS, WEIGHTS + turns + EXTRAS)), np.zeros(SUITS + 1, bool)
    for index, offer in enumerate(speaker.turn.offers):
        turn, extras = _reading.circumstances(view, speaker.bids[2 * index].suit)
        # Strength is linear in the weights, so one weight at a time gives the hand's features.
        hand = [offer.strength(pack_mask(view.hand), unit) for unit in np.eye(WEIGHTS).tolist()]
        hand = np.multiply(hand, _reading.telling(view))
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


def main(hands=4000, seed=1_000_000):
    fitted, plays = {"weights": {}, "turns": {}, "extras": {}, "outcomes": {}}, []
    # So far from the target that the score has no say.
    for variant in (FourHanded(target=100), TwoMan(target=100)):
        with ProcessPoolExecutor() as pool:
            seen = list(pool.map(partial(watch, variant), range(seed, seed + hands), chunksize=50))
        players, ends = variant.players, Counter(end for *_, end in seen)
        numbers = fit_bids([row for bids, *_ in seen for row in bids], loners=players == 4)
        fitted["weights"][players] = numbers[:WEIGHTS]
        fitted["turns"][players] = numbers[WEIGHTS : -EXTRAS - 1]
        fitted["extras"][players] = numbers[-EXTRAS - 1 : -1]
        fitted["outcomes"][players] = [round(ends[end] / hands, 3) for end in range(8)]
        fitted.setdefault("alone", numbers[-1])
        plays += [play for _, hand, _ in seen for play in hand]
    TARGET.write_text(TEMPLATE.format(**fitted, by_the_book=fit_plays(plays)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
