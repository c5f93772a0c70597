"""A reviewed game in words."""

from collections.abc import Iterator, Sequence

from euchre._support.words import cards, count, listed
from euchre.actions import NextHand
from euchre.cli._table import compass
from euchre.core import Phase, State
from euchre.narration import describe, describe_action
from euchre.review import Mark, Review, _kept_comments

_WORST = 3
_KEY = (
    "[?!] is doubtful, [?] an error and [??] a blunder. The points, which are a side's less its "
    "rivals', and the chance of winning are averages over the deals that the player could not "
    "tell apart."
)


def commentary(found: Review) -> Iterator[str]:
    """Lines that are safe to print, though a record's names and comments may hold anything."""
    game = found.game
    names = compass(game.state.variant)
    if given := dict(enumerate(game.players)):  # Its own North may sit anywhere.
        names = [given.get(seat) or f"Seat {seat}" for seat in range(len(names))]
    for line in (*_story(found, names), "", *_summary(found, names)):
        yield "".join(letter if letter.isprintable() else " " for letter in line)


def _story(found: Review, names: Sequence[str]) -> Iterator[str]:
    game, variant = found.game, found.game.state.variant
    marks = {mark.index: mark for mark in found.marks}
    comments: dict[int, list[str]] = {}
    for comment in _kept_comments(found):
        comments.setdefault(comment.index, []).append(f"  Comment: {comment.text}")
    if game.title:
        yield from (game.title, "")
    if game._has_no_deals:
        yield "The record holds no deals."
        return
    states, told = variant.replay(game.state), 0
    for index, state in enumerate(states, start=-1):
        # A spectator is shown no hand and no discard, and so no card that was filled in.
        first, *rest = (describe(e, names) for e in variant.events(state, None, since=told))
        told += 1 + len(rest)
        if found.hand not in (None, state.hand_number):
            continue
        if not state.turns:
            follows_another = found.hand is None and state.hand_number > 0
            yield from [""] * follows_another + [f"Hand {state.hand_number + 1}."]
        yield first
        if mark := marks.get(index):
            yield from (f"  {mark}", f"  {_holding(states[index], mark, names)}")
        yield from comments.get(index, ())
        yield from rest
    if game.state.phase is not Phase.GAME_OVER and found.hand in (None, game.state.hand_number):
        yield "The record stops here, before the end of the game."


def _holding(before: State, mark: Mark, names: Sequence[str]) -> str:
    held = cards(before.variant.view(before, mark.seat).hand) or "cards unseen"
    return f"{names[mark.seat]} held {held}, and chose to {describe_action(mark.action)}."


def _summary(found: Review, names: Sequence[str]) -> Iterator[str]:
    scope = f" by {listed(names[seat] for seat in found.seats)}" if found.seats else ""
    scope += "" if found.hand is None else f" in hand {found.hand + 1}"
    judged = count(found.judged, "decision")
    yield f"Judged {judged}{scope}, and marked {len(found.marks) or 'none'}."
    if found.forced:
        yield f"Not judged: {count(found.forced, 'move')} with no choice."
    if found.unknown:
        yield (
            f"Not judged: {count(found.unknown, 'move')} where the record does not give "
            "all of the player's own cards or discards."
        )
    if found.marks:
        yield "The costliest:"
        history = found.game.state.history
        for mark in sorted(found.marks, key=lambda mark: -mark.win_chance_lost)[:_WORST]:
            hand = 1 + sum(isinstance(action, NextHand) for _, action in history[: mark.index])
            chose = f"{names[mark.seat]} chose to {describe_action(mark.action)}"
            yield f"  Hand {hand}: {chose}. {mark}"
        yield _KEY
