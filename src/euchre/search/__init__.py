"""Tools for searching bots: sample the cards that a view hides, and solve the play face up."""

from euchre.search._sampling import sample_state
from euchre.search._solving import COMPILED, solve, solve_plays

__all__ = ["COMPILED", "sample_state", "solve", "solve_plays"]
