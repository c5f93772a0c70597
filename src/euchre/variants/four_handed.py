"""The usual game: two partnerships."""

from collections.abc import Sequence
from operator import attrgetter
from typing import ClassVar

import attrs
from typing_extensions import override

from euchre import bidding
from euchre.cards import Pile, Rank
from euchre.core import Stage, layout_of
from euchre.errors import EuchreError
from euchre.options import field
from euchre.stages import Discarding, Giving, GoingUnder
from euchre.variants._partnerships import _Partnerships
from euchre.variants.definition import setting


@attrs.frozen(kw_only=True)
class FourHanded(_Partnerships):
    """Seats 0 and 2 against seats 1 and 3. A maker may go alone.

    The options are described in the table of house rules in docs/rules.md.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]] = ((0, 2), (1, 3))

    canadian_loner: bool = field(
        False,
        "Canadian loner",
        "To order up your partner, you must go alone.",
        needs=("legal_calls", attrgetter("loners")),
    )
    going_under: bidding.GoingUnderRule = field(
        "never",
        "Going under",
        "A player may swap three nines or tens, mixed or of a kind, for the kitty.",
        needs="going_under",
    )
    partners_best: bool = field(
        False,
        "Partner's best",
        "A lone maker is given a card by their partner.",
        needs=("partners_best", lambda game: game._has_loners()),
    )

    _canadian_loner = property(attrgetter("canadian_loner"))

    @override
    def _check_options(self) -> None:
        super()._check_options()
        if self.canadian_loner and not self.loners:
            raise EuchreError("canadian_loner=True contradicts loners=False")
        if self.going_under != "never" and (kitty := layout_of(self).sizes()[Pile.kitty()]) != 3:
            cause = "this variant's deal"
            if self.joker or self.lowest_rank is not Rank.NINE:
                cause = "joker=True" if self.joker else f"lowest_rank={self.lowest_rank!r}"
            raise EuchreError(
                f"going_under={self.going_under!r} contradicts {cause}: "
                f"the kitty must have 3 cards, not {kitty}"
            )

    @setting
    @override
    def stages(self) -> Sequence[Stage]:
        *earlier, defending, playing = super().stages
        if self.going_under != "never":
            earlier.insert(0, GoingUnder(self.going_under))
        if self.partners_best:
            earlier += [Giving(), Discarding()]
        return (*earlier, defending, playing)
