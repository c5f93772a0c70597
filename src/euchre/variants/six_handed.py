"""The game for two teams of three."""

from collections.abc import Sequence
from typing import ClassVar

import attrs
from typing_extensions import override

from euchre import alone
from euchre._checks import is_a, one_of
from euchre.actions import Call
from euchre.cards import Rank
from euchre.contracts import Contract
from euchre.core.state import State
from euchre.core.table import Table
from euchre.scoring import Scoring
from euchre.variants.base import Variant


@attrs.frozen(kw_only=True)
class SixHanded(Variant):
    """Seats 0, 2 and 4 against 1, 3 and 5, with 32 cards. A loner's two partners sit out.

    The options are described in the table of house rules in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0, 2, 4), (1, 3, 5))

    lowest_rank: Rank = attrs.field(default=Rank.SEVEN, validator=one_of(Rank.SEVEN))
    scoring: Scoring = Scoring(lone_march=5)
    loners: bool = attrs.field(default=True, validator=is_a(bool))
    loner_lead: alone.LonerLead = attrs.field(
        default="left_of_dealer", validator=one_of(*alone.LONER_LEADS)
    )
    defend_alone: alone.LoneDefence = attrs.field(
        default="never", validator=one_of(*alone.LONE_DEFENCES)
    )

    @override
    def legal_calls(self, state: State) -> Sequence[Call]:
        calls = super().legal_calls(state)
        return alone.with_loners(calls) if self.loners else calls

    @override
    def asked_to_defend(self, table: Table, contract: Contract) -> tuple[int, ...]:
        return alone.asked_to_defend(contract, table.dealer, self.players, self.defend_alone)

    @override
    def opening_lead(self, table: Table, contract: Contract) -> int:
        return alone.opening_lead(contract, table.dealer, self.players, self.loner_lead)
