"""SearchBot's model of the players: given a state, what a sound player would do in it.

The model holds no rules. The variant says what is legal and what follows from it, and the
model only chooses. mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final, final

from euchre._support.clock import check_time
from euchre._support.compiler import i64
from euchre.actions import PASS, Call, CallPartner, Discard, Give, Play
from euchre.bots._bid_model import Choice
from euchre.bots._board import Setup
from euchre.bots._choices import choice_among
from euchre.bots._heuristic import HeuristicBot
from euchre.bots._play_model import best_card
from euchre.core import Phase, State, Table, advisers, held, last_turn, tricks_taken, usual_play
from euchre.core.blanks import BlankError, result_if, so_far
from euchre.errors import EuchreError
from euchre.search.lanes import Lanes, lanes_of, tricks_left
from euchre.stages import suggestion

_PLAYING: Final = Phase.PLAYING
_PLAY: Final[Any] = Play
_DISCARD: Final[Any] = Discard
_GIVE: Final[Any] = Give
_CALL: Final[Any] = Call
_CALL_PARTNER: Final[Any] = CallPartner
_SHARPNESS: Final = 0.65  # Assume others play more randomly than the tables.
_LONGEST: Final = 10_000  # Actions in a hand.


@final
class HistoryNode:
    """What everyone has seen of a hand up to some turn, and what the model worked out there."""

    def __init__(self) -> None:
        self.later: list[tuple[Any, HistoryNode]] = []
        self.choices: list[tuple[Any, Choice | None]] = []  # By the legal actions.
        self.suggested: dict[int, Any] = {}  # By hand.
        self.setups: dict[Any, Setup | None] = {}  # By contract.
        self.endings: dict[Any, dict[int, Any]] = {}  # By contract, and then the makers' tricks.

    def after(self, action: Any) -> HistoryNode:
        seen = None if action.face_down else action
        for known, line in self.later:
            if known is seen:
                return line
        for known, line in self.later:
            if type(known) is type(seen) and known == seen:
                return line
        self.later.append((seen, HistoryNode()))
        return self.later[-1][1]


@final
class Model:
    """The players of the hands that one upcard and dealer can start. Only one thread may use it."""

    def __init__(self, variant: Any, plays: bytes, calls: bytes, rng: Any) -> None:
        self.variant, self.plays, self.calls, self.rng = variant, plays, calls, rng
        self.random: Callable[[], float] = rng.random
        self.sharpness = _SHARPNESS

    def setup(self, table: Table, line: HistoryNode, contract: Any) -> Setup | None:
        """`None` if the model cannot hold the cards in this contract's order."""
        if contract is None:
            return None
        setup = line.setups.get(contract)
        if setup is None and contract not in line.setups:
            lanes = lanes_of(self.variant, contract)
            setup = None if lanes is None else Setup(lanes, table, contract, self.plays)
            line.setups[contract] = setup
        return setup

    def choice(self, state: State, line: HistoryNode, legal: Any) -> Choice | None:
        for known, choice in line.choices:
            if known == legal:
                return choice
        line.choices.append((legal, choice_among(state, legal, self.calls, self.sharpness)))
        return line.choices[-1][1]

    def choose(self, state: State, line: HistoryNode, legal: Any) -> Any:
        """One of the legal actions, by what the seat to act can see."""
        if len(legal) == 1:
            return legal[0]
        hand, kind = held(state, state.to_act), type(legal[0])
        if kind is _CALL_PARTNER or advisers(state):
            if hand not in line.suggested:
                view = self.variant.view(state, state.to_act)
                named = kind is _CALL_PARTNER
                line.suggested[hand] = HeuristicBot()(view, self.rng) if named else suggestion(view)
            if line.suggested[hand] in legal:
                return line.suggested[hand]
        if kind is _DISCARD or kind is _GIVE or kind is _PLAY:
            return self._card(state, line, legal, kind)
        choice = self.choice(state, line, legal)
        if choice is not None:
            return choice.actions[choice.pick(hand, self.random())]
        # Like HeuristicBot, it declines what it cannot judge. But someone has to call trump.
        declines = PASS in legal and not any(type(action) is _CALL for action in legal)
        return PASS if declines else self.rng.choice(legal)

    def _card(self, state: State, line: HistoryNode, legal: Any, kind: Any) -> Any:
        setup = self.setup(state, line, state.true_contract)
        if setup is None or (kind is _PLAY and state.to_act not in setup.seats):
            return HeuristicBot()(self.variant.view(state, state.to_act), self.rng)
        lanes = setup.lanes
        hand = lanes.of(held(state, state.to_act))
        allowed = _mask(lanes, legal, kind, hand)
        if kind is _GIVE:
            return _action(lanes, legal, kind, best_card(allowed, lanes))
        board = setup.board_of(state) if kind is _PLAY else setup.discarding(state.to_act, hand, 0)
        board.allowed = allowed
        return _action(lanes, legal, kind, board.choice())

    def to_the_play(
        self, state: State, line: HistoryNode, seat: int = -1, hand: int = -1
    ) -> tuple[State, HistoryNode]:
        """Play on until the cards are to be played, or `seat` is to call trump with this hand."""
        while state.result is None and state.phase is not _PLAYING:
            legal = self._legal(state)
            ours = state.to_act == seat and held(state, seat) == hand
            if ours and any(type(action) is _CALL for action in legal):
                break
            action = self.choose(state, line, legal)
            state, line = self.variant.apply(state, action), line.after(action)
        return state, line

    def _legal(self, state: State) -> Any:
        if (turn := last_turn(state)) is not None and turn.number > _LONGEST:
            name = type(self.variant).__name__
            raise EuchreError(f"a hand of {name} was not over after {_LONGEST:,} actions")
        return self.variant.legal_actions(state)

    def result(self, state: State, line: HistoryNode) -> Any:
        """How the hand ends, from the opening lead."""
        contract = state.true_contract
        if state.result is None and usual_play(state) and tricks_left(state, contract) >= 0:
            setup = self.setup(state, line, contract)
            if setup is not None:
                board = setup.board_of(state)
                board.play_until(0)
                with suppress(BlankError):
                    return result_with(state, contract, board.position.won)
        return self.to_the_end(state, line).result

    def to_the_end(self, state: State, line: HistoryNode) -> State:
        """Play the rest of the hand through the variant, which is right for any rules."""
        while True:
            state, line = self.to_the_play(state, line)
            if state.result is not None:
                return state
            check_time()
            legal = self._legal(state)
            cards = [action for action in legal if type(action) is _PLAY]
            if len(cards) > 1:
                cards = [self._card(state, line, cards, _PLAY)]
            state = self.variant.apply(state, cards[0] if cards else self.rng.choice(legal))


def result_with(state: State, contract: Any, won: int) -> Any:
    """The result if the makers ended with this many tricks, or else a `BlankError`."""
    left = max([state.hand_sizes[seat] for seat in contract.makers + contract.defenders])
    lost = tricks_taken(state, None) + left - won
    return result_if(so_far(state), contract, {contract.makers: won, contract.defenders: lost})


def _mask(lanes: Lanes, legal: Any, kind: Any, hand: i64) -> i64:
    """The cards of a hand that the actions of one kind name."""
    mask: i64 = 0
    for action in legal:
        if type(action) is kind:
            bit: i64 = lanes.bits[action.card]
            mask |= bit | bit >> 1 & lanes.twins
    return mask & hand


def _action(lanes: Lanes, legal: Any, kind: Any, card: i64) -> Any:
    upper = card + (card & lanes.twins)
    for action in legal:
        if type(action) is kind and lanes.bits[action.card] == upper:
            return action
    return legal[0]
