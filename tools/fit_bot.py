"""Learn SearchBot's picture of other players by self-play, and write bots/_fitted.zip.

Usage: python tools/fit_bot.py [GAME ...] [--hands N], with the compiled library and the dev extra.

The tables start blank. At each decision every choice is played out by the tables as they stand, and
the cells of those that scored better are raised (a policy gradient, with a little entropy so that
nothing is ruled out early). No player sees another's cards. A seed repeats a run.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from math import exp
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from euchre import BidAlone, BidEuchre, Call, FourHanded, Rank, SixHanded, ThreeHanded, TwoMan
from euchre.actions import Bid
from euchre.bots import _bid_model, _fitted, _play_model
from euchre.bots._bid_model import best_call
from euchre.bots._bids import PARTNERS_SHARE, AuctionModel, Calling
from euchre.bots.values import Stakes
from euchre.core import rulebook_of
from euchre.search.hidden import Hidden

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
        likings = np.where(rows < 0, 0, self.cells[rows]).sum(axis=1)  # A pass has no cells.
        likings -= np.maximum.reduceat(likings, starts)[decision]
        chances = np.exp(likings) / np.add.reduceat(np.exp(likings), starts)[decision]
        values = values - FIRST_ENTROPY * (LAST_ENTROPY / FIRST_ENTROPY) ** progress * likings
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


class Deals:
    """The hands that one upcard can start, with the model set up for them."""

    def __init__(self, variant, upcard, rng):
        deal = rulebook_of(variant).layout.any_deal(upcard)
        state = variant.new_game(seed=0, dealer=0, deals=[deal])
        self.variant, self.rng, self.trials = variant, rng, {}
        self.hidden = Hidden(variant.public_view(state), ())
        self.stakes = Stakes(variant.view(state, 0))
        if upcard:
            self.model = Calling(self.stakes, self.hidden, rng)
        else:
            self.model = AuctionModel(self.stakes, variant, self.hidden)

    def trial(self, key, contract, *table):
        """A plan, and for each number of the makers' tricks what each seat gains."""
        if key not in self.trials:
            trial, variant = self.model.trial(contract(), *table), self.variant
            sides = [variant.side_of(seat) for seat in range(variant.players)]
            # In an auction a trick swings two points, so they are brought to the same scale.
            scale = 1 / (len(variant.sides) - 1) / (1 if variant.has_upcard else 3)
            gains = [
                [scale * (len(end.points) * end.points[side] - sum(end.points)) for side in sides]
                for end in trial.endings
            ]
            self.trials[key] = trial, gains
        return self.trials[key]

    def bid(self, world, plays, calls):
        """Learn from the bidding of one deal, and give a contract that it may lead to."""
        speakers, reach, turns, made = self.model.speakers, 1.0, [], None
        for number, (table, usual, bids, _) in enumerate(speakers):
            turn = _bid_model.CallingTurn(
                usual.seat, usual.offers, usual.may_pass, calls.bytes, 1.0
            )
            odds, ends = turn.odds(world[turn.seat]), {}
            for index, bid in enumerate(bids[:-1]):
                if odds[index] > UNLIKELY:
                    contract = lambda: self.variant.make_contract(table, bid)  # noqa: B023, E731
                    trial, gains = self.trial((number, index), contract, table)
                    trial.plan.terms.habits = plays.bytes
                    ends[index] = gains[played_out(trial.plan.board_if_called(world))]
            turns.append((turn, odds, ends, reach))
            if made is None and (index := turn.choice(world[turn.seat], self.rng.random())) in ends:
                made = self.trials[number, index], bids[index]
            reach *= odds[-1]
            if reach < UNLIKELY and made:
                break
        # A pass leads to what the later turns do. Where that was not worked out, it is left out.
        after = [0.0] * self.variant.players if len(turns) == len(speakers) else None
        for turn, odds, ends, reach in reversed(turns):
            seat, rows = turn.seat, []
            for index in ends:
                rows.append(
                    [cell + index % 2 for cell in turn.offers[index // 2].cells(world[seat])]
                )
            shares = [odds[index] for index in ends]
            outcomes = [*ends.values()]
            if after and turn.may_pass:
                rows, shares, outcomes = [*rows, [-1] * 11], [*shares, odds[-1]], [*outcomes, after]
            if len(rows) > 1:
                calls.note(rows, [outcome[seat] for outcome in outcomes], reach)
            after = shares and [
                sum([share * gain for share, gain in zip(shares, gains, strict=True)]) / sum(shares)
                for gains in zip(*outcomes, strict=True)
            ]
        return made

    def auction(self, world):
        """A likely contract: the best hand bids about what it should take."""
        model, size = self.model, self.variant.hand_size
        best = [best_call(world[seat], model.layouts) for seat in range(self.variant.players)]
        seat = max(range(len(best)), key=lambda seat: best[seat][1] + self.rng.random())
        call, own = best[seat]
        tricks = min(size, max(model.lowest, int(own + PARTNERS_SHARE * (size - own))))
        bid = BidAlone() if own >= size - 0.5 else Bid(tricks)
        contract = lambda: model.contract(seat, model.calls[call], bid)  # noqa: E731
        return self.trial((seat, call, bid), contract), Call(None)

    def play(self, world, trial, gains, plays):
        """Learn from one playing of a contract, and give the makers' tricks."""
        plan = trial.plan
        plan.terms.habits = plays.bytes
        hands = plan.hands_if_called(world)
        for place in plan.ring.places:
            while hands[place.seat].bit_count() > self.variant.hand_size:
                options = plan.discarding(place, plan.layout.of(hands[place.seat])).options()
                tried = []
                for bit, _ in options:
                    card = next(c for c, b in plan.layout.lanes.bits.items() if b == bit)
                    tried.append(hands.copy())
                    tried[-1][place.seat] -= rulebook_of(self.variant).pack.copies[card]
                values = [gains[played_out(plan.board(h))][place.seat] for h in tried]
                hands = tried[self.chosen(plays, options, values)]
        board = plan.board(hands)
        position = board.position
        while position.left:
            card = board.sensible()
            if card & (card - 1):
                options, values = board.options(), []
                for card, _ in options:
                    after = board.copy()
                    after.play(card)
                    values.append(gains[played_out(after)][position.place.seat])
                card, _ = options[self.chosen(plays, options, values)]
            board.play(card)
        return position.won

    def chosen(self, plays, options, values):
        """Note what each option scored, and give the place of the one that the table draws."""
        rows = [cells for _, cells in options]
        plays.note(rows, values)
        odds = [exp(_play_model.liking(plays.bytes, row) / _play_model.STEPS) for row in rows]
        return self.rng.choices(range(len(rows)), odds)[0]


def played_out(board):
    board.play_until(0)
    return board.position.won


def fit(game, hands, seed):
    variants, usual_hands, most = GAMES[game]
    hands, rng = hands or usual_hands, Random(f"{seed} {game}")
    plays, calls = Table(_play_model.CELLS), Table(_bid_model.CELLS)
    tables, shares = [], []
    for share, variant in variants:
        upcards = variant.pack if variant.has_upcard else [None]
        tables += [Deals(variant, upcard, rng) for upcard in upcards]
        shares += [share / len(upcards)] * len(upcards)
    ends = Counter()
    for done in range(0, hands, BATCH):
        for deals in rng.choices(tables, shares, k=BATCH):
            world, variant = deals.hidden.world(rng.random), deals.variant
            made = deals.bid(world, plays, calls) if variant.has_upcard else deals.auction(world)
            if made:
                (trial, gains), call = made
                won = deals.play(world, trial, gains, plays)
                if variant is variants[0][1] and done >= 0.8 * hands:
                    end = 3 if won < 3 else 0 if won < 5 else 1 + call.alone
                    ends[end + 4 * (trial.plan.maker not in variant.sides[0])] += 1
        for table in (plays, calls):
            table.learn(done / hands)
    outcomes = [round(ends[end] / ends.total(), 4) for end in range(8)]
    print(f"{game}: {hands:,} hands, outcomes {outcomes}", flush=True)
    return _fitted.Fitted(plays.kept(most), calls.kept(most), json.dumps(outcomes).encode())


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
