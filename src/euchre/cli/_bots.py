"""Bots named on the command line."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable
from operator import attrgetter
from typing import cast

from euchre._checks import brief
from euchre.bots import Bot, HeuristicBot, RandomBot, SearchBot
from euchre.errors import EuchreError

_BUILT_IN: dict[str, Callable[[], Bot]] = {
    "random": RandomBot,
    "heuristic": HeuristicBot,
    "search": SearchBot,
}
BOT_NAMES = f"{', '.join(_BUILT_IN)} or module:attribute"


def add_bot_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bot",
        default=argparse.SUPPRESS,
        help=f"who the bots are: {BOT_NAMES} (default: heuristic)",
    )


def chosen_bot(args: argparse.Namespace) -> Bot:
    return load_bot(getattr(args, "bot", "heuristic"))


def load_bot(name: str) -> Bot:
    """A built-in bot, or an attribute of a module. A class is called with no arguments."""
    if name in _BUILT_IN:
        return _BUILT_IN[name]()
    module, _, attribute = name.partition(":")
    if not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
        raise EuchreError(f"no bot is called {brief(name)}: give {BOT_NAMES}")
    if module.endswith(".py") and os.path.isfile(module):
        raise EuchreError(f"name the module without .py: {module.removesuffix('.py')}:{attribute}")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        found = attrgetter(attribute)(importlib.import_module(module))
        bot = found() if isinstance(found, type) else found
    except Exception as error:
        raise EuchreError(f"cannot load {name}: {type(error).__name__}: {error}") from error
    if not callable(bot):
        raise EuchreError(f"{name} is not a bot: it must be a callable that takes (view, rng)")
    return cast(Bot, bot)
