"""One hand's play on the solver's bit masks, by players who see only their own cards.

mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

from math import exp
from typing import Any, Final, final

from euchre._support.compiler import i64
from euchre.bots import _play_model
from euchre.bots._play_model import (
    STEPS,
    TRUMP_LANE,
    Cells,
    Rows,
    lane_of,
    least_useful,
    lowest_of_each_suit,
    upto,
)
from euchre.cards import Pile
from euchre.core import State, Table, cards_played
from euchre.search.alpha_beta import Place, Position, boss_cards, count, distinct, suit_of
from euchre.search.lanes import Lanes

_EVERY_LANE: Final = 15


@final
class Setup:
    """A contract, set up for the model to play. Its boards share a ring, so use one at a time."""

    def __init__(self, lanes: Lanes, table: Table, contract: Any, weights: bytes) -> None:
        self.lanes, self.weights = lanes, weights
        self.ring = ring = lanes.ring(contract)
        self.seats = seats = [place.seat for place in ring.places]
        self.maker = ring.at(contract.maker if contract.maker in seats else seats[0])
        self.alone = bool(contract.alone)
        self.needed: i64 = contract.tricks_needed
        self.tricks = lanes.hand_size
        self.out = lanes.pack  # The cards that could be played.
        self.upcard: i64 = 0  # If a seat in the hand has taken it,
        self.taker = self.maker  # and that seat.
        if table.upcard is not None:
            upcard = lanes.bit(table.upcard, 0)
            takers = [move.target for move in table.moves if move.source == Pile.upcard()]
            if not takers:
                self.out &= ~upcard
            elif takers[0].seat in seats and upcard & lanes.trumps:
                self.upcard, self.taker = upcard, ring.at(takers[0].seat)

    def opening(self, leader: int) -> Board:
        """The opening lead, with the cards that the ring's places hold."""
        first = self.ring.at(leader)
        self.tricks = count(first.cards)
        return Board(self, Position(first, self.ring.dealt(), self.tricks), self.out, 0)

    def board_of(self, state: State) -> Board:
        """Any point in the play."""
        lanes, position, tricks = self.lanes, self.lanes.position(state, self.ring), state.tricks
        voids: i64 = 0
        for finished in tricks:
            led = suit_of(lanes.bit(finished.plays[0][1], 0))
            for seat, card in finished.plays:
                if lanes.bit(card, 0) & led == 0:
                    shift: i64 = seat
                    voids |= lane_of(led) << 4 * shift
        self.tricks = position.left + len(tricks)
        return Board(self, position, self.out & ~lanes.of(cards_played(state)), voids)

    def discarding(self, seat: int, hand: i64, allowed: i64) -> Board:
        place: Place = self.ring.at(seat) if seat in self.seats else self.maker
        place.cards, self.tricks = hand, self.lanes.hand_size
        board = Board(self, Position(place, hand, self.tricks), self.out, 0)
        board.spare, board.allowed = max(count(hand) - self.tricks, 1), allowed
        return board

    def role(self, place: Place) -> i64:
        if place is self.maker:
            return _play_model.LONER if self.alone else _play_model.MAKER
        if place.makes:
            return _play_model.PARTNER
        if self.alone:
            return _play_model.AGAINST_A_LONER
        return (
            _play_model.BEFORE_THE_MAKER if place.next is self.maker else _play_model.OTHER_DEFENDER
        )


