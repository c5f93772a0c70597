"""What a view tells of the cards that it hides, read from its log of moves.

mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from math import comb
from typing import Any, Final, NamedTuple

from euchre._support.caching import latest, memoized
from euchre.cards import Card, Pile
from euchre.core import Pack, PublicView, View, play_turns, rulebook_of
from euchre.errors import EuchreError
from euchre.search.random_deals import Distributor, Trail, Worlds


@memoized
def _piles(pack: Pack) -> dict[Pile, int]:
    names, seats = ("hand", "discards", "dummy", "cards played"), range(pack.layout.players)
    piles = [*(Pile(name, seat) for name in names for seat in seats), Pile.kitty(), Pile.upcard()]
    return {pile: number for number, pile in enumerate(dict.fromkeys([*piles, *pack.places]))}


def _bits(pile: int) -> list[int]:
    bits = []
    while pile:
        bits.append(pile & -pile)
        pile &= pile - 1
    return bits


class Void(NamedTuple):
    """Cards that a seat cannot hold, as its play at this turn (an index into `plays`) showed."""

    seat: int
    cards: int
    turn: int


class _Transfer:
    """A move, a play or a look at one's own hand, between piles that are given by number."""

    def __init__(self, source: int, target: int, size: int, cards: Any, move: int = -1) -> None:
        self.source, self.target, self.size = source, target, size
        self.cards: tuple[Card, ...] | None = cards
        self.move = move  # Its place in the view's `moves`.


class _Case:
    """One account of where the cards that have been seen went."""

    def __init__(self, seen: list[int], anywhere: int, ways: float, trail: Trail | None) -> None:
        self.seen, self.anywhere = seen, anywhere  # By pile, and in all.
        self.ways = ways  # Of choosing the other cards for the moves.
        self.trail = trail

    def after(self, step: _Transfer, taken: int, ways: float, others: int) -> _Case:
        seen = self.seen.copy()
        seen[step.source] &= ~taken
        seen[step.target] |= taken
        trail = Trail(self.trail, step, taken, others, seen[step.target])
        return _Case(seen, self.anywhere | taken, ways, trail)


