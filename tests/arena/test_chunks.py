import logging
from concurrent.futures import Executor, Future
from itertools import count, islice

import pytest

from euchre.arena import chunks
from euchre.arena.chunks import MAX_IN_FLIGHT, in_order


class Lazy(Executor):
    """Runs a chunk only when its result is asked for."""

    def __init__(self):
        self.futures, self.sizes, self.most_pending = [], [], 0

    def submit(self, function, task, start, stop):
        future = Future()

        def result():
            future.set_result(function(task, start, stop))
            return Future.result(future)

        future.result = result
        self.futures.append(future)
        self.sizes.append(stop - start)
        self.most_pending = max(self.most_pending, sum(not f.done() for f in self.futures))
        return future


@pytest.mark.parametrize(("seconds", "size"), [(0.3, 1), (0.024, 4), (0, 200)])
def test_chunks_fit_the_speed_of_the_task(monkeypatch, seconds, size):
    ticks = count()
    monkeypatch.setattr(chunks, "perf_counter", lambda: 0)

    def task(number):
        now = (next(ticks) + 1) * seconds
        monkeypatch.setattr(chunks, "perf_counter", lambda: now)
        return number

    executor = Lazy()
    assert list(in_order(task, 700, executor)) == list(range(700))
    assert (max(executor.sizes), executor.most_pending) == (size, MAX_IN_FLIGHT)


def test_stopping_early_cancels_the_rest():
    executor = Lazy()
    results = in_order(str, 10**12, executor)
    assert list(islice(results, 2)) == ["0", "1"]
    results.close()
    assert [f.cancelled() for f in executor.futures] == [False] * 2 + [True] * (MAX_IN_FLIGHT - 1)


def test_an_error_cancels_the_rest():
    executor = Lazy()
    with pytest.raises(ZeroDivisionError):
        list(in_order(lambda number: 1 / (number - 1), 10, executor))
    assert [future.cancelled() for future in executor.futures] == [False] * 2 + [True] * 8


@pytest.mark.parametrize("outcome", ["set_result", "set_exception"])
def test_an_outcome_that_comes_after_the_cancelling_is_ignored(outcome):
    executor = Lazy()
    results = in_order(str, 2, executor)
    next(results)
    results.close()
    getattr(executor.futures[1], outcome)(KeyError())  # As Dask does, without asking.
    assert executor.futures[1].cancelled()


def test_dask_complains_only_of_other_cancelled_work(caplog):
    class FutureCancelledError(Exception):
        """As Dask words it, with the task's key."""

    results = in_order(str, 2, Lazy())
    next(results)
    results.close()
    for task in (chunks._run_chunk.__name__, "other"):
        error = FutureCancelledError(f"{task}-dd447136 cancelled for reason: unknown.")
        logging.getLogger("tornado.application").error(task, exc_info=error)
    assert caplog.messages == ["other"]
