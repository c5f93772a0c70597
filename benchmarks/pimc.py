"""The baseline bot: plain perfect-information Monte Carlo (PIMC), on public names only.

It draws uniform samples of the hidden cards and solves each face up, the rest of the auction
included. The action with the best average in points wins, and `rng` breaks ties. It plays
FourHanded and TwoMan with any options.
"""

from collections import Counter
from functools import cache
from math import inf

import attrs

from euchre import Discard, Phase, Play
from euchre.scoring import hand_points
from euchre.search import sample_state, solve, solve_plays

TRICKS = 5


@attrs.frozen
class PimcBot:
    samples: int = 50

    def __call__(self, view, rng):
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        totals = Counter()
        for _ in range(self.samples):
            totals.update(FaceUp(view).action_values(sample_state(view, rng)))
        best = max(totals.values())
        return rng.choice([action for action in view.legal_actions if totals[action] == best])


class FaceUp:
    """Alpha-beta over one deal. Values are the points of the viewer's side less the other's."""

    def __init__(self, view):
        self.variant = view.variant
        self.seats = view.variant.sides[view.variant.side_of(view.seat)]
        self.solved = {}

    def action_values(self, state):
        """The exact value of each of the viewer's legal actions."""
        if state.phase is Phase.PLAYING:
            worth = self.worth(state.contract)
            return {Play(card): worth[tricks] for card, tricks in solve_plays(state).items()}
        values = {}
        for actions, after in self.turns(state):
            # A discard is worth as much as the best set of discards that it belongs to.
            floor = min(values.get(action, -inf) for action in actions)
            value = self.value(after, floor, inf)
            for action in actions:
                values[action] = max(value, values.get(action, -inf))
        return values

    def value(self, state, alpha, beta):
        """The state's value, or the nearer of `alpha` and `beta` if it lies outside them."""
        if state.result:  # Thrown in.
            return min(max(0, alpha), beta)
        if contract := state.contract:
            # The most that the makers can score is known before any card is looked at.
            worth = self.worth(contract)
            if contract.maker in self.seats and max(worth) <= alpha:
                return alpha
            if contract.maker not in self.seats and min(worth) >= beta:
                return beta
            if state.phase is Phase.PLAYING:
                return min(max(worth[self.tricks(state)], alpha), beta)
        ours = state.to_act in self.seats
        for _, after in self.turns(state):
            if ours:
                alpha = self.value(after, alpha, beta)
            else:
                beta = self.value(after, alpha, beta)
            if alpha >= beta:
                break
        return alpha if ours else beta

    def turns(self, state):
        """Each way for the seat to act to finish its turn, with the state that follows."""
        actions = self.variant.legal_actions(state)
        count = len(state.hands[state.to_act]) - TRICKS if isinstance(actions[0], Discard) else 1
        return self.combinations(state, actions, count)

    def combinations(self, state, actions, count):
        """Each set of `count` actions, taken in one order only."""
        if count == 0:
            yield (), state
            return
        for place, action in enumerate(actions[: len(actions) - count + 1]):
            after = self.variant.apply(state, action)
            for rest, end in self.combinations(after, actions[place + 1 :], count - 1):
                yield (action, *rest), end

    def tricks(self, state):
        """The makers' tricks from the opening lead. Who called makes no difference to the play."""
        contract = state.contract
        hands = [hand for seat, hand in enumerate(state.hands) if seat not in contract.sitting_out]
        key = contract.trump, state.to_act, *hands
        if key not in self.solved:
            self.solved[key] = solve(state), contract.maker in self.seats
        tricks, we_made = self.solved[key]
        return tricks if we_made == (contract.maker in self.seats) else TRICKS - tricks

    def worth(self, contract):
        """The hand's value for each number of tricks that the makers may take."""
        sign = 1 if contract.maker in self.seats else -1
        defended_alone = contract.lone_defender is not None
        return _worth(self.variant.scoring, contract.alone, defended_alone, sign)


@cache
def _worth(scoring, alone, defended_alone, sign):
    points = [
        hand_points(tricks, scoring, alone=alone, defended_alone=defended_alone)
        for tricks in range(TRICKS + 1)
    ]
    return tuple(sign * (makers - defenders) for makers, defenders in points)
