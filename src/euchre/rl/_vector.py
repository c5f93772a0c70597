"""Many games at once, for self-play."""

from random import Random
from typing import Any, TypeAlias

import numpy as np
from gymnasium import Space, vector
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from euchre._support.checks import check_int
from euchre.core import State
from euchre.errors import EuchreError
from euchre.rl._encoding import Encoding, plain_int
from euchre.rl._episode import Episode
from euchre.variants import Variant

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]

_TRIES = 20


class VectorEnv(vector.VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """A Gymnasium vector environment. Each row is what the seat to act sees in one game.

    `info` has the arrays `action_mask`, `seat`, `hand_over`, and `rewards` by game and seat.
    The step's own reward is seat 0's. A finished game is replaced at once.
    """

    encoding: Encoding
    """That of the observations and the actions."""
    num_envs: int
    metadata: dict[str, Any]
    single_observation_space: Space[Any]
    single_action_space: Space[Any]
    observation_space: Space[Any]
    action_space: Space[Any]

    def __init__(self, variant: Variant, *, num_envs: int) -> None:
        self.encoding = encoding = Encoding(variant)
        self.num_envs = check_int("num_envs", plain_int("num_envs", num_envs), 1)
        self.metadata = {"autoreset_mode": vector.AutoresetMode.SAME_STEP}
        self.single_observation_space = encoding.observation_space
        self.single_action_space = encoding.action_space
        self.observation_space = batch_space(encoding.observation_space, self.num_envs)
        self.action_space = batch_space(encoding.action_space, self.num_envs)
        self._variant = variant
        self._episodes: list[Episode] = []  # Each is brought up to date as a hand ends.
        self._states: tuple[State, ...] = ()
        self._seeds = Random()

    @property
    def states(self) -> tuple[State, ...]:
        """Each game as it stands, hidden cards and all."""
        return self._states

    def hands(self) -> Floats:
        """Every seat's cards, encoded for the seat to act. They are for a critic, not a policy."""
        features = self.encoding._features
        hands = np.zeros(self.num_envs * features.seats * features.cards, np.float32)
        features.hands(self.states, hands.data)
        return hands.reshape(self.num_envs, -1)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Start new games. A seed fixes them, and all the games that follow."""
        if options and "reset_mask" in options:
            raise EuchreError("reset_mask is not needed: a finished game is replaced at once")
        super().reset(seed=None if seed is None else plain_int("seed", seed))
        self._seeds = Random(self.np_random.bytes(16))
        self._episodes = [self._new_episode() for _ in range(self.num_envs)]
        self._states = tuple([episode.state for episode in self._episodes])
        rewards = np.zeros((self.num_envs, self._variant.players), np.float32)
        return self._observe(rewards, np.zeros(self.num_envs, np.bool_))

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        """Take one action in each game. If any is illegal, it raises and no game changes."""
        variant, count = self._variant, self.num_envs
        states = self._after(actions)
        rewards = np.zeros((count, variant.players), np.float32)
        hand_over, terminated, truncated = np.zeros((3, count), np.bool_)
        final: dict[str, Any] = {}
        for game, state in enumerate(states):
            if state.result is None:
                continue
            episode, seat = self._episodes[game], self._states[game].to_act
            episode.reach(state)
            rewards[game], hand_over[game] = episode.collect(), True
            if episode.over:
                terminated[game], truncated[game] = episode.terminated, episode.truncated
                self._add_info(final, self._last(episode.state, seat, rewards[game]), game)
                self._episodes[game] = episode = self._new_episode()
            states[game] = episode.state
        self._states = tuple(states)
        seen, info = self._observe(rewards, hand_over)
        return seen, rewards[:, 0].copy(), terminated, truncated, info | final

    def _last(self, end: State, seat: int, rewards: Floats) -> dict[str, Any]:
        """What is told of a finished game, from the view of the seat that acted last."""
        view = self._variant.view(end, seat)
        mask = self.encoding.mask(view).view(np.int8)
        info = {"action_mask": mask, "seat": seat, "hand_over": True, "rewards": rewards}
        return {"final_obs": self.encoding.observation(view), "final_info": info}

    def _after(self, actions: ArrayLike) -> list[State]:
        if not self._episodes:
            raise EuchreError("call reset() before step()")
        numbers, last = np.asarray(actions), int(self.encoding.action_space.n) - 1
        if numbers.shape != (self.num_envs,) or numbers.dtype.kind not in "iu":
            raise EuchreError(
                f"actions must be {self.num_envs} integers, one for each game, "
                f"not {numbers.dtype} in the shape {numbers.shape}"
            )
        for extreme in (numbers.min(), numbers.max()):
            check_int("each action's number", int(extreme), 0, last)
        states: list[State] = []
        try:
            self.encoding._features.take(self._states, numbers.tolist(), states)
        except EuchreError as error:
            error.add_note(f"That was in game {len(states)}. No game has changed.")
            raise
        return states

    def _new_episode(self) -> Episode:
        for _ in range(_TRIES):
            episode = Episode(self._variant.new_game(seed=self._seeds.getrandbits(64)))
            if not episode.over:
                return episode
        raise EuchreError(f"nobody has anything to decide in {type(self._variant).__name__}")

    def _observe(self, rewards: Floats, hand_over: Flags) -> tuple[Floats, dict[str, Any]]:
        features = self.encoding._features
        count, size, numbers = self.num_envs, features.size, features.actions
        seen, mask = np.zeros(count * size, np.float32), np.zeros(count * numbers, np.bool_)
        seats = features.observe(self.states, seen.data, mask.data)
        info = {
            "action_mask": mask.reshape(count, numbers).view(np.int8),
            "seat": np.array(seats),
            "hand_over": hand_over,
            "rewards": rewards,
        }
        # Gymnasium's wrappers expect to be told which games have each key.
        info |= {f"_{key}": np.ones(count, np.bool_) for key in info}
        return seen.reshape(count, size), info
