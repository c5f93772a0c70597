"""The variant's hooks as the built-in stages ask them.

Each answer is checked. Unless someone has overridden a hook, it is also kept, under the facts that
the built-in hook goes by.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from operator import index
from typing import Any, Final

from euchre.actions import DISCARDS, PASS, PLAYS, Action, Call
from euchre.cards import Card
from euchre.contracts import Contract
from euchre.core.log import NOBODY
from euchre.core.state import State
from euchre.errors import bad_hook
from euchre.piles import Pile
from euchre.results import Result

_MOST_KEPT: Final = 4096


def _keep(state: State, kept: dict[object, Any], facts: object, answer: Any) -> Any:
    if state._cards.hand.rules.steady and len(kept) < _MOST_KEPT:
        kept[facts] = answer
    return answer


def bids(state: State) -> Sequence[Action]:
    """`legal_calls`, after a pass if `may_pass`."""
    common, kept = state._common, state._cards.hand.rules.kept
    facts: object = (common.upcard, common.bidding_round, common.dealer, state._to_act)
    legal: Sequence[Action] | None = kept.get(facts)
    if legal is None:
        variant = common.variant
        calls = variant.legal_calls(state)
        legal = (PASS, *calls) if variant.may_pass(state) else tuple(calls)
        if not variant.must_hold_trump:
            _keep(state, kept, facts, legal)
    return legal


def contract(state: State, call: Call) -> Contract:
    kept = state._cards.hand.rules.kept
    facts: object = (state._to_act, call.suit, call.alone, call.low)
    if (known := kept.get(facts)) is None:
        known = _keep(state, kept, facts, state._common.variant.make_contract(state, call))
    made: Contract = known
    return made


def agreed(state: State) -> Contract:
    common = state._common
    if common.contract is None:
        name = type(state._cards.step.stage).__name__
        raise bad_hook(common.variant, "stages", f"came to {name}, and none had agreed a contract")
    return common.contract


def pickups(state: State) -> Any:
    """Each pile that `dummy_takers` and `upcard_taker` give to a hand, in the order of taking."""
    common, kept = state._common, state._cards.terms.kept
    facts: object = ("pickups", common.dealer, common.bidding_round)
    if (known := kept.get(facts)) is not None:
        return known
    variant, players, dummies = common.variant, len(state._cards.held), len(state.deal.dummies)
    takers = tuple(variant.dummy_takers(state, common.contract))
    for given in takers:
        if not (dummies and 0 <= given < players):
            raise bad_hook(variant, "dummy_takers", f"gave seat {given}, which has no dummy")
    taker = variant.upcard_taker(state, common.contract)
    if taker is not None and not 0 <= taker < players:
        raise bad_hook(variant, "upcard_taker", f"gave seat {taker}, and there is none")
    found = []
    for step in range(1, players + 1):
        seat = (common.dealer + step) % players
        if taker == seat:
            found.append((Pile.upcard(), Pile.hand(seat)))
        if seat in takers:
            found.append((Pile.dummy(seat % dummies), Pile.hand(seat)))
    return _keep(state, kept, facts, found)


def over_hand_size(state: State, seat: int) -> bool:
    """Whether a seat holds more than `hand_size` cards."""
    cards = state._cards
    held = cards.held[seat] & ~state._played
    if held == cards.hand.dealt[seat]:
        return False
    return held.bit_count() > cards.hand.rules.hand_size


def discards(state: State) -> Sequence[Action]:
    rules = state._cards.hand.rules
    if rules.any_discard:
        return rules.pack.one_each(rules.pack.discard_at, state._bits_of(state._to_act))
    return [DISCARDS[card] for card in dict.fromkeys(state._common.variant.legal_discards(state))]


def asked_to_defend(state: State) -> Any:
    kept = state._cards.terms.kept
    facts: object = ("asked", state._common.dealer)
    if (known := kept.get(facts)) is not None:
        return known
    return _keep(state, kept, facts, state._common.variant.asked_to_defend(state, agreed(state)))


def opening_lead(state: State) -> Any:
    common, kept = state._common, state._cards.terms.kept
    facts: object = ("lead", common.dealer)
    if (known := kept.get(facts)) is not None:
        return known
    leader = common.variant.opening_lead(state, agreed(state))
    if leader not in common.contract.makers + common.contract.defenders:
        raise bad_hook(common.variant, "opening_lead", f"gave seat {leader}, which is not playing")
    return _keep(state, kept, facts, index(leader))


def plays(state: State) -> list[Action]:
    return [PLAYS[card] for card in dict.fromkeys(state._common.variant.legal_plays(state))]


def usual_plays(state: State) -> Sequence[Card]:
    """What `legal_plays` gives unless it is overridden."""
    hand = state._cards_of(state._to_act)
    return state._cards.terms.order._following(hand, state.trick[0][1]) if state._led else hand


def result(state: State, score: Callable[[State, int], Result]) -> Any:
    """The result that `score` makes of `points`, given the tricks that the makers took."""
    kept, makers = state._cards.terms.kept, agreed(state).makers
    taken, tricks, turn = 0, 0, state._turn
    while turn is not None:
        if turn.winner != NOBODY:
            tricks += 1
            taken += turn.winner in makers
        turn = turn.earlier
    facts: object = ("result", taken, tricks)
    if (known := kept.get(facts)) is not None:
        return known
    return _keep(state, kept, facts, score(state, taken))


def points(state: State) -> tuple[int, ...]:
    variant = state._common.variant
    given: Any = variant.points(state, state._common.contract)
    if isinstance(given, Mapping | Set) or not isinstance(given, Iterable):
        fault = f"must give a sequence of points by side, not {type(given).__name__}"
        raise bad_hook(variant, "points", fault)
    numbers = tuple(given)
    if len(numbers) != len(state._common.score):
        raise bad_hook(variant, "points", f"gave {numbers}, not a number for each side")
    return numbers


def game_over(state: State) -> Any:
    common, kept = state._common, state._cards.hand.rules.kept
    facts: object = (common.score, common.hands_played)
    if (known := kept.get(facts)) is not None:
        return known
    return _keep(
        state, kept, facts, common.variant.ends_the_game(common.score, common.hands_played)
    )
