"""A pool of processes that never outlives its command."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from euchre.errors import EuchreError


@contextmanager
def pool_of(workers: int) -> Iterator[Executor | None]:
    if workers == 1:
        yield None
        return
    others = set(multiprocessing.active_children())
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
