"""`SearchBot.analyse`."""

from math import fsum, sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from euchre import Action, BidEuchre, FourHanded, Outcome, ThreeHanded
from euchre.bots import SearchBot
from euchre.bots.search_bot import advice, search
from examples.variants.breaking_trumps import BreakingTrumps
from tests.bots.test_bots import TOP_FIVE
from tests.helpers import LONE_MARCH, four, make_deal, position
from tests.search.rules import BUILT_IN, SUBCLASSES, each, random_hand

PASS, CALL, ALONE = map(Action.parse, ("pass", "call H", "call H alone"))
GAMES = {
    name: (BUILT_IN | SUBCLASSES)[name]
    for name in ("thrown in", "customs", "three, dummy", "six", "bid", "two", "buck", "conceding")
}


def view_of(state):
    return state.variant.view(state, state.to_act)


def analyse(state, samples=10, seed=0):
    return SearchBot(samples=samples).analyse(view_of(state), Random(seed))


@each(GAMES)
def test_every_action_is_tried_in_the_same_worlds_and_its_chances_add_up(variant):
    rng = Random(0)
    for state in random_hand(variant.new_game(seed=0), rng):
        if not (view := view_of(state)).legal_actions:
            continue
        found = search(view, rng, 3)
        assert len({frozenset(forecast) for forecast in found.forecasts.values()}) == 1
        for forecast in found.forecasts.values():
            assert fsum(p for fate in forecast.values() for p, _ in fate) == pytest.approx(1)
        analyses = {action: found.analysis(action) for action in found.forecasts}
        assert tuple(analyses) == view.legal_actions
        for one in analyses.values():
            assert 0 <= one.win_chance <= 1
            assert fsum(one.outcomes.values()) == pytest.approx(1)
            assert all(0 <= one.outcomes_as_makers[how] <= one.outcomes[how] for how in Outcome)


@pytest.mark.parametrize("kind", [FourHanded, BreakingTrumps])
def test_a_sure_lone_march_is_four_points_and_the_game(kind):
    found = analyse(position(kind(), deal=TOP_FIVE, score=(6, 9)), samples=20)
    assert (found[CALL].points, found[ALONE].points, found[ALONE].win_chance) == (2, 4, 1)
    assert 0.2 < found[CALL].win_chance < 0.55  # At eight to nine.
    assert found[ALONE].points_standard_error == found[ALONE].win_chance_standard_error == 0
    assert (
        found[ALONE].outcomes[Outcome.MARCH] == found[ALONE].outcomes_as_makers[Outcome.MARCH] == 1
    )


def test_a_euchre_is_told_apart_by_who_suffers_it():
    deal = make_deal(["9C TC 9D TD 9S", "JD AH KH AS KS", "JC QC KC AC QS", "QD KD AD TS JS"], "JH")
    found = analyse(position(FourHanded(), deal=deal))
    assert found[CALL].outcomes_as_makers == found[CALL].outcomes
    assert found[CALL].outcomes[Outcome.EUCHRE] > 0.6
    assert sum(found[PASS].outcomes_as_makers.values()) < 0.5


def test_a_finished_hand_is_reported_as_it_ended():
    state = four(LONE_MARCH)
    [done] = analyse(state).values()
    assert (abs(done.points), done.outcomes[Outcome.MARCH], done.points_standard_error) == (4, 1, 0)
    before = state.previous
    [last_card] = analyse(before).values()
    same_side = (before.to_act - state.to_act) % 2 == 0
    chance = last_card.win_chance
    assert done.win_chance == pytest.approx(chance if same_side else 1 - chance)


@pytest.mark.parametrize("variant", [FourHanded(target=50), ThreeHanded(target=50), BidEuchre()])
def test_far_from_the_end_evaluate_gives_the_same_points(variant):
    state = variant.new_game(seed=3)
    values = SearchBot(samples=4).evaluate(view_of(state), Random(0))
    assert {a: one.points for a, one in analyse(state, 4).items()} == pytest.approx(values)


def test_advice_is_the_bots_own_action_and_analysis():
    view, bot, rng = view_of(four("pass")), SearchBot(samples=10), Random(0)
    assert advice(view, Random(0), 10)[:2] == (bot(view, rng), bot.analyse(view, rng))


def test_advice_says_why_exactly_when_it_is_not_the_top_line():
    rng, explained = Random(0), set()
    for seed in range(6):
        for state in random_hand(FourHanded().new_game(seed=seed), rng)[:-1]:
            choice, analyses, why, maxim = advice(view_of(state), rng, 10)
            why = why.removeprefix(maxim.message if maxim else "")
            assert bool(why) == (choice != next(iter(analyses)))
            explained.add(bool(why))
    assert explained == {True, False}


def test_standard_errors_match_the_spread_over_seeds():
    state = four("pass, pass, call H, discard 9S, play JH, play 9C")
    action = view_of(state).legal_actions[0]
    runs = [analyse(state, 12, seed)[action] for seed in range(60)]
    for name in ("points", "win_chance"):
        claimed = sqrt(fmean(getattr(run, f"{name}_standard_error") ** 2 for run in runs))
        assert claimed == pytest.approx(stdev(getattr(run, name) for run in runs), rel=0.3)


def test_one_sample_does_not_claim_to_be_sure():
    found = analyse(four(), samples=1)[CALL]
    assert found.points_standard_error > 1
    assert found.win_chance_standard_error == 0.5
