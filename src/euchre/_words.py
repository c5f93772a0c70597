"""Pieces of English. The listener is the player named "You"."""

from collections.abc import Iterable, Sequence
from typing import Final

from euchre._checks import check_items
from euchre.cards import Card, Suit
from euchre.errors import EuchreError

YOU: Final = "You"
NUMBERS: Final = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)


def name(names: Sequence[str], seat: int, *, opens: bool = True) -> str:
    """A player's name, as it is written where it opens a sentence or where it does not."""
    if seat >= len(check_items("names", names, "names by seat")):
        raise EuchreError(f"names has no entry for seat {seat}")
    return YOU.lower() if names[seat] == YOU and not opens else names[seat]


def whose(names: Sequence[str], seat: int) -> str:
    return "your" if (owner := name(names, seat)) == YOU else f"{owner}'s"


def team(names: Sequence[str], seats: Sequence[int], *, opens: bool = True) -> str:
    you_first = sorted(seats, key=lambda seat: name(names, seat) != YOU)
    return listed(name(names, seat, opens=opens) for seat in you_first)


def totals(points: Sequence[int], sides: Sequence[Sequence[int]], names: Sequence[str]) -> str:
    # The names of three partners have commas of their own.
    return ("; " if max(map(len, sides)) > 2 else ", ").join(
        f"{team(names, side, opens=False)} {'minus ' if n < 0 else ''}{abs(n)}"
        for side, n in zip(sides, points, strict=True)
    )


def score(points: Sequence[int], sides: Sequence[Sequence[int]], names: Sequence[str]) -> str:
    return f"The score is {totals(points, sides, names)}."


def call(suit: Suit | None, alone: bool, low: bool = False) -> str:
    return f"{'low, ' * low}{suit or 'no trump'}{' alone' if alone else ''}"


def trump(suit: Suit | None, low: bool) -> str:
    return f"Trump is {suit}" if suit else "It is low, no trump" if low else "There is no trump"


def cards(cards: Iterable[Card]) -> str:
    return listed(f"the {card.name}" for card in cards)


def number(value: int) -> str:
    return NUMBERS[value] if 0 <= value < len(NUMBERS) else str(value)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last
