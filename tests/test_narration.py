import pytest

from euchre import (
    JOKER,
    Action,
    Called,
    Card,
    Dealt,
    DefenceChosen,
    Discarded,
    EuchreError,
    FourHanded,
    GameEnded,
    Passed,
    Played,
    Scoring,
    Suit,
    TookDummy,
    TookUpcard,
    TrickWon,
    TurnedDown,
    TwoMan,
    narration,
    parse_cards,
)
from tests.helpers import LONE_MARCH, TWO_MAN_MARCH, four, passes, position, two

NAMES = ["You", "West", "North", "East"]
SIDES = ((0, 2), (1, 3))
QH = Card.parse("QH")
LEAD = "call H, discard 9S"
TRICK = "call H alone, discard 9S, play AS, play 9C, play TS"


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (Dealt(3, QH, None), "East dealt and turned up the queen of hearts."),
        (
            Dealt(0, JOKER, (QH,)),
            "You dealt and turned up the joker. You hold the queen of hearts.",
        ),
        (Passed(1), "West passed."),
        (TurnedDown(3, QH), "East turned down the queen of hearts."),
        (Called(0, Suit.CLUBS, False), "You called clubs."),
        (Called(2, None, True), "North called no trump alone."),
        (TookUpcard(3, QH), "East picked up the queen of hearts."),
        (TookDummy(1, None), "West took the dummy."),
        (
            TookDummy(0, parse_cards("9D TD")),
            "You took the dummy: the nine of diamonds and the ten of diamonds.",
        ),
        (Discarded(3, None), "East discarded."),
        (Discarded(0, QH), "You discarded the queen of hearts."),
        (DefenceChosen(1, True), "West chose to defend alone."),
        (DefenceChosen(1, False), "West chose not to defend alone."),
        (Played(2, JOKER), "North played the joker."),
        (TrickWon(2, QH), "North won the trick with the queen of hearts."),
        (GameEnded(1, (3, 10), SIDES), "East and West won the game."),
        (GameEnded(None, (4, 4), SIDES), "The game ended in a tie."),
    ],
)
def test_events(event, sentence):
    assert narration.describe(event, NAMES) == sentence


ROUND_TWO = "pass, pass, call {}, discard 9D, discard TD, play AS, "
MADE = ROUND_TWO.format("H") + "play 9H, play 9C, play KH, play JH, play TC, play JD, play QC, "
EUCHRED = ROUND_TWO.format("C") + "play 9C, play 9H, play KH, play JH, play TC, play QC, play JD, "


@pytest.mark.parametrize(
    ("state", "sentence"),
    [
        (
            four(LONE_MARCH),
            "You took all five tricks alone: 4 points to you and North. "
            "The score: you and North have 4 points; East and West have 0 points.",
        ),
        (
            two(MADE + "play AH, play KC", allow_turned_down_suit=True),
            "You made it: 1 point to you. The score: you have 1 point; West has 0 points.",
        ),
        (
            two(EUCHRED + "play KC, play AH"),
            "You got euchred: 2 points to West. The score: you have 0 points; West has 2 points.",
        ),
        (
            two(TWO_MAN_MARCH, scoring=Scoring(march=0)),
            "You took all five tricks: no points. The score: you have 0 points; West has 0 points.",
        ),
        (
            two(passes(4), stick_the_dealer=False),
            "Everyone passed, so the hand was thrown in. "
            "The score: you have 0 points; West has 0 points.",
        ),
    ],
)
def test_the_end_of_a_hand(state, sentence):
    assert narration.describe(state.variant.events(state, 0)[-1], NAMES) == sentence


