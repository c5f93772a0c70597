"""Cutthroat: the game for three."""

from collections.abc import Sequence
from typing import ClassVar

import attrs
from typing_extensions import override

from euchre import alone
from euchre._checks import is_a
from euchre.actions import Call
from euchre.contracts import Contract
from euchre.core.state import State
from euchre.core.table import Table
from euchre.scoring import Scoring
from euchre.variants.base import Variant


@attrs.frozen(kw_only=True)
class ThreeHanded(Variant):
    """Each of three seats is a side, and the maker plays against the other two.

    The options are described in the table of house rules in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0,), (1,), (2,))

    scoring: Scoring = Scoring(march=3)
    dummy: bool = attrs.field(default=False, validator=is_a(bool))

    @property
    @override
    def dummy_sizes(self) -> Sequence[int]:
        return (self.hand_size,) if self.dummy else super().dummy_sizes

    @override
    def legal_calls(self, state: State) -> Sequence[Call]:
        calls = super().legal_calls(state)
        return alone.with_loners(calls) if self.dummy else calls

    @override
    def dummy_takers(self, table: Table, contract: Contract) -> tuple[int, ...]:
        return () if contract.alone else super().dummy_takers(table, contract)
