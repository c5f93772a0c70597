import attrs
import pytest

from euchre import Contract, EuchreError, Suit
from euchre.alone import asked_to_defend, defend_alone, go_alone, opening_lead

PLAIN = Contract(maker=2, trump=Suit.HEARTS, alone=False, makers=(0, 2), defenders=(1, 3))
LONE = attrs.evolve(PLAIN, alone=True, makers=(2,), sitting_out=(0,))
DUEL = attrs.evolve(LONE, defenders=(1,), sitting_out=(0, 3), lone_defender=1)


def test_partners_sit_out():
    assert go_alone(PLAIN) == LONE
    assert defend_alone(LONE, 1) == DUEL


def test_only_a_defender_defends_alone():
    with pytest.raises(EuchreError, match="must be one of 1, 3, not 2"):
        defend_alone(PLAIN, 2)


@pytest.mark.parametrize(
    ("contract", "dealer", "when", "expected"),
    [
        (LONE, 0, "never", ()),
        (PLAIN, 0, "against_loner", ()),
        (LONE, 0, "against_loner", (1, 3)),
        (PLAIN, 1, "always", (3, 1)),
        (LONE, 3, "always", (1, 3)),
    ],
)
def test_asked_to_defend(contract, dealer, when, expected):
    assert asked_to_defend(contract, dealer, 4, when) == expected


@pytest.mark.parametrize(
    ("contract", "loner_lead", "by_dealer"),
    [
        (PLAIN, "left_of_dealer", [1, 2, 3, 0]),
        (PLAIN, "left_of_loner", [1, 2, 3, 0]),
        (LONE, "left_of_dealer", [1, 2, 3, 1]),
        (LONE, "left_of_loner", [3, 3, 3, 3]),
        (DUEL, "left_of_dealer", [1, 2, 1, 1]),
        (DUEL, "left_of_loner", [1, 1, 1, 1]),
    ],
)
def test_opening_lead(contract, loner_lead, by_dealer):
    assert [opening_lead(contract, dealer, 4, loner_lead) for dealer in range(4)] == by_dealer


@pytest.mark.parametrize("when", ["against", "yes"])
def test_an_unknown_time_to_defend_is_refused_against_a_loner_too(when):
    with pytest.raises(EuchreError, match=f"when must be one of .*, not '{when}'"):
        asked_to_defend(LONE, 0, 4, when)
