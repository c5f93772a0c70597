"""The strong bot: it deals the unseen cards many times, and tries each action in every deal."""

from collections.abc import Iterable, Mapping
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

import attrs

from euchre._support.checks import at_least
from euchre.actions import PASS, Action, Call, Discard, Play
from euchre.bots._base import choices
from euchre.bots._evaluator import Evaluator
from euchre.bots._heuristic import HeuristicBot
from euchre.bots.values import Analysis, Forecast, Stakes, analysis_of, value
from euchre.core import Phase, View
from euchre.knowledge import is_boss, partners, winning

_LEVEL = 1e-9  # Rounding is no reason to prefer an action.
# The lead needed, in standard errors: to overrule the model; to overrule it and HeuristicBot
# together; to drop an action from the race; and to spend a higher card than necessary.
_LIKELY, _VERY_LIKELY, _SURE, _CERTAIN = 0.5, 2.0, 2.5, 3.5
_NOT_WORTH_KNOWING = 0.008  # Points. A hundred deals that all agree are not yet that sure.
_TOO_FEW = 4  # Deals, to judge the noise by.
_QUIRK = 0.006  # Of all that is at stake: a lead that the model's own quirks can give.


class Race:
    """The actions that may still be best, each with its worth in every world so far."""

    def __init__(
        self, view: View, actions: Iterable[Action], usual: Action, model_choice: Action | None
    ) -> None:
        self.view = view
        self.usual = usual  # By a club player's maxims.
        self.model_choice = model_choice  # The model's choice, if any.
        self.worths: dict[Action, list[float]] = {action: [] for action in actions}
        self.weights: list[float] = []

    @property
    def actions(self) -> list[Action]:
        return [*self.worths]

    def add(self, forecasts: Mapping[Action, Forecast], samples: int) -> None:
        first = forecasts[next(iter(self.worths))]
        shares = {number: fsum([p for p, _ in ends]) for number, ends in first.items()}
        self.weights += [share * samples for share in shares.values()]
        for action, worths in self.worths.items():
            found = forecasts[action]
            worths += [
                fsum([p * ending.worth for p, ending in ends]) / share
                if (ends := found[number])[1:]
                else ends[0][1].worth
                for number, share in shares.items()
            ]

    def lead(self, action: Action, other: Action) -> tuple[float, float]:
        """How far one action is ahead of another in the same worlds, and the standard error."""
        gaps = [a - b for a, b in zip(self.worths[action], self.worths[other], strict=True)]
        pairs, total = [*zip(self.weights, gaps, strict=True)], fsum(self.weights)
        mean = fsum([weight * gap for weight, gap in pairs]) / total
        pulls = [weight * (gap - mean) for weight, gap in pairs]
        # The 1 is for a world that has not come up, so that a few which agree prove little.
        return mean, sqrt(1 + fsum([pull * pull for pull in pulls])) / total

    def _certain(self, action: Action, other: Action, errors: float = _CERTAIN) -> bool:
        gap, error = self.lead(action, other)
        worths = self.worths[action] + self.worths[other]
        return gap > errors * error + _QUIRK * (max(worths) - min(worths))

    def leader(self) -> Action:
        """The best so far. A tie goes to the maxims, or else to the model."""
        values = {
            action: fsum(
                [weight * worth for weight, worth in zip(self.weights, worths, strict=True)]
            )
            for action, worths in self.worths.items()
        }
        least = max(values.values()) - _LEVEL * fsum(self.weights)
        best = [action for action, value in values.items() if value >= least]
        if any(isinstance(action, Call) for action in best):  # A pass has risks that samples miss.
            best = [action for action in best if action != PASS]
        return next((a for a in (self.usual, self.model_choice) if a and a in best), best[0])

    def narrow(self) -> bool:
        """Drop the actions that are clearly behind. The answer is whether doubt remains."""
        if fsum(self.weights) <= _TOO_FEW:
            return True
        leader, doubt = self.leader(), False
        favoured = _instead_of_trumping(self.view, leader) + _cheaper(self.view, leader)
        if self.model_choice == self.usual:  # Repeated looks would too often drop it by chance.
            favoured.append(self.usual)
        for action in [action for action in self.worths if action != leader]:
            gap, error = self.lead(leader, action)
            behind = self._certain(leader, action) if action in favoured else gap > _SURE * error
            if behind:
                del self.worths[action]
            else:
                doubt = doubt or error > _NOT_WORTH_KNOWING
        return doubt

    def _never_worse(self, action: Action, other: Action) -> bool:
        pairs = zip(self.worths[action], self.worths[other], strict=True)
        return all(ours > theirs - _LEVEL for ours, theirs in pairs)

    def winner(self) -> Action:
        """The best action, unless a partner expects another that it is not shown to beat."""
        choice = self.leader()
        if self.model_choice in self.worths and not self._never_worse(choice, self.model_choice):
            gap, error = self.lead(choice, self.model_choice)
            agreed = self.model_choice == self.usual
            if gap < _LIKELY * error or (
                agreed and not self._certain(choice, self.usual, _VERY_LIKELY)
            ):
                choice = self.model_choice
        spared = [
            action for action in _instead_of_trumping(self.view, choice) if action in self.worths
        ]
        choice = self._unless_certain(choice, sorted(spared, key=lambda a: self.lead(choice, a)))
        return self._unless_certain(choice, _cheaper(self.view, choice))

    def _unless_certain(self, choice: Action, others: list[Action]) -> Action:
        """The first of the others that the choice is not certain to beat, or else the choice."""
        running = [other for other in others if other in self.worths]
        return next((other for other in running if not self._certain(choice, other)), choice)


