"""Computer players. A bot is any callable that takes a view and a `random.Random`."""

from euchre.bots._guessing import likely_states
from euchre.bots._heuristic import HeuristicBot, explain
from euchre.bots.base import Bot, RandomBot
from euchre.bots.levels import level
from euchre.bots.search_bot import SearchBot
from euchre.bots.values import Analysis

__all__ = [
    "Analysis",
    "Bot",
    "HeuristicBot",
    "RandomBot",
    "SearchBot",
    "explain",
    "level",
    "likely_states",
]
