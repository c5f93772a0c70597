"""Tools for searching bots: sample the cards that a view hides, and solve the play face up."""

from typing import Final

from euchre.search import _solver
from euchre.search._sampling import sample_state
from euchre.search._solving import solve, solve_plays

__all__ = ["COMPILED", "sample_state", "solve", "solve_plays"]

COMPILED: Final[bool] = not _solver.__file__.endswith(".py")
"""Whether the hot loops are compiled. If not, the same code runs interpreted, and far slower."""
