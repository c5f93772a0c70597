"""Contracts set out for the model, and the worlds in which they are tried."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from math import fsum
from random import Random
from typing import NamedTuple, TypeAlias

from euchre import alone
from euchre.bots._bid_model import Choice
from euchre.bots._board import Board, Terms
from euchre.bots._fitted import fitted_for
from euchre.bots._model import Plan, Reader
from euchre.bots._play_model import PackLanes
from euchre.bots.values import Ending, Forecast, WeightedEndings
from euchre.cards import Pile
from euchre.contracts import Contract
from euchre.core import Pack, Phase, Table, View, rulebook_of
from euchre.ranking import CardOrder
from euchre.search.alpha_beta import Ring
from euchre.search.hidden import Hidden
from euchre.search.lanes import lanes_of
from euchre.variants import Variant

# Others are taken to be less steady than the tables. These best predict three other bots.
_BY_THE_BOOK, _SHARPNESS = 0.93, 0.45
# For each world that is played out: the most that are weighed, and the effective number wanted.
_CANDIDATES, _ENOUGH = 16, 0.6
_FEWEST = 5  # A world or two would always look like enough.


class World(NamedTuple):
    """Where the cards may be, as in `search.hidden`, with its share of the probability."""

    number: int
    cards: list[int]
    share: float


Worlds: TypeAlias = list[World]


class Trial:
    """A contract to try, with the ending for each number of the makers' tricks."""

    def __init__(self, plan: Plan, endings: list[Ending]) -> None:
        self.plan, self.endings = plan, endings
        # Thousands of worlds have only a few dozen fates between them.
        self.fate = lru_cache(maxsize=None)(partial(_fate, endings, plan.face_up))

    def forecast(self, worlds: Worlds, board: Callable[[list[int]], Board]) -> Forecast:
        """Play on from the board that each world's cards give."""
        tricks = self.plan.tricks
        return {number: self.fate(tricks(board(cards)), share) for number, cards, share in worlds}


def _fate(
    endings: list[Ending], face_up: float, tricks: tuple[int, int], share: float
) -> WeightedEndings:
    """Face-up play knows too much and habit too little, so both have a say."""
    solved, played = tricks
    return (share * face_up, endings[solved]), (share - share * face_up, endings[played])


def certain(ending: Ending, worlds: Worlds) -> Forecast:
    return {number: ((share, ending),) for number, _, share in worlds}


def layout(variant: Variant, order: CardOrder) -> PackLanes:
    return _layout(order, rulebook_of(variant).pack, variant.hand_size)


@lru_cache(maxsize=64)
def _layout(order: CardOrder, pack: Pack, hand_size: int) -> PackLanes:
    lanes = lanes_of(order, pack)
    return PackLanes(lanes, lanes.mask(pack.cards), hand_size)


def plan(view: View, table: Table, contract: Contract, hidden: Hidden) -> Plan:
    """A contract made at `table`."""
    variant = view.variant
    cards = layout(variant, variant.card_order(contract))
    seats = sorted(contract.makers + contract.defenders)
    ring = Ring(seats, list(contract.makers), cards.trumps, cards.twins)
    # The say that face-up play has. With only one hidden hand, real play comes much nearer to it.
    face_up = 0.85 if variant.players == 2 else 0.55
    habits, maker = fitted_for(variant).plays, ring.at(contract.maker)
    terms = Terms(habits, maker, contract.alone, contract.tricks_needed, variant.hand_size)
    made = Plan(cards, ring, terms, variant.opening_lead(table, contract), face_up)
    if view.upcard:
        upcard, taker = cards.lanes.mask([view.upcard]), variant.upcard_taker(table, contract)
        terms.keep = 0 if variant.may_discard_upcard else upcard
        if taker is None:
            made.out &= ~upcard
        else:
            if taker in seats and upcard & cards.trumps:
                terms.upcard, terms.taker = upcard, ring.at(taker)
            made.pickups.append((taker, hidden.piles[Pile.upcard()]))
        for seat in variant.dummy_takers(table, contract):
            made.pickups.append((seat, hidden.piles[Pile.dummy(seat % len(variant.dummy_sizes))]))
    if (giver := alone.giver(contract, variant.sides)) is not None:
        due = getattr(variant, "moon_cards", 0) + getattr(variant, "partners_best", False)
        # A gift that is being chosen is in the maker's hand by the time that a board is made.
        made.giver, made.gifts = giver, due - len(_gifts(view)) - (view.phase is Phase.GIVING)
    return made


def _gifts(view: View) -> list[tuple[int, int]]:
    """Each giver, with the place of the gift among the moves."""
    return [
        (move.source.seat or 0, number)
        for number, move in enumerate(view.moves)
        if move.source.name == move.target.name == "hand" and move.source != move.target
    ]


def _bid_on(view: View, hidden: Hidden) -> list[list[int]]:
    """By seat, the places in a world of the hand dealt, and of any swap with the kitty."""
    hands, moves = [*map(Pile.hand, range(view.variant.players))], view.moves
    return [
        [hidden.dealt(hand)]
        + [
            hidden.moved(n)
            for n, m in enumerate(moves)
            if {m.source, m.target} == {hand, Pile.kitty()}
        ]
        for hand in hands
    ]


def reader(
    view: View, hidden: Hidden, bids: Sequence[tuple[Choice, int]], made: Plan | None
) -> Reader:
    return Reader(
        view.seat,
        [(choice, index) for choice, index in bids if choice.seat != view.seat],
        made,
        [made.layout.lanes.bits[card] for _, card in view.plays] if made else [],
        _bid_on(view, hidden),
        [(giver, hidden.moved(move)) for giver, move in _gifts(view)],
        _BY_THE_BOOK,
        _SHARPNESS,
    )


def likely_worlds(view: View, hidden: Hidden, reading: Reader, samples: int, rng: Random) -> Worlds:
    """Worlds that fit the view, drawn as often as the other seats' choices make them likely."""
    random = rng.random
    candidates: list[list[int]] = []
    weights: list[float] = []
    squares = 0.0
    # The more that the others' choices tell, the fewer worlds fit them. So draw on until the
    # weighted worlds are as good as enough even ones: their effective sample size.
    for _ in range(_CANDIDATES):
        candidates += [hidden.world(random) for _ in range(samples)]
        more = [reading.likelihood(world) for world in candidates[-samples:]]
        weights += more
        squares += fsum([weight * weight for weight in more])
        if fsum(weights) ** 2 >= max(_ENOUGH * samples, _FEWEST) * squares:
            break
    totals = list(accumulate(weights))
    # Evenly spaced picks along the running total are less noisy than independent ones.
    worlds: Worlds = []
    offset, picked = random(), 0
    for world, total in zip(candidates, totals, strict=True):
        if (reached := min(samples, int(total / totals[-1] * samples + offset))) > picked:
            worlds.append(World(len(worlds), world, (reached - picked) / samples))
            picked = reached
    return worlds
