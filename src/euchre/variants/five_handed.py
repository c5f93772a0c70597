"""Call your partner: the game for five."""

from collections.abc import Sequence
from typing import Any, ClassVar

import attrs
from typing_extensions import override

from euchre.actions import Call
from euchre.cards import Rank
from euchre.contracts import Contract, undeclare
from euchre.core import Stage, Table
from euchre.options import field
from euchre.scoring import Scoring
from euchre.stages import Partnering
from euchre.variants.definition import setting
from euchre.variants.variant import UpcardGame


@attrs.frozen(kw_only=True)
class FiveHanded(UpcardGame):
    """Each of five seats is a side. The maker goes alone, or names a card for a secret partner.

    The options are described in the table of house rules in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0,), (1,), (2,), (3,), (4,))
    _loners: ClassVar[Any] = True

    lowest_rank: Rank = field(Rank.EIGHT, choices=(Rank.EIGHT, Rank.SEVEN))
    scoring: Scoring = Scoring(lone_march=5)

    @setting
    @override
    def stages(self) -> Sequence[Stage]:
        *earlier, playing = super().stages
        return (*earlier, Partnering(), playing)

    @override
    def make_contract(self, table: Table, call: Call) -> Contract:
        contract = super().make_contract(table, call)
        return contract if call.alone else undeclare(contract)
