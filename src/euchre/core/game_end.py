"""The points needed to win, by `ends_the_game`, which alone says when a game is over."""

from typing import Any

from euchre._support.checks import has_own_hook

_HORIZON = 1000  # Points. Each number up to this is tried in turn.


def points_needed(table: Any) -> tuple[int, ...] | None:
    if table.variant.hand_limit is not None and not has_own_hook(table.variant, "ends_the_game"):
        return None  # There is no total to reach, even in the last hand.
    needed = [_needed_by(side, table) for side in range(len(table.score))]
    return None if None in needed else tuple(points or 0 for points in needed)


def _needed_by(side: int, table: Any) -> int | None:
    variant, score, played = table.variant, table.score, table.hands_played + 1
    before, ours, after = score[:side], score[side], score[side + 1 :]

    def wins(points: int) -> bool:
        return bool(variant.ends_the_game((*before, ours + points, *after), played))

    to_lead = max(0, max(before + after) + 1 - ours)
    for points in range(to_lead, to_lead + _HORIZON):
        if wins(points):
            return points
    # A target may be far beyond the horizon. Under the library's own endings, more points never
    # undo a win, so halving finds where winning begins.
    short = points
    enough: int = points + variant.target + variant.win_by + abs(ours)
    if has_own_hook(variant, "ends_the_game") or not wins(enough):
        return None
    while (middle := (short + enough) // 2) > short:
        short, enough = (short, middle) if wins(middle) else (middle, enough)
    return enough
