from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from statistics import fmean, stdev

import pytest

from euchre import EuchreError, ThreeHanded, TwoMan
from euchre.arena import BotError, Estimate, duel, tournament
from tests.arena.test_duel import RANDOM, leads, meek, quits


def bold(view, rng):
    return view.legal_actions[-1]


FIELD = {"random": RANDOM, "meek": meek, "bold": bold}


def test_each_lead_is_a_duel_and_the_ratings_are_their_means():
    result = tournament(TwoMan(), FIELD, hands=20, seed=1)
    for a, rating in result.ratings.items():
        duels = {b: duel(TwoMan(), FIELD[a], FIELD[b], hands=20, seed=1) for b in FIELD if b != a}
        assert result.leads[a] == {
            b: Estimate(met.points_per_hand, met.interval) for b, met in duels.items()
        }
        assert rating.value == pytest.approx(sum(d.points_per_hand for d in duels.values()) / 3)
    values = [rating.value for rating in result.ratings.values()]
    assert values[0] > values[1] > values[2]
    assert sum(values) == pytest.approx(0)


def test_a_deal_is_one_observation_across_all_pairings(ends):
    rating = tournament(TwoMan(), FIELD, hands=11, seed=1).ratings["random"]
    assert all(len({end.deal for end in ends[n : n + 6]}) == 1 for n in range(0, 66, 6))
    # The first bot is in the first two pairings of each deal, and each has two playings.
    by_deal = [sum(leads(ends)[n : n + 4]) / 2 / 3 for n in range(0, 66, 6)]
    mean, margin = fmean(by_deal), 2.22814 * stdev(by_deal) / sqrt(11)
    assert rating.interval == pytest.approx((mean - margin, mean + margin), abs=1e-4)


def test_with_three_sides_each_bot_takes_a_turn_at_being_outnumbered():
    result = tournament(ThreeHanded(), {"meek": meek, "bold": bold}, hands=10, seed=1)
    one, other = (duel(ThreeHanded(), *b, hands=10, seed=1) for b in [(meek, bold), (bold, meek)])
    assert one.points_per_hand != -other.points_per_hand
    lead = (one.points_per_hand - other.points_per_hand) / 2
    assert result.leads["meek"]["bold"].value == pytest.approx(lead)
    assert result.ratings["bold"].value == pytest.approx(-lead / 2)


def test_the_table():
    assert str(tournament(TwoMan(), {"one": meek, "other": meek}, hands=2)).splitlines() == [
        "Deals: 2. The figures are points a hand.",
        "bot    rating      95% interval",
        "one    +0.000  +0.000 to +0.000",
        "other  +0.000  +0.000 to +0.000",
        "",
        "pairing              lead      95% interval",
        "one against other  +0.000  +0.000 to +0.000",
    ]


def test_every_executor_gives_the_same_result_and_progress(pool):
    def run(executor):
        told = []
        options = {"seed": 3, "executor": executor, "progress": lambda *args: told.append(args)}
        return tournament(TwoMan(), FIELD, hands=15, **options), told

    result, told = run(None)
    assert told == [(done + 1, 15) for done in range(15)]
    with ThreadPoolExecutor(3) as threads:
        assert run(pool) == run(threads) == (result, told)


@pytest.mark.parametrize(
    ("bots", "error", "message"),
    [
        ([meek, bold], TypeError, "bots must be a mapping from names to bots"),
        ({"meek": meek}, EuchreError, "at least 2 bots, not 1"),
        ({1: meek, 2: bold}, TypeError, "each bot's name must be a str"),
        (FIELD | {"x": "random"}, TypeError, "a bot must be a callable"),
        (FIELD | {"x": quits}, BotError, "^bot x, in deal 1 of the tournament with seed 1"),
    ],
)
def test_mistakes(bots, error, message):
    with pytest.raises(error, match=message):
        tournament(TwoMan(), bots, hands=1, seed=1)
