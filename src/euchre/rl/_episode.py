"""A game as an episode: dealing is automatic, and each hand gives rewards."""

from euchre.actions import NEXT_HAND
from euchre.arena.games import MAX_THROWN_IN
from euchre.core import Phase, State
from euchre.results import Outcome


class Episode:
    """Its `state` is at a decision, unless it is `over`."""

    def __init__(self, state: State) -> None:
        self.rewards: list[float] | None = None
        """By seat, for the hands that have ended since they were last collected."""
        self.terminated = self.truncated = False
        self._idle = 0
        self.reach(state)

    @property
    def over(self) -> bool:
        return self.terminated or self.truncated

    def reach(self, state: State) -> None:
        # A variant's own stage may end a hand as it is dealt, so several can end at once.
        while result := state.result:
            variant, points = state.variant, result.points
            self.rewards = rewards = self.rewards or [0] * variant.players
            for side, seats in enumerate(variant.sides):
                others = sum(points) - points[side]
                mean = others if len(points) == 2 else others / (len(points) - 1)
                for seat in seats:
                    rewards[seat] += points[side] - mean
            idle = result.outcome is Outcome.THROWN_IN or not state.turns
            self._idle = self._idle + 1 if idle else 0
            self.terminated = state.phase is Phase.GAME_OVER
            self.truncated = not self.terminated and self._idle == MAX_THROWN_IN
            if self.over:
                break
            state = variant.apply(state, NEXT_HAND)
        self.state = state

    def collect(self) -> list[float] | None:
        rewards, self.rewards = self.rewards, None
        return rewards
