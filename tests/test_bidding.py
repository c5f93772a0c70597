import pytest

from euchre import JOKER, Card, Suit, parse_cards
from euchre.bidding import first_bidder, holds_suit, may_pass, suits_on_offer

C, D, H, S = Suit
QH = Card.parse("QH")


def test_left_of_the_dealer_speaks_first_unless_the_joker_is_up():
    assert [first_bidder(dealer, QH, 4) for dealer in range(4)] == [1, 2, 3, 0]
    assert [first_bidder(dealer, QH, 2) for dealer in range(2)] == [1, 0]
    assert first_bidder(2, JOKER, 4) == 2


@pytest.mark.parametrize(
    ("upcard", "bidding_round", "is_dealer", "options", "expected"),
    [
        (QH, 1, True, {}, True),
        (QH, 1, False, {"stick_the_non_dealer": True}, True),
        (QH, 2, False, {}, True),
        (QH, 2, True, {}, False),
        (QH, 2, True, {"stick_the_dealer": False}, True),
        (QH, 2, False, {"stick_the_non_dealer": True}, False),
        (JOKER, 1, True, {"stick_the_dealer": False}, False),
    ],
)
def test_may_pass(upcard, bidding_round, is_dealer, options, expected):
    assert may_pass(upcard, bidding_round, is_dealer=is_dealer, **options) is expected


@pytest.mark.parametrize(
    ("upcard", "bidding_round", "options", "expected"),
    [
        (QH, 1, {}, (H,)),
        (QH, 1, {"no_trump": True, "allow_turned_down_suit": True}, (H,)),
        (QH, 2, {}, (C, D, S)),
        (QH, 2, {"allow_turned_down_suit": True}, (C, D, H, S)),
        (QH, 2, {"no_trump": True}, (C, D, S, None)),
        (JOKER, 1, {}, (C, D, H, S)),
    ],
)
def test_suits_on_offer(upcard, bidding_round, options, expected):
    assert suits_on_offer(upcard, bidding_round, **options) == expected


def test_only_the_printed_suit_is_held():
    assert [suit for suit in Suit if holds_suit(parse_cards("JD Joker 9C"), suit)] == [C, D]
