"""The strong bot: it deals the unseen cards many times, and tries each action in every deal."""

from collections.abc import Iterable
from functools import partial
from itertools import combinations
from math import comb
from random import Random

import attrs

from euchre import alone
from euchre._checks import at_least, check_type
from euchre.actions import DEFEND_ALONE, PASS, Action, Call, Discard, Give, Play
from euchre.bots import _plans
from euchre.bots._analysis import Analysis, analysis_of
from euchre.bots._auction import AuctionModel
from euchre.bots._base import choices
from euchre.bots._board import Board
from euchre.bots._calling import Calling
from euchre.bots._forecast import Forecast, value
from euchre.bots._games import modelled
from euchre.bots._hands import play_out
from euchre.bots._heuristic import HeuristicBot
from euchre.bots._model import Reader
from euchre.bots._plans import Trial, Worlds
from euchre.bots._stakes import Stakes
from euchre.cards import Card
from euchre.core.phase import Phase
from euchre.core.view import View
from euchre.search import sample_state
from euchre.search._hidden import PACK_BITS, Hidden, shown_voids
from euchre.variants import BidEuchre

_USUAL_CARDS = 21  # In the hands of four players, with the upcard.
_MOST_SETS = 56  # TwoMan's dealer chooses three of eight.


@attrs.frozen(kw_only=True)
class SearchBot:
    """The strongest bot here. It reads the others' bids and plays, and plays to the score.

    Its effort is the number of `samples` of the unseen cards, so a given `rng` repeats its play.
    It takes fewer in proportion where more cards are dealt than in `FourHanded`.
    """

    samples: int = attrs.field(default=300, validator=at_least(1))

    def __call__(self, view: View, rng: Random) -> Action:
        legal = choices(view)
        if len(legal) == 1:
            return legal[0]
        return best_action(view, self.evaluate(view, rng), rng)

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

    stakes: Stakes
    forecasts: dict[Action, Forecast]

    def values(self) -> dict[Action, float]:
        return {action: value(forecast) for action, forecast in self.forecasts.items()}

    def analyses(self) -> dict[Action, Analysis]:
        return {action: self.analysis(action) for action in self.forecasts}

    def analysis(self, action: Action) -> Analysis:
        return analysis_of(self.forecasts[action], self.stakes)


def advice(view: View, rng: Random, samples: int = 300) -> tuple[Action, dict[Action, Analysis]]:
    """What SearchBot would do and its analysis, from one search."""
    found = search(view, rng, samples)
    return best_action(view, found.values(), rng), found.analyses()


