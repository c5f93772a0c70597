"""Naming trump after an auction."""

from collections.abc import Iterable, Sequence

from euchre import _words, alone, bidding
from euchre.actions import Action, Call
from euchre.core import hooks
from euchre.core.draft import Draft
from euchre.core.phase import Phase
from euchre.core.stage import Stage
from euchre.core.state import State
from euchre.core.table import Table
from euchre.core.view import View
from euchre.events import Called, Event
from euchre.reason import Reason


class Naming(Stage):
    """The winner of an `Auction` makes one of the `legal_calls`, and must take what they bid."""

    actions = (Call,)
    phase = Phase.BIDDING
    _hook = "legal_calls"

    def begin(self, draft: Draft) -> None:
        if high := bidding.high_bid(draft.state.bids):
            draft.ask(high[0])

    def legal(self, state: State) -> Sequence[Action]:
        return [call for call in state.variant.legal_calls(state) if not call.alone]

    def apply(self, draft: Draft, action: Call) -> None:
        table, high = draft.state, bidding.high_bid(draft.state.bids)
        assert high is not None
        draft.bid(action)
        draft.agree(
            alone.under_bid(hooks.contract(table, action), high[1], table.variant.hand_size)
        )

    def events(self, before: Table, action: Call, after: Table) -> Iterable[Event]:
        return [Called(before.to_act, action.suit, action.alone, low=action.low)]

    def why_illegal(self, view: View, action: Call) -> Reason | None:
        if action.alone:
            return Reason("may_not_go_alone", "Going alone is a bid, and the auction is over.")
        if action.suit is None:
            call = _words.call(None, False, action.low).capitalize()
            return Reason("suit_not_on_offer", f"{call}{',' * action.low} is not played here.")
        return None

    def task(self, table: Table) -> str:
        return "call trump"
