"""The game for two teams of three."""

from typing import ClassVar

import attrs

from euchre.cards import Rank
from euchre.options import field
from euchre.scoring import Scoring
from euchre.variants._partnerships import _Partnerships


@attrs.frozen(kw_only=True)
class SixHanded(_Partnerships):
    """Seats 0, 2 and 4 against 1, 3 and 5, with 32 cards. A loner's two partners sit out.

    The options are described in the table of house rules in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0, 2, 4), (1, 3, 5))

    lowest_rank: Rank = field(Rank.SEVEN, choices=(Rank.SEVEN,))
    scoring: Scoring = Scoring(lone_march=5)
