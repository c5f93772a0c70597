"""Carrying out a claim, a ruling or a resignation."""

from itertools import chain, cycle

from euchre._support.checks import check_int, check_items, check_type
from euchre.actions import PLAYS, Action
from euchre.cards import Pile
from euchre.core.draft import draft_of
from euchre.core.engine import check_seat
from euchre.core.phase import Phase
from euchre.core.refusals import GAME_OVER
from euchre.core.state import State, agreed, seats_at
from euchre.core.table import Turn
from euchre.core.what_if import copy_of
from euchre.errors import EuchreError
from euchre.reasons import IllegalActionError, Reason
from euchre.results import Outcome, Result
from euchre.rulings import LONGEST_DESCRIPTION, Claim, OffTurn, Resign, Ruling


def advance(state: State, action: Action) -> State:
    """The next state in a history, which may have more in it than legal actions."""
    if isinstance(action, OffTurn):
        return take_off_turn(state, action)
    return state.variant.apply(state, action)


def claim_for(state: State, seat: int) -> Claim:
    """A claim of all the tricks that the seat has a card for."""
    held = state.hand_sizes[check_seat(state.variant, seat)]
    return Claim(seat, held + (seat in dict(state.trick)))


def take_off_turn(before: State, action: OffTurn) -> State:
    """The state after it. Whether a claim is sound is for the caller to judge."""
    if reason := why_not_now(before, action):
        raise IllegalActionError(action, reason)
    seat = check_seat(before.variant, getattr(action, "seat", before.to_act))
    state = before._next(action, Turn(before._turn, seat, action))
    draft = draft_of(state)
    if isinstance(action, Claim):
        if action != claim_for(before, seat):
            raise EuchreError(f"seat {seat} has another number of tricks left to claim")
        draft.move(before.hands[seat], Pile.hand(seat), Pile.hand(seat), face_up=True)
        state._won += action.tricks << 8 * seat
        draft.end_hand(_result_of(before, action))
    elif isinstance(action, Ruling):
        draft.end_hand(action.result)
        if action.next_dealer is not None:
            state._to_act = check_int("next_dealer", action.next_dealer, 0, seats_at(state) - 1)
    else:
        if before.result is None:
            nothing = (0,) * len(before.score)
            draft.end_hand(Result(nothing, Outcome.THROWN_IN, "The hand was not finished"))
            # A secret partner stays secret, since `undo` may resume the hand.
            state._public.contract, state._cards.called = before.contract, before._cards.called
        state._public.phase = Phase.GAME_OVER
    draft._state = None
    return state


def _result_of(state: State, claim: Claim) -> Result:
    """The result if each seat played its cards in order, and the claimer won every trick.

    It is for the caller to see that the order cannot matter. A save's claims are scored this way
    whatever the rules, so that it always opens.
    """
    end = copy_of(state)
    end._public.contract, end._cards.called, end._played, end._led = state.true_contract, 0, -1, 0
    end._won += claim.tricks << 8 * claim.seat
    seats, played = agreed(end).makers + agreed(end).defenders, dict(state.trick)
    cards = {seat: chain(state.hands[seat], cycle(state.variant.pack)) for seat in seats}
    for _ in range(claim.tricks):
        for seat in seats:
            if seat not in played:
                end._turn = Turn(end._turn, seat, PLAYS[card := next(cards[seat])])
                end._turn.card = card
        assert end._turn is not None
        end._turn.winner, played = claim.seat, {}
    result: Result = state._cards.step.stage.result(end)
    return result


def unfinished(state: State) -> bool:
    """Whether its hand is still being played, or was when a seat resigned and could be again."""
    before = state._before if isinstance(state._action, Resign) else state
    return not (before and before.result)


def why_not_now(state: State, action: OffTurn) -> Reason | None:
    if state.phase is Phase.GAME_OVER:
        return GAME_OVER
    if state.result and not isinstance(action, Resign):
        return Reason("hand_over", "The hand is already over.")
    if isinstance(action, Claim):
        if state.phase is not Phase.PLAYING or state.contract is None:
            return Reason("too_early_to_claim", "You can claim only once the cards are in play.")
        if action.seat in state.contract.sitting_out:
            return Reason("sitting_out", "You sit this hand out, so you cannot claim.")
    return None


def ruling_of(result: Result, next_dealer: int | None) -> Ruling:
    """A ruling that a save can hold, from a result that may be wrong."""
    given = check_items("points", check_type("result", result, Result).points, "numbers")
    points = tuple(check_int("each of the points", n, -(10**9), 10**9) for n in given)
    check_type("a result's outcome", result.outcome, Outcome)
    if len(check_type("description", result.description, str)) > LONGEST_DESCRIPTION:
        raise EuchreError(
            f"a ruling's description may have {LONGEST_DESCRIPTION} characters at most"
        )
    told = result.description
    if not told and result.outcome is Outcome.THROWN_IN:  # Or it would be "Everyone passed".
        told = "The hand was thrown in"
    return Ruling(Result(points, result.outcome, told, mentions=result.mentions), next_dealer)
