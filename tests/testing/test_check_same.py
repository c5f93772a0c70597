"""`check_same` finds where a variant differs from its base, and only there."""

import pytest

from euchre import BidEuchre, EuchreError, FourHanded, Phase, Rank, Scoring, ThreeHanded, TwoMan
from euchre.testing import check_same
from tests.stages.manual import Concessions, NoBowers
from tests.testing.places import lone_march, stuck_dealer
from tests.testing.reports import pasted, reached


class PaysTheWrongSide(FourHanded):
    def points(self, table, contract):
        return super().points(table, contract)[::-1]


class FollowsThePrintedSuit(FourHanded):
    def legal_plays(self, state):
        hand = state.hands[state.to_act]
        return [c for c in hand if state.trick and c.suit is state.trick[0][1].suit] or hand


def four_jacks(state):
    return sum(card.rank is Rank.JACK for card in state.hands[state.to_act]) == 4


class StuckWithFourJacksGoesAlone(FourHanded):
    def legal_calls(self, state):
        forced = stuck_dealer(state) and four_jacks(state)
        return [call for call in super().legal_calls(state) if call.alone or not forced]


class RaisesAtNineAll(FourHanded):
    def legal_discards(self, state):
        return super().legal_discards(state)[: 6 // (state.score != (9, 9))]


def lone_lead(state):
    return state.phase is Phase.PLAYING and state.contract.alone and not state.plays


def reaches_ten(state):
    return max(state.score) >= 10


DIFFERENT = [
    (PaysTheWrongSide(), "the hand's points", lambda state: state.result),
    (FourHanded(scoring=Scoring(lone_march=5)), "the hand's points", lone_march),
    (FollowsThePrintedSuit(), "the legal actions", lambda state: state.trick),
    (NoBowers(), "", lambda state: state.plays),
    (
        StuckWithFourJacksGoesAlone(),
        "the legal actions",
        lambda s: stuck_dealer(s) and four_jacks(s),
    ),
    (Concessions(), "the legal actions", stuck_dealer),
    (RaisesAtNineAll(), "the legal actions", lambda state: state.score == (9, 9)),
    (FourHanded(loner_lead="left_of_loner"), "whose turn it is", lone_lead),
    (FourHanded(target=11), "the legal actions", reaches_ten),
]


@pytest.mark.filterwarnings("ignore:no hand was compared")
@pytest.mark.parametrize(("variant", "what", "where"), DIFFERENT, ids=lambda value: str(value)[:12])
def test_a_difference_is_shown_by_code_that_fails_and_may_be_excused(variant, what, where):
    with pytest.raises(AssertionError, match=f"the two differ in {what}") as caught:
        check_same(variant, FourHanded())
    message = str(caught.value)
    assert where(state := reached(message))
    assert len(state.history) < 30
    with pytest.raises(AssertionError) as again:
        pasted(message)
    assert str(again.value).splitlines()[:3] == message.splitlines()[:3]
    assert check_same(variant, FourHanded(), unless=where, hands=40) is None


def test_the_report_says_what_each_variant_said():
    with pytest.raises(
        AssertionError, match=r"\n  variant: \((5, 0|0, 5)\)\n  base:    \((4, 0|0, 4)\)\n"
    ):
        check_same(FourHanded(scoring=Scoring(lone_march=5)), FourHanded())


@pytest.mark.parametrize(
    "base", [TwoMan(), ThreeHanded(dummy=True), BidEuchre(packs=2, moon_cards=1)]
)
def test_the_same_rules_in_another_order_are_the_same(base):
    class Reordered(type(base)):
        def legal_actions(self, state):
            return super().legal_actions(state)[::-1]

    options = {
        name: getattr(base, name)
        for name in ("dummy", "packs", "moon_cards")
        if hasattr(base, name)
    }
    assert check_same(Reordered(**options), base, hands=4) is None


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"base": FourHanded}, TypeError, "base must be a Variant"),
        ({"base": FourHanded(joker=True)}, EuchreError, "differ in pack"),
        ({"base": TwoMan()}, EuchreError, "differ in players"),
        ({"unless": True}, TypeError, "unless must be a callable"),
        (
            {"unless": lambda state: state.phase is Phase.BIDDING},
            EuchreError,
            "nothing was compared",
        ),
        ({"unless": lambda state: state.contract.alone}, AttributeError, "alone"),
    ],
)
def test_a_comparison_that_cannot_be_made_is_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        check_same(FourHanded(), **{"base": FourHanded(), "hands": 5} | arguments)


def test_an_excuse_that_hides_every_hands_points_is_pointed_out():
    with pytest.warns(UserWarning, match="no hand was compared as far as its points") as caught:
        check_same(PaysTheWrongSide(), FourHanded(), unless=lambda state: state.plays, hands=5)
    assert caught[0].filename == __file__
