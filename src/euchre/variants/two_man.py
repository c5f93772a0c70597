"""The game for two, with dummies."""

from typing import ClassVar

import attrs
from typing_extensions import override

from euchre import bidding
from euchre._support.checks import is_a
from euchre.core import Table
from euchre.variants._definition import read_by
from euchre.variants.variant import UpcardGame


@attrs.frozen(kw_only=True)
class TwoMan(UpcardGame):
    """Two seats, each dealt a face-down dummy of two cards. Only the maker takes theirs.

    The options are described in the table of house rules in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0,), (1,))
    dummy_size = 2

    stick_the_non_dealer: bool = attrs.field(
        default=False, validator=is_a(bool), metadata=read_by("may_pass")
    )

    @override
    def may_pass(self, table: Table) -> bool:
        if self.stick_the_non_dealer and table.upcard and table.to_act != table.dealer:
            return not bidding.must_call(table.upcard, table.bidding_round, True)
        return super().may_pass(table)
