"""What the bidding settles."""

from typing import Final

import attrs

from euchre._checks import SPARSE
from euchre.cards import Suit

HAND_SIZE: Final = 5


def majority(tricks: int) -> int:
    return tricks // 2 + 1


@attrs.frozen(kw_only=True, cache_hash=True)
class Contract:
    """What was called and who plays. Each seat is in one of the three tuples of seats."""

    maker: int
    """The seat that called trump."""
    trump: Suit | None
    """The suit called, or `None` at no trump."""
    alone: bool
    """Whether the maker goes alone."""
    makers: tuple[int, ...]
    """The maker, and any partner who is in the hand."""
    defenders: tuple[int, ...]
    """Their opponents who are in the hand."""
    sitting_out: tuple[int, ...] = ()
    """The partners of those who play alone."""
    lone_defender: int | None = None
    """The seat that chose to defend alone, if any."""
    tricks_needed: int = attrs.field(default=majority(HAND_SIZE), metadata=SPARSE)
    """The tricks that the makers need."""
    low: bool = attrs.field(default=False, metadata=SPARSE)
    """Whether low cards win."""

    def __attrs_post_init__(self) -> None:
        # msgspec goes round `__init__`, which is where attrs makes room for the hash.
        object.__setattr__(self, "_attrs_cached_hash", None)
