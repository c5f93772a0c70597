"""Cutthroat: the game for three."""

from collections.abc import Sequence
from operator import attrgetter
from typing import ClassVar

import attrs
from typing_extensions import override

from euchre.contracts import Contract
from euchre.core import Table
from euchre.options import field
from euchre.scoring import Scoring
from euchre.variants.definition import setting
from euchre.variants.variant import UpcardGame


@attrs.frozen(kw_only=True)
class ThreeHanded(UpcardGame):
    """Each of three seats is a side, and the maker plays against the other two.

    The options are described in the table of house rules in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0,), (1,), (2,))

    scoring: Scoring = Scoring(march=3)
    dummy: bool = field(
        False, "The maker takes a dummy", "It is five more cards.", needs="dummy_takers"
    )

    @setting
    @override
    def dummy_sizes(self) -> Sequence[int]:
        return (self.hand_size,) if self.dummy else super().dummy_sizes

    _loners = property(attrgetter("dummy"))  # Alone is without the dummy.

    @override
    def dummy_takers(self, table: Table, contract: Contract) -> tuple[int, ...]:
        return () if contract.alone else super().dummy_takers(table, contract)
