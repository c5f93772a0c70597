"""Saved games, and JSON for views and events.

A save holds every hand and the seed, so never send one to a player while the game goes on.
"""

from euchre.errors import RecordError
from euchre.records._jsonable import to_jsonable
from euchre.records._saves import dumps, loads

__all__ = ["RecordError", "dumps", "loads", "to_jsonable"]
