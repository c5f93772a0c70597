"""A PettingZoo environment, and its encodings of views and actions. It needs the `rl` extra."""

try:
    import pettingzoo as _pettingzoo  # noqa: F401
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        'euchre.rl needs PettingZoo: pip install "euchre[rl]"', name=_error.name
    ) from _error

from euchre.rl._actions import decode_action, encode_action
from euchre.rl._environment import env
from euchre.rl._observations import encode_view

__all__ = ["decode_action", "encode_action", "encode_view", "env"]
