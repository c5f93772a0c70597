"""The commands that measure bots and rules: `duel`, `tournament` and `survey`."""

import argparse
import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from math import isfinite
from typing import Any

import attrs

from euchre._support.checks import check_int
from euchre._support.seeds import seed_text
from euchre._support.words import listed
from euchre.arena import DuelResult, SurveyResult, TournamentResult, duel, survey, tournament
from euchre.arena.chunks import MAX_IN_FLIGHT
from euchre.cli._flags import (
    BOT_NAMES,
    add_bot_flag,
    add_game_flags,
    chosen_bot,
    chosen_game,
    chosen_rules,
    chosen_variant,
    load_bot,
    with_rules,
)
from euchre.cli._terminal import progress_line
from euchre.errors import EuchreError
from euchre.variants import BUILT_IN, Variant


@contextmanager
def pool_of(workers: int) -> Iterator[Executor | None]:
    if workers == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    if sys.platform == "win32":
        workers = min(workers, 61)  # Its limit. The result is the same with any number.
    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    try:
        yield pool
    except BrokenExecutor:
        pool.shutdown()
        raise EuchreError("a worker process died: try --workers 1 to see why") from None
    except BaseException:
        # A bot may be slow, or stuck, so the work in hand is not waited for.
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    pool.shutdown()


def _start_worker() -> None:
    # Ctrl-C reaches every process, and only the command's own should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    # A command that is killed has no chance to stop its workers.
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)


def add_measuring_flags(
    parser: argparse.ArgumentParser, hands: int, how_often: str, *, games: bool = True
) -> None:
    length = parser.add_mutually_exclusive_group()
    length.add_argument(
        "--hands", type=int, metavar="N", help=f"play N deals {how_often} (default: {hands})"
    )
    if games:
        length.add_argument(
            "--games", type=int, metavar="N", help=f"play N whole games {how_often}"
        )
    parser.add_argument(
        "--workers", type=int, default=1, metavar="N", help="processes to play in (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_game_flags(parser)
    parser.set_defaults(usual_hands=hands)


@contextmanager
def measuring(args: argparse.Namespace, counted: str) -> Iterator[dict[str, Any]]:
    """The keyword arguments that those flags stand for."""
    length = {"hands": args.usual_hands if args.hands is None else args.hands}
    if getattr(args, "games", None) is not None:
        length = {"games": args.games}
    workers = check_int("--workers", args.workers, 1, MAX_IN_FLIGHT)
    with pool_of(workers) as executor, progress_line(counted) as progress:
        seed = getattr(args, "seed", None)
        yield {**length, "seed": seed, "executor": executor, "progress": progress}


def report(
    args: argparse.Namespace,
    result: DuelResult | SurveyResult | TournamentResult,
    heading: str,
    **about: object,
) -> None:
    """Print a result: after the `heading`, or as JSON after the keys of `about`."""
    if args.json:
        fields = attrs.asdict(
            result, filter=lambda field, _: bool(field.repr), value_serializer=_for_json
        )
        print(json.dumps(about | fields))
    else:
        print(f"{heading}{result}\nSeed: {seed_text(result.seed)}")


def _for_json(_owner: object, field: "attrs.Attribute[Any] | None", value: Any) -> object:
    if field and field.name == "seed":
        return seed_text(value)  # JavaScript would round a long number.
    return None if isinstance(value, float) and not isfinite(value) else value  # JSON has no inf.


def duel_command(parser: argparse.ArgumentParser) -> None:
    """Measure one bot against another, on the same cards with the sides swapped."""
    parser.add_argument("a", metavar="A", help=f"the bot to measure: {BOT_NAMES}")
    parser.add_argument("b", metavar="B", help="its opponent")
    parser.add_argument(
        "--against", metavar="C", help="a third bot: compare how A and B do against it"
    )
    add_measuring_flags(parser, 1000, "twice each")
    parser.set_defaults(run=_duel)


def _duel(args: argparse.Namespace) -> None:
    if "bot" in args:
        raise EuchreError("duel names its own two bots: drop --bot")
    variant, a, b = chosen_variant(args), load_bot(args.a), load_bot(args.b)
    third = None if args.against is None else load_bot(args.against)
    with measuring(args, "pairs played") as options:
        result = duel(variant, a, b, third, **options)
    heading = f"{args.a} against {args.b}: "
    if result.each:
        of_a, of_b = (f"against {args.against}: {one}\n" for one in result.each)
        heading = f"{args.a} {of_a}{args.b} {of_b}{args.a} minus {args.b}: "
    report(args, result, heading, a=args.a, b=args.b, against=args.against)


def tournament_command(parser: argparse.ArgumentParser) -> None:
    """Rate several bots by a round robin on the same cards."""
    parser.add_argument("bots", nargs="+", metavar="BOT", help=f"two or more of {BOT_NAMES}")
    add_measuring_flags(parser, 1000, "in every pairing", games=False)
    parser.set_defaults(run=_tournament)


def _tournament(args: argparse.Namespace) -> None:
    if "bot" in args:
        raise EuchreError("tournament names its own bots: drop --bot")
    if repeated := [name for name in args.bots if args.bots.count(name) > 1]:
        raise EuchreError(f"{repeated[0]} is entered more than once")
    variant, bots = chosen_variant(args), {name: load_bot(name) for name in args.bots}
    with measuring(args, "deals played") as options:
        result = tournament(variant, bots, **options)
    report(args, result, "")


def survey_command(parser: argparse.ArgumentParser) -> None:
    """Count each seat's calls, loners, marches and euchres, and what a rule changes."""
    add_bot_flag(parser)
    parser.add_argument(
        "--base-rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule for both this game and the one it is compared with; may be repeated",
    )
    add_measuring_flags(parser, 2000, "in each game")
    parser.set_defaults(run=_survey)


def _survey(args: argparse.Namespace) -> None:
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
