"""The game for two, with dummies."""

from operator import attrgetter
from typing import ClassVar

import attrs

from euchre.options import field
from euchre.variants.variant import UpcardGame


@attrs.frozen(kw_only=True)
class TwoMan(UpcardGame):
    """Two seats, each dealt a face-down dummy of two cards. Only the maker takes theirs.

    The options are described in the table of house rules in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0,), (1,))
    dummy_size = 2

    stick_the_non_dealer: bool = field(
        False, "Stick the non-dealer", "They must call in round two.", needs="may_pass"
    )

    _stick_the_non_dealer = property(attrgetter("stick_the_non_dealer"))
