"""Telling a client what it has missed."""

from euchre._support.checks import brief, check_type
from euchre.core import (
    CURSOR,
    State,
    Update,
    at_event_count,
    check_seat,
    event_digest,
    this_hand,
    view_of,
)
from euchre.errors import EuchreError


def catch_up(state: State, seat: int | None, cursor: str | None = None) -> Update:
    """What a seat, or with `None` a spectator, needs to be told since it was given a cursor.

    A cursor is made from the events that its holder has seen, so it tells them nothing more, and
    it outlasts the process. After an undo, `start` goes back to the hand's deal or the game's.
    """
    variant = check_type("state", state, State).variant
    viewer = None if seat is None else check_seat(variant, seat)
    start = 0 if cursor is None else _still_true(state, viewer, cursor)
    # The second mark is for after an undo, which seldom reaches an earlier hand.
    marks = [event_digest(each, viewer) for each in (state, this_hand(state)[0].previous)]
    return Update(
        view=view_of(state, viewer),
        start=start,
        events=variant.events(state, viewer, start),
        cursor="-".join(f"{count}.{digest}" for count, digest in marks),
    )


def _still_true(state: State, viewer: int | None, cursor: str) -> int:
    """How many of the events that the cursor's holder has had are known to be this game's."""
    if not (found := CURSOR.fullmatch(check_type("cursor", cursor, str))):
        raise EuchreError(f"{brief(cursor)} is not a cursor: pass the last update's, or None")
    event_digest(state, viewer)  # Counts the events, which `at_event_count` needs.
    for count, digest in (found.group(1, 2), found.group(3, 4)):
        if event_digest(at_event_count(state, int(count)), viewer) == (int(count), digest):
            return int(count)
    return 0
