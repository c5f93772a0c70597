"""SearchBot's picture of other players, which tools/fit_bot.py learns and writes to _fitted.zip.

For each game it has the tables of `_play_model` and `_bid_model`, and how the hands end.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple
from zipfile import ZipFile

from euchre.variants import Variant

FILE: Final = files("euchre.bots") / "_fitted.zip"


class Fitted(NamedTuple):
    plays: bytes
    calls: bytes
    outcomes: list[float]
    """For the dealer's side and then another: made, march, lone march and euchred."""


def game_of(variant: Variant) -> str:
    """A game's folder in the file."""
    if not variant.has_upcard:
        return "auction"
    return f"{variant.players}{' with a dummy' * (len(variant.dummy_sizes) == 1)}"


def fitted_for(variant: Variant) -> Fitted:
    return _read(game_of(variant))


@cache
def _read(game: str) -> Fitted:
    with FILE.open("rb") as file, ZipFile(file) as archive:
        plays, calls, outcomes = (archive.read(f"{game}/{name}") for name in Fitted._fields)
    return Fitted(plays, calls, json.loads(outcomes))
