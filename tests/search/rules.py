"""Variants and positions that the tests of the search and of the bots share."""

from random import Random

import pytest

from euchre import (
    BidEuchre,
    FiveHanded,
    FourHanded,
    Phase,
    Play,
    Rank,
    Scoring,
    SixHanded,
    ThreeHanded,
    TwoMan,
)
from euchre.ranking import is_trump
from examples.variants.breaking_trumps import BreakingTrumps
from examples.variants.buck_euchre import BuckEuchre
from examples.variants.hasenpfeffer import Hasenpfeffer
from tests.stages.manual import Concessions, NoBowers, PartnersSwap, SixCards


class TrumpAtWill(FourHanded):
    """A trump may be played even by a seat that could follow suit."""

    def legal_plays(self, state):
        usual = super().legal_plays(state)
        return [c for c in state.hands[state.to_act] if c in usual or is_trump(c, state.trump)]


class AcesFirst(FourHanded):
    """An ace must be played whenever it may be. This filters the actions, and overrides no hook."""

    def legal_actions(self, state):
        legal = super().legal_actions(state)
        return tuple(a for a in legal if isinstance(a, Play) and a.card.rank is Rank.ACE) or legal


class RevokesWithTwo(FourHanded):
    """A seat with just two of the suit need not follow: the excuse turns on the rest of a hand."""

    def legal_plays(self, state):
        cards, hand = super().legal_plays(state), state.hands[state.to_act]
        return hand if len(cards) == 2 and len(hand) > 3 else cards


class SideBySide(FourHanded):
    sides = ((0, 1), (2, 3))


BUILT_IN = {
    "four": FourHanded(),
    "thrown in": FourHanded(stick_the_dealer=False, same_dealer_redeals=True, hand_limit=2),
    "joker": FourHanded(joker=True, must_hold_trump=True, may_discard_upcard=False),
    "lone defence": FourHanded(defend_alone="always", loner_lead="left_of_loner", win_by=2),
    "canadian": FourHanded(canadian_loner=True, defend_alone="against_loner", target=3),
    "no trump": FourHanded(no_trump=True, allow_turned_down_suit=True, loners=False),
    "33 cards": FourHanded(lowest_rank=Rank.SEVEN, joker=True, scoring=Scoring(march=3)),
    "customs": FourHanded(
        going_under="nines_and_tens",
        throw_in="ace_no_face",
        partners_best=True,
        must_hold_trump=True,
        may_discard_upcard=False,
        defend_alone="against_loner",
    ),
    "cutthroat": ThreeHanded(),
    "three, dummy": ThreeHanded(dummy=True, joker=True, must_hold_trump=True),
    "six": SixHanded(defend_alone="always", no_trump=True),
    "bid": BidEuchre(),
    "bid, 32 cards": BidEuchre(lowest_rank=Rank.SEVEN, moon_cards=2, stick_the_dealer=False),
    "double pack": BidEuchre(packs=2, moon_cards=3),
    "two": TwoMan(),
    "two, customs": TwoMan(joker=True, blind_joker=True, throw_in="ace_no_face"),
    "two, joker": TwoMan(joker=True, must_hold_trump=True, stick_the_dealer=False, target=2),
    "two, 32 cards": TwoMan(
        lowest_rank=Rank.SEVEN, no_trump=True, stick_the_non_dealer=True, may_discard_upcard=False
    ),
    "five": FiveHanded(),
    "clubs": BidEuchre(
        packs=2, lowest_rank=Rank.JACK, bid_suits=True, open_auction=True, stuck_bid=2
    ),
}
SUBCLASSES = {
    "breaking trumps": BreakingTrumps(),
    "buck": BuckEuchre(),
    "hasenpfeffer": Hasenpfeffer(),
    "trump at will": TrumpAtWill(),
    "aces first": AcesFirst(),
    "side by side": SideBySide(),
    "conceding": Concessions(),
    "swapping": PartnersSwap(),
    "no bowers": NoBowers(),
    "six cards": SixCards(),
}


def each(variants):
    """Run a test for each of these named variants."""
    return pytest.mark.parametrize("variant", variants.values(), ids=list(variants))


def random_hand(state, rng):
    """Each state from this one to the end of its hand. Most bids are passes, as in real play."""
    states, variant = [state], state.variant
    while state.result is None:
        legal = variant.legal_actions(state)
        shy = state.phase in (Phase.BIDDING, Phase.DEFENDING) and rng.random() < 0.7
        state = variant.apply(state, legal[0] if shy else rng.choice(legal))
        states.append(state)
    return states


def hand_where(variant, wanted, seed=0):
    """The states of the first random hand whose last state is as wanted."""
    rng = Random(seed)
    for _ in range(5000):
        states = random_hand(variant.new_game(seed=rng.getrandbits(32)), rng)
        if wanted(states[-1]):
            return states
    raise AssertionError("no hand is as wanted")
