"""The places where cards lie."""

from typing import NamedTuple

from euchre._memo import interned


class Pile(NamedTuple):
    """A place where cards lie. Any other `name` makes a pile of your own, which starts empty."""

    name: str
    seat: int | None = None

    @staticmethod
    @interned
    def hand(seat: int) -> "Pile":
        """The cards that a seat holds. No other pile can be looked at."""
        return Pile("hand", seat)

    @staticmethod
    @interned
    def discards(seat: int) -> "Pile":
        """The cards that a seat has put away."""
        return Pile("discards", seat)

    @staticmethod
    @interned
    def dummy(number: int) -> "Pile":
        """One of `Deal.dummies`."""
        return Pile("dummy", number)

    @staticmethod
    @interned
    def upcard() -> "Pile":
        """The card turned up, until it is taken."""
        return Pile("upcard")

    @staticmethod
    @interned
    def kitty() -> "Pile":
        """The rest of the pack."""
        return Pile("kitty")
