"""SearchBot's view of an auction: what the others' bids say, and what each of its own is worth."""

from functools import cache
from math import fsum

import attrs

from euchre import alone, bidding, scoring
from euchre._seats import from_left_of
from euchre.actions import Action, Bid, BidAlone, Call
from euchre.bots import _plans
from euchre.bots._bidders import Bidder, Choice, Namer, best_call, own_tricks
from euchre.bots._model import Plan
from euchre.bots._plans import Worlds
from euchre.contracts import Contract
from euchre.core.view import View
from euchre.ranking import usual_order
from euchre.search._hidden import Hidden
from euchre.variants import BidEuchre

_PARTNERS_SHARE = 0.35  # Of the tricks that a hand cannot count on by itself.
_CALLS_TRIED = 3  # For a bid of our own: the calls that suit the hand best.


class AuctionModel:
    """The model of Bid Euchre, for one decision."""

    def __init__(self, view: View, variant: BidEuchre, hidden: Hidden) -> None:
        self.view, self.variant, self.hidden = view, variant, hidden
        self.calls = variant.legal_calls(variant.new_game(seed=0))  # They go by no card or bid.
        orders = [usual_order(call.suit, low=call.low) for call in self.calls]
        self.layouts = [_plans.layout(variant, order) for order in orders]
        self.lowest = bidding.lowest_bid(None, variant.min_bid, variant.hand_size)

    def choices(self) -> list[tuple[Choice, int]]:
        """What has been said, each with its place among the odds of its choice."""
        found: list[tuple[Choice, int]] = []
        for turn, (seat, bid) in enumerate(self.view.bids):
            high = bidding.high_bid(self.view.bids[:turn])
            if isinstance(bid, Call):
                found.append((Namer(seat, self.layouts), self.calls.index(bid)))
            elif isinstance(bid, Bid | BidAlone):
                if high or seat != self.view.dealer or bid != Bid(self.lowest):
                    found.append((Bidder(seat, self.layouts, self._enough(seat, bid, high)), 1))
            else:
                enough = self._enough(seat, self._next_bid(high), high)
                found.append((Bidder(seat, self.layouts, enough), 0))
        return found

    def plan(self, contract: Contract) -> Plan:
        made = _plans.plan(self.view, self.view, contract, self.hidden)
        made.payoffs = self._payoffs(contract)
        return made

    def values(self, worlds: Worlds) -> dict[Action, float]:
        """The value of each bid, or once the auction is won, of each call."""
        view, seat = self.view, self.view.seat
        if isinstance(view.legal_actions[0], Call) and (ours := bidding.high_bid(view.bids)):
            plans = {call: self.plan(self._contract(seat, call, ours[1])) for call in self.calls}
            return {
                call: fsum(share * plan.value(plan.board(world)) for world, share in worlds)
                for call, plan in plans.items()
            }
        hand = worlds[0][0][seat]
        suited = sorted(range(len(self.calls)), key=lambda n: -own_tricks(hand, self.layouts[n]))

        @cache
        def their_call(number: int, seat: int) -> tuple[int, float]:
            return best_call(worlds[number][0][seat], self.layouts)

        @cache
        def planned(maker: int, call: int, bid: Bid | BidAlone) -> Plan:
            return self.plan(self._contract(maker, self.calls[call], bid))

        @cache
        def tricks(number: int, maker: int, call: int, lone: bool) -> tuple[int, int]:
            plan = planned(maker, call, BidAlone() if lone else Bid(self.lowest))
            return plan.tricks(plan.board(worlds[number][0]))

        def worth(number: int, maker: int, call: int, bid: Bid | BidAlone) -> float:
            plan = planned(maker, call, bid)
            solved, played = tricks(number, maker, call, isinstance(bid, BidAlone))
            payoffs, face_up = plan.payoffs, plan.face_up
            return worlds[number][1] * (face_up * payoffs[solved] + (1 - face_up) * payoffs[played])

        order = from_left_of(view.dealer, self.variant.players)
        values: dict[Action, float] = {}
        for action in view.legal_actions:
            after_us = bidding.high_bid([*view.bids, (seat, action)])
            won, others = [], 0.0
            for number in range(len(worlds)):
                high = after_us
                for later in order[order.index(seat) + 1 :]:
                    high = self._after(later, their_call(number, later)[1], high)
                if high and high[0] == seat:
                    won.append(number)
                elif high:
                    others += worth(number, high[0], their_call(number, high[0])[0], high[1])
            if isinstance(action, Bid | BidAlone):
                # One call must serve in all the worlds where the bid wins.
                calls = suited[:_CALLS_TRIED]
                others += max(fsum(worth(n, seat, call, action) for n in won) for call in calls)
            values[action] = others
        return values

    def _after(
        self, seat: int, tricks: float, high: tuple[int, Bid | BidAlone] | None
    ) -> tuple[int, Bid | BidAlone] | None:
        """The high bid once a seat that counts this many tricks of its own has spoken."""
        if high and isinstance(high[1], BidAlone):
            return high
        for bid in (BidAlone(), self._next_bid(high)):
            if tricks >= self._enough(seat, bid, high):
                return seat, bid
        stuck = not high and seat == self.view.dealer and self.variant.stick_the_dealer
        return (seat, Bid(self.lowest)) if stuck else high

    def _next_bid(self, high: tuple[int, Bid | BidAlone] | None) -> Bid | BidAlone:
        tricks = bidding.lowest_bid(high and high[1], self.lowest, self.variant.hand_size)
        return Bid(tricks) if tricks <= self.variant.hand_size else BidAlone()

    def _enough(self, seat: int, bid: Bid | BidAlone, high: tuple[int, object] | None) -> float:
        """The tricks of its own on which a seat makes a bid."""
        size, side_of = self.variant.hand_size, self.variant.side_of
        if isinstance(bid, BidAlone):
            return size - 0.5 - 0.6 * self.variant.moon_cards
        over_partner = bool(high and side_of(high[0]) == side_of(seat))
        return (bid.tricks + 0.5 * over_partner - _PARTNERS_SHARE * size) / (1 - _PARTNERS_SHARE)

    def _contract(self, maker: int, call: Call, bid: Bid | BidAlone) -> Contract:
        size = self.variant.hand_size
        contract = bidding.partnership_contract(self.variant.sides, maker, call.suit, size)
        return alone.under_bid(attrs.evolve(contract, low=call.low), bid, size)

    def _payoffs(self, contract: Contract) -> list[float]:
        size, side_of = self.variant.hand_size, self.variant.side_of
        sign = 1.0 if side_of(contract.maker) == side_of(self.view.seat) else -1.0
        return [
            sign * (scoring.bid_points(contract, won) - (size - won)) for won in range(size + 1)
        ]
