import copy
import pickle

import pytest

from euchre import JOKER, Card, EuchreError, FourHanded, Rank, Suit, parse_cards

JH = Card(Rank.JACK, Suit.HEARTS)
TS = Card(Rank.TEN, Suit.SPADES)


@pytest.mark.parametrize(
    ("card", "text", "name"),
    [
        (JH, "JH", "jack of hearts"),
        (TS, "TS", "ten of spades"),
        (Card(Rank.SEVEN, Suit.CLUBS), "7C", "seven of clubs"),
        (Card(Rank.ACE, Suit.DIAMONDS), "AD", "ace of diamonds"),
        (JOKER, "Joker", "joker"),
    ],
)
def test_text_and_name(card, text, name):
    assert (str(card), card.name) == (text, name)


def test_every_card_survives_text_pickle_and_copy():
    for card in FourHanded(lowest_rank=Rank.SEVEN, joker=True).pack:
        assert Card.parse(str(card)) == Card.parse(card.name) == eval(repr(card)) == card
        assert pickle.loads(pickle.dumps(card)) == copy.deepcopy(card) == card


@pytest.mark.parametrize(
    "text",
    ["ts", "10s", "10S", " T s\n", "10♠", "T♤", "10♠\ufe0f", "Ten of Spades", "10 of spades"],
)
def test_a_card_is_read_as_people_type_it(text):
    assert Card.parse(text) == TS


@pytest.mark.parametrize(
    "text",
    ["JH TS Joker", "jh,10s,JOKER,", " J♥ ,\t10♠  joker ", "jack of hearts, ten of spades, joker"],
)
def test_several_cards_keep_their_order(text):
    assert parse_cards(text) == (JH, TS, JOKER)


def test_no_text_is_no_cards():
    assert parse_cards(" ") == ()


@pytest.mark.parametrize("text", ["J", "H", "6H", "1H", "11H", "JX", "JHH", "jack of", "jokers"])
def test_what_is_no_card_is_quoted_back(text):
    with pytest.raises(EuchreError, match=f"cannot read a card at '{text.lower()}'"):
        parse_cards(f"AS {text}")


@pytest.mark.parametrize(("text", "count"), [("", 0), ("JH JD", 2)])
def test_parse_wants_exactly_one_card(text, count):
    with pytest.raises(EuchreError, match=f"expected one card.* names {count}"):
        Card.parse(text)


def test_a_card_is_an_immutable_value_with_no_order():
    assert len({JH, Card(Rank.JACK, Suit.HEARTS), TS}) == 2
    with pytest.raises(TypeError):
        sorted([JH, TS])
    with pytest.raises(AttributeError):
        JH.rank = Rank.ACE


def test_there_is_one_joker_and_it_is_nominally_a_spade():
    assert (JOKER.rank, JOKER.suit) == (Rank.JOKER, Suit.SPADES)
    with pytest.raises(EuchreError, match="no joker of hearts"):
        Card(Rank.JOKER, Suit.HEARTS)


@pytest.mark.parametrize("joker", [False, True])
@pytest.mark.parametrize(
    ("lowest", "ranks"), [(Rank.NINE, "9TJQKA"), (Rank.EIGHT, "89TJQKA"), (Rank.SEVEN, "789TJQKA")]
)
def test_packs(lowest, ranks, joker):
    expected = [rank + suit for suit in "CDHS" for rank in ranks] + ["Joker"] * joker
    assert list(map(str, FourHanded(lowest_rank=lowest, joker=joker).pack)) == expected


def test_suits_are_read_drawn_and_paired():
    assert [Suit.parse(text) for text in ("c", "Diamonds", "♥️", " spade ")] == list(Suit)
    assert "".join(suit.symbol for suit in Suit) == "♣♦♥♠"
    assert "".join(suit.next.value for suit in Suit) == "SHDC"
    with pytest.raises(EuchreError, match="cannot read 'cups' as a suit"):
        Suit.parse("cups")
