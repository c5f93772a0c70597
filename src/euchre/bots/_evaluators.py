"""Trying actions in samples of the unseen cards."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations
from math import comb
from random import Random

from euchre import alone
from euchre._support.checks import check_type
from euchre.actions import DEFEND_ALONE, PASS, Action, Discard, Give, Play
from euchre.bots import _plans
from euchre.bots._bids import AuctionModel, Calling
from euchre.bots._board import Board
from euchre.bots._model import Reader
from euchre.bots._plans import Trial, Worlds
from euchre.bots._win_chance import modelled, play_out
from euchre.bots.values import Forecast, Stakes, value
from euchre.cards import Card
from euchre.core import Phase, View, rulebook_of
from euchre.search import sample_state
from euchre.search.hidden import Hidden, shown_voids
from euchre.variants import BidEuchre

_USUAL_CARDS = 21  # In the hands of four players, with the upcard.
_MOST_SETS = 56  # TwoMan's dealer chooses three of eight.


class Evaluator:
    """For rules that the model does not know: it plays each action out through the variant."""

    view: View
    stakes: Stakes
    rng: Random

    def __init__(self, stakes: Stakes, rng: Random) -> None:
        self.view, self.stakes, self.rng = stakes.view, stakes, rng

    def affordable(self, samples: int) -> int:
        """The deals that take about as long here as so many samples do in `FourHanded`."""
        return max(1, samples // 10)

    def look(self, samples: int, actions: Sequence[Action]) -> dict[Action, Forecast]:
        """Draw fresh samples, and try at least these actions in them."""
        view = self.view
        if result := view.result:
            # The points are already in the score, so there is nothing more to gain.
            over = self.stakes.ending(result.points, result.outcome, view.contract)
            return {action: {0: ((1.0, over._replace(worth=0.0)),)} for action in actions}
        found: dict[Action, Forecast] = {action: {} for action in actions}
        for number in range(samples):
            sample = sample_state(view, self.rng)
            for action, forecast in found.items():
                end = play_out(view.variant.apply(sample, action), self.rng)
                assert end.result is not None
                ending = self.stakes.ending(end.result.points, end.result.outcome, end.contract)
                forecast[number] = ((1 / samples, ending),)
        return found

    def habit(self) -> Action | None:
        """What the model would do in this seat, and so what a partner will expect."""
        return None


class _ByTheModel(Evaluator):
    def __init__(self, stakes: Stakes, rng: Random) -> None:
        super().__init__(stakes, rng)
        view = self.view
        self.hidden = hidden = Hidden(view, shown_voids(view), not view.variant.may_discard_upcard)
        self.model = model = (
            AuctionModel(stakes, view.variant, hidden)
            if isinstance(view.variant, BidEuchre)
            else Calling(stakes, hidden, rng)
        )
        self.trial = trial = model.trial(view.contract) if view.contract else None
        self.reader = _plans.reader(view, hidden, model.choices(), trial.plan if trial else None)

    def affordable(self, samples: int) -> int:
        cards = max(_USUAL_CARDS, sum(self.view.hand_sizes) + len(self.view.plays))
        return max(1, samples * _USUAL_CARDS**2 // cards**2)  # More cards, and more to each choice.

    def look(self, samples: int, actions: Sequence[Action]) -> dict[Action, Forecast]:
        view, trial = self.view, self.trial
        worlds = _plans.likely_worlds(view, self.hidden, self.reader, samples, self.rng)
        if trial is None:
            return self.model.forecasts(worlds, actions)
        if view.phase is Phase.DISCARDING:
            return _discards(view, trial, worlds, actions)
        if view.phase is Phase.GIVING:
            return _gifts(view, trial, worlds, actions)
        if view.phase is Phase.DEFENDING:
            return _defences(view, self.model, worlds)
        return _plays(trial, self.reader, worlds, actions)

    def habit(self) -> Action | None:
        view, model = self.view, self.model
        if self.trial and view.phase is Phase.PLAYING:
            board = self.reader.board(self.hidden.world(self.rng.random))  # Any world will do.
            choice, lanes = board.choice(), self.trial.plan.layout.lanes
            choice += choice & lanes.twins  # Of two equal cards, the upper one's bit.
            return next(Play(card) for card in view.hand if lanes.bits[card] == choice)
        if isinstance(model, Calling) and not self.trial and view.hand:
            _, turn, bids, _ = model.speakers[len(view.bids)]
            odds = turn.odds(rulebook_of(view.variant).pack.pick(view.hand, -1))
            return bids[odds.index(max(odds))]
        return None


def evaluator_for(stakes: Stakes, rng: Random) -> Evaluator:
    check_type("rng", rng, Random)
    known = modelled(stakes.view.variant) and not stakes.view.result
    return (_ByTheModel if known else Evaluator)(stakes, rng)


def _held(view: View, world: list[int], cards: Iterable[Card]) -> int:
    """The bits of some of the seat's cards. Which copy of a card it holds differs by world."""
    return rulebook_of(view.variant).pack.pick(cards, world[view.seat])


def _discards(
    view: View, trial: Trial, worlds: Worlds, actions: Sequence[Action]
) -> dict[Action, Forecast]:
    """Each discard leads to the best set of discards that includes it."""

    def without(chosen: tuple[Discard, ...], world: list[int]) -> Board:
        hands = world.copy()
        hands[view.seat] -= _held(view, world, [discard.card for discard in chosen])
        return trial.plan.board(hands)

    # The cards of a best set are level with each other, so the race seldom drops one of them.
    discards = [action for action in actions if isinstance(action, Discard)]
    due = len(view.hand) - view.variant.hand_size
    # Where there are too many sets to try, the rest of each is left to habit.
    together = due if 0 < comb(len(discards), due) <= _MOST_SETS else 1
    sets = {
        chosen: trial.forecast(worlds, partial(without, chosen))
        for chosen in combinations(discards, together)
    }
    best_last = sorted(sets, key=lambda chosen: value(sets[chosen]))
    return {discard: sets[chosen] for chosen in best_last for discard in chosen}


def _gifts(
    view: View, trial: Trial, worlds: Worlds, actions: Sequence[Action]
) -> dict[Action, Forecast]:
    def after(gift: Give, world: list[int]) -> Board:
        hands, card = world.copy(), _held(view, world, [gift.card])
        hands[view.seat] -= card
        hands[trial.plan.maker] += card
        return trial.plan.board(hands)

    gifts = [action for action in actions if isinstance(action, Give)]
    return {gift: trial.forecast(worlds, partial(after, gift)) for gift in gifts}


def _defences(view: View, model: Calling | AuctionModel, worlds: Worlds) -> dict[Action, Forecast]:
    assert view.contract is not None
    contracts = {PASS: view.contract, DEFEND_ALONE: alone.defend_alone(view.contract, view.seat)}
    trials = {answer: model.trial(contract) for answer, contract in contracts.items()}
    return {answer: trial.forecast(worlds, trial.plan.board) for answer, trial in trials.items()}


def _plays(
    trial: Trial, reader: Reader, worlds: Worlds, actions: Sequence[Action]
) -> dict[Action, Forecast]:
    plan, bits = trial.plan, trial.plan.layout.lanes.bits
    cards = {action: bits[action.card] for action in actions if isinstance(action, Play)}
    forecasts: list[Forecast] = [{} for _ in cards]
    for number, world, share in worlds:
        now = reader.board(world)
        for forecast, card in zip(forecasts, cards.values(), strict=True):
            board = now.copy()
            board.play(board.held(card))
            forecast[number] = trial.fate(plan.tricks(board), share)
    return dict(zip(cards, forecasts, strict=True))
