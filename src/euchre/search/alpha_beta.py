"""Open-handed play on bit masks. mypyc compiles this module where there is a C compiler.

Each suit has a lane of bits, with stronger cards higher and any trumps in the top lane. Two equal
cards have neighbouring bits. The seats in the hand form a ring, and a position is the mask of the
cards that are still `live`. Nothing outlasts a ring, so any number of threads may solve.
"""

from __future__ import annotations

from typing import Final, final

from euchre._support.checks import check_signals
from euchre._support.compiler import i64

LANE: Final = 15  # Bits per suit: up to 14 cards, and a guard bit to stop carries between suits.
SUIT: Final = (1 << LANE - 1) - 1
TOP: Final = SUIT << 3 * LANE
_EACH_LANE: Final = 1 + (1 << LANE) + (1 << 2 * LANE) + (1 << 3 * LANE)
GUARD_BITS: Final = (SUIT + 1) * _EACH_LANE
LOWER_TWINS: Final = SUIT // 3 * _EACH_LANE
_LONG: Final = 4  # With this many tricks left of a long hand, positions are worth remembering.


def suit_of(card: i64) -> i64:
    """The lane that a card is in."""
    if card < 1 << 2 * LANE:
        return SUIT if card < 1 << LANE else SUIT << LANE
    return SUIT << 2 * LANE if card < 1 << 3 * LANE else TOP


def distinct(cards: i64, others: i64, twins: i64) -> i64:
    """The lowest of each run of cards with none of the others between: the rest play the same."""
    if twins:
        tied = cards & ((others & twins) << 1 | others >> 1 & twins)
        return tied | (cards ^ tied) & ((others | tied | GUARD_BITS) - (cards ^ tied))
    return cards & ((others | GUARD_BITS) - cards)


