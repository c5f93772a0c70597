"""Bid Euchre for two teams of three, with a double pack: eight cards each."""

import attrs

from euchre import BidEuchre


@attrs.frozen(kw_only=True)
class SixHandedBid(BidEuchre):
    sides = ((0, 2, 4), (1, 3, 5))

    target: int = 32
    packs: int = 2
    min_bid: int | None = 3
