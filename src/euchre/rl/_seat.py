"""One seat against bots, as a Gymnasium environment."""

from random import Random
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from euchre.arena.games import take_turn
from euchre.bots import Bot
from euchre.bots.base import check_callable
from euchre.core import State, View, check_seat
from euchre.errors import EuchreError
from euchre.reasons import IllegalActionError
from euchre.rl._encoding import Encoding, action_number
from euchre.rl._episode import Episode
from euchre.variants import Variant

_TRIES = 100


def seat_env(variant: Variant, others: Bot, *, seat: int = 0) -> "SeatEnv":
    """A Gymnasium environment for one seat. The bot `others` plays the rest, a partner included.

    An episode is a game, and a hand's reward is the side's points less the others' mean.
    """
    return SeatEnv(variant, others, seat)


class SeatEnv(gymnasium.Env[NDArray[np.float32], SupportsIndex]):
    """What `seat_env` gives."""

    encoding: Encoding
    """That of the observations and the actions."""
    observation_space: gymnasium.Space[NDArray[np.float32]]
    action_space: gymnasium.Space[SupportsIndex]

    def __init__(self, variant: Variant, others: Bot, seat: int) -> None:
        self.encoding = Encoding(variant)
        check_callable(others)
        self.observation_space = self.encoding.observation_space
        self.action_space = self.encoding.action_space
        self._variant, self._others, self._seat = variant, others, check_seat(variant, seat)
        self._episode: Episode | None = None
        self._rng = Random()

    @property
    def state(self) -> State:
        """The game as it stands, hidden cards and all."""
        if self._episode is None:
            raise EuchreError("call reset() first")
        return self._episode.state

    def action_masks(self) -> NDArray[np.bool_]:
        """A flag for each action: whether it is legal now."""
        return self.encoding.mask(self._view())

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Start a game, and play to the seat's first turn. A seed fixes the deals and the bots."""
        super().reset(seed=seed)
        self._rng = Random(self.np_random.bytes(16))
        for _ in range(_TRIES):
            deals = int.from_bytes(self.np_random.bytes(16))
            self._episode = episode = Episode(self._variant.new_game(seed=deals))
            self._play_others(episode)
            if not episode.over:
                return self._observe()
        raise EuchreError(f"seat {self._seat} has nothing to decide in {_TRIES} games in a row")

    def step(
        self, action: SupportsIndex
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Act, and play to the seat's next turn. An illegal action forfeits the game."""
        view, episode = self._view(), self._episode
        assert episode is not None
        if episode.over:
            raise EuchreError("the game is over: call reset()")
        number = action_number(action, int(self.encoding.action_space.n))
        if not self.encoding.mask(view)[number]:
            # It does not raise, since Gymnasium's own checks try any action.
            episode.terminated, (seen, info) = True, self._observe()
            info["illegal_action"] = self._why_illegal(view, number)
            return seen, -float(self._variant.target), True, False, info
        episode.reach(self._variant.apply(episode.state, self.encoding.action(view, number)))
        self._play_others(episode)
        seen, info = self._observe()
        rewards = episode.collect()
        reward = float(rewards[self._seat]) if rewards else 0.0
        return seen, reward, episode.terminated, episode.truncated, info

    def _why_illegal(self, view: View, number: SupportsIndex) -> str:
        try:
            action = self.encoding.action(view, number)
        except EuchreError as error:
            return str(error)
        reason = self._variant.why_illegal(self.state, action)
        return str(IllegalActionError(action, reason)) if reason else str(action)

    def _view(self) -> View:
        return self._variant.view(self.state, self._seat)

    def _observe(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        view = self._view()
        mask = self.encoding.mask(view).view(np.int8)  # The type that `Space.sample` takes.
        return self.encoding.observation(view), {"action_mask": mask}

    def _play_others(self, episode: Episode) -> None:
        while not episode.over and episode.state.to_act != self._seat:
            episode.reach(take_turn(episode.state, self._others, self._rng))
