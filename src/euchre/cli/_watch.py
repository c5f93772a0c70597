"""Narrate a game between bots."""

import argparse

from euchre.arena import play_game
from euchre.cli._bots import add_bot_flag, chosen_bot
from euchre.cli._table import add_game_flags, chosen_variant, compass
from euchre.events import HandEnded
from euchre.narration import describe


def set_up(parser: argparse.ArgumentParser) -> None:
    add_game_flags(parser)
    add_bot_flag(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    variant, bot = chosen_variant(args), chosen_bot(args)
    state = play_game(variant, [bot] * variant.players, seed=getattr(args, "seed", None))
    for event in variant.events(state, None):
        print(describe(event, compass(variant)))
        if isinstance(event, HandEnded):
            print()
