"""Hasenpfeffer: Bid Euchre with the joker, and a one-card widow for the high bidder.

The 25 cards give six to each seat. The high bidder takes the last, calls trump and discards.
"""

from collections.abc import Sequence

import attrs

from euchre import JOKER, BidEuchre, Card, Draft, Pile, Stage
from euchre.bidding import high_bid
from euchre.stages import Discarding


class Widow(Stage):
    def begin(self, draft: Draft) -> None:
        if high := high_bid(draft.state.bids):
            draft.move(draft.state.cards_in(Pile.kitty()), Pile.kitty(), Pile.hand(high[0]))


@attrs.frozen(kw_only=True)
class Hasenpfeffer(BidEuchre):
    tricks_per_hand = 6

    target: int = 10
    no_trump: bool = False
    low_no_trump: bool = False

    @property
    def pack(self) -> tuple[Card, ...]:
        return (*super().pack, JOKER)

    @property
    def stages(self) -> Sequence[Stage]:
        auction, naming, *later = super().stages
        return auction, Widow(), naming, Discarding(), *later
