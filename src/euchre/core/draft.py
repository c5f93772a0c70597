"""The only way to make the next state."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final, final

import attrs

from euchre._support.checks import check_int, check_items, check_type
from euchre._support.compiler import i64, mypyc_attr
from euchre.actions import Action
from euchre.cards import Card, Pile
from euchre.contracts import Contract, for_hand_of
from euchre.core.arguments import Number
from euchre.core.phase import Phase
from euchre.core.state import State
from euchre.core.table import NOBODY, Move, Turn
from euchre.errors import EuchreError
from euchre.results import Outcome, Result

_HAND_OVER: Final = Phase.HAND_OVER
_GAME_OVER: Final = Phase.GAME_OVER
_THROWN_IN: Final = Outcome.THROWN_IN


@final
@mypyc_attr(free_list_len=1)
class Draft:
    """The next state, while a stage is making it. Never built by hand, and of no use afterwards."""

    __slots__ = ("_asked", "_state")

    _state: State | None
    _asked: bool

    @property
    def state(self) -> State:
        """The game as it stands, with every change so far. Don't keep it."""
        if self._state is None:
            raise EuchreError("this draft is finished: a state cannot be changed")
        return self._state

    def _open(self) -> State:
        state = self._state
        if state is None:
            return self.state  # It raises.
        if state._public.result is not None:
            raise EuchreError("this hand has ended, so a stage can do no more in it")
        return state

    def ask(self, seat: Number) -> None:
        """Make it this seat's turn, in the stage that is running."""
        state = self._open()
        state._to_act = _checked_seat(state, seat)
        state._public.phase = state._cards.step.phase
        self._asked = True

    def move(
        self, cards: Iterable[Card], source: Pile, target: Pile, *, face_up: bool = False
    ) -> None:
        """Move cards, and log it. Face down, only seats whose hands they leave or enter see them.

        To show cards where they lie, move them to the same pile with `face_up`.
        """
        state = self._open()
        moving: tuple[Card, ...] = (
            cards if type(cards) is tuple else check_items("cards", cards, "cards")
        )
        if type(face_up) is not bool:
            check_type("face_up", face_up, bool)
        giver, taker, mine = _holder(state, source), _holder(state, target), state._cards
        if state._public.blind >= 0 and state._public.blind in (giver, taker):
            self._look()
        pack = mine.hand.pack
        bits = pack.pick(moving, state._bits_in(source) if giver < 0 else state._bits_of(giver))
        if bits < 0:  # Which card is not said, since a seat may be shown this error.
            for card in moving:
                check_type("each card", card, Card)
            raise EuchreError(f"a stage tried to move a card that is not in {source!r}")
        mine.held = mine.held.copy()
        if giver >= 0:
            mine.held[giver] ^= bits
            state._sizes -= len(moving) << 8 * giver
        if taker >= 0:
            mine.held[taker] ^= bits
            state._sizes += len(moving) << 8 * taker
        if bits:
            moving = pack.cards_in(bits) if len(moving) > 1 else moving
            turn = 0 if state._turn is None else state._turn.number
            seats = -1 if face_up else (1 << giver + 1 | 1 << taker + 1) >> 1
            fields: Any = (source, target, len(moving), moving, face_up, turn)
            mine.moves += (Move(fields, seats),)
            mine.moved += (bits,)
            state._hands = None

    def _look(self) -> None:
        """A blind dealer looks at their hand, since trump is named or a card must come or go."""
        state = self._open()
        hand, state._public.blind = Pile.hand(state._public.blind), NOBODY
        self.move(state.cards_in(hand), hand, hand)

    def _pass_the_turn(self, seat: int) -> None:
        """Set `to_act` for a hook to read, without giving that seat a turn."""
        self._open()._to_act = seat

    def bid(self, action: Action) -> None:
        """Add the action of the seat to act to `bids`."""
        state = self._open()
        if action.face_down:
            raise EuchreError("everyone sees the bids, so a face-down action cannot be one")
        state._public.bids += ((state._to_act, action),)

    def turn_down(self) -> None:
        """Begin the second round of bidding."""
        self._open()._public.bidding_round = 2

    def agree(self, contract: Contract) -> None:
        """Settle trump and the teams, or change them."""
        state = self._open()
        cards, variant = state._cards, state._public.variant
        if type(contract) is not Contract:
            check_type("contract", contract, Contract)
        if type(contract.tricks_needed) is not int:  # Seldom, and the call is slow from here.
            contract = for_hand_of(cards.hand.rules.hand_size, contract)
        ranks = cards.hand.pack.ranks(variant, contract)
        sitting_out: i64 = 0
        for seat in contract.sitting_out:
            sitting_out |= 1 << _checked_seat(state, seat)
        if sitting_out + 1 == 1 << len(cards.held):
            raise EuchreError(f"every seat sits out in {contract}")
        called = 0
        if contract.undeclared and contract.called is not None:
            called = cards.hand.pack.copies.get(contract.called, 0)
            if not called or called & (called - 1):
                raise EuchreError(
                    f"a called card must be in the pack once, unlike {contract.called}"
                )
        cards.ranks, cards.sitting_out, cards.called = ranks, sitting_out, called
        state._public.contract = contract
        if state._public.blind >= 0:
            self._look()

    def play(self, card: Card) -> bool:
        """Play a card for the seat that acts, and ask the next seat or the winner of the trick.

        The answer is whether that ended the last trick.
        """
        state = self._open()
        turn = state._turn
        if (
            state._public.contract is None
            or turn is None
            or turn.card
            or turn.seat != state._to_act
        ):
            raise EuchreError("an action can play one card, for its own seat, under a contract")
        play_card(
            state, turn, state._bits_of(turn.seat) & state._cards.hand.pack.copies.get(card, 0)
        )
        last = turn.winner != NOBODY and not state._bits_of(turn.seat)
        state._hands = turn._tricks = None
        if last or state._cards.called & state._played:
            _declare(state)
        self._asked = True
        return last

    def end_hand(self, result: Result) -> None:
        """Score the hand, and pass the deal. One that is `THROWN_IN` does not count as played."""
        state = self._open()
        public = state._public
        if type(result) is not Result or type(result.points) is not tuple:
            given = check_items("points", check_type("result", result, Result).points, "numbers")
            result = attrs.evolve(result, points=given)
        if type(result.outcome) is not Outcome:
            check_type("a result's outcome", result.outcome, Outcome)
        before: tuple[Any, ...] = public.score
        points: tuple[Any, ...] = result.points
        if len(points) != len(before):
            raise EuchreError(f"a result's points are {points}, not a number for each side")
        _declare(state)
        public.result = result
        public.score = tuple([before[side] + points[side] for side in range(len(points))])
        thrown_in = result.outcome is _THROWN_IN
        if not thrown_in:
            public.hands_played += 1
        redeal = thrown_in and public.variant.same_dealer_redeals
        state._to_act = public.dealer if redeal else (public.dealer + 1) % len(state._cards.held)
        over: Any = public.variant.ends_the_game(public.score, public.hands_played)
        public.phase = _GAME_OVER if over else _HAND_OVER
        self._asked = True


