from itertools import permutations

import pytest

from euchre import JOKER, Card, FourHanded, Rank, Suit, parse_cards
from euchre.ranking import effective_suit, is_trump, sort_hand, strength, usual_order

PACK = FourHanded(lowest_rank=Rank.SEVEN, joker=True).pack
TRUMPS = {
    Suit.CLUBS: parse_cards("Joker JC JS AC KC QC TC 9C 8C 7C"),
    Suit.DIAMONDS: parse_cards("Joker JD JH AD KD QD TD 9D 8D 7D"),
    Suit.HEARTS: parse_cards("Joker JH JD AH KH QH TH 9H 8H 7H"),
    Suit.SPADES: parse_cards("Joker JS JC AS KS QS TS 9S 8S 7S"),
    None: (),
}


@pytest.mark.parametrize("trump", TRUMPS)
def test_every_pair_of_cards(trump):
    trumps = TRUMPS[trump]
    pack = [card for card in PACK if trump or card != JOKER]
    for card in pack:
        assert is_trump(card, trump) == (card in trumps)
        assert effective_suit(card, trump) == (trump if card in trumps else card.suit)
    for led, card in permutations(pack, 2):
        if led in trumps:
            beats = card in trumps[: trumps.index(led)]
        else:
            beats = card in trumps or (card.suit == led.suit and card.rank.value > led.rank.value)
        assert usual_order(trump).trick_winner([(3, led), (0, card)]) == (0 if beats else 3)
        assert not beats or strength(card, trump) > strength(led, trump)


@pytest.mark.parametrize(
    ("cards", "winner"), [("9C AS TC AD", 2), ("AC 9H KC TH", 3), ("9C JD AH AC", 1), ("9D AS", 0)]
)
def test_trick_winner_with_hearts_as_trump(cards, winner):
    assert usual_order(Suit.HEARTS).trick_winner(list(enumerate(parse_cards(cards)))) == winner


@pytest.mark.parametrize(
    ("led", "trump", "expected"),
    [
        ("9H", Suit.HEARTS, "JD"),
        ("9D", Suit.HEARTS, "AD"),
        ("JC", Suit.SPADES, "9S"),
        ("Joker", Suit.DIAMONDS, "JD AD"),
        ("9D", None, "JD AD"),
        ("9C", Suit.HEARTS, "JD AD 9S"),
    ],
)
def test_playable(led, trump, expected):
    hand = parse_cards("JD AD 9S")
    assert tuple(usual_order(trump).playable(hand, Card.parse(led))) == parse_cards(expected)


@pytest.mark.parametrize(
    ("trump", "expected"),
    [
        (Suit.HEARTS, "JH JD AH 9C AD KS TS"),
        (Suit.SPADES, "KS TS 9C AD JD AH JH"),
        (None, "9C AD JD AH JH KS TS"),
    ],
)
def test_sort_hand(trump, expected):
    assert sort_hand(parse_cards("TS AH 9C JD KS AD JH"), trump) == parse_cards(expected)


def test_the_joker_is_not_sorted_among_the_spades():
    assert sort_hand(parse_cards("AS Joker 9C"), None) == parse_cards("Joker 9C AS")