class Hidden:
    """The places where a view's unseen cards can be, and can have been.

    A world is a list of masks of the `Pack`: each of the `piles` now, then each as it was dealt,
    and then the cards of each of the view's moves. The piles begin with the hands, the discards,
    the dummies and the cards played, each by seat.
    """

    def __init__(self, view: PublicView) -> None:
        pack, moves = rulebook_of(view.variant).pack, view.moves
        self.piles: dict[Pile, int] = dict(_piles(pack))
        for move in moves:
            for pile in (move.source, move.target):
                self.piles.setdefault(pile, len(self.piles))
        self._copies, self._whole, self._moves = pack.copies, (1 << len(pack.cards)) - 1, len(moves)

        sizes, seen = [0] * len(self.piles), [0] * len(self.piles)
        for pile, place in pack.places.items():
            sizes[self.piles[pile]] = pack.sizes[place]
        if view.upcard:
            seen[self.piles[Pile.upcard()]] = pack.copies[view.upcard]
        cases = [_Case(seen, sum(seen), 1.0, None)]
        for step in self._steps(view):
            later: list[_Case] = []
            for case in cases:
                follow = self._unseen_move if step.cards is None else self._seen_move
                later += follow(case, step, sizes)
            cases = later
            sizes[step.source] -= step.size
            sizes[step.target] += step.size
        self._cases, self._sizes = cases, sizes

    def worlds(self, voids: Iterable[Void]) -> Worlds:
        worlds, allows = Worlds(self._moves), self._allows(voids)
        for case in self._fitting(allows):
            dealer = Distributor(_bits(self._whole - case.anywhere), self._room(case), allows)
            worlds.add(case.ways, case.seen, dealer, case.trail)
        if not worlds.ways:
            raise EuchreError("no deal explains this view")
        return worlds

    def unseen(self) -> int:
        """A card that may be one that was seen earlier does not count as a second copy."""
        return self._whole - min([case.anywhere for case in self._cases], key=int.bit_count)

    def may_hold(self, seats: list[int], voids: Iterable[Void]) -> int:
        """The cards that may be in these hands. It is quick, as it ignores the others' needs."""
        cards, allows = 0, self._allows(voids)
        for case in self._fitting(allows):
            for seat in seats:
                cards |= case.seen[seat]
                if case.seen[seat].bit_count() < self._sizes[seat]:
                    cards |= (self._whole - case.anywhere) & allows[seat]
        return cards

    def could_hold(
        self, seat: int, card: int, suit: int, length: int, voids: Iterable[Void]
    ) -> bool:
        """Whether some world gives a seat a copy of a card, and this length in that card's suit."""
        allows = self._allows(voids)
        for case in self._fitting(allows):
            room, lacks = self._room(case), 0 if case.seen[seat] & card else 1
            guards = max(0, length - lacks - (case.seen[seat] & suit).bit_count())
            room[seat] -= lacks + guards  # Those cards are dealt to two piles of their own.
            limits = [*allows, card & allows[seat], suit & allows[seat]]
            cards = _bits(self._whole - case.anywhere)
            if room[seat] >= 0 and Distributor(cards, [*room, lacks, guards], limits).ways():
                return True
        return False

    def _allows(self, voids: Iterable[Void]) -> list[int]:
        allows = [-1] * len(self._sizes)
        for void in voids:
            allows[void.seat] &= ~void.cards
        return allows

    def _fitting(self, allows: list[int]) -> list[_Case]:
        piles = range(len(allows))
        return [case for case in self._cases if not any(case.seen[p] & ~allows[p] for p in piles)]

    def _room(self, case: _Case) -> list[int]:
        return [size - case.seen[pile].bit_count() for pile, size in enumerate(self._sizes)]

    def dealt(self, pile: Pile) -> int:
        """Where a world has the cards that were dealt to a pile."""
        return len(self.piles) + self.piles[pile]

    def moved(self, move: int) -> int:
        """Where a world has the cards of one of the view's moves."""
        return 2 * len(self.piles) + move

    def _steps(self, view: PublicView) -> list[_Transfer]:
        piles, plays, turns = self.piles, view.plays, play_turns(view)
        steps: list[_Transfer] = []
        done = 0
        for number, move in enumerate(view.moves):
            earlier = bisect(turns, move.turn - 1)
            steps += _played(plays[done:earlier], len(view.hand_sizes))
            done = earlier
            if move.cards or move.source != move.target:
                source, target = piles[move.source], piles[move.target]
                steps.append(_Transfer(source, target, move.count, move.cards, number))
        steps += _played(plays[done:], len(view.hand_sizes))
        if isinstance(view, View):
            steps.append(_Transfer(view.seat, view.seat, len(view.hand), view.hand))
        return steps

    def _seen_move(self, case: _Case, step: _Transfer, sizes: list[int]) -> Iterator[_Case]:
        """Each card is one that is known to be in the pile, or a copy that is seen only now."""
        known, anywhere = case.seen[step.source], case.anywhere
        choices = {0: case.ways}
        for card in step.cards or ():
            earlier, choices = choices, {}
            for taken, ways in earlier.items():
                copies = self._copies[card] & ~taken
                options = dict.fromkeys(_bits(copies & known), 1)
                if fresh := copies & ~anywhere:
                    options[fresh & -fresh] = fresh.bit_count()
                for bit, alike in options.items():
                    choices[taken | bit] = choices.get(taken | bit, 0) + ways * alike
        for taken, ways in choices.items():
            if (known | taken).bit_count() <= sizes[step.source]:
                yield case.after(step, taken, ways, 0)

    def _unseen_move(self, case: _Case, step: _Transfer, sizes: list[int]) -> Iterator[_Case]:
        """Any of the cards known to be in the pile may be among those that moved."""
        known = case.seen[step.source]
        unknown = sizes[step.source] - known.bit_count()
        unknown_there = sizes[step.target] - case.seen[step.target].bit_count()
        for others in range(min(step.size, unknown) + 1):
            ways = case.ways * comb(unknown_there + others, others)
            for taken in combinations(_bits(known), step.size - others):
                yield case.after(step, sum(taken), ways, others)


def _played(plays: tuple[tuple[int, Card], ...], players: int) -> list[_Transfer]:
    """What a seat plays between one move and the next leaves its hand in one step."""
    runs: dict[int, list[Card]] = {}
    for seat, card in plays:
        runs.setdefault(seat, []).append(card)
    return [_Transfer(seat, 3 * players + seat, len(run), tuple(run)) for seat, run in runs.items()]


hidden_in: Final[Callable[[PublicView], Hidden]] = latest(Hidden)
