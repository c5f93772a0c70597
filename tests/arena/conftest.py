from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from euchre.arena import _series


@pytest.fixture(scope="package")
def pool():
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        yield executor


@pytest.fixture
def ends(monkeypatch):
    """The last state of everything played, in order."""
    states, positions = [], _series.positions

    def spy(start, bots, seed):
        states.append(start)
        for state in positions(start, bots, seed):
            states[-1] = state
            yield state

    monkeypatch.setattr(_series, "positions", spy)
    return states
