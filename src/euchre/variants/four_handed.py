"""The usual game: two partnerships."""

from collections.abc import Sequence
from typing import ClassVar

import attrs
from typing_extensions import override

from euchre import alone, bidding
from euchre._checks import SPARSE, is_a, one_of
from euchre.actions import Call
from euchre.contracts import Contract
from euchre.core.stage import Stage
from euchre.core.state import State
from euchre.core.table import Table
from euchre.errors import EuchreError
from euchre.piles import Pile
from euchre.stages import Discarding, Giving
from euchre.stages.going_under import GoingUnder
from euchre.variants.base import Variant


@attrs.frozen(kw_only=True)
class FourHanded(Variant):
    """Seats 0 and 2 against seats 1 and 3. A maker may go alone.

    The options are described in the table of house rules in docs/rules.md.
    """

    _known_to_the_engine: ClassVar[bool] = True
    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0, 2), (1, 3))

    loners: bool = attrs.field(default=True, validator=is_a(bool))
    canadian_loner: bool = attrs.field(default=False, validator=is_a(bool))
    loner_lead: alone.LonerLead = attrs.field(
        default="left_of_dealer", validator=one_of(*alone.LONER_LEADS)
    )
    defend_alone: alone.LoneDefence = attrs.field(
        default="never", validator=one_of(*alone.LONE_DEFENCES)
    )
    going_under: bidding.GoingUnderRule = attrs.field(
        default="never", validator=one_of(*bidding.GOING_UNDER_RULES), metadata=SPARSE
    )
    partners_best: bool = attrs.field(default=False, validator=is_a(bool), metadata=SPARSE)

    @override
    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.canadian_loner and not self.loners:
            raise EuchreError("canadian_loner=True contradicts loners=False")
        if self.going_under != "never" and (kitty := self._layout().sizes()[Pile.kitty()]) != 3:
            cause = "joker=True" if self.joker else f"lowest_rank={self.lowest_rank!r}"
            if cause == "lowest_rank=Rank.NINE":
                cause = "this variant's deal"
            raise EuchreError(
                f"going_under={self.going_under!r} contradicts {cause}: "
                f"the kitty must have 3 cards, not {kitty}"
            )

    @property
    @override
    def stages(self) -> Sequence[Stage]:
        *earlier, defending, playing = super().stages
        if self.going_under != "never":
            earlier.insert(0, GoingUnder(self.going_under))
        if self.partners_best:
            earlier += [Giving(), Discarding()]
        return (*earlier, defending, playing)

    @override
    def legal_calls(self, state: State) -> Sequence[Call]:
        calls = super().legal_calls(state)
        if not self.loners:
            return calls
        only_alone = self.canadian_loner and alone.orders_up_partner(
            state.to_act, state.dealer, state.bidding_round, self.sides
        )
        return alone.with_loners(calls, only_alone=only_alone)

    @override
    def asked_to_defend(self, table: Table, contract: Contract) -> tuple[int, ...]:
        return alone.asked_to_defend(contract, table.dealer, self.players, self.defend_alone)

    @override
    def opening_lead(self, table: Table, contract: Contract) -> int:
        return alone.opening_lead(contract, table.dealer, self.players, self.loner_lead)
