"""Measure one bot against another, on the same cards with the sides swapped."""

import argparse
import json
import multiprocessing
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, InvalidStateError, ProcessPoolExecutor
from contextlib import contextmanager
from math import isfinite

import attrs

from euchre._checks import check_int
from euchre._seeds import seed_text
from euchre.arena import DuelResult, duel
from euchre.arena._chunks import MAX_IN_FLIGHT
from euchre.cli._bots import BOT_NAMES, load_bot
from euchre.cli._progress import progress_line
from euchre.cli._table import add_game_flags, chosen_variant
from euchre.errors import EuchreError

_HANDS = 1000


def set_up(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help=f"the bot to measure: {BOT_NAMES}")
    parser.add_argument("b", metavar="B", help="its opponent")
    length = parser.add_mutually_exclusive_group()
    length.add_argument(
        "--hands", type=int, metavar="N", help=f"play N deals twice each (default: {_HANDS})"
    )
    length.add_argument("--games", type=int, metavar="N", help="play N whole games twice each")
    parser.add_argument(
        "--workers", type=int, default=1, metavar="N", help="processes to play in (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_game_flags(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if "bot" in args:
        raise EuchreError("duel names its own two bots: drop --bot")
    workers = check_int("--workers", args.workers, 1, MAX_IN_FLIGHT)
    variant, a, b = chosen_variant(args), load_bot(args.a), load_bot(args.b)
    with _pool(workers) as executor, progress_line("pairs played") as progress:
        result = duel(
            variant,
            a,
            b,
            hands=_HANDS if args.hands is None and args.games is None else args.hands,
            games=args.games,
            seed=getattr(args, "seed", None),
            executor=executor,
            progress=progress,
        )
    if args.json:
        print(json.dumps({"a": args.a, "b": args.b, **_jsonable(result)}))
    else:
        print(f"{args.a} against {args.b}: {result}\nSeed: {seed_text(result.seed)}")


def _jsonable(result: DuelResult) -> dict[str, object]:
    # JSON has no infinity, and JavaScript would round a long seed.
    interval = [end if isfinite(end) else None for end in result.interval]
    return attrs.asdict(result) | {"interval": interval, "seed": seed_text(result.seed)}


@contextmanager
def _pool(workers: int) -> Iterator[Executor | None]:
    if workers == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    # Ctrl-C reaches every process, and only this one should answer it.
    pool = ProcessPoolExecutor(
        workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield pool
    except BrokenExecutor:
        pool.shutdown()
        raise EuchreError("a worker process died: try --workers 1 to see why") from None
    except BaseException:
        # A bot may be slow, or stuck, so the work in hand is not waited for.
        threading.excepthook = _ignore_cancelled_work
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    pool.shutdown()


def _ignore_cancelled_work(failure: threading.ExceptHookArgs) -> None:
    # Python 3.11's pool trips on cancelled work if it happens to see its workers die first.
    if failure.exc_type is not InvalidStateError:
        threading.__excepthook__(failure)
