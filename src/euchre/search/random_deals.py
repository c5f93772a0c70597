"""Dealing unseen cards into piles, each way that the limits allow being equally likely.

Cards are bits and piles are masks. mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

from collections.abc import Callable
from math import factorial
from typing import Any

from euchre._support.compiler import i64


class _Branch:
    """Where the next card may go, with the number of whole deals that begin each way."""

    def __init__(self) -> None:
        self.ways: float = 0.0
        self.options: list[tuple[i64, _Branch]] = []


class Distributor:
    """Deals `cards` into piles of these `sizes`, each pile taking only the cards it `allows`."""

    def __init__(self, cards: list[int], sizes: list[int], allows: list[int]) -> None:
        self.cards: list[int] = cards
        self.sizes: list[int] = sizes
        everything = sum(cards)
        # Piles that take any card are counted as one pool, which keeps the counting small.
        self.free: list[int] = [
            p for p in range(len(sizes)) if allows[p] & everything == everything or not sizes[p]
        ]
        self.limited: list[int] = [p for p in range(len(sizes)) if p not in self.free]
        self.allows: list[int] = [allows[p] for p in self.limited] + [everything]
        self.pool: list[int] = [p for p in self.free for _ in range(sizes[p])]
        self.first: _Branch = self._count(
            0, [sizes[p] for p in self.limited] + [len(self.pool)], {}
        )

    def _count(self, dealt: int, room: list[int], known: dict[int, _Branch]) -> _Branch:
        key = 0
        for spaces in room:
            key = key * 64 + spaces
        if key not in known:
            choice = known[key] = _Branch()
            if dealt == len(self.cards):
                choice.ways = 1.0
                return choice
            for pile in range(len(room)):
                if room[pile] and self.allows[pile] & self.cards[dealt]:
                    room[pile] -= 1
                    rest = self._count(dealt + 1, room, known)
                    room[pile] += 1
                    if rest.ways:
                        choice.ways += rest.ways
                        choice.options.append((pile, rest))
        return known[key]

    def ways(self) -> float:
        """How many deals there are."""
        ways = self.first.ways * factorial(len(self.pool))
        for pile in self.free:
            ways /= factorial(self.sizes[pile])
        return ways

    def deal(self, start: list[int], random: Callable[[], float]) -> list[int]:
        """The piles in `start`, with the cards dealt onto them."""
        piles, pool, choice = start.copy(), self.pool.copy(), self.first
        for card in self.cards:
            roll = random() * choice.ways
            for pile, choice in choice.options:  # noqa: B007, B020 (the loop finds both)
                if roll < choice.ways:
                    break
                roll -= choice.ways
            if pile < len(self.limited):
                piles[self.limited[pile]] |= card
            else:
                # The rest of the random number is still uniform, and picks a pool slot.
                place = min(int(roll / choice.ways * len(pool)), len(pool) - 1)
                piles[pool[place]] |= card
                pool[place] = pool[-1]
                pool.pop()
        return piles


class Trail:
    """A move between piles, after those `earlier`.

    It took the `known` cards and some `others`, from among those that had not been `seen`.
    """

    def __init__(
        self, earlier: Trail | None, step: Any, known: int, others: int, seen: int
    ) -> None:
        self.earlier: Trail | None = earlier
        self.known: int = known
        self.others: int = others
        self.seen: int = seen
        self.source: int = step.source
        self.target: int = step.target
        self.move: int = step.move


class Worlds:
    """All the ways for the cards to lie, as cases: those that were seen, and a deal of the rest."""

    def __init__(self, moves: int) -> None:
        self.ways: float = 0.0
        self._moves = moves
        self._cases: list[tuple[float, list[int], Distributor, Trail | None]] = []

    def add(self, ways: float, seen: list[int], dealer: Distributor, trail: Trail | None) -> None:
        if dealer.ways():
            self.ways += ways * dealer.ways()
            self._cases.append((self.ways, seen, dealer, trail))

    def draw(self, random: Callable[[], float]) -> list[int]:
        """A world, each as likely as any other: the piles now, as dealt, and each move's cards."""
        cases, roll = self._cases, random() * self.ways
        low, high = 0, len(cases) - 1
        while low < high:  # `bisect`, but compiled.
            middle = (low + high) // 2
            low, high = (low, middle) if roll < cases[middle][0] else (middle + 1, high)
        _, seen, dealer, step = cases[low]
        now = dealer.deal(seen, random)
        piles, moved = now.copy(), [0] * self._moves
        while step is not None:
            cards = step.known
            for _ in range(step.others):
                cards |= _any_of(piles[step.target] & ~step.seen & ~cards, random)
            piles[step.target] -= cards
            piles[step.source] += cards
            if step.move >= 0:
                moved[step.move] = cards
            step = step.earlier
        return now + piles + moved


def _any_of(cards: int, random: Callable[[], float]) -> int:
    size = cards.bit_count()
    for _ in range(int(random() * size) if size > 1 else 0):
        cards &= cards - 1
    return cards & -cards
