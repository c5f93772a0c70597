"""One hand's play on the solver's bit masks, by players who see only their own cards.

mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from euchre.search._solver import LANE, SUIT, TRUMPS, count, masters, suit_of, tricks

if TYPE_CHECKING:
    from mypy_extensions import i64


def lowest(cards: i64) -> i64:
    return cards & -cards


def highest(cards: i64) -> i64:
    while cards & (cards - 1):
        cards &= cards - 1
    return cards


def least_useful(cards: i64, out: i64) -> i64:
    """The card to throw away: keep trumps and bosses, and empty a suit if you can."""
    bosses = masters(cards, out)
    worst = lowest(cards)
    least: i64 = 1000
    lane: i64 = 0
    while lane < 4 * LANE:
        suit = cards >> lane & SUIT
        if suit:
            card = lowest(suit) << lane
            # A card is worth less for each one still out that beats it.
            use = (20 if card & bosses else 0) - 2 * count(out & -card & SUIT << lane)
            if suit & (suit - 1):
                use += 5 if cards & TRUMPS else 1
            if use < least:
                worst, least = card, use
        lane += LANE
    return worst


class Board:
    """Hands clockwise from `a`, which is to play. Places count from the maker's, which is 0."""

    def __init__(self, a: i64, b: i64, c: i64, d: i64, out: i64) -> None:
        self.a, self.b, self.c, self.d = a, b, c, d
        self.out = out  # Every card that has not been seen on the table.
        self.trumps_led = False
        self.place: i64 = 0
        self.won: i64 = 0  # By the makers.
        self.left: i64 = 5
        self.played: i64 = 0
        self.lead: i64 = 0
        self.best: i64 = 0
        self.ago: i64 = 0

    def copy(self) -> Board:
        board = Board(self.a, self.b, self.c, self.d, self.out)
        board.trumps_led, board.place = self.trumps_led, self.place
        board.won, board.left, board.played = self.won, self.left, self.played
        board.lead, board.best, board.ago = self.lead, self.best, self.ago
        return board

    def turn(self, places: i64) -> None:
        self.place = (self.place + places) & 3
        while places:
            self.a, self.b, self.c, self.d = self.b, self.c, self.d, self.a
            places -= 1

    def legal(self) -> i64:
        return self.a & suit_of(self.lead) or self.a if self.played else self.a

    def beating(self) -> i64:
        return (suit_of(self.lead) | TRUMPS) & -self.best

    def play(self, card: i64) -> None:
        if self.played == 0:
            self.lead = card
            self.trumps_led = self.trumps_led or card & TRUMPS != 0
        if self.played == 0 or card & self.beating():
            self.best, self.ago = card, 0
        self.a ^= card
        self.out &= ~card
        while True:
            self.turn(1)
            self.played += 1
            self.ago += 1
            if self.played == 4:
                self.turn(4 - self.ago)
                self.won += 1 - (self.place & 1)
                self.left -= 1
                self.played = 0
            if self.a or self.played == 0:
                return

    def solved(self) -> i64:
        """The makers' tricks with every card face up."""
        ours = tricks(
            self.a, self.b, self.c, self.d, self.left, self.played, self.lead, self.best, self.ago
        )
        return self.won + (self.left - ours if self.place & 1 else ours)

    def play_out(self) -> i64:
        """Play to the end by rule of thumb, and give the makers' tricks."""
        while self.left:
            self.play(self.choice())
        return self.won

    def choice(self) -> i64:
        """What a sound player would play, knowing only that hand and the cards played."""
        cards = self.legal()
        if cards & (cards - 1) == 0:
            return cards
        out = self.out & ~self.a
        return self._follow(cards, out) if self.played else self._lead(cards, out)

    def _lead(self, cards: i64, out: i64) -> i64:
        trumps, bosses = cards & TRUMPS, masters(cards, out)
        side = cards ^ trumps
        if side == 0 or (bosses & TRUMPS and out & TRUMPS):
            return highest(trumps)
        heads_up = self.c == 0 and (self.b == 0 or self.d == 0)
        attacking = self.place == 0 or heads_up
        if trumps and out & TRUMPS and not self.trumps_led:
            alone = self.c == 0 and not heads_up
            if self.place == 2 or (attacking and (alone or count(trumps) >= 3)):
                return highest(trumps)
        if not (attacking or bosses & side):
            return least_useful(side, out)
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
        winners = cards & self.beating()
        losers = cards ^ winners
        # Whether an opponent plays after us. Who sits out is public, so this is no peeking.
        last = self.played == 3 or self.b == 0
        partner_winning = self.ago == 2
        if winners == 0 or (partner_winning and (last or masters(self.best, out) != 0)):
            return least_useful(losers or cards, out)
        if last or winners & suit_of(self.lead) == 0:
            return lowest(winners)
        bosses = masters(winners, out)
        if bosses:
            return lowest(bosses)
        if partner_winning:
            return lowest(cards)
        return lowest(winners) if self.lead & TRUMPS else highest(winners)
