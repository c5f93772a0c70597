"""Saved games, and JSON for views, events and variants.

A save holds every hand and the seed, so never send one to a player while the game goes on.
"""

from euchre.errors import RecordError
from euchre.records._from_jsonable import from_jsonable
from euchre.records._jsonable import to_jsonable
from euchre.records._saves import dumps, loads
from euchre.records._schema import json_schema

__all__ = ["RecordError", "dumps", "from_jsonable", "json_schema", "loads", "to_jsonable"]
