"""The bots play for the game, not only for the hand's points."""

from random import Random

import pytest

from euchre import BidEuchre, Call, FourHanded, Pass, Scoring, SixHanded, ThreeHanded, TwoMan
from euchre.bots import HeuristicBot, SearchBot, _win_chance
from euchre.bots._win_chance import Outlook, typical_hand
from euchre.bots.values import Stakes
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
    assert (Stakes(view).worth((0, 0), thrown_in=True) > 0) == redeals


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(samples=10)])
def test_no_loner_when_it_pays_no_more(bot):
    variant = FourHanded(scoring=Scoring(lone_march=2))
    state = variant.new_game(seed=0, dealer=3, deals=[BEST_HEARTS])
    assert bot(variant.view(state, 0), Random(0)) in (Pass(), Call(BEST_HEARTS.upcard.suit))


def stakes_at(variant, score, hands_played=0):
    state = variant.new_game(seed=0, dealer=1, score=score, hands_played=hands_played)
    return Stakes(variant.view(state, 0))


def test_a_sure_lone_march_at_six_to_nine_keeps_its_worth():
    variant = FourHanded()
    view = variant.view(variant.new_game(seed=0, dealer=0, score=(6, 9)), 0)
    assert Stakes(view).worth((4, 0)) == pytest.approx(10.4, rel=0.1)  # By 20,000 trial hands.


def test_three_sides_play_to_the_score():
    stakes = stakes_at(ThreeHanded(), (9, 5, 9))
    assert stakes.worth((1, 0, 0)) == stakes.worth((3, 0, 0)) > stakes.worth((0, 1, 0))
    assert stakes.worth((0, 3, 0)) > stakes.worth((0, 0, 1))


def odd_rules():
    yield FourHanded(hand_limit=12, scoring=Scoring(made=5, march=12, lone_march=25, euchre=10))
    yield FourHanded(target=3, win_by=2, scoring=Scoring(made=4, march=4, lone_march=1, euchre=5))
    yield FourHanded(target=10**400)
    yield TwoMan(hand_limit=10**400)
    rng = Random(0)
    for kind in (FourHanded, TwoMan, ThreeHanded, SixHanded) * 5:
        made, march, lone_march = rng.choices((0, 1, 2, 5, 31, 1000), k=3)
        yield kind(
            target=rng.choice((1, 3, 10, 100)),
            win_by=rng.choice((1, 2, 50)),
            hand_limit=rng.choice((None, None, 1, 12)),
            scoring=Scoring(
                made=made, march=march, lone_march=lone_march, euchre=rng.randint(1, 9)
            ),
        )


@pytest.mark.parametrize("variant", [*odd_rules()])
def test_any_options_give_modest_values_from_a_bounded_number_of_scores(variant):
    stakes, points = stakes_at(variant, (0,) * len(variant.sides)), variant.scoring
    scored = (points.made, points.march, points.lone_march, points.euchre, points.lone_defence)
    for end in [stakes.only(*pair) for n in scored for pair in ((n, 0), (0, n))]:
        assert abs(stakes.worth(end)) <= 4.01 * max(scored)
        assert 0 <= stakes.win_chance(end) <= 1
    assert len(stakes._outlook.known) < 30_000


@pytest.mark.parametrize(
    ("variant", "score"),
    [
        (FourHanded(target=20), (12, 8)),
        (FourHanded(hand_limit=10), (3, 0)),
        (FourHanded(win_by=5), (9, 7)),
        (ThreeHanded(), (5, 2, 6)),
        (BidEuchre(target=20), (13, 7)),
    ],
)
def test_estimates_agree_with_looking_further_and_the_sides_share_the_game(
    monkeypatch, variant, score
):
    def chance(side):
        return Outlook(variant, typical_hand(variant), side, score, 0, 0).after((0,) * len(score))

    monkeypatch.setattr(_win_chance, "_MOST_STEPS", 40_000)
    far = chance(0)
    monkeypatch.setattr(_win_chance, "_MOST_STEPS", 2000)
    assert chance(0) == pytest.approx(far, abs=0.025)
    assert sum(map(chance, range(len(score)))) == pytest.approx(1)


def test_a_side_that_sinks_has_lost_and_a_tie_is_half_a_win():
    assert stakes_at(BidEuchre(), (-45, -48)).win_chance((3, -4)) == 1
    assert stakes_at(BidEuchre(), (-48, -45)).win_chance((-4, 3)) == 0
    assert stakes_at(FourHanded(hand_limit=8), (3, 5), 7).win_chance((2, 0)) == 0.5
