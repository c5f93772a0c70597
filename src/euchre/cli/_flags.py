"""The flags that choose a game and its bots, and the names of its players."""

import argparse
import importlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, cast

import attrs

from euchre._support.checks import brief
from euchre._support.words import listed
from euchre.actions import verb
from euchre.bots import Bot, RandomBot
from euchre.bots.levels import LEVELS
from euchre.errors import EuchreError
from euchre.house_rules import arguments, describe, rules_of, text_of, wanted
from euchre.review import SAMPLES
from euchre.variants import BUILT_IN, Variant


def imported(name: str, what: str, choices: str) -> object:
    module, _, attribute = name.partition(":")
    if not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
        raise EuchreError(f"no {what} is called {brief(name)}: give {choices}")
    if module.endswith(".py") and os.path.isfile(module):
        raise EuchreError(f"name the module without .py: {module.removesuffix('.py')}:{attribute}")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    with loading(name):
        return attrgetter(attribute)(importlib.import_module(module))


@contextmanager
def loading(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise EuchreError(f"cannot load {name}: {type(error).__name__}: {error}") from error


_GAME_FLAGS = {"variant": "--game"} | {name: f"--{name}" for name in ("seed", "target", "rule")}
_GAMES = {verb(kind).replace(" ", "-"): kind for kind in BUILT_IN.values()}
_GAME_NAMES = f"{', '.join(_GAMES)} or module:Class"
_COMPASS = {
    2: "South North",
    3: "South West East",
    4: "South West North East",
    5: "South Southwest Northwest Northeast Southeast",
    6: "South Southwest Northwest North Northeast Southeast",
}


def add_game_flags(parser: argparse.ArgumentParser) -> None:
    """Give a parser of your own `--game`, `--rule`, `--target` and `--seed`."""
    # With no defaults, a flag given before the command is not wiped out by the command's own.
    flags = parser.add_argument_group("the game", argument_default=argparse.SUPPRESS)
    flags.add_argument(
        "--game", dest="variant", metavar="NAME", help=f"{_GAME_NAMES} (default: four-handed)"
    )
    flags.add_argument("--seed", type=int, help="the same seed gives the same game")
    flags.add_argument(
        "--target", type=int, help="points that win the game (default: 10, or 50 in bid-euchre)"
    )
    flags.add_argument(
        "--rule",
        action="append",
        metavar="NAME=VALUE",
        help="a house rule, such as joker=true or scoring.march=3; may be repeated. The games have "
        f"{listed({name: 0 for game in _GAMES.values() for name in rules_of(game)})}. "
        "To see what they do, run python -m euchre --game NAME --rule help",
    )


def given_flags(args: argparse.Namespace) -> list[str]:
    return [flag for name, flag in _GAME_FLAGS.items() if name in args]


def chosen_game(args: argparse.Namespace) -> type[Variant]:
    name = getattr(args, "variant", "four-handed")
    by_letters = {spelt.replace("-", ""): kind for spelt, kind in _GAMES.items()}
    game = by_letters.get(re.sub("[-_ ]", "", name).lower()) or imported(name, "game", _GAME_NAMES)
    if not (isinstance(game, type) and issubclass(game, Variant) and hasattr(game, "sides")):
        raise EuchreError(f"{name} is not a game: it must be a subclass of Variant, with sides")
    return game


def check_game(args: argparse.Namespace, variant: Variant, record: object) -> None:
    """Refuse a `--game` that is not the one in a record."""
    if "variant" in args and type(variant) is not chosen_game(args):
        raise EuchreError(f"{record} is of {type(variant).__name__}: drop --game")


def chosen_rules(args: argparse.Namespace) -> list[str]:
    target = [f"target={args.target}"] if "target" in args else []
    return [*target, *getattr(args, "rule", ())]


def chosen_variant(args: argparse.Namespace) -> Variant:
    """The variant that the flags of `add_game_flags` name."""
    return with_rules(chosen_game(args), chosen_rules(args))


def with_rules(game: type[Variant], rules: Iterable[str]) -> Variant:
    values: dict[str, str] = {}
    for rule in rules:
        name, equals, text = (part.strip() for part in rule.partition("="))
        if not equals:
            raise EuchreError(f"--rule takes NAME=VALUE, such as joker=true, not {rule!r}")
        name = name.replace("-", "_")
        games = [spelt for spelt, kind in _GAMES.items() if name in rules_of(kind)]
        if games and name not in rules_of(game):
            raise EuchreError(
                f"{name} is no rule of this game, but of --game {listed(games, 'or')}"
            )
        if arguments(game, {name: values.setdefault(name, text)}) != arguments(game, {name: text}):
            raise EuchreError(f"{name} is given two different values")
    for name, option in rules_of(game).items():
        if option.default is attrs.NOTHING and name not in values:
            raise EuchreError(f"{game.__name__} has no default for its rule {name}")
    return game(**arguments(game, values))


def list_rules(args: argparse.Namespace) -> None:
    """Say what each of the game's rules does, with any other flags applied."""
    game = chosen_game(args)
    for rule in describe(with_rules(game, [rule for rule in chosen_rules(args) if rule != "help"])):
        idle = "" if rule.active else " The other rules leave it no effect."
        print(f"{rule.name}={text_of(rule.value)}")
        print(f"    {rule.label}. {rule.help}".rstrip())
        limits = {"least": rule.minimum, "most": rule.maximum}
        bounds = "".join(f", at {end} {n}" for end, n in limits.items() if n is not None)
        print(f"    It may be {wanted(rules_of(game)[rule.name])}{bounds}.{idle}")


def compass(variant: Variant) -> list[str]:
    """Names for the seats, clockwise from the bottom of the table."""
    numbered = [f"Seat {seat}" for seat in range(variant.players)]
    return _COMPASS.get(variant.players, "").split() or numbered


_BUILT_IN: dict[str, Bot] = LEVELS | {
    "random": RandomBot(),
    "heuristic": LEVELS["club"],
    "search": LEVELS["expert"],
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
        default=SAMPLES,
        metavar="N",
        help=f"the effort: more is slower and surer (default: {SAMPLES})",
    )


def chosen_bot(args: argparse.Namespace) -> Bot:
    return load_bot(getattr(args, "bot", "heuristic"))


def load_bot(name: str) -> Bot:
    """A built-in bot, or an attribute of a module.

    A class is called with no arguments, and `module:attribute=TEXT` calls it with that text.
    """
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    path, given, text = name.partition("=")
    found: Any = imported(path, "bot", BOT_NAMES)
    with loading(name):
        bot = found(text) if given else found() if isinstance(found, type) else found
    if not callable(bot):
        raise EuchreError(f"{name} is not a bot: it must be a callable that takes (view, rng)")
    return cast(Bot, bot)