@pytest.mark.parametrize(
    ("question", "state", "sentence"),
    [
        ("whose_turn", four(), "It is your turn to bid."),
        ("whose_turn", four("call H"), "It is East's turn to discard."),
        (
            "whose_turn",
            four(LEAD, defend_alone="always"),
            "It is West's turn to choose whether to defend alone.",
        ),
        ("whose_turn", two("call H"), "It is your turn to discard two cards."),
        ("whose_turn", two("call H, discard AS"), "It is your turn to discard."),
        ("whose_turn", four(LEAD), "It is your turn to lead."),
        ("whose_turn", four(LEAD + ", play AS"), "It is West's turn to play."),
        ("whose_turn", four(LONE_MARCH), "It is your turn to deal."),
        ("whose_turn", four(LONE_MARCH, target=1), "The game is over."),
        ("upcard_or_trump", four(), "The upcard is the queen of hearts."),
        ("upcard_or_trump", four(passes(4)), "The queen of hearts was turned down."),
        ("upcard_or_trump", four(LEAD), "Trump is hearts, called by you."),
        (
            "upcard_or_trump",
            four(
                passes(5) + "call notrump alone, defend alone", no_trump=True, defend_alone="always"
            ),
            "There is no trump, called alone by West, with you defending alone.",
        ),
        ("this_trick", four(TRICK), "No card is on the table."),
        (
            "this_trick",
            four(LEAD + ", play AS, play 9C"),
            "You led the ace of spades and West played the nine of clubs.",
        ),
        ("last_trick", four(LEAD), "No trick has been finished in this hand."),
        (
            "last_trick",
            four(TRICK),
            "You won the last trick: You led the ace of spades, West played the nine of clubs "
            "and East played the ten of spades.",
        ),
        ("bids", four(), "Nobody has bid yet."),
        ("bids", two("pass, pass, call S"), "You passed, West passed and you called spades."),
        (
            "score",
            position(FourHanded(), score=(3, 9)),
            "The score: you and North have 3 points; East and West have 9 points.",
        ),
        (
            "points_needed",
            position(FourHanded(), score=(3, 9)),
            "To win, you and North need 7 points; East and West need 1 point.",
        ),
        ("points_needed", two(), "To win, you need 10 points; West needs 10 points."),
        (
            "points_needed",
            four(LONE_MARCH, hand_limit=2),
            "The highest score wins, with 1 hand left to finish.",
        ),
        ("points_needed", four(LONE_MARCH, target=1), "You and North won the game."),
    ],
)
def test_questions_at_the_table(question, state, sentence):
    assert getattr(narration, question)(state.variant.view(state, 0), NAMES) == sentence


def test_the_hand():
    assert narration.hand(FourHanded().view(four(TRICK), 0)) == (
        "You hold the jack of hearts, the jack of diamonds, the ace of hearts "
        "and the king of hearts."
    )
    assert narration.hand(FourHanded().view(four(LONE_MARCH), 0)) == "You hold no cards."


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("pass", "pass"),
        ("call H alone", "call hearts alone"),
        ("call notrump", "call no trump"),
        ("discard 9S", "discard the nine of spades"),
        ("defend alone", "defend alone"),
        ("play Joker", "play the joker"),
        ("next hand", "deal the next hand"),
    ],
)
def test_labels(text, label):
    assert narration.describe_action(Action.parse(text)) == label


def test_too_few_names():
    with pytest.raises(EuchreError, match="no entry for seat 3"):
        narration.describe(Passed(3), NAMES[:3])


def test_tricks_won():
    assert narration.tricks_won(two(TWO_MAN_MARCH), ["You", "Bo"]) == (
        "In this hand, you have 5 tricks; Bo has 0 tricks."
    )


@pytest.mark.parametrize("you", ["you", "YOU"])
def test_the_listener_is_you_in_any_case(you):
    state, names = four(LONE_MARCH), [you, *NAMES[1:]]
    for event in state.variant.events(state, 0):
        assert narration.describe(event, names) == narration.describe(event, NAMES)
    assert narration.whose_turn(state, names) == "It is your turn to deal."


def test_no_number_stands_beside_a_name():
    assert narration.score(position(TwoMan(), score=(1, 4)), ["Computer 3", "2 Pac"]) == (
        "The score: Computer 3 has 1 point; 2 Pac has 4 points."
    )


@pytest.mark.parametrize(
    ("score", "tied"),
    [((4, 1, 4), "you tied with North"), ((2, 2, 2), "you tied with West and with North")],
)
def test_a_tie_among_three_says_who_tied(score, tied):
    event = GameEnded(None, score, ((0,), (1,), (2,)))
    assert narration.describe(event, NAMES) == f"The game ended in a tie: {tied}."
