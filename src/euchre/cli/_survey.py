"""Count how often each seat calls, goes alone, marches and is euchred, and what a rule changes."""

import argparse

from euchre._support.words import listed
from euchre.arena import survey
from euchre.cli._bots import add_bot_flag, chosen_bot
from euchre.cli._measuring import add_measuring_flags, measuring, report
from euchre.cli._table import chosen_game, chosen_rules, with_rules
from euchre.variants import BUILT_IN, Variant


def set_up(parser: argparse.ArgumentParser) -> None:
    add_bot_flag(parser)
    parser.add_argument(
        "--base-rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule for both this game and the one it is compared with; may be repeated",
    )
    add_measuring_flags(parser, 2000, "in each game")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    game, changes, shared = chosen_game(args), chosen_rules(args), args.base_rule
    variant, bot = with_rules(game, shared + changes), chosen_bot(args)
    base_game = game if changes else _built_on(variant)
    base = with_rules(base_game, shared) if base_game else None
    with measuring(args, "deals played" if args.games is None else "games played") as options:
        result = survey(variant, bot, base=base, **options)
    name, base_name = _name(game, shared + changes), base_game and _name(base_game, shared)
    heading = f"{name}, beside the base game {base_name}.\n" if base else f"{name}.\n"
    bot_name = getattr(args, "bot", "heuristic")
    report(args, result, heading, bot=bot_name, game=name, base_game=base_name)


def _built_on(variant: Variant) -> type[Variant] | None:
    """The built-in game that a user's own is a subclass of, if it has the same sides."""
    for parent in type(variant).__mro__[1:]:
        if parent in BUILT_IN.values():
            game: type[Variant] = parent
            return game if game.sides == variant.sides else None
    return None


def _name(game: type[Variant], rules: list[str]) -> str:
    return f"{game.__name__} with {listed(rules)}" if rules else game.__name__
