"""Bid Euchre: the whole pack is dealt, and trump goes to the highest bidder."""

from collections.abc import Sequence
from operator import attrgetter
from typing import ClassVar

import attrs
from typing_extensions import override

from euchre import scoring
from euchre._support import words
from euchre.actions import LOW, Call
from euchre.cards import Card, Rank
from euchre.contracts import Contract
from euchre.core import Stage, State, Table, agreed, tricks_taken
from euchre.errors import EuchreError
from euchre.options import field
from euchre.results import Outcome, Result
from euchre.stages import Auction, Discarding, Giving, Naming, Playing
from euchre.variants.definition import setting
from euchre.variants.variant import Variant

_HAND = attrgetter("hand_size")


@attrs.frozen(kw_only=True)
class BidEuchre(Variant):
    """Seats 0 and 2 against 1 and 3. The high bidder names trump, and each trick is a point.

    The options are described in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0, 2), (1, 3))

    target: int = 50
    lowest_rank: Rank = field(
        Rank.NINE, choices=(Rank.NINE, Rank.EIGHT, Rank.SEVEN, Rank.TEN, Rank.JACK)
    )
    packs: int = field(1, "Packs", "Of two equal cards, the first wins.", minimum=1, maximum=2)
    min_bid: int | None = field(
        None,
        "Lowest bid",
        "If it is not set, it is half of a hand.",
        minimum=1,
        maximum=_HAND,
        needs="min_bid",
    )
    stuck_bid: int | None = field(
        None,
        "Lowest bid of a stuck dealer",
        "If it is not set, it is the usual lowest bid.",
        minimum=1,
        maximum=_HAND,
        needs=("stuck_bid", lambda game: game.stick_the_dealer or game._has_own("may_pass")),
    )
    bid_suits: bool = field(
        False, "Each bid names its trump", "A bid is like four spades.", needs="bid_suits"
    )
    open_auction: bool = field(
        False, "Open auction", "The bidding goes round until all pass.", needs="open_auction"
    )
    no_trump: bool = True
    low_no_trump: bool = field(True, "Low may be called", "There is no trump, and low cards win.")
    moon_cards: int = field(
        0,
        "Cards given to a lone bidder",
        "Their partner gives them, face down.",
        minimum=0,
        maximum=3,
        needs="moon_cards",
    )

    @override
    def _check_options(self) -> None:
        super()._check_options()
        rank = self.lowest_rank.value
        if rank < Rank.NINE.value if self.packs == 2 else rank > Rank.NINE.value:
            raise EuchreError(
                f"packs={self.packs} contradicts lowest_rank={self.lowest_rank!r}: one pack "
                "starts at the seven, eight or nine, and two start at the nine, ten or jack"
            )

    @setting
    @override
    def stages(self) -> Sequence[Stage]:
        moon = (Giving(self.moon_cards), Discarding()) if self.moon_cards else ()
        auction = Auction(
            self.min_bid,
            stuck_bid=self.stuck_bid,
            bid_suits=self.bid_suits,
            open_auction=self.open_auction,
        )
        return auction, Naming(), *moon, _PlayingForTheBid()

    @setting
    @override
    def pack(self) -> tuple[Card, ...]:
        return super().pack * self.packs

    @setting
    @override
    def hand_size(self) -> int:
        return len(self.pack) // self.players

    @setting
    @override
    def has_upcard(self) -> bool:
        return False

    @override
    def legal_calls(self, state: State) -> Sequence[Call]:
        return [*super().legal_calls(state), *[LOW] * self.low_no_trump]

    @override
    def opening_lead(self, table: Table, contract: Contract) -> int:
        return contract.maker

    @override
    def points(self, table: Table, contract: Contract) -> Sequence[int]:
        for_the_bid = scoring.bid_points(contract, tricks_taken(table, contract.makers))
        return [
            won if set(side).isdisjoint(contract.makers) else for_the_bid
            for side, won in zip(self.sides, table.tricks_won, strict=True)
        ]

    @override
    def ends_the_game(self, score: Sequence[int], hands_played: int) -> bool:
        sunk = self.hand_limit is None and min(score) <= -self.target
        *_, second, best = sorted(score)
        return (sunk and best - second >= self.win_by) or super().ends_the_game(score, hands_played)


class _PlayingForTheBid(Playing):
    @override
    def result(self, state: State) -> Result:
        result, contract = super().result(state), agreed(state)
        bid = "went alone" if contract.alone else f"bid {words.number(contract.tricks_needed)}"
        took = f"took {words.number(tricks_taken(state, contract.makers))}"
        end = "{was} set" if result.outcome is Outcome.EUCHRE else took
        return Result(result.points, result.outcome, f"{{makers}} {bid} and {end}")
