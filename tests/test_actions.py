import pickle

import pytest

from euchre import (
    JOKER,
    Action,
    Call,
    Card,
    DefendAlone,
    Discard,
    EuchreError,
    IllegalActionError,
    NextHand,
    Pass,
    Play,
    Reason,
    Suit,
)

TEXTS = {
    "pass": Pass(),
    "call H": Call(Suit.HEARTS),
    "call C alone": Call(Suit.CLUBS, alone=True),
    "call notrump": Call(None),
    "call notrump alone": Call(None, alone=True),
    "discard 9S": Discard(Card.parse("9S")),
    "defend alone": DefendAlone(),
    "play 9S": Play(Card.parse("9S")),
    "play Joker": Play(JOKER),
    "next hand": NextHand(),
}


@pytest.mark.parametrize(("text", "action"), TEXTS.items())
def test_text_and_parse_are_inverses(text, action):
    assert str(action) == text
    assert Action.parse(text) == Action.parse(f" {text.upper()}\n") == action


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Call hearts", "call H"),
        ("call ♣, alone", "call C alone"),
        ("call no trump", "call notrump"),
        ("play the nine of spades", "play 9S"),
        ("discard  9♠", "discard 9S"),
    ],
)
def test_actions_are_read_as_people_type_them(typed, text):
    assert Action.parse(typed) == TEXTS[text]


@pytest.mark.parametrize(
    "text",
    ["", "play", "call", "call alone", "call X", "pass pass", "JH", "play 2H", "x" * 10**5],
    ids=lambda text: text[:12],
)
def test_what_is_no_action_gets_a_short_error(text):
    with pytest.raises(EuchreError, match="cannot read") as caught:
        Action.parse(text)
    assert len(str(caught.value)) < 200


def test_actions_are_distinct_immutable_values():
    all_actions = list(TEXTS.values())
    assert [all_actions.count(action) for action in all_actions] == [1] * len(TEXTS)
    assert set(pickle.loads(pickle.dumps(all_actions))) == set(all_actions)
    with pytest.raises(AttributeError):
        TEXTS["call H"].alone = True


def test_actions_match_by_position():
    match Action.parse("call S alone"), Action.parse("play Joker"):
        case Call(suit, alone), Play(card):
            assert (suit, alone, card) == (Suit.SPADES, True, JOKER)
        case _:
            pytest.fail("no match")


def test_an_illegal_action_error_can_cross_to_another_process():
    reason = Reason("must_call", "You are stuck.")
    error = pickle.loads(pickle.dumps(IllegalActionError(Pass(), reason)))
    assert (error.action, error.reason, str(error)) == (Pass(), reason, "pass: You are stuck.")
    assert isinstance(error, EuchreError)
    assert isinstance(error, ValueError)


def test_actions_line_up_in_columns():
    assert f"{Pass():>6}|{Play(JOKER):<11}|{Call(Suit.HEARTS)}" == "  pass|play Joker |call H"
