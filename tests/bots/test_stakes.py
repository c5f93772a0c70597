"""The bots play for the game, not only for the hand's points."""

from random import Random

import pytest

from euchre import Call, FourHanded, Pass, Scoring
from euchre.bots import HeuristicBot, SearchBot
from euchre.bots._stakes import Stakes
from tests.helpers import make_deal

BEST_HEARTS = make_deal(
    ["JH JD AH KH QH", "9C TC JC QC KC", "9S TS JS QS KS", "9D TD QD KD AD"], "9H"
)


def test_in_a_last_hand_only_the_points_that_win_count():
    variant = FourHanded(hand_limit=8)
    view = variant.view(variant.new_game(seed=0, dealer=3, score=(3, 0), hands_played=7), 3)
    made, march, lone_march = (Stakes(view).worth((0, points)) for points in (1, 2, 4))
    assert made == march == Stakes(view).worth((2, 0)) < lone_march


@pytest.mark.parametrize("redeals", [False, True])
def test_a_thrown_in_hand_is_worth_the_next_deal(redeals):
    variant = FourHanded(stick_the_dealer=False, same_dealer_redeals=redeals)
    view = variant.view(variant.new_game(seed=0, dealer=3, score=(9, 9)), 3)
    assert (Stakes(view).thrown_in().worth > 0) == redeals


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(samples=10)])
def test_no_loner_when_it_pays_no_more(bot):
    variant = FourHanded(scoring=Scoring(lone_march=2))
    state = variant.new_game(seed=0, dealer=3, deals=[BEST_HEARTS])
    assert bot(variant.view(state, 0), Random(0)) in (Pass(), Call(BEST_HEARTS.upcard.suit))
