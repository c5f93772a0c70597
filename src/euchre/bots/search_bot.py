"""The strong bot: it deals the unseen cards many times, and tries each action in every deal."""

from math import inf
from random import Random
from time import perf_counter
from typing import NamedTuple

import attrs

from euchre._support.checks import at_least, wrong_type
from euchre._support.clock import time_left, time_limit
from euchre.actions import Action
from euchre.bots._evaluator import Evaluator
from euchre.bots._heuristic import HeuristicBot, explain
from euchre.bots._race import Race
from euchre.bots.base import choices
from euchre.bots.values import Analysis, Forecast, Stakes, analysis_of, value
from euchre.core import Phase, View
from euchre.errors import EuchreError
from euchre.reasons import Reason

# In thirds of `samples`: each look doubles the evidence. A close choice between two gets them all.
_LOOKS = (1, 1, 2, 4, 8)
_MOST_TRIES = 36  # Those thirds times the actions tried, so that a wide choice is no slower.
_TO_SEARCH = 0.85  # Of a time limit. The rest is for the step in hand, and for choosing.
_SLOWEST = 20  # Samples a second, until the first have been timed.


def _a_time(_: object, field: "attrs.Attribute[float | None]", seconds: object) -> None:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float | None):
        raise wrong_type("seconds", "a number or None", seconds)
    if seconds is not None and not seconds > 0:
        raise EuchreError(f"seconds must be more than 0, not {seconds}")


@attrs.frozen(kw_only=True)
class SearchBot:
    """The strongest bot here. It reads the others' bids and plays, and plays to the score.

    Its effort is set by the `samples` of the unseen cards, so a given `rng` repeats its play. It
    takes from a third of them for a plain choice to about five times as many for a close one.

    With `seconds`, it also chooses within that time, by the samples that it has by then. Its play
    then depends on the machine. `evaluate` and `analyse` always take all their samples.
    """

    samples: int = attrs.field(default=300, validator=at_least(1))
    seconds: float | None = attrs.field(default=None, validator=_a_time)

    def __call__(self, view: View, rng: Random) -> Action:
        legal = choices(view)
        if len(legal) == 1:
            return legal[0]
        deadline = perf_counter() + _TO_SEARCH * (self.seconds or inf)
        race = Race(view, legal, HeuristicBot()(view, rng))
        with time_limit(deadline - perf_counter()):
            if not ((stakes := Stakes(view)).to_the_score or view.contract):
                return race.usual  # The maxims at least bid to the score.
            searcher, tries, pace = Evaluator(stakes, rng), 0, float(_SLOWEST)
            race.model_choice = searcher.model_choice()
            # Before the play a sample costs more, and the model alone is nearly as good.
            effort = self.samples if view.phase is Phase.PLAYING else self.samples // 2
            for thirds in _LOOKS:
                tries += thirds * len(race.actions)
                if tries > _MOST_TRIES and race.weights:  # The first look is taken however wide.
                    break
                due = max(1, effort * thirds // 3)
                while due:  # A part that is cut short is lost, so each gets half the time left.
                    part, began = int(max(1, min(due, pace * time_left() / 2))), perf_counter()
                    race.add(*searcher.look(part, race.actions))
                    due, pace = due - part, part / max(perf_counter() - began, 1e-6)
                if not race.narrow():
                    break
        return race.winner()

    def evaluate(self, view: View, rng: Random) -> dict[Action, float]:
        """Each legal action's value: this hand's points for the seat's side less the other's.

        Points count for what they do to the chance of winning, with a single point as 1. So at
        nine all, a march or a lone march is worth 1 too. To show people, use `analyse`.
        """
        return search(view, rng, self.samples).values()

    def analyse(self, view: View, rng: Random) -> dict[Action, Analysis]:
        """What each legal action leads to: plain points, and the chance of winning the game."""
        found = search(view, rng, self.samples)
        return {action: found.analysis(action) for action in found.forecasts}


@attrs.frozen
class Findings:
    """What one search found, for each legal action in order."""

    stakes: Stakes
    forecasts: dict[Action, Forecast]

    def values(self) -> dict[Action, float]:
        return {action: value(forecast) for action, forecast in self.forecasts.items()}

    def analysis(self, action: Action) -> Analysis:
        return analysis_of(self.forecasts[action], self.stakes)


class Advice(NamedTuple):
    """SearchBot's choice, and what each action leads to, with the best chance of winning first."""

    choice: Action
    analyses: dict[Action, Analysis]
    why: str
    """The maxim's sentence, if one agrees, and another if the choice is not the first of those."""
    maxim: Reason | None


def advice(view: View, rng: Random, samples: int = 300) -> Advice:
    bot = SearchBot(samples=samples)
    choice, found = bot(view, rng), bot.analyse(view, rng)

    def rank(action: Action) -> tuple[float, float, bool]:
        return round(found[action].win_chance, 3), round(found[action].points, 2), action == choice

    ranked, maxim = sorted(found, key=rank, reverse=True), explain(view, choice)
    why = [maxim.message] if maxim else []
    if rank(ranked[0])[0] != rank(choice)[0]:
        why.append("The figures are too close to show that another choice is better.")
    elif ranked[0] != choice:
        why.append("No other choice has a better chance of winning the game.")
    return Advice(choice, {action: found[action] for action in ranked}, " ".join(why), maxim)


def search(view: View, rng: Random, samples: int) -> Findings:
    legal = choices(view)
    searcher = Evaluator(Stakes(view), rng)
    found, _ = searcher.look(samples, legal)
    return Findings(searcher.stakes, {action: found[action] for action in legal})
