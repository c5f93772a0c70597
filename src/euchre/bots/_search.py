"""The strong bot: it deals the unseen cards many times, and tries each action in every deal."""

from collections.abc import Iterable
from itertools import combinations
from math import comb, fsum  # Unlike `sum`, `fsum` adds floats alike in every version of Python.
from random import Random

import attrs

from euchre import alone
from euchre._checks import at_least, check_type
from euchre.actions import DEFEND_ALONE, PASS, Action, Call, Discard, Give, Play
from euchre.bots import _plans, _stakes
from euchre.bots._auction import AuctionModel
from euchre.bots._base import choices
from euchre.bots._calling import Calling
from euchre.bots._heuristic import HeuristicBot
from euchre.bots._model import Plan, Reader
from euchre.bots._plans import Worlds
from euchre.cards import Card
from euchre.contracts import HAND_SIZE
from euchre.core.phase import Phase
from euchre.core.view import View
from euchre.scoring import hand_points
from euchre.search import sample_state
from euchre.search._hidden import PACK_BITS, Hidden, shown_voids
from euchre.variants import BUILT_IN, BidEuchre, Variant

# Everything by which a subclass could make the game differ from the one that the model plays.
_RULES = {name for name in dir(Variant) if name[0] != "_"} - attrs.fields_dict(Variant).keys()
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
        nine all, a march or a lone march is worth 1 too. In `BidEuchre`, with three sides, or
        for a variant that overrides a hook, the values are plain points less the others' mean.
        """
        legal = choices(view)
        check_type("rng", rng, Random)
        if view.result:
            return dict.fromkeys(legal, 0.0)
        if not _modelled(view.variant):
            return _play_outs(view, max(1, self.samples // 10), rng)
        variant, hidden = view.variant, Hidden(view, shown_voids(view))
        model = (
            AuctionModel(view, variant, hidden)
            if isinstance(variant, BidEuchre)
            else Calling(view, hidden, rng)
        )
        plan = model.plan(view.contract) if view.contract else None
        reader = _plans.reader(view, hidden, model.choices(), plan)
        # Longer hands and more of them take longer to play out.
        samples = max(
            1,
            self.samples
            * _USUAL_CARDS
            // max(_USUAL_CARDS, sum(view.hand_sizes) + len(view.plays)),
        )
        worlds = _plans.likely_worlds(view, hidden, reader, samples, rng)
        if plan is None:
            values = model.values(worlds)
        elif view.phase is Phase.DISCARDING:
            values = _discards(view, plan, worlds)
        elif view.phase is Phase.GIVING:
            values = _gifts(view, plan, worlds)
        elif view.phase is Phase.DEFENDING:
            values = _defences(view, model, worlds)
        else:
            values = _plays(view, plan, reader, worlds)
        return {action: values[action] for action in legal}


def _modelled(variant: Variant) -> bool:
    """Whether the rules are those of a built-in game."""
    for game in BUILT_IN.values():
        if isinstance(variant, game):
            others = [base for base in type(variant).__mro__ if base not in game.__mro__]
            return all(_RULES.isdisjoint(vars(base)) for base in others)
    return False


def plays_to_the_score(variant: Variant) -> bool:
    return len(variant.sides) == 2 and variant.has_upcard and _modelled(variant)


def best_action(view: View, values: dict[Action, float], rng: Random) -> Action:
    """What SearchBot does, given the values that it found."""
    # Where the search sees no difference, the usual choice is the one partner will understand.
    usual = HeuristicBot()(view, rng)
    sensible = [action for action in values if not _needless_loner(view, action)]
    return max(sensible, key=lambda action: (values[action], action == usual))


def _needless_loner(view: View, action: Action) -> bool:
    if not (isinstance(action, Call) and action.alone and Call(action.suit) in view.legal_actions):
        return False
    if not plays_to_the_score(view.variant):
        return False
    lone, partnered = (hand_points(HAND_SIZE, view.variant.scoring, alone=a) for a in (True, False))
    return _stakes.worth(view, *lone) <= _stakes.worth(view, *partnered)


def _held(view: View, world: list[int], cards: Iterable[Card]) -> int:
    """The bits of some of the seat's cards. Which copy of a card it holds differs by world."""
    hand, bits = world[view.seat], 0
    for card in cards:
        bit = PACK_BITS[card]
        bits |= bit if bit & hand & ~bits else bit << len(PACK_BITS)
    return bits


def _discards(view: View, plan: Plan, worlds: Worlds) -> dict[Action, float]:
    """Each discard is worth the best set of discards that includes it."""
    discards = [action for action in view.legal_actions if isinstance(action, Discard)]
    due = len(view.hand) - view.variant.hand_size
    # Where there are too many sets to try, the rest of each is left to the rules of thumb.
    together = due if 0 < comb(len(discards), due) <= _MOST_SETS else 1
    values: dict[Action, float] = {}
    for chosen in combinations(discards, together):
        cards, value = [discard.card for discard in chosen], 0.0
        for world, share in worlds:
            hands = world.copy()
            hands[view.seat] -= _held(view, world, cards)
            value += share * plan.value(plan.board(hands))
        for discard in chosen:
            values[discard] = max(value, values.get(discard, value))
    return values


def _gifts(view: View, plan: Plan, worlds: Worlds) -> dict[Action, float]:
    values: dict[Action, float] = {}
    for gift in view.legal_actions:
        assert isinstance(gift, Give)
        values[gift] = 0.0
        for world, share in worlds:
            hands, card = world.copy(), _held(view, world, [gift.card])
            hands[view.seat] -= card
            hands[plan.maker] += card
            values[gift] += share * plan.value(plan.board(hands))
    return values


def _defences(view: View, model: Calling | AuctionModel, worlds: Worlds) -> dict[Action, float]:
    assert view.contract is not None
    contracts = {PASS: view.contract, DEFEND_ALONE: alone.defend_alone(view.contract, view.seat)}
    values: dict[Action, float] = {}
    for answer, contract in contracts.items():
        plan = model.plan(contract)
        values[answer] = fsum(share * plan.value(plan.board(world)) for world, share in worlds)
    return values


def _plays(view: View, plan: Plan, reader: Reader, worlds: Worlds) -> dict[Action, float]:
    bits = plan.layout.lanes.bits
    cards = {action: bits[action.card] for action in view.legal_actions if isinstance(action, Play)}
    totals = [0.0] * len(cards)
    for world, share in worlds:
        now = reader.board(world)
        for index, card in enumerate(cards.values()):
            board = now.copy()
            board.play(board.held(card))
            totals[index] += share * plan.value(board)
    return dict(zip(cards, totals, strict=True))


def _play_outs(view: View, samples: int, rng: Random) -> dict[Action, float]:
    """For rules that the model does not know: play each action out through the variant itself."""
    variant, player = view.variant, HeuristicBot()
    values = dict.fromkeys(view.legal_actions, 0.0)
    for _ in range(samples):
        sample = sample_state(view, rng)
        for action in values:
            state = variant.apply(sample, action)
            while state.result is None:
                state = variant.apply(state, player(variant.view(state, state.to_act), rng))
            values[action] += (
                _stakes.plain(state.result.points, variant.side_of(view.seat)) / samples
            )
    return values
