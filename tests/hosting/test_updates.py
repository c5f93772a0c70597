"""`hosting.catch_up`."""

from contextlib import suppress
from random import Random
from unittest import mock

import pytest

from euchre import EuchreError, FourHanded, IllegalActionError, TwoMan, hosting, records
from euchre.search import sample_state
from euchre.stages import Playing
from tests.helpers import four, play_randomly


@pytest.mark.parametrize("seat", [0, None])
def test_a_clients_log_stays_true_through_undos_and_restarts(seat):
    rng, game = Random(0), TwoMan()
    state, log, cursor, cuts = game.new_game(seed=0), [], None, 0
    for turn in range(150):
        if rng.random() < 0.3:
            with suppress(IllegalActionError):
                state = hosting.undo(state, rng.randrange(2))
        state = play_randomly(state, turn, rng.randrange(5))
        if turn % 20 == 0:
            state = records.loads(records.dumps(state))
        update = hosting.catch_up(state, seat, cursor)
        cuts += update.start < len(log)
        assert update.start >= len(log) - 40
        log[update.start :], cursor = update.events, update.cursor
        assert tuple(log) == game.events(state, seat)
    assert cuts > 5
    assert hosting.catch_up(state, seat, cursor).events == ()


def test_an_undo_is_noticed_after_play_has_passed_the_same_count():
    cursor = hosting.catch_up(four("pass, pass"), 1).cursor
    assert hosting.catch_up(four("pass, pass, call H"), 1, cursor).start == 3
    assert hosting.catch_up(four("pass, call H, discard 9S, play JH"), 1, cursor).start == 0


def test_a_cursor_tells_nothing_that_the_view_does_not():
    state = four("call H, discard 9S, play JH")
    update = hosting.catch_up(state, 1)
    for seed in range(5):
        assert hosting.catch_up(sample_state(update.view, Random(seed)), 1) == update
    assert len(update.cursor) < 64


def test_only_the_new_events_are_worked_out():
    class Watched(Playing):
        events = mock.Mock(return_value=[])

    game = type("Long", (FourHanded,), {"stages": (*FourHanded().stages[:-1], Watched())})
    state = play_randomly(game(target=50).new_game(seed=0), steps=300)
    cursor = hosting.catch_up(state, 0).cursor
    Watched.events.reset_mock()
    hosting.catch_up(play_randomly(state, steps=6), 0, cursor)
    assert 0 < Watched.events.call_count <= 2 * 6


def test_bad_input():
    state = four("pass")
    with pytest.raises(EuchreError, match="'7' is not a cursor"):
        hosting.catch_up(state, 0, "7")
    with pytest.raises(EuchreError, match="since is 3, but the game has had only 2 events"):
        state.variant.events(state, 0, since=3)
