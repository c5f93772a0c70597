"""Playing random hands, to find the actions and piles that a variant really uses."""

from random import Random
from typing import NamedTuple

from euchre._support.caching import per_variant
from euchre.actions import PASS, Action
from euchre.core import Phase
from euchre.variants import Variant

_HANDS, _LONGEST = 60, 1000


class Seen(NamedTuple):
    actions: frozenset[Action]
    widest: int
    """The most actions that were legal at once."""
    tricks: int
    piles: frozenset[str]
    """The names of those that cards moved to."""
    secret_teams: bool


@per_variant(32)
def seen_in(variant: Variant) -> Seen:
    actions, piles, rng = set[Action](), set[str](), Random(0)
    widest, tricks, secret_teams = 0, variant.hand_size, False
    state = variant.new_game(seed=0)
    for hand in range(1, _HANDS + 1):
        while not state.result and len(state.turns) < _LONGEST:
            actions.update(legal := variant.legal_actions(state))
            widest = max(widest, len(legal))
            secret_teams |= bool(state.contract and state.contract.undeclared)
            stall = hand % 2 == 0 and PASS in legal  # To reach the later rounds.
            state = variant.apply(state, PASS if stall else rng.choice(legal))
        tricks = max(tricks, len(state.tricks))
        piles.update(move.target.name for move in state.moves)
        # A rule may depend on the score, so games are played on.
        going_on = state.phase is Phase.HAND_OVER
        state = state.after("next hand") if going_on else variant.new_game(seed=hand)
    return Seen(frozenset(actions), widest, tricks, frozenset(piles), secret_teams)
