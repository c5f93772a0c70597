"""From what one player knows: build the view, sample the hidden cards, and solve the play."""

from euchre.search._solve import COMPILED, solve, solve_plays
from euchre.search.reconstruction import view_from
from euchre.search.sampling import sample_state

__all__ = ["COMPILED", "sample_state", "solve", "solve_plays", "view_from"]
