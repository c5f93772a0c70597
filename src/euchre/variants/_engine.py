"""The course of a hand, from the deal to the score.

The engine keeps the order of events and asks the variant's hooks for every rule. Each step edits a
draft of the next state, which nobody else has seen yet.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import add
from typing import TYPE_CHECKING, Any, TypeVar

from euchre import alone, bidding, scoring
from euchre._seats import from_left_of, left_of
from euchre.actions import (
    DEFEND_ALONE,
    DISCARDS,
    NEXT_HAND,
    PASS,
    PLAYS,
    Action,
    Call,
    DefendAlone,
    Discard,
    NextHand,
    Pass,
    Play,
)
from euchre.bidding import Contract
from euchre.cards import Card, in_pack_order
from euchre.dealing import HAND_SIZE, shuffled_deal
from euchre.ranking import trick_winner
from euchre.scoring import Outcome, Result
from euchre.state import Start, State
from euchre.table import Phase
from euchre.tricks import Trick, taken_by

if TYPE_CHECKING:
    from euchre.variants.base import Variant

T = TypeVar("T")


def _bids(variant: Variant, state: State) -> tuple[Action, ...]:
    calls = variant.legal_calls(state)
    return (PASS, *calls) if variant.may_pass(state) else tuple(calls)


ON_OFFER: dict[Phase, Callable[[Variant, State], tuple[Action, ...]]] = {
    Phase.BIDDING: _bids,
    Phase.DISCARDING: lambda v, state: tuple(map(DISCARDS.__getitem__, v.legal_discards(state))),
    Phase.DEFENDING: lambda v, state: (PASS, DEFEND_ALONE),
    Phase.PLAYING: lambda v, state: tuple(map(PLAYS.__getitem__, v.legal_plays(state))),
    Phase.HAND_OVER: lambda v, state: (NEXT_HAND,),
    Phase.GAME_OVER: lambda v, state: (),
}


def deal_hand(variant: Variant, start: Start, before: State | None = None) -> State:
    """The first state of the game, or of the hand that follows `before`."""
    number = before._hand_number + 1 if before else 0
    dealer = before._to_act if before else start.dealer
    if number < len(start.deals):
        deal = start.deals[number]
    else:
        deal = shuffled_deal(start.seed, number, variant.pack, variant.players, variant.dummy_size)
    return State(
        variant=variant,
        dealer=dealer,
        upcard=deal.upcard,
        hands_played=before._hands_played if before else start.hands_played,
        score=before._score if before else start.score,
        phase=Phase.BIDDING,
        to_act=bidding.first_bidder(dealer, deal.upcard, variant.players),
        bidding_round=1,
        bids=(),
        contract=None,
        trick=(),
        tricks=(),
        result=None,
        start=start,
        hand_number=number,
        deal=deal,
        hands=deal.hands,
        discards=((),) * variant.players,
        before=before,
        action=NEXT_HAND if before else None,
    )


def _bid(before: State, action: Pass | Call) -> State:
    state = before._draft(action)
    variant, seat = state._variant, state._to_act
    state._bids += ((seat, action),)
    if isinstance(action, Call):
        state._contract = contract = variant.make_contract(state, action)
        _take_cards(state, contract)
        _next_discard(state, contract)
    elif seat == state._dealer and state._bidding_round == 2:
        _end_hand(state, Result((0,) * len(variant.sides), Outcome.THROWN_IN))
    else:
        if seat == state._dealer:
            state._bidding_round = 2
        state._to_act = left_of(seat, variant.players)
    return state


def _take_cards(state: State, contract: Contract) -> None:
    taken = [(s, state._deal.dummies[s]) for s in state._variant.takes_dummy(state, contract)]
    if (seat := state._variant.takes_upcard(state, contract)) is not None:
        taken.append((seat, (state._upcard,)))
    for seat, cards in taken:
        state._hands = _replace(state._hands, seat, in_pack_order(state._hands[seat] + cards))


def _discard(before: State, action: Discard) -> State:
    state = before._draft(action)
    seat = state._to_act
    _give_up(state, action.card)
    state._discards = _replace(state._discards, seat, (*state._discards[seat], action.card))
    _next_discard(state, _contract(state))
    return state


def _next_discard(state: State, contract: Contract) -> None:
    for seat in from_left_of(state._dealer, state._variant.players):
        if len(state._hands[seat]) > HAND_SIZE:
            state._phase, state._to_act = Phase.DISCARDING, seat
            return
    _ask_or_lead(state, state._variant.may_defend_alone(state, contract))


def _defend(before: State, action: Pass | DefendAlone) -> State:
    state = before._draft(action)
    if isinstance(action, DefendAlone):
        state._contract = alone.defend_alone(_contract(state), state._to_act)
        _ask_or_lead(state, ())
    else:
        asked = state._variant.may_defend_alone(state, _contract(state))
        _ask_or_lead(state, asked[asked.index(state._to_act) + 1 :])
    return state


def _ask_or_lead(state: State, still_to_ask: tuple[int, ...]) -> None:
    if still_to_ask:
        state._phase, state._to_act = Phase.DEFENDING, still_to_ask[0]
    else:
        state._phase = Phase.PLAYING
        state._to_act = state._variant.opening_lead(state, _contract(state))


def _play(before: State, action: Play) -> State:
    state = before._draft(action)
    seat, players, contract = state._to_act, len(state._hands), _contract(state)
    _give_up(state, action.card)
    trick = (*state._trick, (seat, action.card))
    if len(trick) + len(contract.sitting_out) < players:
        state._trick = trick
        state._to_act = left_of(seat, players, contract.sitting_out)
        return state
    state._to_act = winner = trick_winner(trick, contract.trump)
    state._trick = ()
    state._tricks += (Trick(trick, winner),)
    if len(state._tricks) == HAND_SIZE:
        points = tuple(state._variant.points(state, contract))
        _end_hand(state, Result(points, scoring.outcome(taken_by(contract.makers, state._tricks))))
    return state


def _end_hand(state: State, result: Result) -> None:
    variant, thrown_in = state._variant, result.outcome is Outcome.THROWN_IN
    state._result = result
    state._score = tuple(map(add, state._score, result.points))
    state._hands_played += 0 if thrown_in else 1
    redeal = thrown_in and variant.same_dealer_redeals
    state._to_act = state._dealer if redeal else left_of(state._dealer, variant.players)
    over = variant._is_over(state._score, state._hands_played)
    state._phase = Phase.GAME_OVER if over else Phase.HAND_OVER


def _next_hand(before: State, action: NextHand) -> State:
    return deal_hand(before._variant, before._start, before)


STEPS: dict[Phase, Callable[[State, Any], State]] = {
    Phase.BIDDING: _bid,
    Phase.DISCARDING: _discard,
    Phase.DEFENDING: _defend,
    Phase.PLAYING: _play,
    Phase.HAND_OVER: _next_hand,
}


def _contract(state: State) -> Contract:
    assert state._contract is not None  # Every phase that asks comes after the call.
    return state._contract


def _give_up(state: State, card: Card) -> None:
    """Take a card from the hand of the seat to act."""
    hands = list(state._hands)
    hand = list(hands[state._to_act])
    hand.remove(card)
    hands[state._to_act] = tuple(hand)
    state._hands = tuple(hands)


def _replace(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
