"""The game for two, with dummies."""

from typing import ClassVar

import attrs
from typing_extensions import override

from euchre import bidding
from euchre._checks import is_a
from euchre.core.table import Table
from euchre.variants.base import Variant


@attrs.frozen(kw_only=True)
class TwoMan(Variant):
    """Two seats, each dealt a face-down dummy of two cards. Only the maker takes theirs.

    The options are described in the table of house rules in docs/rules.md.
    """

    _known_to_the_engine: ClassVar[bool] = True
    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0,), (1,))
    dummy_size = 2

    stick_the_non_dealer: bool = attrs.field(default=False, validator=is_a(bool))

    @override
    def may_pass(self, table: Table) -> bool:
        return bidding.may_pass(
            table.upcard,
            table.bidding_round,
            is_dealer=table.to_act == table.dealer,
            stick_the_dealer=self.stick_the_dealer,
            stick_the_non_dealer=self.stick_the_non_dealer,
        )
