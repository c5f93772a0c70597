"""Advice as a small table, for `advise` and for a hint."""

from collections.abc import Iterator, Mapping

from euchre.actions import Action
from euchre.bots._analysis import Analysis


def rows(labels: Mapping[Action, str], analyses: Mapping[Action, Analysis]) -> Iterator[str]:
    """A line for each action. Each names its units, since a listener cannot look up a column."""
    width = max(map(len, labels.values()))
    for action, label in labels.items():
        found = analyses[action]
        yield f"{label:<{width}}  {found.points:+z6.2f} points  {found.win_chance:6.1%} to win"
