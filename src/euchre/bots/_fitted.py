"""SearchBot's picture of other players, which tools/fit_bot.py learns and writes to _fitted.zip.

For each game it has the tables of `_play_model` and `_bid_model`.
"""

from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple
from zipfile import ZipFile

from euchre.variants import Variant

FILE: Final = files("euchre.bots") / "_fitted.zip"


class Fitted(NamedTuple):
    plays: bytes
    calls: bytes


def game_of(variant: Variant) -> str:
    """The folder of the fitted game that is most like this one."""
    if not variant.has_upcard:
        return "auction"
    if variant.players == 3 and len(variant.dummy_sizes) == 1:
        return "3 with a dummy"
    return str(variant.players) if variant.players in (2, 3, 5, 6) else "4"


def fitted_for(variant: Variant) -> Fitted:
    return _read(game_of(variant))


@cache
def _read(game: str) -> Fitted:
    with FILE.open("rb") as file, ZipFile(file) as archive:
        return Fitted(*(archive.read(f"{game}/{name}") for name in Fitted._fields))