def search(view: View, rng: Random, samples: int) -> Findings:
    legal = choices(view)
    check_type("rng", rng, Random)
    stakes = Stakes(view)
    if result := view.result:
        # The points are already in the score, so there is nothing more to gain.
        over = stakes.ending(result.points, result.outcome, view.contract)._replace(worth=0.0)
        found: dict[Action, Forecast] = {action: {0: ((1.0, over),)} for action in legal}
    elif modelled(view.variant):
        found = _by_the_model(stakes, samples, rng)
    else:
        found = _play_outs(stakes, max(1, samples // 10), rng)
    return Findings(stakes, {action: found[action] for action in legal})


def _by_the_model(stakes: Stakes, samples: int, rng: Random) -> dict[Action, Forecast]:
    view = stakes.view
    variant, hidden = view.variant, Hidden(view, shown_voids(view))
    model = (
        AuctionModel(stakes, variant, hidden)
        if isinstance(variant, BidEuchre)
        else Calling(stakes, hidden, rng)
    )
    trial = model.trial(view.contract) if view.contract else None
    reader = _plans.reader(view, hidden, model.choices(), trial.plan if trial else None)
    # Longer hands and more of them take longer to play out.
    cards = max(_USUAL_CARDS, sum(view.hand_sizes) + len(view.plays))
    worlds = _plans.likely_worlds(
        view, hidden, reader, max(1, samples * _USUAL_CARDS // cards), rng
    )
    if trial is None:
        return model.forecasts(worlds)
    if view.phase is Phase.DISCARDING:
        return _discards(view, trial, worlds)
    if view.phase is Phase.GIVING:
        return _gifts(view, trial, worlds)
    if view.phase is Phase.DEFENDING:
        return _defences(view, model, worlds)
    return _plays(view, trial, reader, worlds)


def best_action(view: View, values: dict[Action, float], rng: Random) -> Action:
    """What SearchBot does, given the values that it found."""
    # Where the search sees no difference, the usual choice is the one partner will understand.
    usual = HeuristicBot()(view, rng)
    sensible = [action for action in values if not _needless_loner(view, action)]
    return max(sensible, key=lambda action: (values[action], action == usual))


def _needless_loner(view: View, action: Action) -> bool:
    if not (isinstance(action, Call) and action.alone and Call(action.suit) in view.legal_actions):
        return False
    stakes, points = Stakes(view), view.variant.scoring
    lone, partnered = (stakes.worth(stakes.only(n)) for n in (points.lone_march, points.march))
    return stakes.to_the_score and lone <= partnered


def _held(view: View, world: list[int], cards: Iterable[Card]) -> int:
    """The bits of some of the seat's cards. Which copy of a card it holds differs by world."""
    hand, bits = world[view.seat], 0
    for card in cards:
        bit = PACK_BITS[card]
        bits |= bit if bit & hand & ~bits else bit << len(PACK_BITS)
    return bits


def _discards(view: View, trial: Trial, worlds: Worlds) -> dict[Action, Forecast]:
    """Each discard leads to the best set of discards that includes it."""

    def without(chosen: tuple[Discard, ...], world: list[int]) -> Board:
        hands = world.copy()
        hands[view.seat] -= _held(view, world, [discard.card for discard in chosen])
        return trial.plan.board(hands)

    discards = [action for action in view.legal_actions if isinstance(action, Discard)]
    due = len(view.hand) - view.variant.hand_size
    # Where there are too many sets to try, the rest of each is left to the rules of thumb.
    together = due if 0 < comb(len(discards), due) <= _MOST_SETS else 1
    sets = {
        chosen: trial.forecast(worlds, partial(without, chosen))
        for chosen in combinations(discards, together)
    }
    best_last = sorted(sets, key=lambda chosen: value(sets[chosen]))
    return {discard: sets[chosen] for chosen in best_last for discard in chosen}


def _gifts(view: View, trial: Trial, worlds: Worlds) -> dict[Action, Forecast]:
    def after(gift: Give, world: list[int]) -> Board:
        hands, card = world.copy(), _held(view, world, [gift.card])
        hands[view.seat] -= card
        hands[trial.plan.maker] += card
        return trial.plan.board(hands)

    gifts = [action for action in view.legal_actions if isinstance(action, Give)]
    return {gift: trial.forecast(worlds, partial(after, gift)) for gift in gifts}


def _defences(view: View, model: Calling | AuctionModel, worlds: Worlds) -> dict[Action, Forecast]:
    assert view.contract is not None
    contracts = {PASS: view.contract, DEFEND_ALONE: alone.defend_alone(view.contract, view.seat)}
    trials = {answer: model.trial(contract) for answer, contract in contracts.items()}
    return {answer: trial.forecast(worlds, trial.plan.board) for answer, trial in trials.items()}


def _plays(view: View, trial: Trial, reader: Reader, worlds: Worlds) -> dict[Action, Forecast]:
    plan, bits = trial.plan, trial.plan.layout.lanes.bits
    cards = {action: bits[action.card] for action in view.legal_actions if isinstance(action, Play)}
    forecasts: list[Forecast] = [{} for _ in cards]
    for number, world, share in worlds:
        now = reader.board(world)
        for forecast, card in zip(forecasts, cards.values(), strict=True):
            board = now.copy()
            board.play(board.held(card))
            forecast[number] = trial.fate(plan.tricks(board), share)
    return dict(zip(cards, forecasts, strict=True))


def _play_outs(stakes: Stakes, samples: int, rng: Random) -> dict[Action, Forecast]:
    """For rules that the model does not know: play each action out through the variant itself."""
    view = stakes.view
    found: dict[Action, Forecast] = {action: {} for action in view.legal_actions}
    for number in range(samples):
        sample = sample_state(view, rng)
        for action, forecast in found.items():
            end = play_out(view.variant.apply(sample, action), rng)
            assert end.result is not None
            ending = stakes.ending(end.result.points, end.result.outcome, end.contract)
            forecast[number] = ((1 / samples, ending),)
    return found
