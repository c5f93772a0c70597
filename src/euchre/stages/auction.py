"""Bidding tricks for the right to name trump, and naming it."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from euchre import alone, bidding
from euchre._support import words
from euchre._support.checks import check_int
from euchre._support.compiler import mypyc_attr
from euchre.actions import PASS, Action, Bid, BidAlone, Call, Pass, Reason
from euchre.core import Draft, Phase, Stage, State, Table, View, rulebook_of
from euchre.core.arguments import Number
from euchre.dealing import left_of
from euchre.events import BidMade, Called, Event, Passed
from euchre.results import Outcome, Result


@mypyc_attr(allow_interpreted_subclasses=True)
class Auction(Stage):
    """One round from the dealer's left, in which each passes or bids above the last bid.

    `min_bid` is by default half a hand, rounded down.
    """

    __slots__ = ("_min_bid",)

    actions: ClassVar[tuple[type[Action], ...]] = (Pass, Bid, BidAlone)
    phase: ClassVar[Phase] = Phase.AUCTION
    reads: ClassVar[Sequence[str]] = ("may_pass",)

    def __init__(self, min_bid: Number | None = None) -> None:
        self._min_bid: int | None = None if min_bid is None else check_int("min_bid", min_bid, 1)

    def _house_rules(self) -> Sequence[tuple[str, object]]:
        return [("min_bid", self._min_bid)]

    def begin(self, draft: Draft) -> None:
        draft.ask(left_of(draft.state.dealer, draft.state.variant.players))

    def legal(self, state: State) -> Sequence[Action]:
        bids = bidding.bids_from(self._lowest(state), rulebook_of(state.variant).hand_size)
        return (PASS, *bids) if state.variant.may_pass(state) else bids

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
            return Reason("bid_too_high", f"A hand has only {words.number(highest)} tricks.")
        if isinstance(action, Bid) and action.tricks < lowest:
            more = f"at least {words.number(lowest)}" if lowest <= highest else "alone"
            return Reason("bid_too_low", f"If you bid now, you must bid {more}.")
        return None

    def task(self, table: Table) -> str:
        return "bid"

    def _lowest(self, table: Table) -> int:
        high = bidding.high_bid(table.bids)
        return bidding.lowest_bid(
            high and high[1], self._min_bid, rulebook_of(table.variant).hand_size
        )


@mypyc_attr(allow_interpreted_subclasses=True)
class Naming(Stage):
    """The winner of an `Auction` makes one of the `legal_calls`, and must take what they bid."""

    __slots__ = ()

    actions: ClassVar[tuple[type[Action], ...]] = (Call,)
    phase: ClassVar[Phase] = Phase.BIDDING
    reads: ClassVar[Sequence[str]] = ("legal_calls", "make_contract")
    _hook: ClassVar[str] = "legal_calls"

    def begin(self, draft: Draft) -> None:
        if high := bidding.high_bid(draft.state.bids):
            draft.ask(high[0])

    def legal(self, state: State) -> Sequence[Action]:
        return [call for call in state.variant.legal_calls(state) if not call.alone]

    def apply(self, draft: Draft, action: Call) -> None:
        table, high = draft.state, bidding.high_bid(draft.state.bids)
        assert high is not None
        draft.bid(action)
        contract = table.variant.make_contract(table, action)
        draft.agree(alone.under_bid(contract, high[1], table.variant.hand_size))

    def events(self, before: Table, action: Call, after: Table) -> Iterable[Event]:
        return [Called(before.to_act, action.suit, action.alone, low=action.low)]

    def why_illegal(self, view: View, action: Call) -> Reason | None:
        if action.alone:
            return Reason("may_not_go_alone", "Going alone is a bid, and the auction is over.")
        if action.suit is None:
            call = words.call(None, False, action.low).capitalize()
            return Reason("suit_not_on_offer", f"{call}{',' * action.low} is not played here.")
        return None

    def task(self, table: Table) -> str:
        return "call trump"
