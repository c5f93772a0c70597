"""The numbers of actions, which are kept for good."""

from itertools import combinations

import pytest

pytest.importorskip("pettingzoo", reason="needs PettingZoo, from the rl extra")

import numpy as np

from euchre import Action, EuchreError, NextHand
from euchre.actions import ALL_ACTIONS
from euchre.rl import decode_action, encode_action

CARDS = [rank + suit for suit in "CDHS" for rank in "789TJQKA"] + ["Joker"]
CALLS = ["call C", "call D", "call H", "call S", "call notrump"]
LOW = [rank + suit for suit in "CDHS" for rank in "9T"]
TEXTS = ["pass", *CALLS, *(f"{call} alone" for call in CALLS), "defend alone"]
TEXTS += [f"{verb} {card}" for verb in ("discard", "play") for card in CARDS]
TEXTS += ["throw in", *(f"give {card}" for card in CARDS)]
TEXTS += [f"go under {' '.join(three)}" for three in combinations(LOW, 3)]
TEXTS += ["call low", "bid alone", *(f"bid {tricks}" for tricks in range(1, 13))]
TEXTS += [f"partner {card}" for card in CARDS]
TEXTS += [f"bid {n} {call[5:]}" for n in ("alone", *range(1, 13)) for call in (*CALLS, "call low")]
TEXTS += ["call low alone"]


def test_numbers_never_move():
    assert [str(decode_action(number)) for number in range(294)] == TEXTS
    assert [encode_action(Action.parse(text)) for text in TEXTS] == list(range(294))


def test_only_next_hand_has_no_number():
    assert {str(action) for action in ALL_ACTIONS} - set(TEXTS) == {"next hand"}
    with pytest.raises(EuchreError, match="'next hand' has no number"):
        encode_action(NextHand())


@pytest.mark.parametrize("number", [np.int8(65), np.int64(65), np.array(65)])
def test_numpy_integers_are_numbers(number):
    assert decode_action(number) == Action.parse("play JH")


@pytest.mark.parametrize("number", [-1, 294])
def test_numbers_out_of_range_are_refused(number):
    with pytest.raises(EuchreError, match=f"from 0 to 293, not {number}"):
        decode_action(number)


@pytest.mark.parametrize("number", [1.0, True, np.True_, "pass", None, np.array([1, 2])])
def test_other_types_are_refused(number):
    with pytest.raises(TypeError, match="an action's number must be an integer"):
        decode_action(number)


def test_text_is_not_an_action():
    with pytest.raises(TypeError, match="action must be an Action, not str"):
        encode_action("pass")
