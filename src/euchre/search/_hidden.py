"""What a view tells of the cards that it hides."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from math import fsum
from typing import Final, NamedTuple

from euchre.cards import ALL_CARDS, PACK_ORDER, Card
from euchre.dealing import HAND_SIZE
from euchre.errors import EuchreError
from euchre.ranking import effective_suit
from euchre.search._dealer import Dealer
from euchre.search._masks import keeps, mask
from euchre.view import PublicView, View

PACK_BITS: Final = {card: 1 << place for card, place in PACK_ORDER.items()}


def pack_mask(cards: Iterable[Card]) -> int:
    return mask(cards, PACK_BITS)


def cards_in(pile: int) -> list[Card]:
    cards = []
    while pile:
        cards.append(ALL_CARDS[(pile & -pile).bit_length() - 1])
        pile &= pile - 1
    return cards


class Void(NamedTuple):
    """Cards that a seat cannot hold, as its play at this turn (an index into `plays`) showed."""

    seat: int
    cards: list[Card]
    turn: int


class Hidden:
    """The places where a view's unseen cards can be.

    A world is a list of masks in `PACK_BITS`: each seat's hand now, then each seat's discards, then
    each seat's dummy if it is still face down, and last the kitty.
    """

    def __init__(self, view: PublicView, voids: Iterable[Void]) -> None:
        variant, seats = view.variant, range(view.variant.players)
        self.upcard_taker = view._stage.upcard_taker
        self.dummy_takers = view._stage.dummy_takers
        plays = Counter(seat for seat, _ in view.plays)
        dummies = [0 if seat in self.dummy_takers else variant.dummy_size for seat in seats]
        received = [
            HAND_SIZE + variant.dummy_size - dummies[seat] + (seat == self.upcard_taker)
            for seat in seats
        ]
        discards = [received[seat] - plays[seat] - view.hand_sizes[seat] for seat in seats]
        sizes = [*view.hand_sizes, *discards, *dummies]

        known = [0] * (len(sizes) + 1)
        seen = {card for _, card in view.plays}
        if isinstance(view, View):
            for pile, cards in (
                (view.seat, view.hand),
                (len(seats) + view.seat, view.own_discards),
            ):
                known[pile], sizes[pile] = pack_mask(cards), 0
                seen.update(cards)
        unseen = [PACK_BITS[c] for c in variant.pack if c not in seen and c is not view.upcard]
        allows = [-1] * len(known)
        for void in voids:
            allows[void.seat] &= ~pack_mask(void.cards)

        # An upcard that is out of sight is in its taker's hand or discards: each case is counted.
        cases = [(known, sizes)]
        if self.upcard_taker is not None and view.upcard not in seen:
            upcard, piles = PACK_BITS[view.upcard], [self.upcard_taker]
            if variant.may_discard_upcard or not keeps(type(variant), "legal_discards"):
                piles.append(len(seats) + self.upcard_taker)
            cases = [
                (_plus(known, pile, upcard), _plus(sizes, pile, -1))
                for pile in piles
                if sizes[pile] and allows[pile] & upcard
            ]
        self._cases = [
            (start, Dealer(unseen, [*room, len(unseen) - sum(room)], allows))
            for start, room in cases
        ]
        ways = [dealer.ways() for _, dealer in self._cases]
        if not any(ways):
            raise EuchreError("no deal explains this view")
        self._odds_of_first = ways[0] / fsum(ways)

    def world(self, random: Callable[[], float]) -> list[int]:
        """A world that fits the view, each as likely as any other."""
        start, dealer = self._cases[0 if random() < self._odds_of_first else 1]
        return dealer.deal(start, random)


def _plus(values: list[int], place: int, amount: int) -> list[int]:
    return [*values[:place], values[place] + amount, *values[place + 1 :]]


def shown_voids(view: PublicView) -> Iterator[Void]:
    """Each failure to follow suit."""
    turn, trump = 0, view.trump
    for plays in (*(trick.plays for trick in view.tricks), view.trick):
        for seat, card in plays:
            led = effective_suit(plays[0][1], trump)
            if effective_suit(card, trump) is not led:
                suit = [c for c in view.variant.pack if effective_suit(c, trump) is led]
                yield Void(seat, suit, turn)
            turn += 1
