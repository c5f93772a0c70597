"""`SearchBot.evaluate`, and the bot's input."""

from math import isfinite
from random import Random

import pytest

from euchre import EuchreError, FourHanded, TwoMan
from euchre.bots import SearchBot
from examples.variants.breaking_trumps import BreakingTrumps
from tests.bots.test_bots import TOP_FIVE
from tests.helpers import LONE_MARCH, TWO_MAN_MARCH, four, make_deal, position
from tests.search.rules import BUILT_IN, SUBCLASSES, each, random_hand


def values(state, samples=10):
    view = state.variant.view(state, state.to_act)
    found = SearchBot(samples=samples).evaluate(view, Random(0))
    return {str(action): value for action, value in found.items()}


@each(BUILT_IN | SUBCLASSES)
def test_it_values_each_legal_action_and_no_other(variant):
    bot, rng = SearchBot(samples=2), Random(0)
    for state in random_hand(variant.new_game(seed=0), rng):
        if (view := variant.view(state, state.to_act)).legal_actions:
            found = bot.evaluate(view, rng)
            assert tuple(found) == view.legal_actions
            assert all(map(isfinite, found.values()))


def all_but_the_last(text):
    return text.rpartition(",")[0]


# Far from the end of the game, points are worth their number.
@pytest.mark.parametrize(
    ("variant", "text", "expected"),
    [
        (FourHanded(target=50), all_but_the_last(LONE_MARCH), {"play QS": -4}),
        (TwoMan(target=50), all_but_the_last(TWO_MAN_MARCH), {"play KC": -2}),
    ],
)
def test_the_last_card_is_worth_the_hands_points(variant, text, expected):
    assert values(position(variant, text)) == pytest.approx(expected)


@pytest.mark.parametrize("kind", [FourHanded, BreakingTrumps])
def test_a_sure_march_is_worth_two_or_four_alone(kind):
    found = values(position(kind(target=50), deal=TOP_FIVE))
    assert (found["call H"], found["call H alone"]) == pytest.approx((2, 4))


def test_at_nine_all_any_win_is_worth_one():
    found = values(position(FourHanded(), deal=TOP_FIVE, score=(9, 9)))
    assert (found["call H"], found["call H alone"]) == pytest.approx((1, 1))


def test_an_ending_in_which_one_card_euchres_the_maker_and_the_other_does_not():
    # The defender has one trick to the maker's two, and plays last to the fourth. The maker has
    # shown out of trumps, so trumping now leaves the ace of clubs to win the fifth.
    deal = make_deal(["JH JD AC 9S TS", "AS KS 9C AD QD"], "QC", ["9H TH", "9D TD"])
    text = (
        "pass, pass, pass, call H, discard 9D, discard TD, "
        "play JH, play 9C, play 9S, play KS, play AS, play TS, play AD"
    )
    found = values(position(TwoMan(target=50), text, deal))
    assert found == pytest.approx({"play JD": 2, "play AC": -1})


def test_bad_input():
    view = FourHanded().view(four(), 0)
    with pytest.raises(EuchreError, match="samples must be at least 1"):
        SearchBot(samples=0)
    with pytest.raises(TypeError, match="samples must be an int"):
        SearchBot(samples=2.5)
    with pytest.raises(TypeError, match="view must be a View, not State"):
        SearchBot().evaluate(four(), Random(0))
    with pytest.raises(TypeError, match="rng must be a Random, not int"):
        SearchBot().evaluate(view, 7)
    with pytest.raises(EuchreError, match="seat 1 has nothing to decide"):
        SearchBot().evaluate(FourHanded().view(four(), 1), Random(0))
