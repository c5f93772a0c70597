"""Finished tricks."""

from collections.abc import Container, Iterable

import attrs

from euchre.cards import Card


@attrs.frozen
class Trick:
    """A finished trick: its `plays` as `(seat, card)` pairs in order, and the `winner`'s seat."""

    plays: tuple[tuple[int, Card], ...]
    winner: int

    def _repr_html_(self) -> str:
        from euchre._drawing import trick_html  # Only a notebook needs it.

        return trick_html(self.plays, self.winner)


def taken_by(seats: Container[int], tricks: Iterable[Trick]) -> int:
    return sum([trick.winner in seats for trick in tricks])
