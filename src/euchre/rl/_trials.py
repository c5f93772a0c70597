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
    actions, piles, taken = set[Action](), set[str](), set[type]()
    widest, tricks, secret_teams = 0, variant.hand_size, False
    score, played = None, 0
    for hand in range(1, _HANDS + 1):
        # The same deals and choices whatever the game's length, so that it changes no size.
        state, rng = variant.new_game(seed=hand, score=score, hands_played=played), Random(hand)
        while not state.result and len(state.turns) < _LONGEST:
            actions.update(legal := variant.legal_actions(state))
            widest = max(widest, len(legal))
            secret_teams |= bool(state.contract and state.contract.undeclared)
            stall = hand % 2 == 0 and PASS in legal  # To reach the later rounds.
            new = [action for action in legal if type(action) not in taken]
            action = rng.choice(new or ([PASS] if stall else legal))
            taken.add(type(action))
            state = variant.apply(state, action)
        tricks = max(tricks, len(state.tricks))
        piles.update(move.target.name for move in state.moves)
        # A rule may depend on the score, so games are played on.
        going_on = state.phase is Phase.HAND_OVER
        score, played = (state.score, state.hands_played) if going_on else (None, 0)
    return Seen(frozenset(actions), widest, tricks, frozenset(piles), secret_teams)
