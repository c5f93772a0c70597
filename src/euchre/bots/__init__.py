"""Computer players. A bot is any callable that takes a view and a `random.Random`."""

from euchre.bots._base import Bot, RandomBot
from euchre.bots._evaluator import likely_states
from euchre.bots._heuristic import HeuristicBot
from euchre.bots.search_bot import SearchBot
from euchre.bots.values import Analysis

__all__ = ["Analysis", "Bot", "HeuristicBot", "RandomBot", "SearchBot", "likely_states"]
