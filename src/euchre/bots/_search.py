"""The strong bot: it deals the unseen cards many times, and tries each action in every deal."""

from random import Random

import attrs

from euchre._support.checks import at_least
from euchre.actions import Action, Call
from euchre.bots._analysis import Analysis, analysis_of
from euchre.bots._base import choices
from euchre.bots._forecast import Forecast, value
from euchre.bots._heuristic import HeuristicBot
from euchre.bots._looking import Looker, looker
from euchre.bots._race import Race
from euchre.bots._stakes import Stakes
from euchre.core import View

# In thirds of `samples`: each look doubles the evidence. A close choice between two gets them all.
_LOOKS = (1, 1, 2, 4, 8)
_MOST_TRIES = 36  # Those thirds times the actions tried, so that a wide choice is no slower.


@attrs.frozen(kw_only=True)
class SearchBot:
    """The strongest bot here. It reads the others' bids and plays, and plays to the score.

    Its effort is set by the `samples` of the unseen cards, so a given `rng` repeats its play. It
    takes from a third of them for a plain choice to about five times as many for a close one.
    """

    samples: int = attrs.field(default=300, validator=at_least(1))

    def __call__(self, view: View, rng: Random) -> Action:
        legal = choices(view)
        if len(legal) == 1:
            return legal[0]
        searcher = looker(Stakes(view), rng)
        race = _race(searcher)
        tries = 0
        for thirds in _LOOKS:
            tries += thirds * len(race.actions)
            if tries > _MOST_TRIES and race.weights:  # The first look is taken however wide.
                break
            samples = searcher.affordable(self.samples * thirds // 3)
            race.add(searcher.look(samples, race.actions), samples)
            if not race.narrow():
                break
        return race.winner()

    def evaluate(self, view: View, rng: Random) -> dict[Action, float]:
        """Each legal action's value: this hand's points for the seat's side less the other's.

        Points count for what they do to the chance of winning, with a single point as 1. So at
        nine all, a march or a lone march is worth 1 too. In `BidEuchre`, or for a variant that
        overrides a hook, the values are plain points. To show people, use `analyse`.
        """
        return search(view, rng, self.samples).values()

    def analyse(self, view: View, rng: Random) -> dict[Action, Analysis]:
        """What each legal action leads to: plain points, and the chance of winning the game."""
        return search(view, rng, self.samples).analyses()


@attrs.frozen
class Findings:
    """What one search found, for each legal action in order."""

    searcher: Looker
    forecasts: dict[Action, Forecast]

    def values(self) -> dict[Action, float]:
        return {action: value(forecast) for action, forecast in self.forecasts.items()}

    def analyses(self) -> dict[Action, Analysis]:
        return {action: self.analysis(action) for action in self.forecasts}

    def analysis(self, action: Action) -> Analysis:
        return analysis_of(self.forecasts[action], self.searcher.stakes)


def advice(view: View, rng: Random, samples: int = 300) -> tuple[Action, dict[Action, Analysis]]:
    """An analysis, and the choice that SearchBot's rules make from that one search."""
    found = search(view, rng, samples)
    race = _race(found.searcher)
    race.add(found.forecasts, found.searcher.affordable(samples))
    return race.winner(), found.analyses()


def search(view: View, rng: Random, samples: int) -> Findings:
    legal = choices(view)
    searcher = looker(Stakes(view), rng)
    found = searcher.look(searcher.affordable(samples), legal)
    return Findings(searcher, {action: found[action] for action in legal})


def _race(searcher: Looker) -> Race:
    usual = HeuristicBot()(searcher.view, searcher.rng)
    return Race(searcher.view, _sensible(searcher.stakes), usual, searcher.habit())


def _sensible(stakes: Stakes) -> list[Action]:
    """The legal actions, but for a lone call where a march would do as much."""
    legal, points = stakes.view.legal_actions, stakes.view.variant.scoring
    loners = [a for a in legal if isinstance(a, Call) and a.alone and Call(a.suit) in legal]
    if loners and stakes.to_the_score:
        lone, partnered = (stakes.worth(stakes.only(n)) for n in (points.lone_march, points.march))
        if lone <= partnered:
            return [action for action in legal if action not in loners]
    return [*legal]
