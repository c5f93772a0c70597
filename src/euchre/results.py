"""How a hand ends."""

from enum import Enum

import attrs

from euchre._checks import SPARSE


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
    description: str = attrs.field(default="", eq=False, repr=False, metadata=SPARSE)
    """Narration's words for it, if not the usual ones.

    `{makers}` stands for their names, and `{was}` for "was" or "were" to agree with them.
    """
