"""Perfect open-handed play of a state: by the fast solver where it fits, else by plain search."""

from euchre._checks import check_type
from euchre.actions import Play
from euchre.cards import Card
from euchre.contracts import Contract
from euchre.core.phase import Phase
from euchre.core.play import usual_play
from euchre.core.state import State
from euchre.errors import EuchreError
from euchre.results import Outcome
from euchre.search import _solver
from euchre.search._masks import BITS, NOBODY, mask, places, progress
from euchre.tricks import taken_by

_PLAYING = Phase.PLAYING


def solve(state: State) -> int:
    """The tricks that the makers end with, if everyone plays perfectly with the cards face up.

    The state may be anywhere from the opening lead to the end of the hand.
    """
    contract = _contract(state)
    won = taken_by(contract.makers, state.tricks) if state.tricks else 0
    if state.result:
        return won
    if (position := _position(state, contract)) is None:
        return _search(state, contract, won, won + max(state.hand_sizes))
    return won + _for_makers(state, contract, _solver.tricks(*position))


def solve_plays(state: State) -> dict[Card, int]:
    """For each card that may be played now, the tricks that the makers then end with."""
    contract, variant = _contract(state), state.variant
    plays = [action for action in variant.legal_actions(state) if isinstance(action, Play)]
    if not plays or (position := _position(state, contract)) is None:
        return {play.card: solve(variant.apply(state, play)) for play in plays}
    won, bits = taken_by(contract.makers, state.tricks), BITS[contract.trump]
    return {
        play.card: won
        + _for_makers(state, contract, _solver.tricks_after(bits[play.card], *position))
        for play in plays
    }


def _contract(state: State) -> Contract:
    contract = check_type("state", state, State).contract
    if contract is None or not (state.phase is _PLAYING or state.result):
        now = f"the phase is {state.phase.name}"
        if state.result:
            thrown_in = state.result.outcome is Outcome.THROWN_IN
            now = "this hand was thrown in" if thrown_in else "this hand ended with no contract"
        raise EuchreError(f"only the play of the cards can be solved, and {now}")
    return contract


def _position(state: State, contract: Contract) -> list[int] | None:
    """The fast solver's arguments, or `None` if it does not model these rules or these teams."""
    seats = places(contract.makers, contract.defenders, state.to_act)
    if seats is None or contract.low or not usual_play(state):
        return None
    bits, hands, position = BITS[contract.trump], state.hands, []
    for seat in seats:
        position.append(0 if seat == NOBODY else mask(hands[seat], bits))
    position += progress(state, contract, seats)
    return position


def _for_makers(state: State, contract: Contract, tricks: int) -> int:
    """The makers' share of the tricks left, given that of the side to play."""
    return tricks if state.to_act in contract.makers else len(state.hands[state.to_act]) - tricks


def _search(state: State, contract: Contract, floor: int, ceiling: int) -> int:
    """Alpha-beta through `legal_actions` and `apply`, which is right for any rules."""
    won = taken_by(contract.makers, state.tricks)
    most = won if state.result else won + max(state.hand_sizes)
    if won >= ceiling or most <= floor:
        return ceiling if won >= ceiling else floor
    floor, ceiling = max(floor, won), min(ceiling, most)
    making = state.to_act in contract.makers
    for action in state.variant.legal_actions(state):
        if floor == ceiling:
            break
        value = _search(state.variant.apply(state, action), contract, floor, ceiling)
        floor, ceiling = (value, ceiling) if making else (floor, value)
    return floor if making else ceiling
