"""Perfect open-handed play of a state: by the fast solver where it fits, else by plain search."""

from collections.abc import Iterator, Sequence
from typing import Final

from euchre._support.checks import check_type
from euchre.actions import Play
from euchre.cards import Card
from euchre.contracts import Contract
from euchre.core import Phase, State, play_step, tricks_taken
from euchre.errors import EuchreError
from euchre.results import Outcome
from euchre.search import alpha_beta
from euchre.search.lanes import solved

COMPILED: Final[bool] = not alpha_beta.__file__.endswith(".py")
"""Whether the hot loops are compiled. If not, the same code runs interpreted, and far slower."""

_PLAYING = Phase.PLAYING
# Each limit is reached in well under a minute.
_POSITIONS = 2_000_000 if COMPILED else 40_000
_ACTIONS = 1_000_000


def solve(state: State) -> int:
    """The tricks that the true makers end with, if all play perfectly with the cards face up.

    The state may be anywhere from the opening lead to the end of the hand. A search that grows
    too large, as one of twelve cards a hand may, raises `EuchreError`. Nobody takes an action
    that a stage adds to the play, such as giving up.
    """
    return _solved(state, (None,))[0]


def solve_plays(state: State) -> dict[Card, int]:
    """For each card that may be played now, the tricks that the makers then end with."""
    legal = check_type("state", state, State).variant.legal_actions(state)
    cards = [action.card for action in legal if isinstance(action, Play)]
    return dict(zip(cards, _solved(state, cards), strict=True))


def _solved(state: State, cards: Sequence[Card | None]) -> list[int]:
    """The answer after each of these cards, or for `None` as the state stands."""
    contract = _contract(state)
    try:
        if state.result is None and (fast := solved(state, cards, _POSITIONS)) is not None:
            return fast
        starts = [state.variant.apply(state, Play(card)) if card else state for card in cards]
        budget, most = iter(range(_ACTIONS)), _most_tricks(state)
        return [_search(start, contract, most, 0, most, budget) for start in starts]
    except alpha_beta.TooLongError:
        raise EuchreError(
            f"this position is too large to solve, with {max(state.hand_sizes)} tricks to play: "
            "play on, and solve it later in the hand"
        ) from None


def _contract(state: State) -> Contract:
    contract = (state if type(state) is State else check_type("state", state, State)).true_contract
    if contract is None or not (state.phase is _PLAYING or state.result):
        now = f"the phase is {state.phase.name}"
        if state.result:
            thrown_in = state.result.outcome is Outcome.THROWN_IN
            now = "this hand was thrown in" if thrown_in else "this hand ended with no contract"
        raise EuchreError(f"only the play of the cards can be solved, and {now}")
    if contract.undeclared:
        raise _no_side(state, "has not settled the teams")
    return contract


def _search(
    state: State, contract: Contract, tricks: int, floor: int, ceiling: int, budget: Iterator[int]
) -> int:
    """Alpha-beta through `legal_actions` and `apply`, which is right for any rules."""
    if next(budget, None) is None:
        raise alpha_beta.TooLongError
    if (now := state.true_contract) is None or {*now.makers} != {*contract.makers}:
        raise _no_side(state, "changes the teams during the play")
    won = tricks_taken(state, contract.makers)
    most = won if state.result else won + tricks - tricks_taken(state, None)
    if won >= ceiling or most <= floor:
        return ceiling if won >= ceiling else floor
    floor, ceiling = max(floor, won), min(ceiling, most)
    making = state.to_act in contract.makers
    legal = state.variant.legal_actions(state)
    # An action beside the cards, such as giving up, would be scored as the tricks taken so far.
    for action in [action for action in legal if isinstance(action, Play)] or legal:
        if floor == ceiling:
            break
        value = _search(
            state.variant.apply(state, action), contract, tricks, floor, ceiling, budget
        )
        floor, ceiling = (value, ceiling) if making else (floor, value)
    return floor if making else ceiling


def _most_tricks(state: State) -> int:
    """A bound on the hand's tricks. A stage that may deal more cards could use the whole pack."""
    variant, step = state.variant, play_step(state)
    # An added action is tried only where no card may be played, which the usual rule rules out.
    if step.usual_tricks and (not step.extras or step.usual_play(variant)):
        return tricks_taken(state, None) + max(state.hand_sizes)
    return variant.tricks_per_hand or len(variant.pack)


def _no_side(state: State, why: str) -> EuchreError:
    return EuchreError(f"{type(state.variant).__name__} {why}, so there is no side to solve for")
