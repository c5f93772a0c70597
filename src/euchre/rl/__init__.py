"""Environments and encodings for reinforcement learning. It needs the `rl` extra."""

try:
    import pettingzoo as _pettingzoo  # noqa: F401
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        'euchre.rl needs PettingZoo: pip install "euchre[rl]"', name=_error.name
    ) from _error

from euchre.rl._encoding import Encoding
from euchre.rl._environment import env
from euchre.rl._seat import SeatEnv, seat_env
from euchre.rl._vector import VectorEnv

__all__ = ["Encoding", "SeatEnv", "VectorEnv", "env", "seat_env"]
