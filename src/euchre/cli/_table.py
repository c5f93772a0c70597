"""The flags that choose a game, and the names of its players."""

import argparse
import json
from typing import Any

from euchre.errors import EuchreError
from euchre.records._options import build_variant
from euchre.variants import FourHanded, TwoMan, Variant

GAME_FLAGS = ("two_man", "seed", "target", "rule")

_WORDS = {"true": True, "yes": True, "false": False, "no": False, "none": None}
_RANKS = {"7": "SEVEN", "8": "EIGHT", "9": "NINE"}


def add_game_flags(parser: argparse.ArgumentParser) -> None:
    # With no defaults, a flag given before the command is not wiped out by the command's own.
    flags = parser.add_argument_group("the game", argument_default=argparse.SUPPRESS)
    flags.add_argument("--two-man", action="store_true", help="the game for two, with dummies")
    flags.add_argument("--seed", type=int, help="the same seed gives the same game")
    flags.add_argument("--target", type=int, help="points that win the game (default: 10)")
    flags.add_argument(
        "--rule",
        action="append",
        metavar="NAME=VALUE",
        help="a house rule, such as joker=true or scoring.march=3; may be repeated",
    )


def chosen_variant(args: argparse.Namespace) -> Variant:
    options: dict[str, Any] = {"target": args.target} if "target" in args else {}
    for rule in getattr(args, "rule", ()):
        name, equals, text = (part.strip() for part in rule.partition("="))
        if not equals:
            raise EuchreError(f"--rule takes NAME=VALUE, such as joker=true, not {rule!r}")
        name = name.replace("-", "_")
        if name == "scoring":
            raise EuchreError("set points one at a time, as in --rule scoring.march=3")
        group = options.setdefault("scoring", {}) if name.startswith("scoring.") else options
        key, value = name.removeprefix("scoring."), _value(name, text)
        if group.setdefault(key, value) != value:
            raise EuchreError(f"{name} is given two different values")
    try:
        return build_variant(TwoMan if "two_man" in args else FourHanded, options)
    except TypeError as error:
        raise EuchreError(f"--rule: {error}") from None


def _value(name: str, text: str) -> object:
    if name == "lowest_rank":
        return _RANKS.get(text, text.upper())
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _WORDS.get(text.lower(), text)


def compass(variant: Variant) -> list[str]:
    """Names for the seats, clockwise from the bottom of the table."""
    return ["South", "North"] if variant.players == 2 else ["South", "West", "North", "East"]
