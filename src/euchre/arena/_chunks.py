"""Spreading numbered tasks over an executor, in chunks and in bounded memory."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from pickle import PicklingError
from time import perf_counter
from typing import TypeVar

from euchre.errors import EuchreError

T = TypeVar("T")

# An executor does not tell how many workers it has. This is the most that one call keeps busy.
MAX_IN_FLIGHT = 256
# Long enough to dwarf the cost of sending a chunk, short enough that workers finish together.
_CHUNK_SECONDS = 0.1
_MAX_CHUNK = 200


def in_order(
    task: Callable[[int], T], count: int, executor: Executor | None
) -> Generator[T, None, None]:
    """`task(0)` to `task(count - 1)`. Closing the generator cancels what has not started."""
    if executor is None:
        yield from map(task, range(count))
        return
    pending: deque[Future[tuple[list[T], float]]] = deque()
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
            done, seconds = done + len(results), seconds + took
            size = max(1, int(_CHUNK_SECONDS / max(seconds / done, _CHUNK_SECONDS / _MAX_CHUNK)))
            yield from results
    finally:
        for future in reversed(pending):
            future.cancel()


class _Cancellable(Future[T]):
    """A future that ignores an outcome which comes after it was cancelled.

    Dask does not check for that, nor does Python 3.11's pool when a worker dies. Both log errors.
    """

    def set_result(self, result: T) -> None:
        with suppress(InvalidStateError):
            super().set_result(result)

    def set_exception(self, exception: BaseException | None) -> None:
        with suppress(InvalidStateError):
            super().set_exception(exception)


def _submit(
    executor: Executor, task: Callable[[int], T], start: int, stop: int
) -> Future[tuple[list[T], float]]:
    try:
        future = executor.submit(_run_chunk, task, start, stop)
    except (PicklingError, TypeError) as error:  # Dask pickles here, and buries the cause.
        raise EuchreError(
            f"the executor cannot send a bot or the variant: {error.__cause__ or error}"
        ) from error
    if type(future) is Future:  # The executor keeps this very object, so a wrapper would not do.
        future.__class__ = _Cancellable
    return future


def _run_chunk(task: Callable[[int], T], start: int, stop: int) -> tuple[list[T], float]:
    began = perf_counter()
    results = [task(number) for number in range(start, stop)]
    return results, perf_counter() - began
