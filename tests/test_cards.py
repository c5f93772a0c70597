import copy
import itertools
import pickle
import unicodedata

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


@pytest.mark.parametrize(
    "text",
    [
        *("J❤️", "J-H", "j_h", "J - H", "jack_of_hearts", "Jack-of-Hearts", "🂻", "'JH'", "[JH]"),
        *("HJ", "♥️J", "h-j", "hearts_jack", "the jack of hearts."),
    ],
)
def test_other_ways_to_write_a_card(text):
    assert Card.parse(text) is JH


@pytest.mark.parametrize(
    "text",
    [
        *("JhTs Benny", "jh10s best bower", "HJS10 🃏", "♥J♠10 joker", "🂻🂪🃏", "J♥️10♠️joker"),
        *("[JH, TS, Joker]", "['JH', 'TS', 'Joker']", '["JH","TS","Joker"]', "(HJ; TS; joker)"),
        "the jack of hearts, the ten of spades and the benny",
    ],
)
def test_other_ways_to_write_several(text):
    assert parse_cards(text) == (JH, TS, JOKER)


def test_every_card_is_read_from_its_picture_and_in_a_run():
    pack = FourHanded(lowest_rank=Rank.SEVEN).pack
    pictures = "".join(unicodedata.lookup(f"PLAYING CARD {card.name}") for card in pack)
    assert parse_cards(pictures) == pack
    for first, second in itertools.product(pack, repeat=2):
        run = f"{first}{second}"
        assert parse_cards(run) == parse_cards(run[::-1])[::-1] == (first, second)


@pytest.mark.parametrize("rank", [rank for rank in Rank if rank is not Rank.JOKER])
def test_a_plural_is_no_spade(rank):
    for text in (f"{rank}s", f"{rank}'s", f"{rank}s of hearts", f"{rank}sks", f"[{rank}s]"):
        with pytest.raises(EuchreError, match="cannot read a card"):
            parse_cards(text)
    for text in (f"{rank} s", f"{rank}spades"):
        assert Card.parse(text) is Card(rank, Suit.SPADES)


@pytest.mark.parametrize(
    "text", ["9H-AH", "9's", "♠ A K ♥", "♠AK♥♦J", "SAKH", "['J', 'H']", "JH/JD", "🂼", "🂲", "ash"]
)
def test_what_could_mean_something_else_is_refused(text):
    with pytest.raises(EuchreError, match="cannot read a card"):
        parse_cards(text)


@pytest.mark.parametrize("piece", ["As", "♠A", "[", "and ", "🂻"])
def test_a_long_text_is_read_to_its_end(piece):
    with pytest.raises(EuchreError, match="cannot read a card") as caught:
        parse_cards(piece * 30_000 + " x")
    assert len(str(caught.value)) < 200


def test_cards_suits_and_ranks_line_up_in_columns():
    assert f"{JH:>4}|{JH}|{Suit.CLUBS:<6}|{Rank.ACE:^5}" == "  JH|JH|clubs | ace "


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


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("A-K of clubs", "AC KC"),
        ("A\u2013K\u2013Q of clubs", "AC KC QC"),
        ("10 & 9 of diamonds", "TD 9D"),
        ("ace, king and nine of diamonds", "AD KD 9D"),
        ("K (Hearts), A(s)", "KH AS"),
        ("JH, the jack and the ace of clubs, and joker", "JH JC AC Joker"),
        ("AKQ♠ 109♥", "AS KS QS TH 9H"),
        ("A-10-9 hearts, Q/J spades", "AH TH 9H QS JS"),
        ("♠ A K ♥ 9 10 ♦J", "AS KS 9H TH JD"),
        ("Hearts: A, K; Spades: J", "AH KH JS"),
        ("a king of hearts and an ace of clubs", "KH AC"),
        ("A, 9 of hearts", "AH 9H"),
        ("A, king of hearts", "AH KH"),
        ("a jack and a queen of hearts", "JH QH"),
        ("hearts: a king, spades: a ten", "KH TS"),
        ("♠AK ♥- ♦QJ9 ♣- joker", "AS KS QD JD 9D Joker"),
        ("AK♠QJ♥9♦", "AS KS QH JH 9D"),
    ],
)
def test_several_cards_may_share_a_suit(text, cards):
    assert " ".join(map(str, parse_cards(text))) == cards


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9-A of hearts", "two cards or a run"),
        ("a 9 of hearts", "may be the ace"),
        ("a K of hearts", "may be the ace"),
        ("a J♥, 9♣", "may be the ace"),
        ("JH,a 9 hearts", "may be the ace"),
        ("A, 9-Q of hearts", "two cards or a run"),
        ("♠A, K, Q♥", "cannot read a card at 'k q♥'"),
        ("A 9H", "cannot read a card at 'a 9h'"),
    ],
)
def test_a_shared_suit_is_not_guessed(text, cause):
    with pytest.raises(EuchreError, match=cause):
        parse_cards(text)
