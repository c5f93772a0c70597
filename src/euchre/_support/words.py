"""Pieces of English. The listener is the player named "You", in any case."""

from collections.abc import Iterable, Sequence
from typing import Any, Final

from euchre._support.checks import check_items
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
PLACES: Final = ("first", "second", "third", "fourth", "fifth", "sixth")
_AS_PEOPLE_SAY = {"South and North": "North and South", "West and East": "East and West"}


def name(names: Sequence[str], seat: int, *, opens: bool = True) -> str:
    """A player's name, as it is written where it opens a sentence or where it does not."""
    if seat >= len(check_items("names", names, "names by seat")):
        raise EuchreError(f"names has no entry for seat {seat}")
    if str(names[seat]).lower() == YOU.lower():
        return YOU if opens else YOU.lower()
    return names[seat]


def whose(names: Sequence[str], seat: int) -> str:
    return "your" if (owner := name(names, seat)) == YOU else f"{owner}'s"


def team(names: Sequence[str], seats: Sequence[int], *, opens: bool = True) -> str:
    you_first = sorted(seats, key=lambda seat: name(names, seat) != YOU)
    said = listed(name(names, seat, opens=opens) for seat in you_first)
    return _AS_PEOPLE_SAY.get(said, said)


def plural(names: Sequence[str], seats: Sequence[int]) -> bool:
    """Whether these players "have" and "were", rather than "has" and "was"."""
    return len(seats) > 1 or team(names, seats) == YOU


def totals(
    numbers: Sequence[int],
    noun: str,
    sides: Sequence[Sequence[int]],
    names: Sequence[str],
    verbs: tuple[str, str] = ("has", "have"),
) -> str:
    """Each side's number, between a verb and a noun so that it cannot run into a name."""
    return "; ".join(
        f"{team(names, side, opens=False)} {verbs[plural(names, side)]} "
        f"{'minus ' if n < 0 else ''}{count(abs(n), noun)}"
        for side, n in zip(sides, numbers, strict=True)
    )


def score(points: Sequence[int], sides: Sequence[Sequence[int]], names: Sequence[str]) -> str:
    return f"The score: {totals(points, 'point', sides, names)}."


def call(suit: object, alone: bool, low: bool = False) -> str:
    return f"{'low, ' * low}{suit or 'no trump'}{' alone' if alone else ''}"


def bid(tricks: int, alone: bool, named: Any) -> str:
    """A bid in an auction, with the call that it names, if any."""
    suit = named and ("low" if named.low else named.suit or "no trump")
    if alone:
        return f"alone in {suit}" if suit else "alone"
    said = f"{number(tricks)} {suit}" if suit else number(tricks)
    return said.removesuffix("s") if tricks == 1 else said


def trump(suit: object, low: bool) -> str:
    return f"Trump is {suit}" if suit else "It is low, no trump" if low else "There is no trump"


def cards(cards: Iterable[Any]) -> str:
    return listed(f"the {card.name}" for card in cards)


def number(value: int) -> str:
    return NUMBERS[value] if 0 <= value < len(NUMBERS) else str(value)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last
