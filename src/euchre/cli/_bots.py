"""Bots named on the command line."""

import argparse
from collections.abc import Callable
from typing import cast

from euchre.bots import Bot, HeuristicBot, RandomBot, SearchBot
from euchre.cli._importing import imported, loading
from euchre.errors import EuchreError
from euchre.review import _SAMPLES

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


def add_samples_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--samples",
        type=int,
        default=_SAMPLES,
        metavar="N",
        help=f"the effort: more is slower and surer (default: {_SAMPLES})",
    )


def chosen_bot(args: argparse.Namespace) -> Bot:
    return load_bot(getattr(args, "bot", "heuristic"))


def load_bot(name: str) -> Bot:
    """A built-in bot, or an attribute of a module. A class is called with no arguments."""
    if name in _BUILT_IN:
        return _BUILT_IN[name]()
    found = imported(name, "bot", BOT_NAMES)
    with loading(name):
        bot = found() if isinstance(found, type) else found
    if not callable(bot):
        raise EuchreError(f"{name} is not a bot: it must be a callable that takes (view, rng)")
    return cast(Bot, bot)
