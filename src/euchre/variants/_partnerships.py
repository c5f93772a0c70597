"""The games in which a maker has partners, and may go alone."""

from operator import attrgetter

import attrs
from typing_extensions import override

from euchre import alone
from euchre.contracts import Contract
from euchre.core import Table
from euchre.options import field
from euchre.variants.variant import UpcardGame


@attrs.frozen(kw_only=True)
class _Partnerships(UpcardGame):
    """The loners' options, and the hooks that read them."""

    loners: bool = field(True, "Makers may go alone", "Their partners sit out.")
    loner_lead: alone.LonerLead = field(
        "left_of_dealer",
        "Loner lead",
        "This seat leads first when the maker goes alone.",
        needs=("opening_lead", lambda game: game._has_loners("opening_lead")),
    )
    defend_alone: alone.LoneDefence = field(
        "never",
        "Defend alone",
        "A defender may choose to play without a partner.",
        needs=(
            "asked_to_defend",
            lambda game: game.defend_alone == "never" or game._has_lone_defenders(),
        ),
    )

    _loners = property(attrgetter("loners"))

    @override
    def _has_lone_defenders(self) -> bool:
        asked = {"always": True, "against_loner": self._has_loners()}.get(self.defend_alone)
        return asked or super()._has_lone_defenders()

    @override
    def asked_to_defend(self, table: Table, contract: Contract) -> tuple[int, ...]:
        if self.defend_alone == "never":
            return ()
        return alone.asked_to_defend(contract, table.dealer, self.players, self.defend_alone)

    @override
    def opening_lead(self, table: Table, contract: Contract) -> int:
        return alone.opening_lead(contract, table.dealer, self.players, self.loner_lead)
