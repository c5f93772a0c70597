"""What `duel`, `survey` and `tournament` share: their flags, their workers and their output."""

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from typing import Any

import attrs

from euchre._support.checks import check_int
from euchre._support.seeds import seed_text
from euchre.arena import DuelResult, SurveyResult, TournamentResult
from euchre.arena._chunks import MAX_IN_FLIGHT
from euchre.cli._progress import progress_line
from euchre.cli._table import add_game_flags
from euchre.cli._workers import pool_of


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
    seed = seed_text(result.seed)  # JavaScript would round a long number.
    if args.json:
        fields = attrs.asdict(
            result, filter=lambda field, _: bool(field.repr), value_serializer=_finite
        )
        print(json.dumps(about | fields | {"seed": seed}))
    else:
        print(f"{heading}{result}\nSeed: {seed}")


def _finite(_owner: object, _field: object, value: object) -> object:
    return None if isinstance(value, float) and not isfinite(value) else value  # JSON has no inf.
