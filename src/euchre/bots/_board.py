"""One hand's play on the solver's bit masks, by players who see only their own cards.

mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from euchre.search._solver import LANE, SUIT, Position, above, count, masters, suit_of

if TYPE_CHECKING:
    from mypy_extensions import i64


def lowest(cards: i64) -> i64:
    return cards & -cards


def highest(cards: i64) -> i64:
    while cards & (cards - 1):
        cards &= cards - 1
    return cards


def least_useful(cards: i64, out: i64, trumps: i64) -> i64:
    """The card to throw away: keep trumps and bosses, and empty a suit if you can."""
    bosses = masters(cards, out)
    worst = lowest(cards)
    least: i64 = 1000
    lane: i64 = 0
    while lane < 4 * LANE:
        suit = (cards & ~trumps) >> lane & SUIT
        if suit:
            card = lowest(suit) << lane
            # A card is worth less for each one still out that beats it.
            use = (20 if card & bosses else 0) - 2 * count(out & -card & SUIT << lane)
            if suit & (suit - 1):
                use += 5 if cards & trumps else 1
            if use < least:
                worst, least = card, use
        lane += LANE
    return worst


@final
class Board:
    """A position, with what its players have seen."""

    def __init__(self, position: Position, maker: int, out: i64) -> None:
        self.position = position
        self.maker = maker
        self.out = out  # Every card that has not been seen on the table.
        self.trumps_led = False

    def copy(self) -> Board:
        board = Board(self.position.copy(), self.maker, self.out)
        board.trumps_led = self.trumps_led
        return board

    def hand(self) -> i64:
        return self.position.place.cards & self.position.live

    def held(self, card: i64) -> i64:
        """The copy of a card that the hand to play holds, given the upper one's bit."""
        return card if card & self.hand() else card >> 1

    def legal(self) -> i64:
        return self.hand() & self.position.led or self.hand()

    def play(self, card: i64) -> None:
        if self.position.led == 0 and card & self.position.place.trumps:
            self.trumps_led = True
        self.out &= ~card
        self.position.play(card)

    def play_until(self, cards_left: i64) -> None:
        """Play on by rule of thumb."""
        cards = count(self.position.live)
        while cards > cards_left and self.position.left:
            self.play(self.choice())
            cards -= 1

    def choice(self) -> i64:
        """What a sound player would play, knowing only that hand and the cards played."""
        cards = self.legal()
        if cards & (cards - 1) == 0:
            return cards
        hand, twins = self.hand(), self.position.place.twins
        out = self.out & ~hand
        if self.position.led:
            return self._follow(cards, out)
        # A card that is led cannot be beaten by its twin.
        return self._lead(cards, out & ~((hand & twins) << 1))

    def _lead(self, cards: i64, out: i64) -> i64:
        place = self.position.place
        all_trumps = place.trumps
        trumps, bosses = cards & all_trumps, masters(cards, out)
        side = cards ^ trumps
        if side == 0 or (bosses & all_trumps and out & all_trumps):
            return highest(trumps)
        heads_up = place.next.next is place
        attacking = place.seat == self.maker or heads_up
        if trumps and out & all_trumps and not self.trumps_led:
            alone = place.side == place.cards and not heads_up
            if place.makes and not attacking:
                return highest(trumps)
            if attacking and (alone or count(trumps) >= 3):
                return highest(trumps)
        if not (attacking or bosses & side):
            return least_useful(side, out, all_trumps)
        # The card that fewest can beat, and of those the one least likely to be trumped.
        best: i64 = 0
        least: i64 = 1000
        while side:
            card = lowest(side)
            side ^= card
            suit = out & suit_of(card)
            risk = 10 * count(suit & -card) - count(suit)
            if risk < least:
                best, least = card, risk
        return best

    def _follow(self, cards: i64, out: i64) -> i64:
        position, place = self.position, self.position.place
        winners = cards & position.beating()
        losers = cards ^ winners
        # Whether an opponent plays after us. Who sits out is public, so this is no peeking.
        later = place.next
        while later is not position.leader and later.makes == place.makes:
            later = later.next
        last = later is position.leader
        partner_winning = position.winner.makes == place.makes
        safe = out & suit_of(position.best) & above(position.best, place.twins) == 0
        if winners == 0 or (partner_winning and (last or safe)):
            return least_useful(losers or cards, out, place.trumps)
        if last or winners & position.led == 0:
            return lowest(winners)
        bosses = masters(winners, out & ~((winners & place.twins) << 1))
        if bosses:
            return lowest(bosses)
        if partner_winning:
            return lowest(cards)
        return lowest(winners) if position.led & place.trumps else highest(winners)
