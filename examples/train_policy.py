"""Train a linear policy by self-play with REINFORCE, then duel it. It needs the `rl` extra."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre import Action, TwoMan, View
from euchre.arena import duel
from euchre.bots import Bot, RandomBot
from euchre.rl import decode_action, encode_view, env

Array = NDArray[Any]


def chances(weights: Array, seen: dict[str, Array]) -> Array:
    """The policy: a softmax over the legal actions."""
    scores = np.where(seen["action_mask"], weights @ seen["observation"], -np.inf)
    odds: Array = np.exp(scores - scores.max())
    return odds / float(odds.sum())


def train(hands: int, rate: float = 0.02, seed: int = 0) -> Array:
    """Weights by action and feature, learned with one policy in every seat."""
    table, rng = env(TwoMan(hand_limit=1)), np.random.default_rng(seed)
    table.reset(seed=seed)
    first = table.observe(table.agent_selection)
    assert first is not None
    weights = np.zeros((first["action_mask"].size, first["observation"].size), np.float32)
    for _ in range(hands):
        gradients: dict[str, list[tuple[Array, Array]]] = {agent: [] for agent in table.agents}
        for agent in table.agent_iter():
            seen, reward, terminated, truncated, _info = table.last()
            assert seen is not None
            if terminated or truncated:  # In an episode of one hand, the only reward comes now.
                for rows, gradient in gradients[agent]:
                    weights[rows] += rate * reward * gradient
                table.step(None)
                continue
            legal = np.flatnonzero(seen["action_mask"])
            policy = chances(weights, seen)[legal]
            action = rng.choice(legal, p=policy)
            surprise = (legal == action) - policy
            gradients[agent].append((legal, np.outer(surprise, seen["observation"])))
            table.step(action)
        table.reset()
    return weights


def as_bot(weights: Array) -> Bot:
    """A bot that takes the policy's likeliest action."""

    def bot(view: View, rng: Random) -> Action:
        return decode_action(chances(weights, encode_view(view)).argmax())

    return bot


def main(training_hands: int = 20_000, duel_hands: int = 2_000) -> None:
    for hands in (0, training_hands):
        result = duel(TwoMan(), as_bot(train(hands)), RandomBot(), hands=duel_hands, seed=2026)
        print(f"Against RandomBot after {hands:,} hands of training: {result}")


if __name__ == "__main__":
    main()
