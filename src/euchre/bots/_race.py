"""Choosing among actions whose values are known only from samples."""

from collections.abc import Iterable, Mapping
from math import fsum, hypot, log, sqrt

from euchre.actions import PASS, Action, Call, Discard, Play
from euchre.bots.values import Forecast
from euchre.core import View
from euchre.knowledge import is_boss, partners, winning

_LEVEL = 1e-9  # Rounding is no reason to prefer an action.
# The lead needed, in standard errors: to overrule the model; to overrule it and HeuristicBot
# together; to drop an action from the race; and to spend a higher card than necessary.
_LIKELY, _VERY_LIKELY, _SURE, _CERTAIN = 0.5, 2.0, 2.5, 3.5
_NOT_WORTH_KNOWING = 0.008  # Points. A hundred deals that all agree are not yet that sure.
_TOO_FEW, _MANY = 4, 20  # Deals: to judge the noise by, and to trust what all of them show.
_UPSET = 1 / 6  # Of all that is at stake: what a world that has not come up may gain or lose.
_QUIRK = 0.006  # Of all that is at stake: a lead that the model's own quirks can give.


class Race:
    """The actions that may still be best, each with its worth in every world so far."""

    def __init__(self, view: View, actions: Iterable[Action], usual: Action) -> None:
        self.view = view
        self.usual = usual  # By a club player's maxims.
        self.model_choice: Action | None = None
        self.worths: dict[Action, list[float]] = {action: [] for action in actions}
        self.weights: list[float] = []
        self.upset = 1.0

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
        seen = [worth for worths in self.worths.values() for worth in worths]
        self.upset = max(self.upset, _UPSET * (max(seen) - min(seen)))

    def lead(self, action: Action, other: Action) -> tuple[float, float]:
        """How far one action is ahead of another in the same worlds, and the standard error."""
        gaps = [a - b for a, b in zip(self.worths[action], self.worths[other], strict=True)]
        pairs, total = [*zip(self.weights, gaps, strict=True)], fsum(self.weights)
        mean = fsum([weight * gap for weight, gap in pairs]) / total
        pulls = [weight * (gap - mean) for weight, gap in pairs]
        # With the upset, a few worlds that agree prove little.
        return mean, sqrt(self.upset**2 + fsum([pull * pull for pull in pulls])) / total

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
        if self.model_choice in (self.usual, None):  # Many looks would drop it by chance.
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

    def _beats(self, choice: Action, expected: Action) -> bool:
        """Whether the search has shown enough to depart from what the model or a maxim says."""
        # The best of many equal actions is about so many errors ahead by luck alone.
        luck, deals = sqrt(2 * log(max(1, len(self.worths) - 1))), fsum(self.weights)
        plainly = self._certain(choice, expected, hypot(luck, _VERY_LIKELY))
        if deals < _MANY and choice != self.usual:
            return deals > _TOO_FEW and plainly
        if self._never_worse(choice, expected):
            return True
        if self.model_choice == self.usual:
            return plainly
        gap, error = self.lead(choice, expected)
        return gap >= (_LIKELY if self.model_choice else luck - 1) * error

    def winner(self) -> Action:
        """The best action, unless a partner expects another that it is not shown to beat."""
        if not self.weights:
            return self.usual
        choice, expected = self.leader(), self.model_choice or self.usual
        if expected in self.worths and not self._beats(choice, expected):
            choice = expected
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
