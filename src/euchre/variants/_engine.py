"""The course of a hand, from the deal to the score.

The engine keeps the order of events and asks the variant's hooks for every rule. Each step edits a
draft of the next state, which nobody else has seen yet.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import add
from typing import TYPE_CHECKING, Any, TypeAlias

from euchre import alone, bidding, scoring
from euchre._seats import from_left_of, left_of
from euchre.actions import (
    DEFEND_ALONE,
    DISCARDS,
    NEXT_HAND,
    PASS,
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
from euchre.variants._validation import bad_hook, check_points

if TYPE_CHECKING:
    from euchre.variants.base import Variant

Hands: TypeAlias = tuple[tuple[Card, ...], ...]

# Reaching a member through its enum costs as much as a function call.
_BIDDING, _DISCARDING, PLAYING = Phase.BIDDING, Phase.DISCARDING, Phase.PLAYING

_ALWAYS_ON_OFFER: dict[Phase, tuple[Action, ...]] = {
    Phase.DEFENDING: (PASS, DEFEND_ALONE),
    Phase.HAND_OVER: (NEXT_HAND,),
    Phase.GAME_OVER: (),
}


def on_offer(variant: Variant, state: State) -> tuple[Action, ...]:
    """The legal actions at any point but the play of a card."""
    if state._phase is _BIDDING:
        calls = variant.legal_calls(state)
        return (PASS, *calls) if variant.may_pass(state) else tuple(calls)
    if state._phase is _DISCARDING:
        return tuple([DISCARDS[card] for card in variant.legal_discards(state)])
    return _ALWAYS_ON_OFFER[state._phase]


def deal_hand(variant: Variant, start: Start, before: State | None = None) -> State:
    """The first state of the game, or of the hand that follows `before`."""
    number = before._hand_number + 1 if before else 0
    dealer = before._to_act if before else start.dealer
    if number < len(start.deals):
        deal = start.deals[number]
    else:
        deal = shuffled_deal(
            start.key, number, tuple(variant.pack), variant.players, variant.dummy_size
        )
    # Filled in like a draft, since `State(...)` with twenty keywords would double the cost.
    state = State()
    state._variant, state._start, state._hand_number = variant, start, number
    state._before, state._action = before, NEXT_HAND if before else None
    state._score = before._score if before else start.score
    state._hands_played = before._hands_played if before else start.hands_played
    state._dealer, state._deal = dealer, deal
    state._upcard, state._hands, state._discards = deal.upcard, deal.hands, ((),) * variant.players
    state._phase, state._stage = _BIDDING, bidding.ROUND_ONE
    state._to_act = bidding.first_bidder(dealer, deal.upcard, variant.players)
    state._bids = state._trick = state._tricks = ()
    state._contract = state._result = state._legal = state._event_count = None
    return state


def _bid(before: State, action: Pass | Call) -> State:
    state = before._draft(action)
    variant, seat = state._variant, state._to_act
    state._bids += ((seat, action),)
    if isinstance(action, Call):
        state._contract = contract = variant.make_contract(state, action)
        _take_cards(state, contract)
        _next_discard(state, contract)
    elif seat == state._dealer and state._stage.round == 2:
        _throw_in(state)
    else:
        if seat == state._dealer:
            state._stage = bidding.ROUND_TWO
        state._to_act = left_of(seat, variant.players)
    return state


def _take_cards(state: State, contract: Contract) -> None:
    variant, deal = state._variant, state._deal
    dummy_takers = tuple(variant.dummy_takers(state, contract))
    for seat in dummy_takers:
        if not 0 <= seat < len(deal.dummies):
            raise bad_hook(variant, "dummy_takers", f"gave seat {seat}, which has no dummy")
        _take(state, seat, deal.dummies[seat])
    if (taker := variant.upcard_taker(state, contract)) is not None:
        if not 0 <= taker < variant.players:
            raise bad_hook(variant, "upcard_taker", f"gave seat {taker}, and there is none")
        _take(state, taker, (deal.upcard,))
    # Kept, because the hooks might answer otherwise once the turn or the contract has changed.
    state._stage = bidding.called(state._stage.round, taker, dummy_takers)


def _take(state: State, seat: int, cards: tuple[Card, ...]) -> None:
    state._hands = _with(state._hands, seat, in_pack_order(state._hands[seat] + cards))


def _discard(before: State, action: Discard) -> State:
    state = before._draft(action)
    seat = state._to_act
    kept = tuple([card for card in state._hands[seat] if card is not action.card])
    state._hands = _with(state._hands, seat, kept)
    state._discards = _with(state._discards, seat, (*state._discards[seat], action.card))
    _next_discard(state, _contract(state))
    return state


def _next_discard(state: State, contract: Contract) -> None:
    for seat in from_left_of(state._dealer, state._variant.players):
        if len(state._hands[seat]) > HAND_SIZE:
            state._phase, state._to_act = _DISCARDING, seat
            return
    _ask_or_lead(state, state._variant.asked_to_defend(state, contract))


def _defend(before: State, action: Pass | DefendAlone) -> State:
    state = before._draft(action)
    if isinstance(action, DefendAlone):
        state._contract = alone.defend_alone(_contract(state), state._to_act, state._variant.sides)
        _ask_or_lead(state, ())
    else:
        asked = state._variant.asked_to_defend(state, _contract(state))
        _ask_or_lead(state, asked[asked.index(state._to_act) + 1 :])
    return state


def _ask_or_lead(state: State, still_to_ask: tuple[int, ...]) -> None:
    if still_to_ask:
        state._phase, state._to_act = Phase.DEFENDING, still_to_ask[0]
        return
    contract = _contract(state)
    leader = state._variant.opening_lead(state, contract)
    if leader not in contract.makers + contract.defenders:
        raise bad_hook(state._variant, "opening_lead", f"gave seat {leader}, which is not playing")
    state._phase, state._to_act = PLAYING, leader


def _play(before: State, action: Play) -> State:
    state = before._draft(action)
    seat, card, contract = state._to_act, action.card, state._contract
    assert contract is not None
    hands = [*state._hands]
    hand = [*hands[seat]]
    hand.remove(card)
    hands[seat] = tuple(hand)
    state._hands = tuple(hands)
    trick = state._trick + ((seat, card),)  # noqa: RUF005 (unpacking is slower)
    if (next_seat := left_of(seat, len(hands), contract.sitting_out)) != trick[0][0]:
        state._trick, state._to_act = trick, next_seat
        return state
    state._to_act = winner = trick_winner(trick, contract.trump)
    state._trick = ()
    state._tricks += (Trick(trick, winner),)
    if len(state._tricks) == HAND_SIZE:
        points = check_points(state._variant, state._variant.points(state, contract))
        outcome = scoring.outcome(taken_by(contract.makers, state._tricks))
        state._hands_played += 1
        _end_hand(state, Result(points, outcome), left_of(state._dealer, len(hands)))
    return state


def _throw_in(state: State) -> None:
    variant, dealer = state._variant, state._dealer
    next_dealer = dealer if variant.same_dealer_redeals else left_of(dealer, variant.players)
    _end_hand(state, Result((0,) * len(variant.sides), Outcome.THROWN_IN), next_dealer)


def _end_hand(state: State, result: Result, next_dealer: int) -> None:
    state._result, state._to_act = result, next_dealer
    state._score = tuple(map(add, state._score, result.points))
    over = state._variant._is_over(state._score, state._hands_played)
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


def step(state: State, action: Action) -> State:
    """The next state, without asking whether the action is legal."""
    return STEPS[state._phase](state, action)


def holding(state: State, cards: tuple[Card, ...]) -> State:
    """The position with other cards in the hand to act, for putting a question to the rules."""
    probe = state._draft(PASS)
    probe._before, probe._action = state._before, state._action
    probe._hands = _with(state._hands, state._to_act, cards)
    return probe


def _contract(state: State) -> Contract:
    assert state._contract is not None  # Every phase that asks comes after the call.
    return state._contract


def _with(hands: Hands, seat: int, cards: tuple[Card, ...]) -> Hands:
    all_hands = [*hands]
    all_hands[seat] = cards
    return tuple(all_hands)
