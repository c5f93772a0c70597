"""Computer players. A bot is any callable that takes a view and a `random.Random`."""

from euchre.bots._base import Bot, RandomBot

__all__ = ["Bot", "RandomBot"]
