"""What points are worth at a given score, by how they change the chance of winning the game."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum

from euchre import scoring
from euchre.bots import _fitted
from euchre.core.view import View
from euchre.variants import Variant

_FAR = 12  # Points or hands from the end, beyond which one point is as good as another.
_HORIZON = 20  # Hands. A game still level by then is called even.
_TINY = 1e-4

_Rules = tuple[int, int, int | None, tuple[tuple[float, int, int], ...]]


def game_of(variant: Variant) -> str:
    """A game's key in the tables of `_fitted`."""
    return f"{variant.players}{' with a dummy' * (len(variant.dummy_sizes) == 1)}"


def plain(points: Sequence[int], side: int) -> float:
    """A side's points less the mean of the others'."""
    return points[side] - (sum(points) - points[side]) / (len(points) - 1)


def worth_of(view: View, points: Sequence[int]) -> float:
    """These points by side, for the view's. With three sides they count as they are."""
    side = view.variant.side_of(view.seat)
    return worth(view, points[side], points[1 - side]) if len(points) == 2 else plain(points, side)


def thrown_in(view: View) -> float:
    return worth(view, 0, 0, thrown_in=True) if len(view.score) == 2 else 0.0


def worth(view: View, ours: int, theirs: int, *, thrown_in: bool = False) -> float:
    """These points for our side and theirs, scaled so that a single point either way is 1 or -1."""
    variant, side = view.variant, view.variant.side_of(view.seat)
    needed = view.points_needed
    if needed:
        simple = min(ours, needed[side]) - min(theirs, needed[1 - side])
        if max(needed) > _FAR:
            return simple
    else:
        simple = ours - theirs
        if (variant.hand_limit or 0) - view.hands_played > _FAR:
            return simple
    rules = (
        variant.target,
        variant.win_by,
        variant.hand_limit,
        _outcomes(variant.scoring, game_of(variant)),
    )

    def chance(us: int, them: int, thrown_in: bool = False) -> float:
        score = view.score[side] + us, view.score[1 - side] + them
        played = view.hands_played + (not thrown_in) if variant.hand_limit else 0
        we_dealt = variant.side_of(view.dealer) == side
        we_deal_next = we_dealt == (thrown_in and variant.same_dealer_redeals)
        return _chance(rules, score, played, we_deal_next, _HORIZON)

    # Where one point changes nothing, as in a last hand, the scale comes from the fewest that do.
    for points in range(1, _FAR):
        up, down = chance(points, 0), chance(0, points)
        if up - down > _TINY:
            return points * (2 * chance(ours, theirs, thrown_in) - up - down) / (up - down)
    return simple


@lru_cache(maxsize=64)
def _outcomes(points: scoring.Scoring, game: str) -> tuple[tuple[float, int, int], ...]:
    """Each way that a hand ends: its chance, the dealing side's points and the other's."""
    ends = [
        scoring.hand_points(tricks, points, alone=alone)
        for tricks, alone in ((3, False), (5, False), (5, True), (2, False))
    ]
    chances = _fitted.OUTCOMES[game]
    ends += [(defenders, makers) for makers, defenders in ends]
    return tuple((p / fsum(chances), *end) for p, end in zip(chances, ends, strict=True) if p)


@lru_cache(maxsize=2**15)
def _chance(
    rules: _Rules, score: tuple[int, int], played: int, we_deal: bool, horizon: int
) -> float:
    """Our chance of winning between equal players."""
    target, win_by, hand_limit, outcomes = rules
    if not horizon or scoring.game_over(score, played, target, win_by, hand_limit):
        return {0: 1.0, 1: 0.0, None: 0.5}[scoring.leader(score)]
    total, played = 0.0, played + 1 if hand_limit else 0
    for chance, dealers, others in outcomes:
        us, them = (dealers, others) if we_deal else (others, dealers)
        total += chance * _chance(
            rules, (score[0] + us, score[1] + them), played, not we_deal, horizon - 1
        )
    return total
