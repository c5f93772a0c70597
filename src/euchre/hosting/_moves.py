"""Moving a game on, or back, in the ways that are no person's turn."""

from collections.abc import Sequence
from random import Random

import attrs

from euchre._support.checks import check_items, check_type, wrong_type
from euchre.actions import NEXT_HAND, Action, IllegalActionError, Reason
from euchre.bots import Bot
from euchre.core import (
    Phase,
    State,
    check_seat,
    claim_for,
    last_action,
    ruling_of,
    take_off_turn,
    this_hand,
    why_not_now,
)
from euchre.errors import EuchreError
from euchre.knowledge import has_the_rest
from euchre.results import Result
from euchre.rulings import Resign, Ruling


def computer_move(state: State, bots: Sequence[Bot | None], rng: Random) -> State | None:
    """The state after one move that no person makes: a bot's, or the next deal.

    `bots` is by seat, with `None` for a person. The answer is `None` when a person must act, or
    the game is over.
    """
    variant, seat = check_type("state", state, State).variant, state.to_act
    bots = check_items("bots", bots, "bots by seat")
    if len(bots) != variant.players:
        raise EuchreError(f"bots must list {variant.players} seats, not {len(bots)}")
    check_type("rng", rng, Random)
    if state.result:
        return None if state.phase is Phase.GAME_OVER else variant.apply(state, NEXT_HAND)
    if (bot := bots[seat]) is None:
        return None
    if isinstance(bot, type) or not callable(bot):
        raise wrong_type("each bot", "None, or an instance that takes (view, rng)", bot)
    return variant.apply(state, bot(variant.view(state, seat), rng))


def claim(state: State, seat: int) -> State:
    """End the hand with the remaining tricks given to a seat, which shows its cards.

    The claim stands only if `knowledge.has_the_rest`, so a refusal gives no card away.
    """
    action = claim_for(check_type("state", state, State), seat)
    reason = why_not_now(state, action)
    if not (reason or has_the_rest(state.variant.view(state, seat))):
        reason = Reason("claim_not_sure", "You cannot be sure of the rest: play on.")
    if reason:
        raise IllegalActionError(action, reason)
    return take_off_turn(state, action)


def adjudicate(state: State, result: Result) -> State:
    """End the hand with this result: a concession, a renege, or a misdeal as `THROWN_IN`."""
    return take_off_turn(check_type("state", state, State), ruling_of(result))


def resign(state: State, seat: int) -> State:
    """End the game for a seat's side. The best placed of the other sides wins."""
    variant = check_type("state", state, State).variant
    return take_off_turn(state, Resign(check_seat(variant, seat)))


@attrs.frozen
class Undo(Action):
    """What `undo` names when it refuses."""


def undo(state: State, seat: int) -> State:
    """The state at a seat's last decision in this hand. Its claim or resignation is one."""
    check_seat(check_type("state", state, State).variant, seat)
    states = this_hand(state)
    for before, after, (actor, _) in reversed(
        [*zip(states, states[1:], state.turns, strict=False)]
    ):
        if actor == seat and not isinstance(last_action(after), Ruling):
            return before
    reason = Reason("nothing_to_undo", "You have done nothing in this hand to take back.")
    raise IllegalActionError(Undo(), reason)
