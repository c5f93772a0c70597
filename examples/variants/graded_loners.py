"""Bid Euchre with graded lone bids.

A lone bidder asks for two, one or none of their partner's cards, and so wins or loses 12, 18 or 24
points. Asking for fewer cards outbids asking for more, so only a bid for none ends the auction.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import attrs

from euchre import (
    Acted,
    Action,
    Bid,
    BidEuchre,
    Call,
    Contract,
    Draft,
    Event,
    Pass,
    Reason,
    Stage,
    State,
    Suit,
    Table,
    View,
)
from euchre.alone import go_alone
from euchre.knowledge import partners
from euchre.ranking import usual_order
from euchre.stages import Auction, Discarding, Giving, Naming

Cards: TypeAlias = Literal[0, 1, 2]
STAKES: dict[Cards, int] = {2: 12, 1: 18, 0: 24}


@attrs.frozen
class Moon(Action):
    """Bid every trick alone, with this many `cards` from a partner."""

    cards: Cards

    def describe(self) -> str:
        return f"bid alone with {('none', 'one', 'two')[self.cards]} of a partner's cards"


def high_moon(table: Table) -> tuple[int, Moon] | None:
    """The `(seat, bid)` of the best lone bid, if there is one."""
    moons = [(seat, bid) for seat, bid in table.bids if isinstance(bid, Moon)]
    return moons[-1] if moons else None


def losers(view: View, trump: Suit) -> int:
    """The cards that could lose a trick, if the hand were led from the top."""
    order = usual_order(trump)
    out = [card for card in view.variant.pack if card not in view.hand]
    trumps = [card for card in view.hand if order.suit_of(card) is trump]
    winners = [
        card
        for card in view.hand
        if not any(order.suit_of(c) is order.suit_of(card) and order.beats(c, card) for c in out)
    ]
    top_trumps = sum(card in trumps for card in winners)
    if top_trumps < 2 or len(trumps) < 3:  # It could not draw the others' trumps.
        return len(view.hand)
    return sum(card not in winners and card not in trumps for card in view.hand) + (top_trumps < 3)


class GradedAuction(Auction):
    actions = (Pass, Bid, Moon)

    def legal(self, state: State) -> Sequence[Action]:
        if high := high_moon(state):
            return [Pass(), *(Moon(cards) for cards in STAKES if cards < high[1].cards)]
        usual = [action for action in super().legal(state) if isinstance(action, Pass | Bid)]
        return [*usual, *map(Moon, STAKES)]

    def apply(self, draft: Draft, action: Any) -> None:
        table = draft.state
        if not (isinstance(action, Moon) or high_moon(table)):
            return super().apply(draft, action)
        draft.bid(action)
        if table.to_act != table.dealer and action != Moon(0):
            draft.ask((table.to_act + 1) % table.variant.players)

    def events(self, before: Table, action: Any, after: Table) -> Iterable[Event]:
        if isinstance(action, Moon):
            return [Acted(before.to_act, action)]
        return super().events(before, action, after)

    def why_illegal(self, view: View, action: Any) -> Reason | None:
        if high_moon(view):
            return Reason("bid_too_low", "Only a lone bid that asks for fewer cards is higher.")
        return None if isinstance(action, Moon) else super().why_illegal(view, action)

    def suggest(self, view: View) -> Action | None:
        """A lone bid, if a partner's cards can replace the losers. Otherwise bots bid as usual."""
        if (high := high_moon(view)) and high[0] in partners(view):
            return Pass()
        fewest = min(losers(view, trump) for trump in Suit)
        return next((Moon(cards) for cards in STAKES if cards == fewest), None)


class LoneNaming(Naming):
    def begin(self, draft: Draft) -> None:
        if high := high_moon(draft.state):
            return draft.ask(high[0])
        super().begin(draft)

    def apply(self, draft: Draft, action: Call) -> None:
        table = draft.state
        if not high_moon(table):
            return super().apply(draft, action)
        draft.bid(action)
        contract = go_alone(table.variant.make_contract(table, action))
        draft.agree(attrs.evolve(contract, tricks_needed=table.variant.hand_size))


class GivingAsAsked(Giving):
    def begin(self, draft: Draft) -> None:
        state, high = draft.state, high_moon(draft.state)
        if high and state.hand_sizes[high[0]] < state.variant.hand_size + high[1].cards:
            super().begin(draft)


class GradedLoners(BidEuchre):
    @property
    def stages(self) -> Sequence[Stage]:
        auction = GradedAuction(self.min_bid, stuck_bid=self.stuck_bid)
        return auction, LoneNaming(), GivingAsAsked(2), Discarding(), super().stages[-1]

    def points(self, table: Table, contract: Contract) -> Sequence[int]:
        points = [*super().points(table, contract)]
        if high := high_moon(table):
            side = self.side_of(contract.maker)
            made = table.tricks_won[side] == contract.tricks_needed
            points[side] = STAKES[high[1].cards] * (1 if made else -1)
        return points
