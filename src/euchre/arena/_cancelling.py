"""Cancelling work quietly, on executors that log errors if it ends at the same moment."""

import logging
from collections.abc import Iterable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import TypeVar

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
