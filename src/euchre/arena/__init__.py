"""Games between bots."""

from euchre.arena._games import BotError, play_game

__all__ = ["BotError", "play_game"]
