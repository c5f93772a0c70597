import pytest

from euchre import (
    Called,
    Card,
    Dealt,
    DefenceChosen,
    Discarded,
    EuchreError,
    GameEnded,
    HandEnded,
    Outcome,
    Passed,
    Played,
    Result,
    Suit,
    TookDummy,
    TookUpcard,
    TrickWon,
    TurnedDown,
    TwoMan,
    parse_cards,
)
from tests.helpers import LONE_MARCH, TWO_MAN_MARCH, after, four, passes, position, two

card = Card.parse
QH = card("QH")
SIDES = ((0, 2), (1, 3))


def told(state, seat, since=0):
    return list(state.variant.events(state, seat, since))


@pytest.mark.parametrize(
    ("seat", "hand", "discard"),
    [
        (0, parse_cards("JD AH KH JH AS"), None),
        (3, parse_cards("9H QS JS TS 9S"), card("9S")),
        (None, None, None),
    ],
)
def test_from_the_deal_to_the_first_trick(seat, hand, discard):
    state = four("pass, call H, discard 9S, play AS, play 9C, play 9D, play TS")
    assert told(state, seat) == [
        Dealt(3, QH, hand),
        Passed(0),
        Called(1, Suit.HEARTS, False),
        TookUpcard(3, QH),
        Discarded(3, discard),
        *(Played(n, played) for n, played in enumerate(parse_cards("AS 9C 9D TS"))),
        TrickWon(0, card("AS")),
    ]


def test_a_trick_is_won_with_the_winners_card():
    state = two("pass, pass, call C, discard 9D, discard TD, play AS, play 9C")
    assert told(state, None)[-1] == TrickWon(1, card("9C"))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_only_its_owner_sees_a_dummy(seat):
    assert told(two("call H"), seat, 1) == [
        Called(0, Suit.HEARTS, False),
        TookDummy(0, parse_cards("9D TD") if seat == 0 else None),
        TookUpcard(1, QH),
    ]
    assert told(two("pass, call H"), seat, 3) == [
        TookUpcard(1, QH),
        TookDummy(1, parse_cards("9S TS") if seat == 1 else None),
    ]


def test_round_two_and_a_lone_defence():
    moves = passes(4) + "call notrump alone, pass, defend alone"
    assert told(four(moves, no_trump=True, defend_alone="always"), None, 4) == [
        Passed(3),
        TurnedDown(3, QH),
        Called(0, None, True),
        DefenceChosen(1, False),
        DefenceChosen(3, True),
    ]


def test_a_thrown_in_hand_and_the_next_deal():
    state = four(passes(8) + "next hand", stick_the_dealer=False)
    assert told(state, None, 9) == [
        Passed(3),
        HandEnded(Result((0, 0), Outcome.THROWN_IN), None, (0, 0), SIDES),
        Dealt(0, state.upcard, None),
    ]


def test_the_end_of_the_game():
    state = four(LONE_MARCH, target=4)
    assert told(state, 1)[-3:] == [
        TrickWon(0, card("AS")),
        HandEnded(Result((4, 0), Outcome.MARCH), state.contract, (4, 0), SIDES),
        GameEnded(0, (4, 0), SIDES),
    ]


def test_a_tie():
    state = position(TwoMan(hand_limit=1), TWO_MAN_MARCH, score=(0, 2))
    assert told(state, 0)[-1] == GameEnded(None, (2, 2), ((0,), (1,)))


def test_branches_of_one_game_keep_their_own_events():
    root = four("pass")
    assert told(after(root, "call H"), 0, 2) == [Called(1, Suit.HEARTS, False), TookUpcard(3, QH)]
    assert told(after(root, "pass"), 0, 2) == [Passed(1)]
    assert told(root, 0, 2) == []
    with pytest.raises(EuchreError, match="since is 3, but the game has had only 2 events"):
        told(root, 0, 3)
