"""Learn SearchBot's picture of other players by self-play, and write bots/_fitted.zip.

Usage: python tools/fit_bot.py [GAME ...] [--hands N], with the compiled library and the dev extra.

The tables start blank. At each decision every choice is played out by the tables as they stand, and
the cells of those that scored better are raised (a policy gradient, with a little entropy so that
nothing is ruled out early). No player sees another's cards. A seed repeats a run.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from math import exp
from operator import mul
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from euchre import (
    BidEuchre,
    Discard,
    FiveHanded,
    FourHanded,
    Pass,
    Phase,
    Rank,
    SixHanded,
    ThreeHanded,
    TwoMan,
)
from euchre.bots import _bid_model, _fitted, _play_model
from euchre.bots._model import HistoryNode, Model, result_with
from euchre.core import held

TARGET = Path(__file__).parent.parent / "src/euchre/bots/_fitted.zip"
BATCH = 1000  # hands
RATE = 0.45
DOUBT = 10.0  # Keeps a cell that is seldom seen from moving far on a few hands.
# In points: a choice that is worse by this much is made 1/e times as often. It starts high, or
# going alone may be given up for good before the cards are played well enough to make it pay.
FIRST_ENTROPY, LAST_ENTROPY = 0.12, 0.015
UNLIKELY = 0.003


def with_house_rules(kind, **options):
    """Mostly the default rules, but some of each that brings new choices."""
    packs = [{}, {}] if kind is SixHanded else [{"lowest_rank": Rank.SEVEN}, {}]
    others = [
        {"stick_the_dealer": False, "joker": True} | packs[1],
        {"no_trump": True, "allow_turned_down_suit": True} | packs[0],
    ]
    return [(0.88, kind(**options)), *((0.06, kind(**options, **other)) for other in others)]


# For each game: its variants with their shares, its hands, and the cells of play that it may keep.
GAMES = {
    "4": (with_house_rules(FourHanded), 2_000_000, 22_000),
    "2": (with_house_rules(TwoMan), 600_000, 4_000),
    "3": (with_house_rules(ThreeHanded), 300_000, 5_000),
    "3 with a dummy": (with_house_rules(ThreeHanded, dummy=True), 300_000, 5_000),
    "5": (with_house_rules(FiveHanded), 200_000, 5_000),
    "6": (with_house_rules(SixHanded), 200_000, 6_000),
    "auction": ([(0.8, BidEuchre()), (0.2, BidEuchre(packs=2))], 150_000, 7_000),
}


class Table:
    """Cells, learnt by AdaGrad."""

    def __init__(self, size):
        self.cells, self.seen = np.zeros(size, np.float32), np.zeros(size, np.float32)
        self.written = np.full(size, _play_model.ZERO, np.uint8)
        self.bytes = self.written.tobytes()
        self.rows, self.values, self.starts, self.weights = [], [], [], []

    def note(self, rows, values, weight=1.0):
        """A decision: the cells of each choice, and what each then scored."""
        self.starts.append(len(self.values))
        self.weights.append(weight)
        self.rows += rows
        self.values += values

    def learn(self, progress):
        if not self.starts:
            return
        rows, values, starts = np.array(self.rows), np.array(self.values), np.array(self.starts)
        decision = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(values)))
        logits = np.where(rows < 0, 0, self.cells[rows]).sum(axis=1)  # A pass has no cells.
        logits -= np.maximum.reduceat(logits, starts)[decision]
        chances = np.exp(logits) / np.add.reduceat(np.exp(logits), starts)[decision]
        values = values - FIRST_ENTROPY * (LAST_ENTROPY / FIRST_ENTROPY) ** progress * logits
        gains = chances * (values - np.add.reduceat(chances * values, starts)[decision])
        gains = np.broadcast_to((gains * np.array(self.weights)[decision])[:, None], rows.shape)
        cells, places = np.unique(rows[rows >= 0], return_inverse=True)
        steps = np.bincount(places, gains[rows >= 0])
        rate = RATE * min(1, 3 * (1 - progress))
        self.seen[cells] += steps**2
        self.cells[cells] += rate * steps / np.sqrt(self.seen[cells] + DOUBT)
        self.written[cells] = as_bytes(self.cells[cells])
        self.bytes = self.written.tobytes()
        self.rows, self.values, self.starts, self.weights = [], [], [], []

    def kept(self, most):
        """The table with only the cells that have most say, which is what makes the file small."""
        say = np.abs(self.cells) * np.sqrt(self.seen)
        least = np.partition(say, -most)[-most] if most < len(say) else 0
        return as_bytes(np.where(say >= least, self.cells, 0)).tobytes()


def as_bytes(cells):
    return np.clip(np.rint(cells * _play_model.STEPS) + _play_model.ZERO, 0, 255).astype(np.uint8)


class Coach:
    """Plays one variant by the tables as they stand, and notes what each choice would score."""

    def __init__(self, variant, plays, calls, rng):
        self.variant, self.plays, self.calls, self.rng = variant, plays, calls, rng
        self.model = Model(variant, plays.bytes, calls.bytes, rng)
        self.model.sharpness = 1.0
        self.lines = defaultdict(HistoryNode)

    def hand(self):
        state = self.variant.new_game(seed=self.rng.getrandbits(64), dealer=0)
        line = self.lines[state.upcard]
        if state.upcard:
            self.bid(state, line)
        while not state.result and state.phase is not Phase.PLAYING:
            legal = self.variant.legal_actions(state)
            if isinstance(legal[0], Discard):
                action = self.discard(state, line)
            else:
                action = self.model.choose(state, line, legal)
            state, line = self.variant.apply(state, action), line.after(action)
        if not state.result:
            self.play(state, line)

    def gains(self, state, line, board=None):
        """What each seat gains, if everyone plays on by the model."""
        state, line = self.model.to_the_play(state, line)
        if state.result:
            return self.by_seat(state.result.points)
        contract = state.true_contract
        board = board or self.model.setup(state, line, contract).board_of(state)
        board.play_until(0)
        known, won = line.endings.setdefault(contract, {}), board.position.won
        if won not in known:
            known[won] = self.by_seat(result_with(state, contract, won).points)
        return known[won]

    def by_seat(self, points):
        # In an auction a trick swings two points, so they are brought to the same scale.
        scale = 1 / (len(points) - 1) / (1 if self.variant.has_upcard else 3)
        sides = map(self.variant.side_of, range(self.variant.players))
        return [scale * (len(points) * points[side] - sum(points)) for side in sides]

    def gains_after(self, state, line, action):
        return self.gains(self.variant.apply(state, action), line.after(action))

    def bid(self, state, line, reach=1.0):
        """Learn from this turn to call and those after it, and give what each seat then gains."""
        legal, seat = self.variant.legal_actions(state), state.to_act
        turn = None if state.result else self.model.choice(state, line, legal)
        if turn is None or reach < UNLIKELY:
            return self.gains(state, line)
        *calls, passing = turn.odds(hand := held(state, seat))
        tried = [
            (
                [cell + index % 2 for cell in turn.offers[index // 2].cells(hand)],
                chance,
                self.gains_after(state, line, turn.actions[index]),
            )
            for index, chance in enumerate(calls)
            if chance > UNLIKELY
        ]
        if turn.may_pass:
            later = self.bid(self.variant.apply(state, Pass()), line.after(Pass()), reach * passing)
            tried.append(([-1] * 11, passing, later))
        rows, chances, gains = zip(*tried, strict=True)
        if len(tried) > 1:
            self.calls.note(rows, [each[seat] for each in gains], reach)
        return [sum(map(mul, chances, each)) / sum(chances) for each in zip(*gains, strict=True)]

    def discard(self, state, line):
        seat, setup = state.to_act, self.model.setup(state, line, state.contract)
        hand = setup.lanes.of(held(state, seat))
        options = setup.discarding(seat, hand, 0).options()
        cards = {bit: card for card, bit in setup.lanes.bits.items()}
        discards = [Discard(cards[bit]) for bit, _ in options]
        values = [self.gains_after(state, line, discard)[seat] for discard in discards]
        return discards[self.chosen(options, values)]

    def play(self, state, line):
        board = self.model.setup(state, line, state.true_contract).board_of(state)
        while board.position.left:
            card, seat = board.sensible(), board.position.place.seat
            if card & (card - 1):
                options, values = board.options(), []
                for card, _ in options:
                    after = board.copy()
                    after.play(card)
                    values.append(self.gains(state, line, after)[seat])
                card, _ = options[self.chosen(options, values)]
            board.play(card)

    def chosen(self, options, values):
        """Note what each option scored, and give the place of the one that the table draws."""
        rows = [cells for _, cells in options]
        self.plays.note(rows, values)
        odds = [exp(_play_model.logit(self.plays.bytes, row) / _play_model.STEPS) for row in rows]
        return self.rng.choices(range(len(rows)), odds)[0]


def fit(game, hands, seed):
    variants, usual_hands, most = GAMES[game]
    hands, rng = hands or usual_hands, Random(f"{seed} {game}")
    plays, calls = Table(_play_model.CELLS), Table(_bid_model.CELLS)
    for done in range(0, hands, BATCH):
        coaches = [Coach(variant, plays, calls, rng) for _, variant in variants]
        for coach in rng.choices(coaches, [share for share, _ in variants], k=BATCH):
            coach.hand()
        for table in (plays, calls):
            table.learn(done / hands)
    print(f"{game}: {hands:,} hands", flush=True)
    return _fitted.Fitted(plays.kept(most), calls.kept(most))


def write(path, fitted):
    """Replace these games' tables, and keep the others'."""
    parts = {}
    if path.exists():
        with ZipFile(path) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
    for game, tables in fitted.items():
        parts |= {f"{game}/{name}": data for name, data in tables._asdict().items()}
    with ZipFile(path, "w") as archive:
        for name, data in sorted(parts.items()):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)  # With no date, so runs repeat.


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--hands", type=int, help="for each game (default: its own)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=TARGET)
    args = parser.parse_args()
    games = args.games or [*GAMES]
    with ProcessPoolExecutor() as pool:
        fitted = pool.map(fit, games, [args.hands] * len(games), [args.seed] * len(games))
        write(args.output, dict(zip(games, fitted, strict=True)))


if __name__ == "__main__":
    main()
