"""Saved games, and JSON for views, events and variants.

A save holds every hand and the seed, so never send one to a player while the game goes on.
"""

from euchre.errors import RecordError
from euchre.records._jsonable import from_jsonable, to_jsonable
from euchre.records._schema import json_schema
from euchre.records.saves import dumps, loads

__all__ = ["RecordError", "dumps", "from_jsonable", "json_schema", "loads", "to_jsonable"]
