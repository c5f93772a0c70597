"""What a view tells of the cards that it hides, read from its log of moves."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, combinations
from math import comb
from typing import NamedTuple

from euchre._support.caching import memoized
from euchre.cards import Card, Pile, Suit
from euchre.core import PublicView, View, play_turns, rulebook_of
from euchre.errors import EuchreError
from euchre.ranking import CardOrder
from euchre.search._dealer import Dealer, Trail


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

    def __init__(
        self, view: PublicView, voids: Iterable[Void], upcard_is_kept: bool = False
    ) -> None:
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
        # The rules are applied to a world by replaying it. This one is for those who never do.
        self._never_discarded = upcard if upcard_is_kept else 0
        self._discards = range(len(seats), 2 * len(seats))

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
        self._cases, ways = [], []
        for case in cases:
            if all(seen & allowed == seen for seen, allowed in zip(case.seen, allows, strict=True)):
                room = [
                    size - seen.bit_count() for size, seen in zip(sizes, case.seen, strict=True)
                ]
                dealer = Dealer(_bits(sum(self._copies.values()) - sum(case.seen)), room, allows)
                if dealer.ways():
                    self._cases.append(
                        (list(case.seen), dealer, Trail(list(case.trail), len(moves)))
                    )
                    ways.append(case.ways * dealer.ways())
        if not ways:
            raise EuchreError("no deal explains this view")
        *self._bounds, self._ways = accumulate(ways)

    def world(self, random: Callable[[], float]) -> list[int]:
        """A world that fits the view, each as likely as any other."""
        seen, dealer, trail = self._cases[bisect(self._bounds, random() * self._ways)]
        return trail.traced(dealer.deal(seen, random), random)

    def dealt(self, pile: Pile) -> int:
        """Where a world has the cards that were dealt to a pile."""
        return len(self.piles) + self.piles[pile]

    def moved(self, move: int) -> int:
        """Where a world has the cards of one of the view's moves."""
        return 2 * len(self.piles) + move

    def _steps(self, view: PublicView) -> list[_Transfer]:
        piles = self.piles
        timed = [
            (turn + 1, _Transfer(seat, piles[_played(seat)], 1, (card,)))
            for turn, (seat, card) in zip(play_turns(view), view.plays, strict=True)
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
        may_move = known & ~self._never_discarded if step.target in self._discards else known
        unknown = sizes[step.source] - known.bit_count()
        unknown_there = sizes[step.target] - case.seen[step.target].bit_count()
        for others in range(min(step.size, unknown) + 1):
            ways = case.ways * comb(unknown_there + others, others)
            for taken in combinations(_bits(may_move), step.size - others):
                yield _after(case, step, sum(taken), ways, others)


def _after(case: _Case, step: _Transfer, taken: int, ways: float, others: int) -> _Case:
    seen = list(case.seen)
    seen[step.source] &= ~taken
    seen[step.target] |= taken
    entry = (step.source, step.target, taken, others, seen[step.target], step.move)
    return _Case(tuple(seen), ways, (entry, *case.trail))


def took_cards_after(view: PublicView, seat: int, play: int) -> bool:
    """Whether cards have come to a seat's hand since one of the `plays`."""
    turns = [move.turn for move in view.moves if move.target == Pile.hand(seat)]
    return bool(turns) and turns[-1] > play_turns(view)[play]


def shown_voids(view: PublicView) -> Iterator[Void]:
    """Each failure to follow suit, unless the seat has taken in cards since."""
    if view.contract is None:
        return
    turn, order = 0, view.variant.card_order(view.contract)
    suit_of, tricks = order.suit_of, [trick.plays for trick in view.tricks] + [view.trick]
    for plays in filter(None, tricks):
        led = suit_of(plays[0][1])
        for seat, card in plays:
            if suit_of(card) is not led and not took_cards_after(view, seat, turn):
                yield Void(seat, [*_suit(rulebook_of(view.variant).layout.pack, order, led)], turn)
            turn += 1


@memoized
def _suit(pack: tuple[Card, ...], order: CardOrder, suit: Suit | None) -> list[Card]:
    return [card for card in dict.fromkeys(pack) if order.suit_of(card) is suit]
