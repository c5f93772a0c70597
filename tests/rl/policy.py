"""A fixed linear policy on `rl.Encoding`. Its arithmetic is in integers, so it is exact."""

from hashlib import blake2b
from random import Random

import numpy as np

from euchre import rl


def weights(actions, features):
    noise = np.frombuffer(Random(0).randbytes(actions * features), np.int8)
    return noise.reshape(actions, features).astype(np.int64)


def choose(weights, observation, mask):
    scores = weights @ np.rint(observation * 1000).astype(np.int64)
    return int(np.where(mask, scores, scores.min() - 1).argmax())


def transcript(variant, hands):
    """The encoding's sizes, what the policy does in some hands, and a digest of all it is shown."""
    encoding, taken, digest = rl.Encoding(variant), [], blake2b(digest_size=8)
    sizes = [int(encoding.action_space.n), encoding.observation_space.shape[0]]
    policy = weights(*sizes)
    for seed in range(hands):
        state = variant.new_game(seed=seed, score=range(0, -len(variant.sides), -1))
        while not state.result:
            views = [variant.view(state, seat) for seat in range(variant.players)]
            for view in views:
                digest.update(encoding.observation(view).astype("<f4").tobytes())
                digest.update(encoding.mask(view).tobytes())
            view = views[state.to_act]
            number = choose(policy, encoding.observation(view), encoding.mask(view))
            # Left to itself it would seldom reach the later rounds, or a custom.
            if state.contract is None and seed % 3:
                number = int(encoding.mask(view).nonzero()[0][-(seed % 3 == 2)])
                if len(state.turns) < seed % 7:
                    number = int(encoding.mask(view).argmax())
            state = state.after(action := encoding.action(view, number))
            digest.update(f"{number} {action}".encode())
            taken += [str(action)] * (seed == 0)
    return {"sizes": sizes, "first hand": ", ".join(taken), "digest": digest.hexdigest()}
