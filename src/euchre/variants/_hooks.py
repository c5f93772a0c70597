"""The hooks by which a variant gives its rules, in the order that a hand meets them."""

from collections.abc import Sequence

import attrs

from euchre import alone, bidding, ranking, scoring
from euchre.actions import CALLS, Call
from euchre.cards import Card, Suit, make_pack
from euchre.contracts import HAND_SIZE, Contract
from euchre.core import hooks
from euchre.core.stage import Stage
from euchre.core.state import State
from euchre.core.table import Table
from euchre.dealing import Layout
from euchre.ranking import CardOrder
from euchre.stages import Bidding, Defending, Discarding, Playing
from euchre.stages.blind_joker import BlindJoker
from euchre.stages.throwing_in import ThrowingIn
from euchre.tricks import taken_by
from euchre.variants._options import _Options


@attrs.frozen(kw_only=True)
class _Hooks(_Options):
    @property
    def stages(self) -> Sequence[Stage]:
        """Hook: the parts of a hand, in order. The play of the cards is last."""
        stages = [Bidding(), Discarding(), Defending(), Playing()]
        if self.throw_in != "never":
            stages.insert(1, ThrowingIn(self.throw_in))
        if self.blind_joker:
            stages.insert(0, BlindJoker())
        return tuple(stages)

    @property
    def pack(self) -> tuple[Card, ...]:
        """Hook: the cards in the game."""
        return make_pack(self.lowest_rank, self.joker)

    @property
    def hand_size(self) -> int:
        """Hook: the cards dealt to each seat, and so the tricks in a hand."""
        return HAND_SIZE

    @property
    def dummy_sizes(self) -> Sequence[int]:
        """Hook: the cards in each dummy. There is a dummy for each seat, one for all, or none."""
        return (self.dummy_size,) * self.players if self.dummy_size else ()

    @property
    def has_upcard(self) -> bool:
        """Hook: whether a card is turned up. Only a game without one may have equal cards."""
        return True

    def may_pass(self, table: Table) -> bool:
        """Hook: whether the seat that is bidding may pass."""
        if table.upcard is None:  # An auction.
            stuck = self.stick_the_dealer and table.to_act == table.dealer
            return not stuck or bidding.high_bid(table.bids) is not None
        return bidding.may_pass(
            table.upcard,
            table.bidding_round,
            is_dealer=table.to_act == table.dealer,
            stick_the_dealer=self.stick_the_dealer,
        )

    def legal_calls(self, state: State) -> Sequence[Call]:
        """Hook: the calls on offer to the seat that is bidding."""
        suits = self._suits_on_offer(state)
        if self.must_hold_trump:
            hand = state.hands[state.to_act]
            suits = tuple([suit for suit in suits if self._holds_enough(state, hand, suit)])
        return [CALLS[suit] for suit in suits]

    def make_contract(self, table: Table, call: Call) -> Contract:
        """Hook: the teams, now that the seat to act has made this call."""
        contract = bidding.partnership_contract(self.sides, table.to_act, call.suit, self.hand_size)
        if call.low:
            contract = attrs.evolve(contract, low=True)
        return alone.go_alone(contract) if call.alone else contract

    def card_order(self, contract: Contract) -> CardOrder:
        """Hook: how the cards rank and follow under a contract."""
        return ranking.usual_order(contract.trump, low=contract.low)

    def upcard_taker(self, table: Table, contract: Contract) -> int | None:
        """Hook: the seat that takes the upcard, if any. Asked once, at the call."""
        return table.dealer if table.bidding_round == 1 else None

    def dummy_takers(self, table: Table, contract: Contract) -> tuple[int, ...]:
        """Hook: the seats that take their dummies. Asked once, at the call."""
        return (contract.maker,) if self.dummy_sizes else ()

    def legal_discards(self, state: State) -> Sequence[Card]:
        """Hook: what may be discarded. Seats go down to `hand_size` in turn, the dealer last."""
        hand = state.hands[state.to_act]
        return hand if self.may_discard_upcard else [c for c in hand if c is not state.upcard]

    def asked_to_defend(self, table: Table, contract: Contract) -> tuple[int, ...]:
        """Hook: the seats that are asked, in this order, whether they will defend alone."""
        return ()

    def opening_lead(self, table: Table, contract: Contract) -> int:
        """Hook: the seat that leads to the first trick."""
        return alone.opening_lead(contract, table.dealer, self.players)

    def legal_plays(self, state: State) -> Sequence[Card]:
        """Hook: the cards that the seat to act may play."""
        return hooks.usual_plays(state)

    def points(self, table: Table, contract: Contract) -> Sequence[int]:
        """Hook: the points by side, once the last trick is won. They may be negative."""
        taken = taken_by(contract.makers, table.tricks)
        return [*scoring.side_points(self.sides, contract, taken, self.hand_size, self.scoring)]

    def ends_the_game(self, score: Sequence[int], hands_played: int) -> bool:
        """Hook: whether the game is over at this point. The highest score then wins."""
        return scoring.game_over(score, hands_played, self.target, self.win_by, self.hand_limit)

    # Rules that the reasons for illegal actions and the engine need too

    def _suits_on_offer(self, table: Table) -> tuple[Suit | None, ...]:
        if table.upcard is None:
            return (*Suit, None) if self.no_trump else (*Suit,)
        return bidding.suits_on_offer(
            table.upcard,
            table.bidding_round,
            allow_turned_down_suit=self.allow_turned_down_suit,
            no_trump=self.no_trump,
        )

    def _holds_enough(self, table: Table, hand: Sequence[Card], suit: Suit | None) -> bool:
        if not self.must_hold_trump or suit is None or not self.may_pass(table):
            return True
        return bidding.holds_suit(hand, suit)

    def _layout(self) -> Layout:
        return Layout(
            tuple(self.pack), self.players, self.hand_size, tuple(self.dummy_sizes), self.has_upcard
        )
