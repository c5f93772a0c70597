"""Bidding tricks for the right to name trump."""

from collections.abc import Iterable, Sequence

from euchre import _words, bidding
from euchre._checks import check_int
from euchre._seats import left_of
from euchre.actions import PASS, Action, Bid, BidAlone, Pass
from euchre.core.draft import Draft
from euchre.core.phase import Phase
from euchre.core.stage import Stage
from euchre.core.state import State
from euchre.core.table import Table
from euchre.core.view import View
from euchre.events import BidMade, Event, Passed
from euchre.reason import Reason
from euchre.results import Outcome, Result


class Auction(Stage):
    """One round from the dealer's left, in which each passes or bids above the last bid.

    `min_bid` is by default half a hand, rounded down.
    """

    actions = (Pass, Bid, BidAlone)
    phase = Phase.AUCTION

    def __init__(self, min_bid: int | None = None) -> None:
        self._min_bid = None if min_bid is None else check_int("min_bid", min_bid, 1)

    def begin(self, draft: Draft) -> None:
        draft.ask(left_of(draft.state.dealer, draft.state.variant.players))

    def legal(self, state: State) -> Sequence[Action]:
        bids = [*map(Bid, range(self._lowest(state), state.variant.hand_size + 1)), BidAlone()]
        return [PASS, *bids] if state.variant.may_pass(state) else bids

    def apply(self, draft: Draft, action: Pass | Bid | BidAlone) -> None:
        table = draft.state
        draft.bid(action)
        if table.to_act != table.dealer and not isinstance(action, BidAlone):
            draft.ask(left_of(table.to_act, table.variant.players))
        elif bidding.high_bid(table.bids) is None:
            draft.end_hand(Result((0,) * len(table.score), Outcome.THROWN_IN))

    def events(self, before: Table, action: Pass | Bid | BidAlone, after: Table) -> Iterable[Event]:
        if isinstance(action, Pass):
            return [Passed(before.to_act)]
        tricks = action.tricks if isinstance(action, Bid) else before.variant.hand_size
        return [BidMade(before.to_act, tricks, isinstance(action, BidAlone))]

    def why_illegal(self, view: View, action: Pass | Bid | BidAlone) -> Reason | None:
        if isinstance(action, Pass) and not view.variant.may_pass(view):
            return Reason("must_bid", "You are stuck: you must bid.")
        lowest, highest = self._lowest(view), view.variant.hand_size
        if isinstance(action, Bid) and action.tricks > highest:
            return Reason("bid_too_high", f"A hand has only {_words.number(highest)} tricks.")
        if isinstance(action, Bid) and action.tricks < lowest:
            more = f"at least {_words.number(lowest)}" if lowest <= highest else "alone"
            return Reason("bid_too_low", f"If you bid now, you must bid {more}.")
        return None

    def task(self, table: Table) -> str:
        return "bid"

    def _lowest(self, table: Table) -> int:
        high = bidding.high_bid(table.bids)
        return bidding.lowest_bid(high and high[1], self._min_bid, table.variant.hand_size)
