"""SearchBot's view of the bidding: what the others' bids say, and where each of its own leads."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import attrs

from euchre import alone, bidding, scoring
from euchre._support.caching import per_variant
from euchre.actions import PASS, Action, Bid, BidAlone, Call, GoUnder, Pass, ThrowIn
from euchre.bidding import holds_suit
from euchre.bots import _bid_model, _plans
from euchre.bots._bid_model import Bidder, CallingTurn, Choice, Namer, Offer, best_call, own_tricks
from euchre.bots._fitted import fitted_for
from euchre.bots._plans import Trial, Worlds, certain
from euchre.bots.values import Ending, Forecast, Stakes, WeightedEndings, value
from euchre.cards import JOKER, Card, Pile, Rank, Suit
from euchre.contracts import Contract
from euchre.core import Phase, Table, rulebook_of
from euchre.dealing import from_left_of
from euchre.ranking import ORDERS, is_trump, usual_order
from euchre.scoring import outcome, side_points
from euchre.search.hidden import Hidden
from euchre.variants import BidEuchre, UpcardGame, Variant

_SHARPNESS = 0.65  # Others are taken to be less steady than the tables.


class Speaker(NamedTuple):
    """A turn to bid: the position if all before it pass, its model, and the bid at each index."""

    table: Table
    turn: CallingTurn
    bids: list[Action]
    legal: tuple[Action, ...]


class Calling:
    """The model of a game with an upcard, for one decision."""

    def __init__(self, stakes: Stakes, hidden: Hidden, rng: Random) -> None:
        self.view, self.stakes, self.hidden, self.rng = stakes.view, stakes, hidden, rng
        assert self.view.upcard is not None
        self.speakers = speakers(self.view.variant, self.view.dealer, self.view.upcard)

    def choices(self) -> list[tuple[Choice, int]]:
        """What has been said, each with its place among the odds of its choice."""
        if self.view.variant.blind_joker and self.view.upcard is JOKER:
            return []  # That call tells nothing.
        said = zip(self.speakers, self.view.bids, strict=False)
        return [(speaker.turn, speaker.bids.index(bid)) for speaker, (_, bid) in said]

    def trial(self, contract: Contract, table: Table | None = None) -> Trial:
        """A contract made at `table`."""
        variant, size = self.view.variant, self.view.variant.hand_size
        endings = [
            self.stakes.ending(
                side_points(variant.sides, contract, won, size, variant.scoring),
                outcome(won, out_of=size, needed=contract.tricks_needed),
                contract,
            )
            for won in range(size + 1)
        ]
        return Trial(_plans.plan(self.view, table or self.view, contract, self.hidden), endings)

    def forecasts(self, worlds: Worlds, actions: Sequence[Action]) -> dict[Action, Forecast]:
        """For each bid, for throwing the hand in, and for each way to go under."""
        view, speakers = self.view, self.speakers[len(self.view.bids) :]
        found, kitty = self._bids(speakers, worlds, actions), self.hidden.piles[Pile.kitty()]
        for action in actions:
            if isinstance(action, ThrowIn):
                found[action] = certain(self.stakes.thrown_in(), worlds)
            elif isinstance(action, GoUnder):
                swapped = [world._replace(cards=world.cards.copy()) for world in worlds]
                for _, cards, _ in swapped:
                    cards[view.seat] ^= (
                        rulebook_of(view.variant).pack.pick(action.cards, -1) | cards[kitty]
                    )
                found[action] = self._after_passing(speakers, swapped, same_hand=False)
        return found

    def _bids(
        self, speakers: list[Speaker], worlds: Worlds, actions: Sequence[Action]
    ) -> dict[Action, Forecast]:
        """For each bid at the first of these turns, which is ours."""
        view, (ours, *later) = self.view, speakers
        found: dict[Action, Forecast] = {}
        for bid in [bid for bid in ours.legal if bid in actions]:
            if not isinstance(bid, Call):
                found[bid] = self._after_passing(later, worlds)
            elif view.variant._holds_enough(ours.table, view.hand, bid.suit):
                found[bid] = self._after_calling(ours, bid, worlds)
        return found

    def _after_passing(
        self, speakers: list[Speaker], worlds: Worlds, *, same_hand: bool = True
    ) -> Forecast:
        """Play the bidding on, with each seat judging by its own five cards."""
        forecast: Forecast = {}
        for turn, speaker in enumerate(speakers):
            seat = speaker.table.to_act
            if seat == self.view.seat and same_hand:
                # One bid must serve in all the worlds that come this far: we can't tell them apart.
                return forecast | max(
                    self._bids(speakers[turn:], worlds, speaker.legal).values(), key=value
                )
            chosen: list[Worlds] = [[] for _ in speaker.bids]
            for world in worlds:
                chosen[speaker.turn.choice(world.cards[seat], self.rng.random())].append(world)
            for bid, where in zip(speaker.bids, chosen, strict=True):
                if not isinstance(bid, Call):
                    worlds = where
                elif where:
                    forecast |= self._after_calling(speaker, bid, where)
        return forecast | certain(self.stakes.thrown_in(), worlds)

    def _after_calling(self, speaker: Speaker, call: Call, worlds: Worlds) -> Forecast:
        trial = self.trial(self.view.variant.make_contract(speaker.table, call), speaker.table)
        return trial.forecast(worlds, trial.plan.board_if_called)


@per_variant(256)
def speakers(rules: Variant, dealer: int, upcard: Card) -> list[Speaker]:
    """Every turn that a hand's bidding has or could have, as the variant itself tells them."""
    # Any deal with this upcard will do, once the calls no longer depend on the cards held.
    variant = rules
    if isinstance(rules, UpcardGame) and rules.must_hold_trump:
        variant = attrs.evolve(rules, must_hold_trump=False)
    deal = rulebook_of(variant).layout.any_deal(upcard)
    state = variant.new_game(seed=0, dealer=dealer, deals=[deal])
    found = []
    while state.phase is Phase.BIDDING:
        legal = tuple(bid for bid in variant.legal_actions(state) if isinstance(bid, Pass | Call))
        found.append(_speaker(rules, state, legal))
        if PASS not in legal:
            break
        state = variant.apply(state, PASS)
    return found


