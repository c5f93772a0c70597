"""What follows from a variant's `ends_the_game`, which alone says when a game is over."""

from euchre._support.checks import has_own_hook
from euchre.core.table import Table, resigned_side
from euchre.events import GameEnded
from euchre.scoring import leader

_HORIZON = 1000  # Points. Each number up to this is tried in turn.


def points_needed(table: Table) -> tuple[int, ...] | None:
    if table.variant.hand_limit is not None and not has_own_hook(table.variant, "ends_the_game"):
        return None  # There is no total to reach, even in the last hand.
    needed = [_needed_by(side, table) for side in range(len(table.score))]
    return None if None in needed else tuple(points or 0 for points in needed)


def _needed_by(side: int, table: Table) -> int | None:
    variant, score, played = table.variant, table.score, table.hands_played + 1
    before, ours, after = score[:side], score[side], score[side + 1 :]

    def wins(points: int) -> bool:
        return variant.ends_the_game((*before, ours + points, *after), played)

    to_lead = max(0, max(before + after) + 1 - ours)
    for points in range(to_lead, to_lead + _HORIZON):
        if wins(points):
            return points
    # A target may be far beyond the horizon. Under the library's own endings, more points never
    # undo a win, so halving finds where winning begins.
    short, enough = points, points + variant.target + variant.win_by + abs(ours)
    if has_own_hook(variant, "ends_the_game") or not wins(enough):
        return None
    while (middle := (short + enough) // 2) > short:
        short, enough = (short, middle) if wins(middle) else (middle, enough)
    return enough


def game_ended(table: Table) -> GameEnded:
    variant, score, resigned = table.variant, table.score, resigned_side(table)
    afloat = tuple(max(points, 0) for points in score)
    sank = resigned is None and not variant.ends_the_game(afloat, table.hands_played)
    sunk = score.index(min(score)) if sank else None
    return GameEnded(leader(score, resigned), score, variant.sides, sunk=sunk, resigned=resigned)
