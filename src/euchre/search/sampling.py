"""States that a view could have come from."""

from random import Random

from euchre._support.caching import latest
from euchre._support.checks import check_type
from euchre.core import PublicView, State
from euchre.search._replay import Sampler
from euchre.search.voids import voids_in


def sample_state(view: PublicView, rng: Random) -> State:
    """A game that starts at this hand, with a fresh seed, and gives this same view.

    Every deal and set of hidden moves that explains the view is equally likely: the players'
    choices are not read as hints. A spectator's view works too.
    """
    check_type("rng", rng, Random)
    return sampler_for(check_type("view", view, PublicView)).sample(rng)


@latest
def sampler_for(view: PublicView) -> Sampler:
    return Sampler(view, voids_in(view))
