"""Calling trump: two rounds, from the dealer's left."""

from collections.abc import Iterator, Sequence
from operator import index
from typing import ClassVar, Final

from euchre import bidding
from euchre._support.compiler import mypyc_attr
from euchre.actions import PASS, Action, Call, Pass
from euchre.cards import JOKER, Pile
from euchre.core import Draft, Phase, Stage, Table, View, agreed, seats_at
from euchre.core.arguments import AnyState
from euchre.errors import EuchreError, bad_hook
from euchre.events import Called, Event, Passed, TurnedDown
from euchre.reasons import Reason
from euchre.results import Outcome, Result

_UPCARD: Final = Pile.upcard()


@mypyc_attr(allow_interpreted_subclasses=True)
class Bidding(Stage):
    """Two rounds of passes and calls. It is skipped if an earlier stage has agreed a contract."""

    __slots__ = ()

    actions: ClassVar[tuple[type[Action], ...]] = (Pass, Call)
    phase: ClassVar[Phase] = Phase.BIDDING
    reads: ClassVar[Sequence[str]] = (
        "may_pass",
        "legal_calls",
        "make_contract",
        "upcard_taker",
        "dummy_takers",
    )
    _reminder: ClassVar[str] = "Trump has not been called yet: it is time to bid."
    _hook: ClassVar[str] = "legal_calls"

    def begin(self, draft: Draft) -> None:
        table = draft.state
        if table.contract is None:
            if table.upcard is None:
                raise EuchreError(
                    "Bidding needs an upcard: agree the contract in a stage before it"
                )
            draft.ask(bidding.first_bidder(table.dealer, table.upcard, seats_at(table)))

    def legal(self, state: AnyState) -> Sequence[Action]:
        variant = state.variant
        calls = variant.legal_calls(state)
        return (PASS, *calls) if variant.may_pass(state) else calls

    def apply(self, draft: Draft, action: Pass | Call) -> None:
        table = draft.state
        draft.bid(action)
        if isinstance(action, Call):
            draft.agree(table.variant.make_contract(table, action))
            _pick_up(draft)
        elif table.to_act == table.dealer and table.bidding_round == 2:
            draft.end_hand(Result((0,) * len(table.score), Outcome.THROWN_IN))
        else:
            if table.to_act == table.dealer:
                draft.turn_down()
            draft.ask((table.to_act + 1) % seats_at(table))

    def events(self, before: Table, action: Pass | Call, after: Table) -> Iterator[Event]:
        if isinstance(action, Call):
            yield Called(before.to_act, action.suit, action.alone, low=action.low)
        else:
            yield Passed(before.to_act)
            if after.upcard and after.bidding_round != before.bidding_round:
                yield TurnedDown(after.dealer, after.upcard)

    def why_illegal(self, view: View, action: Pass | Call) -> Reason | None:
        if isinstance(action, Call):
            return _bad_call(view, action)
        if view.variant.may_pass(view):
            return None
        if view.upcard is JOKER:
            message = "The joker is turned up: you must call trump."
            return Reason("must_call", message, cards=[JOKER], detail="joker_up")
        return Reason("must_call", "You are stuck: you must call trump.")

    def task(self, table: Table) -> str:
        return "bid"


def _pick_up(draft: Draft) -> None:
    """Give the upcard and the dummies to the seats that take them, from the dealer's left."""
    state = draft.state
    variant, contract = state.variant, agreed(state)
    players = seats_at(state)
    dummy_takers = tuple(variant.dummy_takers(state, contract))
    dummies = len(variant.dummy_sizes) if dummy_takers else 0
    for seat in dummy_takers:
        if dummies not in (1, players) or not 0 <= seat < players:
            raise bad_hook(variant, "dummy_takers", f"gave seat {seat}, which has no dummy")
    upcard_taker = variant.upcard_taker(state, contract)
    if upcard_taker is not None and not 0 <= upcard_taker < players:
        raise bad_hook(variant, "upcard_taker", f"gave seat {upcard_taker}, and there is none")
    taker: int = -1 if upcard_taker is None else index(upcard_taker)
    for step in range(1, players + 1):
        seat = (state.dealer + step) % players
        if seat == taker:
            draft.move(state.cards_in(_UPCARD), _UPCARD, Pile.hand(seat), face_up=True)
        if dummies and seat in dummy_takers:
            dummy = Pile.dummy(seat % dummies)
            draft.move(state.cards_in(dummy), dummy, Pile.hand(seat))


def _bad_call(view: View, call: Call) -> Reason | None:
    variant, suit = view.variant, call.suit
    if call.low:
        return Reason(
            "suit_not_on_offer", "Low, no trump, is not played here.", detail="low_not_played"
        )
    if Call(suit, not call.alone) in view.legal_actions:
        if call.alone:
            return Reason("may_not_go_alone", "You may not go alone.")
        return Reason("must_go_alone", "If you call now, you must go alone.")
    if Call(suit) not in bidding.calls_on_offer(
        view.upcard, view.bidding_round, variant.allow_turned_down_suit, variant.no_trump, False
    ):
        if suit is None:
            why = "may be called only in round two" if variant.no_trump else "is not played here"
            detail = "no_trump_too_early" if variant.no_trump else "no_trump_not_played"
            return Reason("suit_not_on_offer", f"No trump {why}.", detail=detail)
        if view.upcard and view.bidding_round == 1:
            message = f"In round one you may call only {view.upcard.suit}, the upcard's suit."
            return Reason(
                "suit_not_on_offer", message, suits=[view.upcard.suit], detail="only_upcard"
            )
        message = f"You may not call {suit}: that suit was turned down."
        return Reason("suit_not_on_offer", message, suits=[suit], detail="turned_down")
    if suit and not variant._holds_enough(view, view.hand, suit):
        message = f"To call {suit} you must hold a card of that suit."
        return Reason("must_hold_trump", message, suits=[suit])
    return None
