"""Spreading numbered tasks over an executor, in chunks and in bounded memory."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future
from pickle import PicklingError
from time import perf_counter
from traceback import format_exc
from typing import NamedTuple, TypeAlias, TypeVar

from euchre.arena._cancelling import cancel, cancellable
from euchre.errors import EuchreError

T = TypeVar("T")

# An executor does not tell how many workers it has. This is the most that one call keeps busy.
MAX_IN_FLIGHT = 256
# Long enough to dwarf the cost of sending a chunk, short enough that workers finish together.
_CHUNK_SECONDS = 0.1
_MAX_CHUNK = 200


class _Failure(NamedTuple):
    error: BaseException
    traceback: str


_Chunk: TypeAlias = tuple[list[T] | _Failure, float]


def in_order(
    task: Callable[[int], T], count: int, executor: Executor | None
) -> Generator[T, None, None]:
    """`task(0)` to `task(count - 1)`. Closing the generator cancels what has not started."""
    if executor is None:
        yield from map(task, range(count))
        return
    pending: deque[Future[_Chunk[T]]] = deque()
    sent, done, seconds, size = 0, 0, 0.0, 1
    try:
        while done < count:
            while sent < count and len(pending) < MAX_IN_FLIGHT:
                stop = min(sent + size, count)
                pending.append(_submit(executor, task, sent, stop))
                sent = stop
            # Waiting in order makes the error that surfaces the same for any number of workers.
            results, took = pending[0].result()
            pending.popleft()
            if isinstance(results, _Failure):
                if results.error.__traceback__ is None:  # It was lost between processes.
                    results.error.add_note(f"In the worker:\n{results.traceback}")
                raise results.error
            done, seconds = done + len(results), seconds + took
            size = max(1, int(_CHUNK_SECONDS / max(seconds / done, _CHUNK_SECONDS / _MAX_CHUNK)))
            yield from results
    finally:
        cancel(reversed(pending))


def _submit(
    executor: Executor, task: Callable[[int], T], start: int, stop: int
) -> Future[_Chunk[T]]:
    try:
        return cancellable(executor.submit(_run_chunk, task, start, stop))
    except (PicklingError, TypeError) as error:  # Dask pickles here, and buries the cause.
        raise EuchreError(
            f"the executor cannot send a bot or the variant: {error.__cause__ or error}"
        ) from error


def _run_chunk(task: Callable[[int], T], start: int, stop: int) -> _Chunk[T]:
    began = perf_counter()
    try:
        results = [task(number) for number in range(start, stop)]
    except (Exception, SystemExit) as error:  # Dask would log it once for each chunk in flight.
        return _Failure(error, format_exc()), 0.0
    return results, perf_counter() - began
