"""A game as a PettingZoo AEC environment."""

import warnings
from copy import deepcopy
from functools import partial
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from euchre import narration
from euchre._support.checks import brief, check_choice, check_int
from euchre._support.seeds import condensed, draw
from euchre.actions import verb
from euchre.core import State, View
from euchre.errors import EuchreError
from euchre.rl._encoding import Encoding, plain_int
from euchre.rl._episode import Episode
from euchre.variants import BUILT_IN, Variant

Observation: TypeAlias = dict[str, NDArray[Any]]
_Env: TypeAlias = AECEnv[str, Observation, SupportsIndex | None]

_RENDER_MODES = ("ansi", "human")


def env(
    variant: Variant, render_mode: str | None = None, *, max_cycles: int | None = None
) -> AECEnv[str, Observation, SupportsIndex | None]:
    """An AEC environment for a variant. Seat `n` is the agent `"player_n"`.

    An observation is `Encoding`'s, as `"observation"` and `"action_mask"`.
    An episode is a game. A seat's reward for a hand is its side's points less the others' mean.
    `render_mode` is `"ansi"`, `"human"` or `None`. With `max_cycles`, an episode is truncated after
    that many steps for each seat, whoever takes them.
    """
    return OrderEnforcingWrapper(_Environment(variant, render_mode, max_cycles))


class _Environment(_Env):
    _episode: Episode

    def __init__(self, variant: Variant, render_mode: str | None, max_cycles: int | None) -> None:
        self.encoding = encoding = Encoding(variant)
        check_choice("render_mode", render_mode, (*_RENDER_MODES, None))
        if max_cycles is not None:
            max_cycles = check_int("max_cycles", plain_int("max_cycles", max_cycles), 1)
        self.metadata = {
            "name": f"euchre_{_snake_case(type(variant))}_v1",
            "render_modes": [*_RENDER_MODES],
            "is_parallelizable": False,
        }
        self.render_mode, self.max_cycles = render_mode, max_cycles
        self.possible_agents = [f"player_{seat}" for seat in range(variant.players)]
        # A space for each agent, since a space has a generator of its own to seed.
        mask = spaces.Box(0, 1, (int(encoding.action_space.n),), np.int8)
        seen: Any = spaces.Dict(observation=encoding.observation_space, action_mask=mask)
        self.observation_spaces = {agent: deepcopy(seen) for agent in self.possible_agents}
        self.action_spaces = {a: deepcopy(encoding.action_space) for a in self.possible_agents}
        self._variant = variant
        self._next_seed: int | None = None

    @property
    def _game(self) -> State:
        return self._episode.state

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        seed = self._next_seed if seed is None else plain_int("seed", seed)
        self._episode = Episode(self._variant.new_game(seed=seed))
        self._next_seed = draw(condensed(self._game.start.seed), "next episode") % 2**128
        self._steps = 0
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._begin_turn()

    def observe(self, agent: str) -> Observation:
        view = self._view(agent)
        mask = self.encoding.mask(view).astype(np.int8)
        # An empty mask on the last observation gives a masked softmax NaNs, so 0 stands for None.
        if self._episode.over:
            mask[0], mask[1:] = 1, 0
        return {"observation": self.encoding.observation(view), "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None and plain_int("an action's number", action):
                raise EuchreError(f"the episode is over, so {agent} must step with None")
            self._was_dead_step(None)
            return
        if action is None:
            raise EuchreError(f"the episode is not over, so {agent} must act, not step with None")
        # First, so that a refused action changes nothing.
        chosen = self.encoding.action(self._view(agent), action)
        self._episode.reach(self._variant.apply(self._game, chosen))
        self._steps += 1
        self._cumulative_rewards[agent] = 0
        self._clear_rewards()
        self._begin_turn()

    def render(self) -> str | None:
        if self.render_mode is None:
            warnings.warn("nothing to render: pass render_mode='ansi' or 'human'", stacklevel=2)
            return None
        view = self._view(self.agent_selection)
        lines = [narration.score, narration.upcard_or_trump]
        lines += [narration.last_trick, narration.this_trick] if view.contract else [narration.bids]
        told = [line(view, self.possible_agents) for line in (*lines, narration.whose_turn)]
        text = "\n".join([*told, narration.hand(view)])
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this wherever there is `render`."""

    def _begin_turn(self) -> None:
        episode = self._episode
        if self.max_cycles and self._steps == self.max_cycles * self._variant.players:
            episode.truncated = not episode.terminated
        self.rewards.update(zip(self.agents, episode.collect() or (), strict=False))
        self.terminations = dict.fromkeys(self.agents, episode.terminated)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
        self._accumulate_rewards()
        self.agent_selection = self.possible_agents[self._game.to_act]
        if self.render_mode == "human":
            self.render()

    def _view(self, agent: str) -> View:
        return self._variant.view(self._game, self._seat(agent))

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            agents = ", ".join(self.possible_agents)
            raise EuchreError(f"there is no agent {brief(agent)}: the agents are {agents}")
        return self.possible_agents.index(agent)


def _snake_case(game: type[Variant]) -> str:
    return verb(game).replace(" ", "_")


def _make(
    game: type[Variant],
    /,
    render_mode: str | None = None,
    max_cycles: int | None = None,
    **options: Any,
) -> _Env:
    return env(game(**options), render_mode, max_cycles=max_cycles)


for _game in BUILT_IN.values():
    pettingzoo.register("aec", f"euchre/{_snake_case(_game)}-v1", partial(_make, _game))
