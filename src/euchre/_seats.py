"""Going round the table."""

from collections.abc import Container
from functools import cache


@cache
def from_left_of(seat: int, players: int) -> tuple[int, ...]:
    """Every seat once, clockwise, ending with `seat` itself."""
    return tuple((seat + step) % players for step in range(1, players + 1))


def left_of(seat: int, players: int, sitting_out: Container[int] = ()) -> int:
    """The next seat clockwise that is in the hand."""
    seat = (seat + 1) % players
    while seat in sitting_out:
        seat = (seat + 1) % players
    return seat
