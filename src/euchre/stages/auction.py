"""Bidding tricks for the right to name trump, and naming it."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from euchre import alone, bidding
from euchre._support import words
from euchre._support.checks import check_int, check_type
from euchre._support.compiler import mypyc_attr
from euchre.actions import CALLS, LOW, PASS, Action, Bid, BidAlone, Call, Pass
from euchre.core import Draft, Phase, Stage, State, Table, View, rulebook_of, seats_at
from euchre.core.arguments import AnyState, Number
from euchre.dealing import left_of
from euchre.events import BidMade, Called, Event, Passed
from euchre.reasons import Reason
from euchre.results import Outcome, Result


@mypyc_attr(allow_interpreted_subclasses=True)
class Auction(Stage):
    """From the dealer's left, each passes or bids above the last bid. `Naming` comes next.

    The arguments are the options of `BidEuchre` that have the same names.
    """

    __slots__ = ("_bid_suits", "_min_bid", "_open", "_stuck_bid")

    actions: ClassVar[tuple[type[Action], ...]] = (Pass, Bid, BidAlone)
    phase: ClassVar[Phase] = Phase.AUCTION
    reads: ClassVar[Sequence[str]] = ("may_pass",)

    def __init__(
        self,
        min_bid: Number | None = None,
        *,
        stuck_bid: Number | None = None,
        bid_suits: bool = False,
        open_auction: bool = False,
    ) -> None:
        self._min_bid: int | None = None if min_bid is None else check_int("min_bid", min_bid, 1)
        self._stuck_bid: int | None = (
            None if stuck_bid is None else check_int("stuck_bid", stuck_bid, 1)
        )
        self._bid_suits: bool = check_type("bid_suits", bid_suits, bool)
        self._open: bool = check_type("open_auction", open_auction, bool)

    def _house_rules(self) -> Sequence[tuple[str, object]]:
        return [
            ("min_bid", self._min_bid),
            ("stuck_bid", self._stuck_bid),
            ("bid_suits", self._bid_suits),
            ("open_auction", self._open),
        ]

    def begin(self, draft: Draft) -> None:
        draft.ask(left_of(draft.state.dealer, seats_at(draft.state)))

    def legal(self, state: AnyState) -> Sequence[Action]:
        may_pass, hand_size = state.variant.may_pass(state), rulebook_of(state.variant).hand_size
        calls = tuple(_plain_calls(state)) if self._bid_suits else (None,)
        bids = bidding.bids_from(self._lowest(state, may_pass), hand_size, calls)
        return (PASS, *bids) if may_pass else bids

    def apply(self, draft: Draft, action: Pass | Bid | BidAlone) -> None:
        table = draft.state
        draft.bid(action)
        high, following = bidding.high_bid(table.bids), left_of(table.to_act, seats_at(table))
        over = following == high[0] if self._open and high else table.to_act == table.dealer
        if not (over or isinstance(action, BidAlone)):
            draft.ask(following)
        elif high is None:
            draft.end_hand(Result((0,) * len(table.score), Outcome.THROWN_IN))

    def events(self, before: Table, action: Pass | Bid | BidAlone, after: Table) -> Iterable[Event]:
        if isinstance(action, Pass):
            return [Passed(before.to_act)]
        tricks = action.tricks if isinstance(action, Bid) else before.variant.hand_size
        return [BidMade(before.to_act, tricks, isinstance(action, BidAlone), call=action.call)]

    def why_illegal(self, view: View, action: Pass | Bid | BidAlone) -> Reason | None:
        may_pass = view.variant.may_pass(view)
        if isinstance(action, Pass):
            return None if may_pass else Reason("must_bid", "You are stuck: you must bid.")
        lowest, highest = self._lowest(view, may_pass), view.variant.hand_size
        if isinstance(action, Bid) and action.tricks > highest:
            message = f"A hand has only {words.number(highest)} tricks."
            return Reason("bid_too_high", message, tricks=highest)
        if isinstance(action, Bid) and action.tricks < lowest:
            if lowest > highest:
                message = "If you bid now, you must bid alone."
                return Reason("bid_too_low", message, detail="only_alone")
            message = f"If you bid now, you must bid at least {words.number(lowest)}."
            return Reason("bid_too_low", message, tricks=lowest)
        if self._bid_suits and action.call is None:
            return Reason("must_name_trump", "A bid must name its trump.")
        if action.call and not self._bid_suits:
            return Reason(
                "may_not_name_trump", "Bid only the tricks: the winner calls trump later."
            )
        return _not_played_here(action.call) if action.call else None

    def every_action(self, variant: Any) -> Iterable[Action]:
        calls = [None, *CALLS.values(), LOW] if self._bid_suits else [None]
        return bidding.bids_from(1, variant.hand_size, tuple(calls))

    def task(self, table: Table) -> str:
        return "bid"

    def _lowest(self, table: Any, may_pass: object) -> int:
        high = bidding.high_bid(table.bids)
        least = self._min_bid if may_pass else self._stuck_bid or self._min_bid
        return bidding.lowest_bid(high and high[1], least, rulebook_of(table.variant).hand_size)


def _plain_calls(state: AnyState) -> list[Call]:
    return [call for call in state.variant.legal_calls(state) if not call.alone]


def _not_played_here(call: Call) -> Reason | None:
    if call.suit is not None:
        return None
    said = words.call(None, False, call.low).capitalize()
    detail = "low_not_played" if call.low else "no_trump_not_played"
    return Reason("suit_not_on_offer", f"{said}{',' * call.low} is not played here.", detail=detail)


@mypyc_attr(allow_interpreted_subclasses=True)
class Naming(Stage):
    """The winner of an `Auction` makes one of the `legal_calls`, and must take what they bid.

    If the winning bid named its trump, that is the call, and nobody is asked.
    """

    __slots__ = ()

    actions: ClassVar[tuple[type[Action], ...]] = (Call,)
    phase: ClassVar[Phase] = Phase.BIDDING
    reads: ClassVar[Sequence[str]] = ("legal_calls", "make_contract")
    _hook: ClassVar[str] = "legal_calls"

    def begin(self, draft: Draft) -> None:
        if high := bidding.high_bid(draft.state.bids):
            if high[1].call is None:
                draft.ask(high[0])
            else:
                draft._pass_the_turn(high[0])
                _agree(draft, high[1].call)

    def legal(self, state: State) -> Sequence[Action]:
        return _plain_calls(state)

    def apply(self, draft: Draft, action: Call) -> None:
        draft.bid(action)
        _agree(draft, action)

    def events(self, before: Table, action: Call, after: Table) -> Iterable[Event]:
        return [Called(before.to_act, action.suit, action.alone, low=action.low)]

    def why_illegal(self, view: View, action: Call) -> Reason | None:
        if action.alone:
            message = "Going alone is a bid, and the auction is over."
            return Reason("may_not_go_alone", message, detail="auction_over")
        return _not_played_here(action)

    def task(self, table: Table) -> str:
        return "call trump"


def _agree(draft: Draft, call: Call) -> None:
    table, high = draft.state, bidding.high_bid(draft.state.bids)
    assert high is not None
    contract = table.variant.make_contract(table, call)
    draft.agree(alone.under_bid(contract, high[1], rulebook_of(table.variant).hand_size))
