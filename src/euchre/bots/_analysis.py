"""A forecast in the units that players use."""

from collections.abc import Mapping
from math import fsum

import attrs

from euchre.bots._forecast import Ending, Forecast, mean, standard_error
from euchre.bots._hands import typical_hand
from euchre.bots._stakes import Stakes
from euchre.results import Outcome


@attrs.frozen(kw_only=True)
class Analysis:
    """What to expect of one action, for the side that takes it."""

    points: float
    """This hand's points for the side less the other's, or less the mean of the others'."""
    win_chance: float
    """The chance of winning the game, from 0 to 1. A tie counts as a share of a win."""
    points_standard_error: float
    """That of the sampling. It does not cover faults in the bot's picture of the players."""
    win_chance_standard_error: float
    """The same for `win_chance`."""
    outcomes: Mapping[Outcome, float] = attrs.field(hash=False)
    """The chance of each way for the hand to end, whoever the makers are. They add up to 1."""
    outcomes_as_makers: Mapping[Outcome, float] = attrs.field(hash=False)
    """The part of each of those chances in which this side are the makers."""


def analysis_of(forecast: Forecast, stakes: Stakes) -> Analysis:
    ends = [end for fate in forecast.values() for end in fate]
    total, endings = fsum(p for p, _ in ends), {ending for _, ending in ends}
    points = {end: stakes.plain(end.points) for end in endings}.__getitem__
    wins = {
        end: stakes.win_chance(end.points, thrown_in=end.outcome is Outcome.THROWN_IN)
        for end in endings
    }.__getitem__

    def outcomes(among: list[tuple[float, Ending]]) -> dict[Outcome, float]:
        return {how: fsum(p for p, end in among if end.outcome is how) / total for how in Outcome}

    points_error, win_error = standard_error(forecast, points), standard_error(forecast, wins)
    if points_error is None or win_error is None:
        # One world shows no spread, so the doubt is that of a hand and a game yet to be played.
        swing = typical_hand(stakes.view.variant).swing
        points_error, win_error = (0.0, 0.0) if stakes.view.result else (swing, 0.5)
    return Analysis(
        points=mean(forecast, points),
        win_chance=mean(forecast, wins),
        points_standard_error=points_error,
        win_chance_standard_error=win_error,
        outcomes=outcomes(ends),
        outcomes_as_makers=outcomes([(p, end) for p, end in ends if end.making]),
    )
