"""Rate several bots by a round robin on the same cards."""

import argparse

from euchre.arena import tournament
from euchre.cli._bots import BOT_NAMES, load_bot
from euchre.cli._measuring import add_measuring_flags, measuring, report
from euchre.cli._table import chosen_variant
from euchre.errors import EuchreError


def set_up(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", nargs="+", metavar="BOT", help=f"two or more of {BOT_NAMES}")
    add_measuring_flags(parser, 1000, "in every pairing", games=False)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if "bot" in args:
        raise EuchreError("tournament names its own bots: drop --bot")
    if repeated := [name for name in args.bots if args.bots.count(name) > 1]:
        raise EuchreError(f"{repeated[0]} is entered more than once")
    variant, bots = chosen_variant(args), {name: load_bot(name) for name in args.bots}
    with measuring(args, "deals played") as options:
        result = tournament(variant, bots, **options)
    report(args, result, "")
