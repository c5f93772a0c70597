"""Sampling hidden cards, and stepping for a learner, each beside the same job on OpenSpiel.

Usage: python benchmarks/bot_speed.py (needs the dev extra)

OpenSpiel's sampler does less: it keeps the true kitty, and may give a seat a suit that it has shown
to be out of. A step is a random legal action, with the next observation and mask as arrays.
"""

from random import Random
from statistics import median
from time import process_time

import numpy as np
import pyspiel

from euchre import FourHanded, rl
from euchre.search import sample_state

GAME, PEER, rng = FourHanded(hand_limit=1), pyspiel.load_game("euchre"), Random(1)
SAMPLES, ROUNDS = 50, 9


def peer_turns():
    """Each decision of a random hand."""
    state = PEER.new_initial_state()
    for outcome in rng.randrange(4), *rng.sample(range(24), 21):
        state.apply_action(outcome)
    while not state.is_terminal():
        yield state
        state.apply_action(rng.choice(state.legal_actions()))


def sample():
    state = GAME.new_game(seed=rng.getrandbits(32))
    while not state.result:
        view = GAME.view(state, state.to_act)
        for _ in range(SAMPLES):
            assert sample_state(view, rng).hands
        state = GAME.apply(state, rng.choice(view.legal_actions))
    return SAMPLES * len(state.turns)


def peer_sample():
    luck, drawn = pyspiel.UniformProbabilitySampler(0, 1), 0
    for state in peer_turns():
        seat, drawn = state.current_player(), drawn + SAMPLES
        for _ in range(SAMPLES):
            state.resample_from_infostate(seat, luck)
    return drawn


def step():
    tables, noise = rl.VectorEnv(GAME, num_envs=256), np.random.default_rng(1)
    _, info = tables.reset(seed=rng.getrandbits(32))
    for _ in range(100):
        legal = info["action_mask"]
        info = tables.step((legal + noise.random(legal.shape, np.float32)).argmax(axis=1))[-1]
    return 100 * tables.num_envs


def peer_step():
    steps = 0
    for state in peer_turns():
        np.array(state.information_state_tensor(), np.float32)
        np.array(state.legal_actions_mask(), np.bool_)
        steps += 1
    return steps


def each_second(job):
    began, done = process_time(), 0
    while process_time() - began < 0.5:
        done += job()
    return done / (process_time() - began)


if __name__ == "__main__":
    for ours, theirs in ((sample, peer_sample), (step, peer_step)):
        ratio = median(each_second(ours) / each_second(theirs) for _ in range(ROUNDS))
        print(f"{ours.__name__}: {ratio:.2f} times OpenSpiel's rate")
