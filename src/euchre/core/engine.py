"""The course of a game: deal, run the stages in order, and deal again. It knows no rule."""

from __future__ import annotations

from typing import Any, Final

from euchre._seeds import condensed, draw
from euchre.actions import NEXT_HAND, Action, Play
from euchre.cards import Card
from euchre.core.draft import Draft, draft_of
from euchre.core.log import count, turn_after
from euchre.core.phase import Phase
from euchre.core.play import play
from euchre.core.rulebook import Rulebook
from euchre.core.state import Cards, Hand, State
from euchre.core.table import Common
from euchre.dealing import Deal
from euchre.errors import EuchreError, bad_hook
from euchre.piles import Pile

_PLAY: Final[Any] = Play
_OTHER: Final = Phase.OTHER


def _shuffled(rules: Rulebook, key: int, number: int) -> list[int]:
    return rules.pack.shuffled(draw(key, f"hand {number}"))


def shuffled(rules: Rulebook, key: int, number: int) -> Deal:
    """The deal that a condensed seed gives for a hand."""
    return rules.deal_of(_shuffled(rules, key, number))


def first_state(rules: Rulebook, key: int, start: Any) -> State:
    """The first state of a game. `start` has the fields of a `Start`, already checked."""
    return _dealt(rules, start, key, None, None)


def _dealt(rules: Rulebook, start: Any, key: int, before: State | None, deal: Any) -> State:
    """The first state of the game, or of the hand that follows `before`."""
    state, common, cards, hand = State(), Common(), Cards(), Hand()
    _, dealer, score, hands_played, deals = start
    if before is None:
        hand.number, state._action = 0, None
        common.dealer, common.score, common.hands_played = dealer, score, hands_played
    else:
        hand.number, state._action = before._cards.hand.number + 1, NEXT_HAND
        common.dealer, common.score = before._to_act, before._common.score
        common.hands_played = before._common.hands_played
    if deal is None and hand.number < len(deals):
        deal = deals[hand.number]
    hand.rules, hand.start, hand.key, hand.deal = rules, start, key, deal
    hand.dealt = _shuffled(rules, key, hand.number) if deal is None else rules.piles_of(deal)

    common.variant, common.upcard = rules.variant, None
    if rules.upcard_place >= 0:
        common.upcard = rules.pack.cards[hand.dealt[rules.upcard_place].bit_length() - 1]
    common.phase, common.stage, common.bidding_round = _OTHER, -1, 1
    common.bids = common.blind = cards.moves = cards.moved = cards.secrets = ()
    common.contract = common.result = None
    cards.hand, cards.terms, cards.held = hand, rules.no_contract, hand.dealt[: rules.players]
    state._common, state._cards, state._before = common, cards, before
    state._to_act = (common.dealer + 1) % rules.players
    state._played = state._led = state._beating = state._leader = state._winner = 0
    state._turn = state._hands = state._legal = state._event_count = None
    draft = draft_of(state)
    for stage in rules.at_the_deal:
        stage.begin(draft)
    return _carry_on(draft, state)


def _drafted(state: State) -> Draft:
    """Give a new state its own copy of what it shares, for a stage to change."""
    state._common, state._cards = state._common.copy(), state._cards.copy()
    return draft_of(state)


def _carry_on(draft: Draft, state: State) -> State:
    """Begin each further stage until one asks a seat to act or ends the hand."""
    common, steps = state._common, state._cards.hand.rules.steps
    while not draft._asked:
        common.stage += 1
        if common.stage == len(steps):
            raise bad_hook(common.variant, "stages", "ran out, and none had ended the hand")
        state._cards.step = step = steps[common.stage]
        step.begin(draft)
    draft._state = None
    state._legal = None  # A hook may have asked while the state was half made.
    return state


def take(before: State, action: Any) -> State:
    """The next state, without asking whether the action is legal."""
    common, seat = before._common, before._to_act
    if common.result is not None:
        if action != NEXT_HAND:
            raise _unhandled(before, action)
        hand = before._cards.hand
        return _dealt(hand.rules, hand.start, hand.key, before, None)
    step, turn = before._cards.step, turn_after(before._turn, seat, action)
    state = before._next(action, turn)
    if step.quick and type(action) is _PLAY and not common.blind:
        if not play(state, turn, before._cards.hand.rules.pack.played_by.get(action, 0)):
            return state
        draft = _drafted(state)
        draft.end_hand(step.stage.result(state))
        return _carry_on(draft, state)
    stage = step.handlers.get(type(action)) or step.handler(action)
    if stage is None:
        raise _unhandled(before, action)
    draft = _drafted(state)
    if action.face_down:
        secret: Any = (count(before._turn), seat, action)
        state._cards.secrets += (secret,)
        turn.action = None
    if common.blind and seat in common.blind:
        state._common.blind = tuple([other for other in common.blind if other != seat])
        draft.move(state.hands[seat], Pile.hand(seat), Pile.hand(seat))
    stage.apply(draft, action)
    if stage is not step.stage and state._common.contract is common.contract:
        draft._asked = True  # An added action does not use up the turn.
    return _carry_on(draft, state)


def _unhandled(state: State, action: Action) -> EuchreError:
    return EuchreError(
        f"{type(state.variant).__name__} offers {type(action).__name__} in {state.phase!r}, and "
        "no stage handles it there: list its class in the `actions` of a Stage"
    )


# For tools that put questions to the rules


def holding(state: State, cards: tuple[Card, ...]) -> State:
    """The position with other cards in the hand to act."""
    probe = state._next(state._action, state._turn)
    probe._before, probe._cards, probe._played = state._before, state._cards.copy(), 0
    for seat in range(len(probe._cards.held)):
        probe._cards.held[seat] = state._bits_of(seat)
    probe._cards.held[state._to_act] = state._cards.hand.rules.pack.pick(cards, -1)
    return probe


def redealt(first: State, deal: Deal, seed: int) -> State:
    """A hand's first state, after the same past, but with another deal and another seed."""
    start = (seed, *first._cards.hand.start[1:])
    return _dealt(first._cards.hand.rules, start, condensed(seed), first._before, deal)


def with_deals(first: State, deals: tuple[Deal, ...]) -> State:
    """A hand's first state in a game with other deals from this one on. It shares the past."""
    hand = first._cards.hand
    return _dealt(hand.rules, (*hand.start[:4], deals), hand.key, first._before, None)
