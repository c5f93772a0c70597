"""What a view tells of the cards that it hides, read from its log of moves.

mypyc compiles this module where there is a C compiler.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

from euchre._support.caching import memoized
from euchre.cards import Card, Pile, Suit
from euchre.core import PublicView, View, play_turns, rulebook_of
from euchre.errors import EuchreError
from euchre.ranking import CardOrder
from euchre.search.dealer import Distributor, Trail, Worlds


def _played(seat: int) -> Pile:
    return Pile("cards played", seat)


def _bits(pile: int) -> list[int]:
    bits = []
    while pile:
        bits.append(pile & -pile)
        pile &= pile - 1
    return bits


class Void(NamedTuple):
    """Cards that a seat cannot hold, as its play at this turn (an index into `plays`) showed."""

    seat: int
    cards: list[Card]
    turn: int


class _Transfer(NamedTuple):
    """A move, a play or a look at one's own hand, between piles that are given by number."""

    source: int
    target: int
    size: int
    cards: tuple[Card, ...] | None
    move: int = -1  # Its place in the view's `moves`.


class _Case(NamedTuple):
    """One account of where the cards that have been seen went."""

    seen: tuple[int, ...]  # By pile.
    ways: float = 1.0  # Of choosing the other cards for the moves.
    trail: tuple[tuple[int, int, int, int, int, int], ...] = ()


class Hidden:
    """The places where a view's unseen cards can be, and can have been.

    A world is a list of masks of the `Pack`: each of the `piles` now, then each as it was dealt,
    and then the cards of each of the view's moves. The piles begin with the hands, the discards,
    the dummies and the cards played, each by seat.
    """

    def __init__(self, view: PublicView, voids: Iterable[Void]) -> None:
        rules, seats, moves = rulebook_of(view.variant), range(view.variant.players), view.moves
        piles = [
            kind(seat) for kind in (Pile.hand, Pile.discards, Pile.dummy, _played) for seat in seats
        ]
        piles += [Pile.kitty(), Pile.upcard(), *rules.pack.places]
        piles += [pile for move in moves for pile in (move.source, move.target)]
        self.piles: dict[Pile, int] = {
            pile: number for number, pile in enumerate(dict.fromkeys(piles))
        }
        self._copies = rules.pack.copies
        upcard = self._copies[view.upcard] if view.upcard else 0

        dealt = rules.layout.sizes()
        sizes = [dealt.get(pile, 0) for pile in self.piles]
        cases = [_Case(tuple([upcard * (pile == Pile.upcard()) for pile in self.piles]))]
        for step in self._steps(view):
            follow = self._unseen_move if step.cards is None else self._seen_move
            cases = [later for case in cases for later in follow(case, step, sizes)]
            sizes[step.source] -= step.size
            sizes[step.target] += step.size

        allows = [-1] * len(sizes)
        for void in voids:
            allows[void.seat] &= ~sum(self._copies[card] for card in void.cards)
        self.worlds: Worlds = Worlds()
        for case in cases:
            if all(seen & allowed == seen for seen, allowed in zip(case.seen, allows, strict=True)):
                room = [
                    size - seen.bit_count() for size, seen in zip(sizes, case.seen, strict=True)
                ]
                dealer = Distributor(
                    _bits(sum(self._copies.values()) - sum(case.seen)), room, allows
                )
                self.worlds.add(case.ways, list(case.seen), dealer, Trail(case.trail, len(moves)))
        if not self.worlds.ways:
            raise EuchreError("no deal explains this view")

    def dealt(self, pile: Pile) -> int:
        """Where a world has the cards that were dealt to a pile."""
        return len(self.piles) + self.piles[pile]

    def moved(self, move: int) -> int:
        """Where a world has the cards of one of the view's moves."""
        return 2 * len(self.piles) + move

    def _steps(self, view: PublicView) -> list[_Transfer]:
        piles = self.piles
        # What a seat plays between one move and the next leaves its hand in one step.
        turns, runs = [move.turn for move in view.moves], defaultdict(list)
        for turn, (seat, card) in zip(play_turns(view), view.plays, strict=True):
            runs[bisect(turns, turn), seat].append((turn + 1, card))
        timed = [
            (run[0][0], _Transfer(seat, piles[_played(seat)], len(run), tuple([c for _, c in run])))
            for (_, seat), run in runs.items()
        ]
        timed += [
            (
                move.turn,
                _Transfer(piles[move.source], piles[move.target], move.count, move.cards, n),
            )
            for n, move in enumerate(view.moves)
            if move.cards or move.source != move.target
        ]
        steps = [step for _, step in sorted(timed, key=lambda pair: pair[0])]
        if isinstance(view, View):
            steps.append(_Transfer(view.seat, view.seat, len(view.hand), view.hand))
        return steps

    def _seen_move(self, case: _Case, step: _Transfer, sizes: list[int]) -> Iterator[_Case]:
        """Each card is one that is known to be in the pile, or a copy that is seen only now."""
        known, anywhere = case.seen[step.source], sum(case.seen)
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
                yield _after(case, step, taken, ways, 0)

    def _unseen_move(self, case: _Case, step: _Transfer, sizes: list[int]) -> Iterator[_Case]:
        """Any of the cards known to be in the pile may be among those that moved."""
        known = case.seen[step.source]
        unknown = sizes[step.source] - known.bit_count()
        unknown_there = sizes[step.target] - case.seen[step.target].bit_count()
        for others in range(min(step.size, unknown) + 1):
            ways = case.ways * comb(unknown_there + others, others)
            for taken in combinations(_bits(known), step.size - others):
                yield _after(case, step, sum(taken), ways, others)


def _after(case: _Case, step: _Transfer, taken: int, ways: float, others: int) -> _Case:
    seen = list(case.seen)
    seen[step.source] &= ~taken
    seen[step.target] |= taken
    entry = (step.source, step.target, taken, others, seen[step.target], step.move)
    return _Case(tuple(seen), ways, (entry, *case.trail))


def shown_voids(view: PublicView) -> Iterator[Void]:
    """Each failure to follow suit, but for any cards that the seat may have taken in since."""
    if view.contract is None:
        return
    turn, order = 0, view.variant.card_order(view.contract)
    suit_of, tricks = order.suit_of, [trick.plays for trick in view.tricks] + [view.trick]
    for plays in filter(None, tricks):
        led = suit_of(plays[0][1])
        for seat, card in plays:
            if suit_of(card) is not led and (taken := _taken_after(view, seat, turn)) is not None:
                suit = _suit(rulebook_of(view.variant).layout.pack, order, led)
                yield Void(seat, [other for other in suit if other not in taken], turn)
            turn += 1


def _taken_after(view: PublicView, seat: int, play: int) -> list[Card] | None:
    """The cards that came to a hand after one of the `plays`, or `None` if any went unseen."""
    moves = [move for move in view.moves if move.target == Pile.hand(seat)]
    since = play_turns(view)[play] if moves else 0
    later = [move.cards for move in moves if move.turn > since]
    return None if None in later else [card for cards in later for card in cards or ()]


@memoized
def _suit(pack: tuple[Card, ...], order: CardOrder, suit: Suit | None) -> list[Card]:
    return [card for card in dict.fromkeys(pack) if order.suit_of(card) is suit]
