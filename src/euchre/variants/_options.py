"""The seats and the house rules that every variant has."""

from typing import Any, ClassVar, SupportsIndex

import attrs
from attrs.validators import optional

from euchre import bidding
from euchre._checks import SPARSE, at_least, is_a, one_of
from euchre._fields import pydantic_schema
from euchre.cards import Rank
from euchre.core.referee import _Referee
from euchre.errors import EuchreError
from euchre.scoring import Scoring
from euchre.variants import _definition


@attrs.frozen(kw_only=True)
class _Options(_Referee):
    sides: ClassVar[tuple[tuple[int, ...], ...]]
    """Hook: the seats of each side. A direct subclass of `Variant` must set it."""
    players: ClassVar[int]
    """The number of seats, counted from `sides`."""
    dummy_size: ClassVar[int] = 0
    """Hook: the number of cards dealt face down to each seat, besides its hand."""
    _defaults_set: ClassVar[set[str]]

    target: int = attrs.field(default=10, validator=at_least(1))
    win_by: int = attrs.field(default=1, validator=at_least(1))
    hand_limit: int | None = attrs.field(default=None, validator=optional(at_least(1)))
    stick_the_dealer: bool = attrs.field(default=True, validator=is_a(bool))
    same_dealer_redeals: bool = attrs.field(default=False, validator=is_a(bool))
    allow_turned_down_suit: bool = attrs.field(default=False, validator=is_a(bool))
    may_discard_upcard: bool = attrs.field(default=True, validator=is_a(bool))
    must_hold_trump: bool = attrs.field(default=False, validator=is_a(bool))
    lowest_rank: Rank = attrs.field(
        default=Rank.NINE, validator=one_of(Rank.NINE, Rank.EIGHT, Rank.SEVEN)
    )
    joker: bool = attrs.field(default=False, validator=is_a(bool))
    no_trump: bool = attrs.field(default=False, validator=is_a(bool))
    scoring: Scoring = attrs.field(default=Scoring(), validator=is_a(Scoring))
    blind_joker: bool = attrs.field(default=False, validator=is_a(bool), metadata=SPARSE)
    throw_in: bidding.ThrowInRule = attrs.field(
        default="never", validator=one_of(*bidding.THROW_IN_RULES), metadata=SPARSE
    )

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _definition.note_defaults(cls)
        if hasattr(cls, "sides"):
            cls.sides = tuple(map(tuple, cls.sides))
            cls.players = _definition.count_players(cls)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        return pydantic_schema(cls)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return super().__reduce_ex__(max(2, int(protocol)))  # Older ways refuse a compiled base.

    def __attrs_post_init__(self) -> None:
        _definition.check_definition(self)
        if self.joker and self.no_trump:
            raise EuchreError("joker=True contradicts no_trump=True: the joker is always a trump")
