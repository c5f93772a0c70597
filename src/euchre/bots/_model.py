"""SearchBot's model of the players: given a state, what a sound player would do in it.

The model holds no rules. The variant says what is legal and what follows from it, and the
model only chooses. mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, final

from euchre.actions import DEFEND_ALONE, PASS, Call, Discard, Give, Play
from euchre.bots._bid_model import Choice
from euchre.bots._board import Board, Terms
from euchre.bots._choices import choice_among
from euchre.bots._heuristic import FAMILIAR, HeuristicBot, suggestion
from euchre.bots._play_model import PackLanes, lane_of, pack_lanes
from euchre.cards import Pile
from euchre.core import Phase, State, Table, cards_played, held, rulebook_of, tricks_taken
from euchre.search.alpha_beta import Place, Position, Ring, count, suit_of

if TYPE_CHECKING:
    from mypy_extensions import i64

_PLAYING: Final = Phase.PLAYING
_PLAY: Final[Any] = Play
_DISCARD: Final[Any] = Discard
_GIVE: Final[Any] = Give
_CALL: Final[Any] = Call
_FAMILIAR: Final[set[object]] = set(FAMILIAR)
_SHARPNESS: Final = 0.65  # Assume others play more randomly than the tables.
_QUICK_TO_SOLVE: Final = 20  # Cards. Any more are first played by the model.


@final
class Plan:
    """A contract, set out for the model. Its boards share a ring, so use one at a time."""

    def __init__(self, lanes: PackLanes, table: Table, contract: Any, weights: bytes) -> None:
        self.lanes = lanes
        seats: list[int] = sorted(contract.makers + contract.defenders + contract.undeclared)
        self.seats = seats
        self.teams: object = (contract.maker, contract.makers, contract.defenders)
        self.ring = ring = Ring(seats, list(contract.makers), lanes.trumps, lanes.twins)
        maker = ring.at(contract.maker if contract.maker in seats else seats[0])
        self.terms = Terms(
            weights, maker, bool(contract.alone), contract.tricks_needed, lanes.hand_size
        )
        self.out = lanes.pack  # The cards that could be played.
        if table.upcard is not None:
            upcard = lanes.lanes.mask([table.upcard])
            takers = [move.target for move in table.moves if move.source == Pile.upcard()]
            if not takers:
                self.out &= ~upcard
            elif takers[0].seat in seats and upcard & lanes.trumps:
                self.terms.upcard, self.terms.taker = upcard, ring.at(takers[0].seat)

    def board(self, hands: list[int], leader: int) -> Board:
        """The opening lead."""
        for place in self.ring.places:
            place.cards = self.lanes.of(hands[place.seat])
        return self.opening(leader)

    def opening(self, leader: int) -> Board:
        """The same, with the cards that the ring's places hold."""
        first = self.ring.at(leader)
        self.terms.tricks = count(first.cards)
        return Board(self.terms, Position(first, self.ring.dealt(), self.terms.tricks), self.out, 0)

    def board_of(self, state: State) -> Board:
        """Any point in the play."""
        lanes, trick = self.lanes, state.trick
        for place in self.ring.places:
            place.cards = lanes.of(held(state, place.seat))
        place = self.ring.at(state.to_act)
        leader = self.ring.at(trick[0][0]) if trick and trick[0][0] in self.seats else place
        position = Position(leader, self.ring.dealt(), count(place.cards))
        for _, card in trick:
            position.play(lanes.lanes.bit(card, position.live))
        position.place, position.won = place, 0
        voids: i64 = 0
        for finished in state.tricks:
            position.won += (
                1 if finished.winner in self.seats and self.ring.at(finished.winner).makes else 0
            )
            led = suit_of(lanes.lanes.bit(finished.plays[0][1], 0))
            for seat, card in finished.plays:
                if lanes.lanes.bit(card, 0) & led == 0:
                    shift: i64 = seat
                    voids |= lane_of(led) << 4 * shift
        self.terms.tricks = position.left + tricks_taken(state, None)
        return Board(self.terms, position, self.out & ~lanes.of(cards_played(state)), voids)

    def position_of(self, state: State) -> object:
        """A key for a state's cards and teams, or `None` if its hands do not come out even."""
        hands = [held(state, seat) for seat in self.seats]
        tricks = {count(self.lanes.of(hand)) for hand in hands}
        if state.trick:
            on_the_table = [seat for seat, _ in state.trick]
            tricks = {
                count(self.lanes.of(held(state, s))) + (1 if s in on_the_table else 0)
                for s in self.seats
            }
        if len(tricks) > 1:
            return None
        return (self.lanes, self.teams, state.to_act, cards_played(state), *hands)

    def discarding(self, seat: int, hand: i64, allowed: i64) -> Board:
        place: Place = self.ring.at(seat) if seat in self.seats else self.terms.maker
        place.cards = hand
        self.terms.tricks = self.lanes.hand_size
        board = Board(self.terms, Position(place, hand, self.terms.tricks), self.out, 0)
        board.spare, board.allowed = max(count(hand) - self.terms.tricks, 1), allowed
        return board

    def tricks(self, board: Board) -> tuple[int, int]:
        """The makers' tricks by the solver, and by the model."""
        board.play_until(_QUICK_TO_SOLVE)
        solved = board.position.solved()
        board.play_until(0)
        return solved, board.position.won


