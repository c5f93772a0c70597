"""What the table is waiting for."""

from enum import Enum
from typing import TYPE_CHECKING


class Phase(Enum):
    """What the table is waiting for.

    `DEFENDING` is asking who defends alone, `GIVING` is a lone maker's partner handing over a card,
    `AUCTION` is bidding tricks, `PARTNERING` is the maker naming a card for a partner, and `OTHER`
    is a stage of a variant's own.
    """

    BIDDING = "bidding"
    DISCARDING = "discarding"
    DEFENDING = "defending"
    PLAYING = "playing"
    HAND_OVER = "hand_over"
    GAME_OVER = "game_over"
    GIVING = "giving"
    OTHER = "other"
    AUCTION = "auction"
    PARTNERING = "partnering"

    if not TYPE_CHECKING:
        __hash__ = object.__hash__  # Enum's own hash is slow.

    def __repr__(self) -> str:
        return f"Phase.{self.name}"
