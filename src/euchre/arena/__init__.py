"""Games between bots, and duels that measure which of two is stronger."""

from euchre.arena._duel import DuelResult, duel
from euchre.arena._games import BotError, play_game

__all__ = ["BotError", "DuelResult", "duel", "play_game"]
