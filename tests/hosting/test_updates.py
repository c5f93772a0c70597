"""`hosting.catch_up`."""

import dataclasses
import json
from contextlib import suppress
from pathlib import Path
from random import Random
from unittest import mock

import attrs
import pytest

from euchre import (
    Acted,
    Action,
    EuchreError,
    Event,
    FourHanded,
    IllegalActionError,
    Stage,
    Suit,
    TwoMan,
    hosting,
    records,
)
from euchre.search import sample_state
from euchre.stages import Playing
from tests.helpers import four, play_randomly, python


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


@attrs.frozen
class Stay(Action):
    pass


@attrs.frozen
class Drop(Action):
    pass


@attrs.frozen(repr=False)
class Wager(Action):
    on: object


@dataclasses.dataclass(frozen=True)
class Said(Event):
    what: object


class ByHand(Action):
    def __init__(self, amount):
        self.amount = amount

    def __str__(self):
        return f"by hand {self.amount}"

    def __eq__(self, other):
        return str(self) == str(other)

    def __hash__(self):
        return self.amount


CHOICES = [
    *(ByHand(1), ByHand(2)),
    *(Stay(), Drop(), Wager(Stay()), Wager(Drop()), Wager(1), Wager("1")),
    *(Wager(frozenset(suits)) for suits in (Suit, [Suit.CLUBS])),
]


def cursors(told):
    class Choosing(Stage):
        actions = (Stay, Drop, Wager, ByHand)

        def begin(self, draft):
            draft.ask(0)

        def legal(self, state):
            return CHOICES

        def apply(self, draft, action):
            pass

        def events(self, before, action, after):
            return [told(action)]

    game = type("Own", (FourHanded,), {"stages": (Choosing(), *FourHanded().stages)})()
    return [hosting.catch_up(game.new_game(seed=0).after(each), 1).cursor for each in CHOICES]


@pytest.mark.parametrize("told", [lambda action: Acted(0, action), Said])
def test_a_cursor_tells_any_two_events_apart(told):
    assert len({*cursors(told)}) == len(CHOICES)


def test_an_object_in_an_event_counts_by_what_it_holds():
    class Note:
        def __init__(self, action):
            self.action = action

    first, again = (cursors(lambda action: Said(Note(action))) for _ in range(2))
    assert first == again
    assert len({*first}) == len(CHOICES)


@pytest.mark.parametrize(("event", "kind"), [(Said(1), "Said"), (Acted({}, None), "dict")])
def test_json_refuses_an_event_that_it_would_not_hold_whole(event, kind):
    with pytest.raises(records.RecordError, match=f"JSON cannot hold a {kind}"):
        records.to_jsonable(event)


def test_a_cursor_is_the_same_in_another_process():
    code = "from tests.hosting.test_updates import Said, cursors; print(*cursors(Said))"
    assert python("-c", code, cwd=Path(__file__).parents[2]).stdout.split() == cursors(Said)


def test_a_whole_long_game_is_read_back_as_one_update():
    update = hosting.catch_up(play_randomly(FourHanded(target=150).new_game(seed=0)), 0)
    assert len(update.events) > 3000
    assert records.from_jsonable(json.loads(json.dumps(records.to_jsonable(update)))) == update


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": 1}, "is not the cursor after these events"),
        ({"cursor": "7"}, "is not the cursor after these events"),
        ({"events": None}, "events: expected a list, found null"),
        ({"events": [{"type": "Ruled"}] * 100_001}, "more than 100,000 events"),
        ({"events": [records.to_jsonable(TwoMan())]}, "item 0: expected Event, found TwoMan"),
        ({"view": {"type": "Ruled"}}, "view: expected PublicView, found Ruled"),
        ({"view": {"type": "Update"}}, "view: type: 'Update' is not"),
    ],
)
def test_a_damaged_update_is_refused(change, cause):
    with pytest.raises(records.RecordError, match=f"Update: .*{cause}"):
        records.from_jsonable(records.to_jsonable(hosting.catch_up(four(), 0)) | change)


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
