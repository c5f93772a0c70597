"""Spreading numbered tasks over an executor, in chunks and in bounded memory."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from pickle import PicklingError
from time import perf_counter
from traceback import format_exc
from typing import NamedTuple, TypeAlias, TypeVar

from euchre.errors import EuchreError

T = TypeVar("T")


class _Cancellable(Future[T]):
    """A future that ignores an outcome which comes after it was cancelled.

    Dask does not check for that, nor does Python 3.11's pool when a worker dies.
    """

    def set_result(self, result: T) -> None:
        with suppress(InvalidStateError):
            super().set_result(result)

    def set_exception(self, exception: BaseException | None) -> None:
        with suppress(InvalidStateError):
            super().set_exception(exception)


def cancellable(future: Future[T]) -> Future[T]:
    if type(future) is Future:  # The executor keeps this very object, so a wrapper would not do.
        future.__class__ = _Cancellable
    return future


def cancel(futures: Iterable[Future[T]]) -> None:
    for future in futures:
        logging.getLogger("tornado.application").addFilter(_is_news)  # Adding it again is harmless.
        future.cancel()


def _is_news(record: logging.LogRecord) -> bool:
    """False for Dask's complaint that one of our chunks was cancelled as it fetched the result."""
    error = record.exc_info[1] if record.exc_info else None
    return not (type(error).__name__ == "FutureCancelledError" and "_run_chunk-" in str(error))


# An executor does not tell how many workers it has. This is the most that one call keeps busy.
MAX_IN_FLIGHT = 256
# Long enough to dwarf the cost of sending a chunk, short enough that workers finish together.
_CHUNK_SECONDS = 0.1
_MAX_CHUNK = 200


class _Raised(NamedTuple):
    error: BaseException
    traceback: str


_Chunk: TypeAlias = tuple[list[T] | _Raised, float]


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
            if isinstance(results, _Raised):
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
        return _Raised(error, format_exc()), 0.0
    return results, perf_counter() - began