@final
class HistoryNode:
    """What everyone has seen of a hand up to some turn, and what the model worked out there."""

    def __init__(self) -> None:
        self.later: list[tuple[Any, HistoryNode]] = []
        self.choices: list[tuple[Any, Choice | None]] = []  # By the legal actions.
        self.suggested: dict[int, Any] = {}  # By hand.
        self.plans: dict[Any, Plan | None] = {}  # By contract.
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

    def plan(self, table: Table, line: HistoryNode, contract: Any) -> Plan | None:
        """`None` if the model cannot hold the cards in this contract's order."""
        if contract is None:
            return None
        plan = line.plans.get(contract)
        if plan is None and contract not in line.plans:
            rules = rulebook_of(self.variant)
            lanes = pack_lanes(self.variant.card_order(contract), rules.pack, rules.hand_size)
            plan = line.plans[contract] = lanes and Plan(lanes, table, contract, self.plays)
        return plan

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
        if not all(type(action) in _FAMILIAR for action in legal):
            if hand not in line.suggested:
                line.suggested[hand] = suggestion(self.variant.view(state, state.to_act))
            if line.suggested[hand] in legal:
                return line.suggested[hand]
        if kind is _DISCARD or kind is _GIVE or kind is _PLAY:
            return self._card(state, line, legal, kind)
        choice = self.choice(state, line, legal)
        if choice is not None:
            return choice.actions[choice.pick(hand, self.random())]
        return PASS if PASS in legal and DEFEND_ALONE in legal else self.rng.choice(legal)

    def _card(self, state: State, line: HistoryNode, legal: Any, kind: Any) -> Any:
        plan = self.plan(state, line, state.true_contract)
        if plan is None or (kind is _PLAY and state.to_act not in plan.seats):
            return HeuristicBot()(self.variant.view(state, state.to_act), self.rng)
        lanes = plan.lanes
        hand = lanes.of(held(state, state.to_act))
        allowed = _mask(lanes, legal, kind, hand)
        if kind is _GIVE:
            return _action(lanes, legal, kind, lanes.best_card(allowed))
        board = plan.board_of(state) if kind is _PLAY else plan.discarding(state.to_act, hand, 0)
        board.allowed = allowed
        return _action(lanes, legal, kind, board.choice())

    def to_the_play(
        self, state: State, line: HistoryNode, seat: int, hand: int
    ) -> tuple[State, HistoryNode]:
        """Play on until the cards are to be played, or `seat` is to call trump with this hand."""
        variant = self.variant
        while state.result is None and state.phase is not _PLAYING:
            legal = variant.legal_actions(state)
            if (
                state.to_act == seat
                and held(state, seat) == hand
                and any(type(a) is _CALL for a in legal)
            ):
                break
            action = self.choose(state, line, legal)
            state, line = variant.apply(state, action), line.after(action)
        return state, line

    def to_the_end(self, state: State, line: HistoryNode) -> State:
        """Play the rest of the hand through the variant, which is right for any rules."""
        variant = self.variant
        while state.result is None:
            legal = variant.legal_actions(state)
            if state.phase is not _PLAYING:
                action = self.choose(state, line, legal)
                state, line = variant.apply(state, action), line.after(action)
            else:
                cards = [action for action in legal if type(action) is _PLAY] or legal
                kind = type(cards[0])
                action = (
                    cards[0]
                    if len(cards) == 1
                    else self._card(state, line, cards, kind)
                    if kind is _PLAY
                    else self.rng.choice(cards)
                )
                state = variant.apply(state, action)
        return state


def _mask(lanes: PackLanes, legal: Any, kind: Any, hand: i64) -> i64:
    """The cards of a hand that the actions of one kind name."""
    mask: i64 = 0
    for action in legal:
        if type(action) is kind:
            bit: i64 = lanes.lanes.bits[action.card]
            mask |= bit | bit >> 1 & lanes.twins
    return mask & hand


def _action(lanes: PackLanes, legal: Any, kind: Any, card: i64) -> Any:
    upper = card + (card & lanes.twins)
    for action in legal:
        if type(action) is kind and lanes.lanes.bits[action.card] == upper:
            return action
    return legal[0]
