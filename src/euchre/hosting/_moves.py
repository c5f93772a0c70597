"""Moving a game on, or back, in the ways that are no person's turn."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import attrs

from euchre._support.checks import check_items, check_type, wrong_type
from euchre.actions import NEXT_HAND, Action
from euchre.bots import Bot
from euchre.contracts import declare
from euchre.core import (
    Phase,
    State,
    View,
    check_seat,
    claim_for,
    ruling_of,
    take_off_turn,
    this_hand,
    why_not_now,
)
from euchre.core.blanks import BlankError, result_if, so_far
from euchre.errors import EuchreError
from euchre.knowledge import has_the_rest
from euchre.reasons import IllegalActionError, Reason
from euchre.results import Result
from euchre.rulings import Claim, Resign, Ruling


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
    also refused if the variant's points read more than who wins each of those tricks.
    """
    action = claim_for(check_type("state", state, State), seat)
    reason, view = why_not_now(state, action), state.variant.view(state, seat)
    if not (reason or has_the_rest(view)):
        reason = Reason("claim_not_sure", "You cannot be sure of the rest: play on.")
    if not reason and _cards_matter(view, action):
        reason = Reason("claim_not_sure", "The points depend on how the play goes: play on.")
    if reason:
        raise IllegalActionError(action, reason)
    return take_off_turn(state, action)


def _cards_matter(view: View, claim: Claim) -> bool:
    """Whether the points may go by more than who wins each trick, as far as the claimer knows."""
    contract, tricks = view.contract, [*view.tricks, *[{"winner": claim.seat}] * claim.tricks]
    assert contract is not None
    won = Counter[tuple[int, ...]]((trick.winner,) for trick in view.tricks)
    won[claim.seat,] += claim.tricks
    facts = so_far(view, "points_needed") | {"tricks": tricks, "last_trick": tricks[-1]}
    teams = [declare(contract, seat) for seat in (*contract.undeclared, None)]
    try:
        for each in teams if contract.undeclared else [contract]:
            result_if(facts, each, won)
    except BlankError:
        return True
    return False


def adjudicate(state: State, result: Result, next_dealer: int | None = None) -> State:
    """End the hand with this result: a concession, a renege, or a misdeal as `THROWN_IN`.

    `next_dealer` is the seat that deals next, if the deal is not to pass as the rules say.
    """
    return take_off_turn(check_type("state", state, State), ruling_of(result, next_dealer))


def resign(state: State, seat: int) -> State:
    """End the game for a seat's side. The best placed of the other sides wins."""
    variant = check_type("state", state, State).variant
    return take_off_turn(state, Resign(check_seat(variant, seat)))


@attrs.frozen
class Undo(Action):
    """What `undo` names when it refuses."""


def undo(state: State, seat: int) -> State:
    """The state at a seat's last decision in this hand. Its claim or resignation is one.

    It is refused if a secret partner has been shown since then.
    """
    check_seat(check_type("state", state, State).variant, seat)
    shown = False  # Whether the steps taken back so far have shown a partner.
    for before, (actor, action) in reversed([*zip(this_hand(state), state.turns, strict=False)]):
        shown = shown or (_is_secret(before) and not _is_secret(state))
        if actor == seat and not isinstance(action, Ruling):
            if shown:
                message = "The teams have been shown, and cannot be made secret again."
                raise IllegalActionError(Undo(), Reason("partner_shown", message))
            return before
    reason = Reason("nothing_to_undo", "You have done nothing in this hand to take back.")
    raise IllegalActionError(Undo(), reason)


def _is_secret(state: State) -> bool:
    return bool(state.contract and state.contract.undeclared)
