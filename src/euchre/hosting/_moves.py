"""Moving a game on, or back, in the ways that are no person's turn."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import attrs

from euchre._support.checks import check_items, check_type, wrong_type
from euchre.actions import NEXT_HAND, Action, IllegalActionError, Reason
from euchre.bots import Bot
from euchre.contracts import declare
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
from euchre.core.what_if import result_after
from euchre.errors import EuchreError
from euchre.knowledge import has_the_rest
from euchre.results import Result
from euchre.rulings import Claim, Resign, Ruling

_ENDINGS = 60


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

    The claim stands only if `knowledge.has_the_rest`, so a refusal gives no card away. It is
    also refused if the variant's points depend on how the remaining cards fall.
    """
    action = claim_for(check_type("state", state, State), seat)
    reason = why_not_now(state, action)
    if not (reason or has_the_rest(state.variant.view(state, seat))):
        reason = Reason("claim_not_sure", "You cannot be sure of the rest: play on.")
    if not reason and _cards_matter(state, action):
        reason = Reason("claim_not_sure", "The points depend on the cards to come: play on.")
    if reason:
        raise IllegalActionError(action, reason)
    return take_off_turn(state, action)


def _cards_matter(state: State, claim: Claim) -> bool:
    """Whether the tricks alone fail to settle the points. It uses only what the claimer knows."""
    view, rng, winners = (
        state.variant.view(state, claim.seat),
        Random(0),
        [claim.seat] * claim.tricks,
    )
    known = Counter([*view.hand, *(card for _, card in view.plays)])
    others = [*(Counter(state.variant.pack) - known).elements()]
    piles = [view.hand if seat == claim.seat else others for seat in range(state.variant.players)]
    endings = [[rng.sample(pile, len(pile)) for pile in piles] for _ in range(_ENDINGS)]
    assert view.contract is not None
    teams = {declare(view.contract, seat) for seat in view.contract.undeclared} or {view.contract}
    return any(
        len({result_after(state, contract, winners, hands) for hands in endings}) > 1
        for contract in teams
    )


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