def _speaker(variant: Variant, table: Table, legal: tuple[Action, ...]) -> Speaker:
    suits = list(dict.fromkeys(call.suit for call in legal if isinstance(call, Call)))
    offers = [_offer(variant, table, suit, legal) for suit in suits]
    turn = CallingTurn(table.to_act, offers, PASS in legal, fitted_for(variant).calls, _SHARPNESS)
    bids: list[Action] = [Call(suit, lone) for suit in suits for lone in (False, True)]
    return Speaker(table, turn, [*bids, PASS], legal)


def _offer(variant: Variant, table: Table, suit: Suit | None, legal: tuple[Action, ...]) -> Offer:
    upcard, first_round = table.upcard, table.bidding_round == 1
    assert upcard is not None
    bits = rulebook_of(variant).pack
    if suit is None:
        kind = _bid_model.NO_TRUMP
    elif upcard is JOKER or (suit is upcard.suit and not first_round):
        kind = _bid_model.UPCARDS_SUIT
    else:
        kind = _bid_model.NEXT if suit is upcard.suit.next else _bid_model.PLAIN_SUIT
    turn = (table.to_act - table.dealer - 1) % variant.players + variant.players * (not first_round)
    cards, takes_it = _plans.layout(variant, ORDERS[suit]), table.to_act == table.dealer
    offer = Offer(cards, turn, kind, bits.copies[upcard], first_round and takes_it)
    offer.with_partner, offer.alone = (Call(suit, lone) in legal for lone in (False, True))
    if suit:
        pack, mask = variant.pack, cards.lanes.mask
        offer.next_suit = mask([card for card in pack if is_trump(card, suit.next)])
        jacks = [card for card in pack if card.rank is Rank.JACK]
        offer.jacks = mask([jack for jack in jacks if not is_trump(jack, suit)])
        if variant.must_hold_trump and PASS in legal:
            offer.needs = bits.pick([card for card in pack if holds_suit([card], suit)], -1)
    return offer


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

        def fate(number: int, maker: int, call: int, bid: Bid | BidAlone) -> WeightedEndings:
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
