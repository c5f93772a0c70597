"""Euchre Game Notation: `.egn` games and `.emn` matches, as other programs record them."""

from euchre.records.egn._game import Comment, Game, Line, PlayerId
from euchre.records.egn._writing import dumps
from euchre.records.egn.files import loads, loads_all

__all__ = ["Comment", "Game", "Line", "PlayerId", "dumps", "loads", "loads_all"]