def boss_cards(cards: i64, others: i64) -> i64:
    """The boss cards: those above all the `others` of their suit."""
    others |= others >> 1 & ~GUARD_BITS
    others |= others >> 2 & ~(GUARD_BITS // 2 * 3)
    others |= others >> 4 & ~(GUARD_BITS // 8 * 15)
    others |= others >> 8 & ~(GUARD_BITS // 128 * 255)
    return cards & ~others


def above(card: i64, twins: i64) -> i64:
    """Every bit above a card and its twin."""
    return -((card + (card & twins)) << 1)


def count(cards: i64) -> i64:
    total: i64 = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


class TooLongError(Exception):
    """The search has remembered as many positions as it may."""


@final
class Place:
    """A seat in the hand."""

    def __init__(self, seat: int, makes: bool, trumps: i64, twins: i64) -> None:
        self.seat = seat
        self.makes = makes
        self.trumps = trumps  # `TOP`, or 0 at no trump.
        self.twins = twins  # `LOWER_TWINS` in a double pack, or else 0.
        self.cards: i64 = 0
        self.side: i64 = 0  # Its own cards and its partners'.
        self.next: Place = self
        self.room = 0  # For positions with this place on lead,
        self.known: dict[int, int] | None = None  # each with `least * 64 + most` tricks.


@final
class Ring:
    """The seats in the hand, clockwise."""

    def __init__(self, seats: list[int], makers: list[int], trumps: i64, twins: i64) -> None:
        self.places: list[Place] = [Place(seat, seat in makers, trumps, twins) for seat in seats]
        before = self.places[-1]
        for place in self.places:
            before.next = place
            before = place

    def at(self, seat: int) -> Place:
        place = self.places[0]
        while place.seat != seat:
            place = place.next
        return place

    def dealt(self) -> i64:
        """Once each place has its `cards`, share them out by side. The answer is all of them."""
        makers: i64 = 0
        defenders: i64 = 0
        for place in self.places:
            if place.makes:
                makers |= place.cards
            else:
                defenders |= place.cards
        for place in self.places:
            place.side = makers if place.makes else defenders
        return makers | defenders

    def remember(self, positions: int) -> None:
        """For one deal of long hands."""
        for place in self.places:
            place.known, place.room = {}, positions // len(self.places)

    def close(self) -> None:
        """Break the cycle, so that the memory is freed at once."""
        for place in self.places:
            place.next = _NOWHERE


_NOWHERE: Final = Place(-1, False, 0, 0)


def _sure_trumps(hand: i64, against: i64, twins: i64) -> i64:
    """Tricks that a hand's trumps must take, since each one as high can stop only one."""
    sure: i64 = 0
    while hand:
        card = hand & -hand
        hand ^= card
        against &= -(card - (card >> 1 & twins))
        if against:
            against &= against - 1
        else:
            sure += 1
    return sure


def _leads(leader: Place, live: i64, need: i64, left: i64) -> bool:
    """Whether the makers can take `need` of the `left` tricks."""
    if need <= 0 or need > left:
        return need <= 0
    if left < _LONG or leader.known is None:
        return _tries_leads(leader, live, need, left)
    known = leader.known
    bounds: i64 = known.get(live, left)
    least, most = bounds >> 6, bounds & 63
    if need <= least or need > most:
        return need <= least
    if len(known) >= leader.room:
        raise TooLongError
    if len(known) % 256 == 0:
        check_signals()
    made = _tries_leads(leader, live, need, left)
    known[live] = need * 64 + most if made else least * 64 + need - 1
    return made


def _tries_leads(leader: Place, live: i64, need: i64, left: i64) -> bool:
    makes, trumps, twins = leader.makes, leader.trumps, leader.twins
    hand, ours = leader.cards & live, leader.side & live
    theirs = live ^ ours
    if left == 1 and twins == 0:
        winning = suit_of(hand) | trumps
        return (ours & winning > theirs & winning) == makes
    to_defeat = left - need + 1
    place = leader
    while live & trumps:
        sure = _sure_trumps(place.cards & live & trumps, live & ~place.side, twins)
        if sure >= (need if place.makes else to_defeat):
            return place.makes
        place = place.next
        if place is leader:
            break
    if theirs & trumps == 0 and count(boss_cards(hand, live ^ hand)) >= (
        need if makes else to_defeat
    ):
        return makes
    leads = distinct(hand, live ^ hand, twins)
    first = boss_cards(leads, theirs)
    rest = leads ^ first
    while first or rest:
        if first == 0:
            first, rest = rest, 0
        card = first & -first
        if first & trumps:
            card = first & trumps & -(first & trumps)
        first ^= card
        if (
            _follows(leader.next, live ^ card, need, left, leader, suit_of(card), card, leader)
            == makes
        ):
            return makes
    return not makes


def _follows(
    place: Place, live: i64, need: i64, left: i64, leader: Place, led: i64, best: i64, winner: Place
) -> bool:
    """The same in mid-trick, where the `winner` so far played the `best` card."""
    if place is leader:
        return _leads(winner, live, need - 1 if winner.makes else need, left - 1)
    makes, hand = place.makes, place.cards & live
    cards = distinct(hand & led or hand, live ^ hand | best, place.twins)
    beating = (led | place.trumps) & above(best, place.twins)
    # Cheap winners first, unless a partner has the trick.
    first = cards & ~beating if winner.makes == makes else cards & beating
    rest = cards ^ first
    while first or rest:
        if first == 0:
            first, rest = rest, 0
        card = first & -first
        first ^= card
        if card & beating:
            made = _follows(place.next, live ^ card, need, left, leader, led, card, place)
        else:
            made = _follows(place.next, live ^ card, need, left, leader, led, best, winner)
        if made == makes:
            return makes
    return not makes


@final
class Position:
    """A point in the play of a ring's cards."""

    live: i64
    left: i64
    place: Place
    leader: Place
    winner: Place

    def __init__(self, leader: Place, live: i64, left: i64) -> None:
        self.live = live
        self.left = left  # Tricks, counting any on the table.
        self.won: i64 = 0  # By the makers.
        self.place = self.leader = self.winner = leader
        self.led: i64 = 0  # The lane, or 0 before the lead.
        self.best: i64 = 0

    def copy(self) -> Position:
        copy = Position(self.leader, self.live, self.left)
        copy.won, copy.place, copy.winner = self.won, self.place, self.winner
        copy.led, copy.best = self.led, self.best
        return copy

    def beating(self) -> i64:
        """The cards that would take the trick so far."""
        return (self.led | self.place.trumps) & above(self.best, self.place.twins)

    def play(self, card: i64) -> None:
        place = self.place
        if self.led == 0:
            self.led, self.best, self.winner = suit_of(card), card, place
        elif card & self.beating():
            self.best, self.winner = card, place
        self.live &= ~card
        self.place = place.next
        if self.place is self.leader:
            self.place = self.leader = self.winner
            self.won += 1 if self.winner.makes else 0
            self.left -= 1
            self.led = 0

    def solved(self) -> i64:
        """The tricks that the makers end with."""
        low: i64 = 0
        high = left = self.left
        need = (left + 1) >> 1
        while low < high:
            if self.led:
                made = _follows(
                    self.place, self.live, need, left, self.leader, self.led, self.best, self.winner
                )
            else:
                made = _leads(self.place, self.live, need, left)
            if made:
                low, need = need, need + 1
            else:
                high, need = need - 1, need - 1
        return self.won + low