def _instead_of_trumping(view: View, action: Action) -> list[Action]:
    """The cards that could be thrown instead, if the action trumps a partner's boss."""
    if not (isinstance(action, Play) and view.contract) or (ahead := winning(view)) is None:
        return []
    order, best = view.variant.card_order(view.contract), dict(view.trick)[ahead]
    trumping = order.suit_of(action.card) is view.trump is not order.suit_of(best)
    if not (trumping and ahead in partners(view) and is_boss(view, best)):
        return []
    return [Play(card) for card in view.hand if not order.beats(card, best)]


def _cheaper(view: View, action: Action) -> list[Action]:
    """The lower cards of the same suit that would do the same to this trick, lowest first."""
    if not (isinstance(action, Play | Discard) and (contract := view.contract)):
        return []
    order, card = view.variant.card_order(contract), action.card
    lower = [
        other
        for other in reversed(order.sort_hand(view.hand))
        if order.suit_of(other) is order.suit_of(card) and order.beats(card, other)
    ]
    if isinstance(action, Play):
        if (ahead := winning(view)) is None:
            return []
        best = dict(view.trick)[ahead]
        if order.beats(card, best):
            last = len(view.trick) + 1 == view.variant.players - len(contract.sitting_out)
            lower = [other for other in lower if last and order.beats(other, best)]
    return [type(action)(other) for other in lower]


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
        return self._race(view, rng).winner()

    def _race(self, view: View, rng: Random) -> Race:
        searcher = Evaluator(Stakes(view), rng)
        actions = view.legal_actions
        race, tries = Race(view, actions, HeuristicBot()(view, rng), searcher.model_choice()), 0
        # Before the play a sample costs more, and the model alone is nearly as good.
        effort = self.samples if view.phase is Phase.PLAYING else self.samples // 2
        for thirds in _LOOKS:
            tries += thirds * len(race.actions)
            if tries > _MOST_TRIES and race.weights:  # The first look is taken however wide.
                break
            race.add(*searcher.look(effort * thirds // 3, race.actions))
            if not race.narrow():
                break
        return race

    def evaluate(self, view: View, rng: Random) -> dict[Action, float]:
        """Each legal action's value: this hand's points for the seat's side less the other's.

        Points count for what they do to the chance of winning, with a single point as 1. So at
        nine all, a march or a lone march is worth 1 too. To show people, use `analyse`.
        """
        return search(view, rng, self.samples).values()

    def analyse(self, view: View, rng: Random) -> dict[Action, Analysis]:
        """What each legal action leads to: plain points, and the chance of winning the game."""
        return search(view, rng, self.samples).analyses()


@attrs.frozen
class Findings:
    """What one search found, for each legal action in order."""

    stakes: Stakes
    forecasts: dict[Action, Forecast]

    def values(self) -> dict[Action, float]:
        return {action: value(forecast) for action, forecast in self.forecasts.items()}

    def analyses(self) -> dict[Action, Analysis]:
        return {action: self.analysis(action) for action in self.forecasts}

    def analysis(self, action: Action) -> Analysis:
        return analysis_of(self.forecasts[action], self.stakes)


class Advice(NamedTuple):
    """SearchBot's choice, and what each action leads to, with the best chance of winning first."""

    choice: Action
    analyses: dict[Action, Analysis]
    why: str
    """A sentence, if the choice is not the first of those."""


def advice(view: View, rng: Random, samples: int = 300) -> Advice:
    bot, legal = SearchBot(samples=samples), choices(view)
    race = bot._race(view, rng) if legal[1:] else None
    choice, found = race.winner() if race else legal[0], bot.analyse(view, rng)

    def rank(action: Action) -> tuple[float, float, bool]:
        return round(found[action].win_chance, 3), round(found[action].points, 2), action == choice

    ranked, why = sorted(found, key=rank, reverse=True), ""
    if race and ranked[0] != choice:
        why = "A longer search put it ahead of the first line."
        if rank(ranked[0])[0] == rank(choice)[0]:
            why = "It has the same chance of winning the game as the first line."
        elif choice != race.leader():
            spares = choice != race.model_choice
            reason = "it spares a better card" if spares else "it is what a partner will expect"
            why = f"The search cannot tell it from the first line, and {reason}."
        elif ranked[0] in race.worths:
            why = "A longer search found it as good as the first line."
    return Advice(choice, {action: found[action] for action in ranked}, why)


def search(view: View, rng: Random, samples: int) -> Findings:
    legal = choices(view)
    searcher = Evaluator(Stakes(view), rng)
    found, _ = searcher.look(samples, legal)
    return Findings(searcher.stakes, {action: found[action] for action in legal})
