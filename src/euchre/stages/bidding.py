"""Calling trump: two rounds, from the dealer's left."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from euchre import bidding
from euchre._mypyc import mypyc_attr
from euchre._seats import left_of
from euchre.actions import Action, Call, Pass
from euchre.cards import JOKER
from euchre.core import hooks
from euchre.core.draft import Draft
from euchre.core.phase import Phase
from euchre.core.stage import Stage
from euchre.core.state import State
from euchre.core.table import Table
from euchre.core.view import View
from euchre.errors import EuchreError
from euchre.events import Called, Event, Passed, TurnedDown
from euchre.piles import Pile
from euchre.reason import Reason
from euchre.results import Outcome, Result


@mypyc_attr(allow_interpreted_subclasses=True)
class Bidding(Stage):
    """Two rounds of passes and calls. It is skipped if an earlier stage has agreed a contract."""

    actions: ClassVar[tuple[type[Action], ...]] = (Pass, Call)
    phase: ClassVar = Phase.BIDDING
    _reminder: ClassVar = "Trump has not been called yet: it is time to bid."
    _hook: ClassVar = "legal_calls"

    def begin(self, draft: Draft) -> None:
        table = draft.state
        if table.contract is None:
            if table.upcard is None:
                raise EuchreError(
                    "Bidding needs an upcard: agree the contract in a stage before it"
                )
            draft.ask(bidding.first_bidder(table.dealer, table.upcard, table.variant.players))

    def legal(self, state: State) -> Sequence[Action]:
        return hooks.bids(state)

    def apply(self, draft: Draft, action: Pass | Call) -> None:
        table = draft.state
        draft.bid(action)
        if isinstance(action, Call):
            draft.agree(hooks.contract(table, action))
            for pile, hand in hooks.pickups(table):
                draft.move(table.cards_in(pile), pile, hand, face_up=pile == Pile.upcard())
        elif table.to_act == table.dealer and table.bidding_round == 2:
            draft.end_hand(Result((0,) * len(table.score), Outcome.THROWN_IN))
        else:
            if table.to_act == table.dealer:
                draft.turn_down()
            draft.ask(left_of(table.to_act, table.variant.players))

    def events(self, before: Table, action: Pass | Call, after: Table) -> Iterator[Event]:
        if isinstance(action, Call):
            yield Called(before.to_act, action.suit, action.alone, low=action.low)
        else:
            yield Passed(before.to_act)
            if after.bidding_round != before.bidding_round:
                yield TurnedDown(after.dealer, after.upcard)

    def why_illegal(self, view: View, action: Pass | Call) -> Reason | None:
        if isinstance(action, Call):
            return _bad_call(view, action)
        if view.variant.may_pass(view):
            return None
        why = "The joker is turned up" if view.upcard is JOKER else "You are stuck"
        return Reason("must_call", f"{why}: you must call trump.")

    def task(self, table: Table) -> str:
        return "bid"


def _bad_call(view: View, call: Call) -> Reason | None:
    variant, suit = view.variant, call.suit
    if call.low:
        return Reason("suit_not_on_offer", "Low, no trump, is not played here.")
    if Call(suit, not call.alone) in view.legal_actions:
        if call.alone:
            return Reason("may_not_go_alone", "You may not go alone.")
        return Reason("must_go_alone", "If you call now, you must go alone.")
    if suit not in variant._suits_on_offer(view):
        if suit is None:
            why = "may be called only in round two" if variant.no_trump else "is not played here"
            return Reason("suit_not_on_offer", f"No trump {why}.")
        if view.bidding_round == 1:
            message = f"In round one you may call only {view.upcard.suit}, the upcard's suit."
        else:
            message = f"You may not call {suit}: that suit was turned down."
        return Reason("suit_not_on_offer", message)
    if not variant._holds_enough(view, view.hand, suit):
        return Reason("must_hold_trump", f"To call {suit} you must hold a card of that suit.")
    return None
