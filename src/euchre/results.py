"""How a trick ends, and how a hand does."""

from enum import Enum

import attrs

from euchre.cards import Card


@attrs.frozen
class Trick:
    """A finished trick: its `plays` as `(seat, card)` pairs in order, and the `winner`'s seat."""

    plays: tuple[tuple[int, Card], ...]
    winner: int

    def _repr_html_(self) -> str:
        from euchre._support.drawing import trick_html  # Only a notebook needs it.

        return trick_html(self.plays, self.winner)


class Outcome(Enum):
    """How a hand ended. `OTHER` is an ending of a variant's own."""

    MADE = "made"
    MARCH = "march"
    EUCHRE = "euchre"
    THROWN_IN = "thrown_in"
    OTHER = "other"

    def __repr__(self) -> str:
        return f"Outcome.{self.name}"


@attrs.frozen
class Result:
    """A finished hand: the `points` by side, and the `outcome` that earned them."""

    points: tuple[int, ...]
    outcome: Outcome
    description: str = attrs.field(default="", eq=False, repr=False)
    """Narration's words for it, if not the usual ones.

    `{makers}` stands for their names, and `{was}` for "was" or "were" to agree with them.
    """
