"""The games in which a maker has partners, and may go alone."""

from operator import attrgetter

import attrs
from typing_extensions import override

from euchre import alone
from euchre._support.checks import one_of
from euchre.contracts import Contract
from euchre.core import Table
from euchre.variants._definition import option
from euchre.variants.variant import UpcardGame


@attrs.frozen(kw_only=True)
class _Partnerships(UpcardGame):
    """The loners' options, and the hooks that read them."""

    loners: bool = option(True)
    loner_lead: alone.LonerLead = option(
        "left_of_dealer", one_of(*alone.LONER_LEADS), read_by="opening_lead"
    )
    defend_alone: alone.LoneDefence = option(
        "never", one_of(*alone.LONE_DEFENCES), read_by="asked_to_defend"
    )

    _loners = property(attrgetter("loners"))

    @override
    def asked_to_defend(self, table: Table, contract: Contract) -> tuple[int, ...]:
        if self.defend_alone == "never":
            return ()
        return alone.asked_to_defend(contract, table.dealer, self.players, self.defend_alone)

    @override
    def opening_lead(self, table: Table, contract: Contract) -> int:
        return alone.opening_lead(contract, table.dealer, self.players, self.loner_lead)
