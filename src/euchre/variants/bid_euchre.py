"""Bid Euchre: the whole pack is dealt, and trump goes to the highest bidder."""

from collections.abc import Sequence
from typing import ClassVar

import attrs
from attrs.validators import optional
from typing_extensions import override

from euchre import _words, bidding, scoring
from euchre._checks import at_least, between, check_int, is_a
from euchre.actions import Call
from euchre.cards import Card, Rank
from euchre.contracts import Contract
from euchre.core.stage import Stage
from euchre.core.state import State
from euchre.core.table import Table
from euchre.errors import EuchreError
from euchre.results import Outcome, Result
from euchre.scoring import Scoring
from euchre.stages import Auction, Discarding, Giving, Naming, Playing
from euchre.tricks import taken_by
from euchre.variants.base import Variant


@attrs.frozen(kw_only=True)
class BidEuchre(Variant):
    """Seats 0 and 2 against 1 and 3. The high bidder names trump, and each trick is a point.

    The options are described in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0, 2), (1, 3))

    target: int = 50
    packs: int = attrs.field(default=1, validator=between(1, 2))
    min_bid: int | None = attrs.field(default=None, validator=optional(at_least(1)))
    no_trump: bool = True
    low_no_trump: bool = attrs.field(default=True, validator=is_a(bool))
    moon_cards: int = attrs.field(default=0, validator=between(0, 3))

    # These options of the games with an upcard would mean nothing here.
    allow_turned_down_suit: bool = attrs.field(default=False, init=False, repr=False)
    may_discard_upcard: bool = attrs.field(default=True, init=False, repr=False)
    must_hold_trump: bool = attrs.field(default=False, init=False, repr=False)
    joker: bool = attrs.field(default=False, init=False, repr=False)
    blind_joker: bool = attrs.field(default=False, init=False, repr=False)
    throw_in: bidding.ThrowInRule = attrs.field(default="never", init=False, repr=False)
    scoring: Scoring = attrs.field(default=Scoring(), init=False, repr=False)

    @override
    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.packs == 2 and self.lowest_rank is not Rank.NINE:
            raise EuchreError(f"packs=2 contradicts lowest_rank={self.lowest_rank!r}")
        if self.min_bid is not None:
            check_int("min_bid", self.min_bid, 1, self.hand_size)

    @property
    @override
    def stages(self) -> Sequence[Stage]:
        moon = (Giving(self.moon_cards), Discarding()) if self.moon_cards else ()
        return Auction(self.min_bid), Naming(), *moon, _PlayingForTheBid()

    @property
    @override
    def pack(self) -> tuple[Card, ...]:
        return super().pack * self.packs

    @property
    @override
    def hand_size(self) -> int:
        return len(self.pack) // self.players

    @property
    @override
    def has_upcard(self) -> bool:
        return False

    @override
    def legal_calls(self, state: State) -> Sequence[Call]:
        return [*super().legal_calls(state), *[Call(None, low=True)] * self.low_no_trump]

    @override
    def opening_lead(self, table: Table, contract: Contract) -> int:
        return contract.maker

    @override
    def points(self, table: Table, contract: Contract) -> Sequence[int]:
        return [
            scoring.bid_points(contract, won) if contract.maker in side else won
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
        result, contract = super().result(state), state.contract
        assert contract is not None
        bid = "went alone" if contract.alone else f"bid {_words.number(contract.tricks_needed)}"
        took = f"took {_words.number(taken_by(contract.makers, state.tricks))}"
        end = "{was} set" if result.outcome is Outcome.EUCHRE else took
        return attrs.evolve(result, description=f"{{makers}} {bid} and {end}")
