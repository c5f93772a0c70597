"""Bid Euchre as clubs bid it."""

import pytest

from euchre import Action, Bid, BidAlone, BidEuchre, Call, EuchreError, Rank, Suit, narration
from euchre.cli._advise import view_after
from euchre.variants.table_talk import read_choice

NAMES = ["South", "West", "North", "East"]
SPADES = Call(Suit.SPADES)


@pytest.mark.parametrize("text", ["bid 4 H", "bid 4 notrump", "bid 12 low", "bid alone H"])
def test_a_bid_with_its_trump_reads_back(text):
    assert str(Action.parse(text)) == text


@pytest.mark.parametrize(
    ("options", "text", "code"),
    [
        ({"bid_suits": True}, "bid 4", "must_name_trump"),
        ({}, "bid 4 H", "may_not_name_trump"),
        ({"bid_suits": True, "low_no_trump": False}, "bid 4 low", "suit_not_on_offer"),
    ],
)
def test_reasons(options, text, code):
    game = BidEuchre(**options)
    assert game.why_illegal(game.new_game(), Action.parse(text)).code == code


def test_a_short_pack_must_be_double():
    assert BidEuchre(packs=2, lowest_rank=Rank.JACK).hand_size == 8
    with pytest.raises(EuchreError, match=r"packs=1 contradicts lowest_rank=Rank\.TEN: one pack"):
        BidEuchre(lowest_rank=Rank.TEN)


def test_a_bid_of_one_names_its_suit_in_the_singular():
    game = BidEuchre(bid_suits=True, min_bid=1)
    view = game.view(game.new_game(dealer=3), 0)
    bids = [bid for bid in view.legal_actions if isinstance(bid, Bid) and bid.tricks == 1]
    trumps = ["club", "diamond", "heart", "spade", "no trump", "low"]
    assert [bid.describe() for bid in bids] == [f"bid one {trump}" for trump in trumps]
    assert [game.parse_action(bid.describe(), view) for bid in bids] == bids


@pytest.mark.parametrize("bid_suits", [False, True])
@pytest.mark.parametrize(
    ("said", "bid"),
    [
        ("4 spades", Bid(4, SPADES)),
        ("7 spades", Bid(7, SPADES)),
        ("I bid ten spades", Bid(10, SPADES)),
        ("5 no", Bid(5, Call(None))),
        ("six low", Bid(6, Call(None, low=True))),
        ("alone in spades", BidAlone(SPADES)),
    ],
)
def test_a_number_and_a_suit_are_a_bid(said, bid, bid_suits):
    game = BidEuchre(packs=2, bid_suits=bid_suits)
    meant = bid if bid_suits else Action.parse(" ".join(str(bid).split()[:2]))
    assert read_choice(said, game.view(game.new_game(dealer=3), 0)) == meant


@pytest.mark.parametrize("bid_suits", [False, True])
@pytest.mark.parametrize("call", ["", "spades,"])
def test_in_a_story_the_winning_bid_gives_trump(bid_suits, call):
    game = BidEuchre(packs=2, lowest_rank=Rank.JACK, bid_suits=bid_suits)
    story = f"4 hearts, 7 spades, pass, pass, {'' if bid_suits else call} AS"
    view = view_after(story, game, "", seat=3, hand="JH JH QH QH KH KH AH AH", upcard=None)
    assert (view.trump, view.contract.tricks_needed, len(view.trick)) == (Suit.SPADES, 7, 1)


def test_narration_tells_of_losing_at_minus_the_target():
    game = BidEuchre()
    state = game.new_game(seed=1, dealer=3, score=(-45, 0))
    assert narration.points_needed(game.view(state, 0), NAMES).endswith("to minus 50 loses.")
    state = state.after("bid alone")
    while legal := game.legal_actions(state):
        state = state.after(legal[0])
    assert game.events(state, None)[-1].describe(NAMES) == (
        "East and West won the game, because North and South fell to minus 57."
    )
