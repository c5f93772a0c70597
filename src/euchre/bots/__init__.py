"""Computer players. A bot is any callable that takes a view and a `random.Random`."""

from euchre.bots._analysis import Analysis
from euchre.bots._base import Bot, RandomBot
from euchre.bots._heuristic import HeuristicBot
from euchre.bots._search import SearchBot

__all__ = ["Analysis", "Bot", "HeuristicBot", "RandomBot", "SearchBot"]