@final
class Board:
    """A position, with what its players have seen."""

    def __init__(self, setup: Setup, position: Position, out: i64, voids: i64) -> None:
        self.setup = setup
        self.position = position
        self.out = out  # Every card that has not been seen on the table.
        self.voids = voids  # A set of lanes for each seat.
        self.spare: i64 = 0  # If the seat is not to play but to discard, how many.
        self.allowed: i64 = 0  # The cards that the rules let it choose from, if they were asked.
        # `_look` notes the suits that a later opponent, or partner, is known to be able to trump.
        # For trumps themselves, it is that none of them has any.
        self._theirs: i64 = 0
        self._ours: i64 = 0

    def copy(self) -> Board:
        return Board(self.setup, self.position.copy(), self.out, self.voids)

    def hand(self) -> i64:
        return self.position.place.cards & self.position.live

    def held(self, card: i64) -> i64:
        """The copy of a card that the hand to play holds, given the upper one's bit."""
        return card if card & self.hand() else card >> 1

    def legal(self) -> i64:
        return self.allowed or self.hand() & self.position.led or self.hand()

    def play(self, card: i64) -> None:
        position = self.position
        if position.led and card & position.led == 0:
            seat: i64 = position.place.seat
            self.voids |= lane_of(position.led) << 4 * seat
        self.out &= ~card
        self.allowed = 0
        position.play(card)

    def play_until(self, cards_left: i64) -> None:
        """Play on by the model."""
        cards = count(self.position.live)
        while cards > cards_left and self.position.left:
            self.play(self.choice())
            cards -= 1

    def play_out(self, to_solve: i64) -> tuple[int, int]:
        """The makers' tricks by the solver, from when so many cards are left, and by the model."""
        self.play_until(to_solve)
        solved = self.position.solved()
        self.play_until(0)
        return solved, self.position.won

    def sensible(self) -> i64:
        """Candidate cards: the lowest of equivalent cards, and each suit's lowest loser."""
        position, cards = self.position, self.legal()
        if self.spare:
            return lowest_of_each_suit(cards)
        if cards & (cards - 1) == 0:
            return cards
        others = self.out & ~self.hand() | (position.best if position.led else 0)
        cards = distinct(cards, others, position.place.twins)
        if position.led == 0:
            return cards
        return cards & position.beating() | lowest_of_each_suit(cards & ~position.beating())

    def choice(self) -> i64:
        """What a sound player would play, knowing only that hand and the cards played."""
        cards = self.sensible()
        if cards & (cards - 1) == 0:
            return cards
        hand, trumps = self.hand(), self.position.place.trumps
        if (
            cards & trumps
            and not (self.position.led or self.spare)
            and boss_cards(hand, self.out & ~hand) == hand
        ):
            return _play_model.highest(cards & trumps)  # With nothing but bosses, draw trumps.
        rows, best = self._look(), cards & -cards
        if self.spare:  # For the games whose discards the table has not learnt.
            best = least_useful(self.legal(), self.out & ~self.hand(), self.position.place.trumps)
        most = _play_model.logit(self.setup.weights, self._cells(rows, best))
        cards &= ~best
        while cards:
            card = cards & -cards
            cards ^= card
            logit = _play_model.logit(self.setup.weights, self._cells(rows, card))
            if logit > most:
                best, most = card, logit
        return best

    def chance(self, played: i64, sharpness: float) -> float:
        """How likely such a player is to play a card, or the sensible one that is its equal."""
        cards, lower = self.sensible(), played - 1
        if cards & played == 0:
            equal = _play_model.highest(cards & suit_of(played) & lower)
            others = self.out & ~self.hand()
            if equal == 0 or others & lower & -equal:
                return 0.0
            played = equal
        if cards == played:
            return 1.0
        rows, total, ours = self._look(), 0.0, 0.0
        while cards:
            card = cards & -cards
            cards ^= card
            logit = _play_model.logit(self.setup.weights, self._cells(rows, card))
            odds = exp(float(logit) * sharpness / STEPS)
            total += odds
            if card == played:
                ours = odds
        return ours / total

    def options(self) -> list[tuple[int, object]]:
        """Each sensible card with its cells, for learning the table."""
        rows, cards = self._look(), self.sensible()
        found: list[tuple[int, object]] = []
        while cards:
            card = cards & -cards
            cards ^= card
            found.append((card, self._cells(rows, card)))
        return found

    def _cells(self, rows: Rows, card: i64) -> Cells:
        out = self.out & ~self.hand()
        return _play_model.cells(rows, card, self.position, out, self._theirs, self._ours)

    def _look(self) -> Rows:
        """What the seat to play notices. Who sits out is public, so this is no peeking."""
        position, setup, hand = self.position, self.setup, self.hand()
        place, out = position.place, self.out & ~hand
        waiting: i64 = 0
        maker_to_come: i64 = 0
        upcard: i64 = 0
        self._theirs = self._ours = TRUMP_LANE
        later = place.next
        while later is not position.leader:
            seat: i64 = later.seat
            voids = self.voids >> 4 * seat & _EVERY_LANE
            friend = later.makes == place.makes
            waiting |= 1 if friend else 2
            if later is setup.maker:
                maker_to_come = 1
            if voids & TRUMP_LANE == 0:
                if later is setup.taker and setup.upcard & out:
                    upcard = (1 if friend else 2) * 2 + (1 if hand > setup.upcard * 2 else 0)
                if friend:
                    self._ours = self._ours & ~TRUMP_LANE | voids
                else:
                    self._theirs = self._theirs & ~TRUMP_LANE | voids
            later = later.next

        makes: i64 = 1 if place.makes else 0
        played, role = setup.tricks - position.left, setup.role(place)
        to_make = upto(setup.needed - upto(position.won, setup.needed), 3)
        lost = played - position.won
        to_defeat = setup.tricks - setup.needed + 1
        to_defeat = upto(to_defeat - upto(lost, to_defeat), 3)
        led = lane_of(position.led) if position.led else 0
        danger: i64 = 1 if self._theirs & led or (led == 0 and self._ours & TRUMP_LANE) else 0
        drawn: i64 = 1 if self._theirs & TRUMP_LANE else 0
        first = _play_model.spot(position, out, role, played, waiting)
        if self.spare:
            first = _play_model.discarding_spot(role, self.spare)
        return _play_model.rows(
            first,
            role * 2 + maker_to_come,
            (makes * 4 + to_make) * 4 + to_defeat,
            makes * 12 + _play_model.trumps_held(hand, out, place.trumps, place.twins),
            (upto(count(out & place.trumps), 5) * 2 + drawn) * 2 + danger,
            makes * 12 + _play_model.side_cards(hand, out, place.trumps),
            upcard * 4 + upto(count(out & position.led), 3),
        )
