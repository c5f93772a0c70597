"""SearchBot's view of an auction: what the others' bids say, and where each of its own leads."""

from collections.abc import Sequence
from functools import cache

from euchre import alone, bidding, scoring
from euchre.actions import Action, Bid, BidAlone, Call
from euchre.bots import _plans
from euchre.bots._bidders import Bidder, Choice, Namer, best_call, own_tricks
from euchre.bots._forecast import Ending, Fate, Forecast, value
from euchre.bots._plans import Trial, Worlds, certain
from euchre.bots._stakes import Stakes
from euchre.contracts import Contract
from euchre.dealing import from_left_of
from euchre.ranking import usual_order
from euchre.search._hidden import Hidden
from euchre.variants import BidEuchre

PARTNERS_SHARE = 0.35  # Of the tricks that a hand cannot count on by itself.
_CALLS_TRIED = 3  # For a bid of our own: the calls that suit the hand best.


class AuctionModel:
    """The model of Bid Euchre, for one decision."""

    def __init__(self, stakes: Stakes, variant: BidEuchre, hidden: Hidden) -> None:
        self.view, self.stakes, self.variant, self.hidden = stakes.view, stakes, variant, hidden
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

    def trial(self, contract: Contract) -> Trial:
        endings = [self._ending(contract, won) for won in range(self.variant.hand_size + 1)]
        return Trial(_plans.plan(self.view, self.view, contract, self.hidden), endings)

    def forecasts(self, worlds: Worlds, actions: Sequence[Action]) -> dict[Action, Forecast]:
        """For each bid, or once the auction is won, for each call."""
        view, seat = self.view, self.view.seat
        if isinstance(view.legal_actions[0], Call) and (ours := bidding.high_bid(view.bids)):
            trials = {
                call: self.trial(self.contract(seat, call, ours[1]))
                for call in self.calls
                if call in actions
            }
            return {call: one.forecast(worlds, one.plan.board) for call, one in trials.items()}
        hand = worlds[0].cards[seat]
        suited = sorted(range(len(self.calls)), key=lambda n: -own_tricks(hand, self.layouts[n]))

        @cache
        def their_call(number: int, seat: int) -> tuple[int, float]:
            return best_call(worlds[number].cards[seat], self.layouts)

        @cache
        def trial(maker: int, call: int, bid: Bid | BidAlone) -> Trial:
            return self.trial(self.contract(maker, self.calls[call], bid))

        @cache
        def tricks(number: int, maker: int, call: int, lone: bool) -> tuple[int, int]:
            plan = trial(maker, call, BidAlone() if lone else Bid(self.lowest)).plan
            return plan.tricks(plan.board(worlds[number].cards))

        def fate(number: int, maker: int, call: int, bid: Bid | BidAlone) -> Fate:
            taken = tricks(number, maker, call, isinstance(bid, BidAlone))
            return trial(maker, call, bid).fate(taken, worlds[number].share)

        order = from_left_of(view.dealer, self.variant.players)
        found: dict[Action, Forecast] = {}
        for action in actions:
            after_us = bidding.high_bid([*view.bids, (seat, action)])
            won, forecast = [], certain(self.stakes.thrown_in(), worlds)  # Unless someone bids.
            for number in range(len(worlds)):
                high = after_us
                for later in order[order.index(seat) + 1 :]:
                    high = self._after(later, their_call(number, later)[1], high)
                if high and high[0] == seat:
                    won.append(number)
                elif high:
                    maker, bid = high
                    forecast[number] = fate(number, maker, their_call(number, maker)[0], bid)
            if isinstance(action, Bid | BidAlone):
                # One call must serve in all the worlds where the bid wins.
                calls = suited[:_CALLS_TRIED]
                tried = [{n: fate(n, seat, call, action) for n in won} for call in calls]
                forecast |= max(tried, key=value)
            found[action] = forecast
        return found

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
        return (bid.tricks + 0.5 * over_partner - PARTNERS_SHARE * size) / (1 - PARTNERS_SHARE)

    def contract(self, maker: int, call: Call, bid: Bid | BidAlone) -> Contract:
        size = self.variant.hand_size
        contract = bidding.partnership_contract(
            self.variant.sides, maker, call.suit, False, call.low, size
        )
        return alone.under_bid(contract, bid, size)

    def _ending(self, contract: Contract, won: int) -> Ending:
        size, made = self.variant.hand_size, scoring.bid_points(contract, won)
        points = tuple(made if contract.maker in s else size - won for s in self.variant.sides)
        outcome = scoring.outcome(won, out_of=size, needed=contract.tricks_needed)
        return self.stakes.ending(points, outcome, contract)
