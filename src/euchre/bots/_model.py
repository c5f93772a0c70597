"""How sound players play a contract: for valuing it, and for reading their cards.

Worlds are those of `search.hidden`. mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

from math import pow
from typing import TYPE_CHECKING, Final, final

from euchre.bots._bid_model import Choice
from euchre.bots._board import Board, Terms
from euchre.bots._play_model import PackLanes
from euchre.search.alpha_beta import Place, Position, Ring, count

if TYPE_CHECKING:
    from mypy_extensions import i64

# Nobody is so predictable that a surprise should rule a world out.
SURPRISE: Final = 0.02
ODD_DISCARD: Final = 0.06
AGAINST_THE_RULES: Final = 1e-30  # Not 0, in case a handful of samples holds no other world.
_QUICK_TO_SOLVE: Final = 20  # Cards. Any more are first played by habit.


@final
class Plan:
    """A contract, actual or possible. Its boards share a ring, so use one world at a time."""

    def __init__(
        self, layout: PackLanes, ring: Ring, terms: Terms, leader: int, face_up: float
    ) -> None:
        self.layout = layout
        self.ring = ring
        self.terms = terms
        self.maker = terms.maker.seat
        self.leader = ring.at(leader)
        self.face_up = face_up
        self.out = layout.pack  # The cards that could be played.
        self.pickups: list[tuple[int, int]] = []  # Seats, each with the place in a world of a pile.
        self.giver = -1
        self.gifts = 0  # That are yet to be given.

    def board(self, hands: list[int]) -> Board:
        """The opening lead, given what each seat holds before it has finished discarding."""
        layout = self.layout
        for place in self.ring.places:
            place.cards = self.kept(place.seat, layout.of(hands[place.seat]))
        if self.gifts:
            maker, spare = self.ring.at(self.maker), layout.of(hands[self.giver])
            held, spare = layout.of(hands[self.maker]), self.kept(self.giver, spare)
            for _ in range(self.gifts):
                gift = layout.best_card(spare)
                held, spare = held | gift, spare ^ gift
            maker.cards = self.kept(self.maker, held)
        position = Position(self.leader, self.ring.dealt(), layout.hand_size)
        return Board(self.terms, position, self.out, 0)

    def kept(self, seat: int, hand: i64) -> i64:
        """A hand once it has discarded."""
        if count(hand) <= self.layout.hand_size:
            return hand
        for place in self.ring.places:
            while place.seat == seat and count(hand) > self.layout.hand_size:
                hand ^= self.discarding(place, hand).choice()
        return self.layout.trimmed(hand, self.terms.keep)  # If the seat sits out.

    def discarding(self, place: Place, hand: i64) -> Board:
        place.cards, size = hand, self.layout.hand_size
        board = Board(self.terms, Position(place, hand, size), self.out, 0)
        board.spare = count(hand) - size
        return board

    def board_if_called(self, world: list[int]) -> Board:
        return self.board(self.hands_if_called(world))

    def hands_if_called(self, world: list[int]) -> list[int]:
        hands = world.copy()
        for seat, pile in self.pickups:
            hands[seat] = hands[seat] + world[pile]
        return hands

    def tricks(self, board: Board) -> tuple[int, int]:
        """The makers' tricks with the cards face up, and by habit."""
        board.play_until(_QUICK_TO_SOLVE)
        solved = board.position.solved()
        board.play_until(0)
        return solved, board.position.won


@final
class Reader:
    """How likely the other seats were to bid, discard and play as they did, in a given world."""

    def __init__(
        self,
        seat: int,
        bids: list[tuple[Choice, int]],
        plan: Plan | None,
        plays: list[int],
        bid_on: list[list[int]],
        gifts: list[tuple[int, int]],
        by_the_book: float,
        sharpness: float,
    ) -> None:
        self.seat = seat
        self.bids = bids  # The others' choices, each with its place in `Choice.odds`.
        self.plan = plan
        self.plays = plays  # In order, as in the solver.
        # These two give places in a world: by seat, of what makes up the hand that it bid on,
        self.bid_on = bid_on
        self.gifts = gifts  # and of each card given, with its giver.
        self.by_the_book = by_the_book
        self.sharpness = sharpness

    def hands(self, world: list[int]) -> list[int]:
        """Each seat's cards before the opening lead."""
        players = len(self.bid_on)
        return [world[seat] + world[3 * players + seat] for seat in range(players)]

    def board(self, world: list[int]) -> Board:
        """The play so far."""
        assert self.plan is not None
        board = self.plan.board(self.hands(world))
        for card in self.plays:
            board.play(board.held(card))
        return board

    def likelihood(self, world: list[int]) -> float:
        plan, chance = self.plan, 1.0
        if plan is not None:
            hands, layout = self.hands(world), plan.layout
            if self.plays:
                chance *= self._played(plan, hands)
            for giver, place in reversed(self.gifts):
                hands[giver] = hands[giver] | world[place]
                best = layout.best_card(layout.of(hands[giver]))
                if giver != self.seat and best != layout.of(world[place]):
                    chance *= ODD_DISCARD
            for seat in range(len(hands)):
                discards = world[len(hands) + seat]
                if seat != self.seat and discards:
                    chance *= self._discarded(plan, seat, hands[seat], discards)
        for choice, index in self.bids:
            dealt = 0
            for place in self.bid_on[choice.seat]:
                dealt = dealt ^ world[place]
            odds = choice.odds(dealt)[index]
            chance *= odds + SURPRISE if odds else AGAINST_THE_RULES
        return chance

    def _discarded(self, plan: Plan, seat: int, hand: int, discards: int) -> float:
        layout = plan.layout
        odd = plan.kept(seat, layout.of(hand | discards)) & layout.of(discards)
        # Hardly anyone throws a trump away by choice.
        return pow(ODD_DISCARD, float(count(odd) + count(odd & layout.trumps)))

    def _played(self, plan: Plan, hands: list[int]) -> float:
        board, chance = plan.board(hands), 1.0
        for played in self.plays:
            card = board.held(played)
            if board.position.place.seat != self.seat:
                any_card = (1.0 - self.by_the_book) / float(count(board.legal()))
                chance *= any_card + self.by_the_book * board.chance(card, self.sharpness)
            board.play(card)
        return chance