def play_card(state: State, turn: Turn, copies: int) -> None:
    """Play one of the `copies` that the seat holds, and pass the turn on, or to the winner."""
    cards, seat, bit = state._cards, state._to_act, copies & -copies
    if not bit:
        raise EuchreError(f"seat {seat} cannot play a card that it does not hold")
    place: i64 = bit.bit_length() - 1
    state._played |= bit
    state._sizes -= 1 << 8 * int(seat)
    turn.card = cards.hand.pack.cards[place]
    if not state._led:
        state._leader, state._led, state._beating = seat, cards.ranks.suits[place], bit
    if bit & state._beating:
        state._winner, state._beating = seat, cards.ranks.beating[place]
    state._to_act = cards.left_of(seat)
    if state._to_act == state._leader:
        state._to_act = turn.winner = state._winner
        state._led, state._won = 0, state._won + (1 << 8 * int(state._winner))


def _declare(state: State) -> None:
    """Let everyone know the teams."""
    if state._cards.called:
        state._public.contract, state._cards.called = state.true_contract, 0


def draft_of(state: State) -> Draft:
    draft = Draft()
    draft._state, draft._asked = state, False
    return draft


def _checked_seat(state: State, seat: Any) -> int:
    if type(seat) is int and 0 <= seat < len(state._cards.held):
        return seat
    return check_int("seat", seat, 0, len(state._cards.held) - 1)


def _holder(state: State, pile: Pile) -> int:
    """The seat whose hand this pile is, if any."""
    if type(pile) is not Pile:
        check_type("a pile (such as Pile.hand(seat))", pile, Pile)
    fields: tuple[Any, ...] = pile
    name: str = fields[0]
    seat = fields[1]
    if name == "hand":
        return _checked_seat(state, seat)
    if name == "discards":
        _checked_seat(state, seat)
    return NOBODY
