"""The usual game: two partnerships."""

from collections.abc import Sequence
from typing import ClassVar

import attrs
from typing_extensions import override

from euchre import alone
from euchre._checks import is_a, one_of
from euchre.actions import Call
from euchre.bidding import Contract
from euchre.errors import EuchreError
from euchre.state import State
from euchre.table import Table
from euchre.variants.base import Variant


@attrs.frozen(kw_only=True)
class FourHanded(Variant):
    """Seats 0 and 2 against seats 1 and 3. A maker may go alone.

    The options are described in the table of house rules in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0, 2), (1, 3))

    loners: bool = attrs.field(default=True, validator=is_a(bool))
    canadian_loner: bool = attrs.field(default=False, validator=is_a(bool))
    loner_lead: alone.LonerLead = attrs.field(
        default="left_of_dealer", validator=one_of(*alone.LONER_LEADS)
    )
    defend_alone: alone.LoneDefence = attrs.field(
        default="never", validator=one_of(*alone.LONE_DEFENCES)
    )

    @override
    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.canadian_loner and not self.loners:
            raise EuchreError("canadian_loner=True contradicts loners=False")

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
