"""Measure one bot against another, on the same cards with the sides swapped."""

import argparse

from euchre.arena import duel
from euchre.cli._bots import BOT_NAMES, load_bot
from euchre.cli._measuring import add_measuring_flags, measuring, report
from euchre.cli._table import chosen_variant
from euchre.errors import EuchreError


def set_up(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help=f"the bot to measure: {BOT_NAMES}")
    parser.add_argument("b", metavar="B", help="its opponent")
    add_measuring_flags(parser, 1000, "twice each")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if "bot" in args:
        raise EuchreError("duel names its own two bots: drop --bot")
    variant, a, b = chosen_variant(args), load_bot(args.a), load_bot(args.b)
    with measuring(args, "pairs played") as options:
        result = duel(variant, a, b, **options)
    report(args, result, f"{args.a} against {args.b}: ", a=args.a, b=args.b)
