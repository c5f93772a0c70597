"""What the search finds for one action: how the hand ends in each world."""

from collections.abc import Callable
from math import fsum, sqrt  # Unlike `sum`, `fsum` adds floats alike in every version of Python.
from typing import NamedTuple, TypeAlias

from euchre.results import Outcome


class Ending(NamedTuple):
    """One way for the hand to end, as a seat sees it."""

    points: tuple[int, ...]
    outcome: Outcome
    making: bool
    """Whether the seat is with the makers."""
    worth: float
    """In the points of `SearchBot.evaluate`."""


Fate: TypeAlias = tuple[tuple[float, Ending], ...]
"""A world's endings. Their chances add up to that world's share."""

Forecast: TypeAlias = dict[int, Fate]
"""By the world's number. All the actions of one search are tried in the same worlds."""


def value(forecast: Forecast) -> float:
    return fsum([chance * ending.worth for fate in forecast.values() for chance, ending in fate])


def mean(forecast: Forecast, measure: Callable[[Ending], float]) -> float:
    """The expected measure. It is exact where all endings agree, as on a sure win."""
    ends = [end for fate in forecast.values() for end in fate]
    return fsum(p * measure(ending) for p, ending in ends) / fsum(p for p, _ in ends)


def standard_error(forecast: Forecast, measure: Callable[[Ending], float]) -> float | None:
    """That of `mean`, or `None` if there is only one world to go by."""
    if len(forecast) < 2:
        return None
    # A world that was drawn several times is still one piece of evidence, only a heavier one.
    centre, fates = mean(forecast, measure), forecast.values()
    pulls = [fsum(p * (measure(ending) - centre) for p, ending in fate) for fate in fates]
    shares = [fsum(p for p, _ in fate) for fate in fates]
    return sqrt(fsum(pull * pull for pull in pulls) / (1 - fsum(share * share for share in shares)))
