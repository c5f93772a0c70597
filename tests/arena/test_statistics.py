from functools import reduce
from math import inf, sqrt
from statistics import fmean, stdev

import pytest

from euchre.arena._statistics import Paired, Ratio, share_interval, student_t


def ratio(observations):
    return reduce(lambda total, seen: total.plus(*seen), observations, Ratio())


@pytest.mark.parametrize(
    ("freedom", "t"),
    [(1, 12.7062), (2, 4.3027), (5, 2.5706), (6, 2.4469), (10, 2.2281), (100, 1.9840)],
)
def test_students_t_matches_the_tables(freedom, t):
    assert student_t(freedom) == pytest.approx(t, abs=2e-4)


def test_a_fixed_denominator_gives_the_usual_t_interval():
    means = [y / 2 for y in (3, -1, 0, 4)]
    margin = 3.182446 * stdev(means) / sqrt(4)
    expected = fmean(means) - margin, fmean(means) + margin
    assert ratio([(3, 2), (-1, 2), (0, 2), (4, 2)]).interval == pytest.approx(expected)


def test_a_ratio_weighs_observations_by_their_size():
    total = ratio([(10, 10), (0, 20), (5, 30)])
    margin = 4.302653 * stdev([7.5, -5, -2.5]) / sqrt(3) / 20
    assert total.mean == 0.25
    assert total.interval == pytest.approx((0.25 - margin, 0.25 + margin))


def test_one_observation_bounds_nothing():
    assert ratio([(3, 2)]).interval == (-inf, inf)
    assert share_interval(ratio([(4, 4)]), 4) == (0, 1)


def test_a_clean_sweep_leaves_doubt():
    assert share_interval(ratio([(4, 4)] * 20), 4) == pytest.approx((0.860, 1), abs=1e-3)
    assert share_interval(ratio([(0, 4)] * 20), 4) == pytest.approx((0, 0.140), abs=1e-3)


def test_a_paired_difference_of_ratios_follows_the_delta_method():
    rows = [(3, 10, 1, 8), (5, 12, 4, 12), (0, 7, 2, 9), (4, 9, 4, 11), (4, 9, 4, 11)]
    paired = Paired().plus(*rows[0]).plus(*rows[1]).plus(*rows[2]).plus(*rows[3], times=2)
    r, s = 16 / 47, 15 / 51
    squares = sum(((y - r * x) / 47 - (v - s * u) / 51) ** 2 for y, x, v, u in rows)
    margin = student_t(4) * ((squares + 2 / (47 * 51)) * 5 / 4) ** 0.5
    assert paired.difference.interval == pytest.approx((r - s - margin, r - s + margin))
