"""The strong bot: it deals the unseen cards many times, and tries each action in every deal."""

from itertools import combinations
from math import fsum  # Unlike `sum`, it adds floats alike in every version of Python.
from random import Random

import attrs

from euchre import alone
from euchre._checks import at_least, check_type
from euchre.actions import DEFEND_ALONE, PASS, Action, Call, Discard, Give, GoUnder, Play, ThrowIn
from euchre.bots import _reading, _stakes
from euchre.bots._base import choices
from euchre.bots._heuristic import HeuristicBot
from euchre.bots._model import Plan, Reader
from euchre.bots._reading import Speaker, Worlds
from euchre.contracts import HAND_SIZE
from euchre.core.phase import Phase
from euchre.core.view import View
from euchre.piles import Pile
from euchre.scoring import hand_points
from euchre.search import sample_state
from euchre.search._hidden import Hidden, pack_mask, shown_voids
from euchre.search._masks import BITS, keeps
from euchre.variants import FourHanded, TwoMan, Variant

# Everything by which a subclass could make the game differ from the one that the model plays.
_MEMBERS = {name for name in dir(FourHanded) if not name.startswith("_")}
_RULES = tuple(_MEMBERS - attrs.fields_dict(FourHanded).keys())


@attrs.frozen(kw_only=True)
class SearchBot:
    """The strongest bot here. It reads the others' bids and plays, and plays to the score.

    Its effort is the number of `samples` of the unseen cards, so a given `rng` repeats its play.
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
        nine all, a march or a lone march is worth 1 too. For a variant that overrides a hook,
        the values are plain points.
        """
        legal = choices(view)
        check_type("rng", rng, Random)
        if view.result:
            return dict.fromkeys(legal, 0.0)
        if not _modelled(view.variant):
            return _play_outs(view, max(1, self.samples // 10), rng)
        speakers = _reading.speakers(view)
        hidden = Hidden(view, shown_voids(view))
        reader = _reading.reader(view, speakers, hidden)
        worlds = _reading.likely_worlds(view, hidden, reader, self.samples, rng)
        match view.phase:
            case Phase.BIDDING:
                speakers = speakers[len(view.bids) :]
                values = _bids(view, speakers, worlds, rng)
                values |= _rescues(view, speakers, worlds, hidden.piles[Pile.kitty()], rng)
            case Phase.DISCARDING:
                values = _discards(view, reader, worlds)
            case Phase.GIVING:
                values = _gifts(view, reader, worlds)
            case Phase.DEFENDING:
                values = _defences(view, worlds)
            case _:
                values = _plays(view, reader, worlds)
        return {action: values[action] for action in legal}


def _modelled(variant: Variant) -> bool:
    return isinstance(variant, FourHanded | TwoMan) and keeps(variant, *_RULES)


def best_action(view: View, values: dict[Action, float], rng: Random) -> Action:
    """What SearchBot does, given the values that it found."""
    # Where the search sees no difference, the usual choice is the one partner will understand.
    usual = HeuristicBot()(view, rng)
    sensible = [action for action in values if not _needless_loner(view, action)]
    return max(sensible, key=lambda action: (values[action], action == usual))


def _needless_loner(view: View, action: Action) -> bool:
    if not (isinstance(action, Call) and action.alone and Call(action.suit) in view.legal_actions):
        return False
    if not _modelled(view.variant):
        return False
    lone, partnered = (hand_points(HAND_SIZE, view.variant.scoring, alone=a) for a in (True, False))
    return _stakes.worth(view, *lone) <= _stakes.worth(view, *partnered)


def _bids(view: View, speakers: list[Speaker], worlds: Worlds, rng: Random) -> dict[Action, float]:
    """The value of each bid at the first of these turns, which is ours, summed over the worlds."""
    ours, *later = speakers
    values: dict[Action, float] = {}
    for bid in ours.legal:
        if not isinstance(bid, Call):
            values[bid] = _after_passing(view, later, worlds, rng)
        elif view.variant._holds_enough(ours.table, view.hand, bid.suit):
            plan, players = _plan_of(view, ours, bid), view.variant.players
            values[bid] = fsum(share * plan.value_if_called(w, players) for w, share in worlds)
    return values


def _rescues(
    view: View, speakers: list[Speaker], worlds: Worlds, kitty: int, rng: Random
) -> dict[Action, float]:
    """The values of throwing the hand in and of each way to go under."""
    values: dict[Action, float] = {}
    for action in view.legal_actions:
        if isinstance(action, ThrowIn):
            values[action] = _stakes.worth(view, 0, 0, thrown_in=True)
        elif isinstance(action, GoUnder):
            swapped = [(world.copy(), share) for world, share in worlds]
            for world, _ in swapped:
                world[view.seat] ^= pack_mask(action.cards) | world[kitty]
            values[action] = _after_passing(view, speakers, swapped, rng, same_hand=False)
    return values


def _after_passing(
    view: View, speakers: list[Speaker], worlds: Worlds, rng: Random, *, same_hand: bool = True
) -> float:
    """Play the bidding on, with each seat judging by its own five cards."""
    total, players = 0.0, view.variant.players
    for turn, speaker in enumerate(speakers):
        seat = speaker.table.to_act
        if seat == view.seat and same_hand:
            # One bid must serve in all the worlds that come this far: we cannot tell them apart.
            return total + max(_bids(view, speakers[turn:], worlds, rng).values())
        plans: dict[int, Plan] = {}
        passed = []
        for world, share in worlds:
            index = speaker.turn.choice(world[seat], rng.random())
            if isinstance(bid := speaker.bids[index], Call):
                if index not in plans:
                    plans[index] = _plan_of(view, speaker, bid)
                total += share * plans[index].value_if_called(world, players)
            else:
                passed.append((world, share))
        worlds = passed
    return total + fsum(share for _, share in worlds) * _stakes.worth(view, 0, 0, thrown_in=True)


def _plan_of(view: View, speaker: Speaker, call: Call) -> Plan:
    return _reading.plan(view, speaker.table, view.variant.make_contract(speaker.table, call))


def _discards(view: View, reader: Reader, worlds: Worlds) -> dict[Action, float]:
    """Each discard is worth the best set of discards that includes it."""
    plan = reader.plan
    assert plan is not None
    discards = [action for action in view.legal_actions if isinstance(action, Discard)]
    values: dict[Action, float] = {}
    for chosen in combinations(discards, len(view.hand) - HAND_SIZE):
        kept = pack_mask(view.hand) - pack_mask(discard.card for discard in chosen)
        value = 0.0
        for world, share in worlds:
            hands = world.copy()
            hands[view.seat] = kept
            value += share * plan.value(plan.board(hands))
        for discard in chosen:
            values[discard] = max(value, values.get(discard, value))
    return values


def _gifts(view: View, reader: Reader, worlds: Worlds) -> dict[Action, float]:
    plan, contract = reader.plan, view.contract
    assert plan is not None
    assert contract is not None
    values: dict[Action, float] = {}
    for gift in view.legal_actions:
        assert isinstance(gift, Give)
        values[gift] = 0.0
        for world, share in worlds:
            hands = world.copy()
            hands[contract.maker] |= pack_mask([gift.card])
            values[gift] += share * plan.value(plan.board(hands))
    return values


def _defences(view: View, worlds: Worlds) -> dict[Action, float]:
    assert view.contract is not None
    contracts = {PASS: view.contract, DEFEND_ALONE: alone.defend_alone(view.contract, view.seat)}
    values: dict[Action, float] = {}
    for answer, contract in contracts.items():
        plan = _reading.plan(view, view, contract)
        values[answer] = fsum(share * plan.value(plan.board(world)) for world, share in worlds)
    return values


def _plays(view: View, reader: Reader, worlds: Worlds) -> dict[Action, float]:
    plan, bits = reader.plan, BITS[view.trump]
    assert plan is not None
    cards = {action: bits[action.card] for action in view.legal_actions if isinstance(action, Play)}
    totals = [0.0] * len(cards)
    for world, share in worlds:
        now = reader.board(world)
        for index, card in enumerate(cards.values()):
            board = now.copy()
            board.play(card)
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
            others = list(state.result.points)
            ours = others.pop(variant.side_of(view.seat))
            values[action] += (ours - sum(others) / len(others)) / samples
    return values
