import attrs
import pytest

from euchre import EuchreError, FourHanded, Outcome, Scoring, ThreeHanded
from euchre.scoring import hand_points, leader, outcome

BOTH_ALONE = {"alone": True, "defended_alone": True}


def test_outcomes():
    expected = [Outcome.EUCHRE] * 3 + [Outcome.MADE] * 2 + [Outcome.MARCH]
    assert [outcome(tricks) for tricks in range(6)] == expected


@pytest.mark.parametrize(
    ("scoring", "who", "makers_less_defenders_by_tricks"),
    [
        ({}, {}, [-2, -2, -2, 1, 1, 2]),
        ({}, {"alone": True}, [-2, -2, -2, 1, 1, 4]),
        ({}, {"defended_alone": True}, [-4, -4, -4, 1, 1, 2]),
        ({"made": 3, "march": 5, "euchre": 7}, {}, [-7, -7, -7, 3, 3, 5]),
        ({"super_euchre": 4, "euchred_loner": 9}, {}, [-4, -2, -2, 1, 1, 2]),
        ({"euchred_loner": 3, "lone_march": 8}, {"alone": True}, [-3, -3, -3, 1, 1, 8]),
        ({"lone_defence": None}, BOTH_ALONE, [-2, -2, -2, 1, 1, 4]),
        ({"euchred_loner": 5, "super_euchre": 6}, BOTH_ALONE, [-6, -5, -5, 1, 1, 4]),
        ({"euchred_loner": 3, "super_euchre": 1}, BOTH_ALONE, [-4, -4, -4, 1, 1, 4]),
        # A special euchre counts even when it is worth less than a plain one.
        ({"super_euchre": 0}, {}, [0, -2, -2, 1, 1, 2]),
    ],
)
def test_hand_points(scoring, who, makers_less_defenders_by_tricks):
    expected = [(max(n, 0), max(-n, 0)) for n in makers_less_defenders_by_tricks]
    assert [hand_points(tricks, Scoring(**scoring), **who) for tricks in range(6)] == expected


@pytest.mark.parametrize(
    ("score", "target", "win_by", "expected"),
    [
        ((0, 7), 10, 1, (10, 3)),
        ((9, 9), 10, 2, (2, 2)),
        ((10, 9), 10, 2, (1, 3)),
        ((12, 3), 10, 10, (1, 19)),
        ((-5, 3), 10**30, 1, (10**30 + 5, 10**30 - 3)),
        ((0, 0), 1, 5000, (5000, 5000)),
        ((4, 1, 3), 5, 3, (2, 6, 4)),
    ],
)
def test_points_needed(score, target, win_by, expected):
    assert (
        needed((FourHanded, ThreeHanded)[len(score) - 2](target=target, win_by=win_by), score)
        == expected
    )


def needed(variant, score):
    return variant.public_view(variant.new_game(score=score)).points_needed


def test_leader():
    assert [leader(score) for score in [(3, 1), (1, 3), (2, 2), (1, 1, 2)]] == [0, 1, None, 2]


def test_ten_points_and_a_lead_of_one_win_by_default():
    assert [needed(FourHanded(), score) for score in [(0, 7), (10, 10)]] == [(10, 3), (1, 1)]


@pytest.mark.parametrize("name", attrs.fields_dict(Scoring))
def test_any_points_may_be_zero_but_not_less(name):
    assert getattr(Scoring(**{name: 0}), name) == 0
    with pytest.raises(EuchreError, match=f"^{name} must be at least 0, not -1"):
        Scoring(**{name: -1})


@pytest.mark.parametrize(
    ("name", "tricks", "points"), [("made", 3, (1, 0)), ("march", 5, (1, 0)), ("euchre", 2, (0, 1))]
)
def test_one_ordinary_way_to_score_is_enough(name, tricks, points):
    scoring = Scoring(**{"made": 0, "march": 0, "euchre": 0, name: 1})
    assert hand_points(tricks, scoring) == points


def test_an_outcome_prints_as_code():
    assert repr(Outcome.THROWN_IN) == "Outcome.THROWN_IN"
