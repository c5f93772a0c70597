"""What the bidding settles."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

import attrs

from euchre.cards import Card, Suit

HAND_SIZE: Final = 5


def majority(tricks: int) -> int:
    return tricks // 2 + 1


class _MostTricks(int):
    """A `tricks_needed` that nobody gave. It reads as three until the hand's size is known."""


def _if_given(tricks: int) -> int | None:
    return None if type(tricks) is _MostTricks else tricks


def _seats(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seats)


@attrs.frozen(kw_only=True, cache_hash=True)
class Contract:
    """What was called and who plays. Each seat is in one of the four tuples of seats."""

    maker: int
    """The seat that called trump."""
    trump: Suit | None
    """The suit called, or `None` at no trump."""
    alone: bool
    """Whether the maker goes alone, or has turned out to have no partner."""
    makers: tuple[int, ...] = attrs.field(converter=_seats)
    """The maker, and any partner who is in the hand."""
    defenders: tuple[int, ...] = attrs.field(converter=_seats)
    """Their opponents who are in the hand."""
    sitting_out: tuple[int, ...] = attrs.field(default=(), converter=_seats)
    """The partners of those who play alone."""
    lone_defender: int | None = None
    """The seat that chose to defend alone, if any."""
    tricks_needed: int = attrs.field(default=_MostTricks(majority(HAND_SIZE)), eq=_if_given)
    """The tricks that the makers need. Left out, it becomes most of the hand once agreed.

    Until then the contract is unequal to one that was given a number.
    """
    low: bool = False
    """Whether low cards win."""
    called: Card | None = None
    """The card whose holder is the maker's partner, if the maker has named one."""
    undeclared: tuple[int, ...] = attrs.field(default=(), converter=_seats)
    """The seats in the hand whose team is not yet public. `State.true_contract` places them."""

    def __attrs_post_init__(self) -> None:
        # msgspec goes round `__init__`, which is where attrs makes room for the hash.
        object.__setattr__(self, "_attrs_cached_hash", None)


def for_hand_of(hand_size: int, contract: Contract) -> Contract:
    """The contract, needing most of the tricks unless it was told how many."""
    if type(contract.tricks_needed) is _MostTricks:
        return attrs.evolve(contract, tricks_needed=majority(hand_size))
    return contract


@lru_cache(4096)
def undeclare(contract: Contract, called: Card | None = None) -> Contract:
    """The contract while nobody but the maker is known to be on either team."""
    others = {*contract.makers, *contract.defenders, *contract.undeclared} - {contract.maker}
    return attrs.evolve(
        contract, makers=(contract.maker,), defenders=(), undeclared=sorted(others), called=called
    )


@lru_cache(4096)
def declare(contract: Contract, holder: int | None) -> Contract:
    """The contract once it is known which seat, if any, holds the card that was called."""
    makers = {*contract.makers, *(seat for seat in contract.undeclared if seat == holder)}
    return attrs.evolve(
        contract,
        alone=len(makers) == 1,
        makers=sorted(makers),
        defenders=sorted({*contract.defenders, *contract.undeclared} - makers),
        undeclared=(),
    )
