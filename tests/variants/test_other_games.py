"""ThreeHanded, SixHanded and BidEuchre: their points, errors and words."""

import attrs
import pytest

from euchre import (
    Action,
    Bid,
    BidEuchre,
    Call,
    Deal,
    EuchreError,
    FourHanded,
    Phase,
    Rank,
    Scoring,
    SixHanded,
    Suit,
    ThreeHanded,
    Variant,
    narration,
    records,
)
from euchre.arena import play_game
from euchre.bots import HeuristicBot
from euchre.stages import Auction, Naming, Playing
from euchre.testing import check_variant
from tests.helpers import after, legal, make_deal, passes, position

NAMES = ["Ann", "Bo", "Cy", "Di"]
# With hearts as trumps seat 0 takes every trick, or all but the last with the nine of spades.
UNBEATABLE = make_deal(["JH JD AH KH AS", "9C TC QC KC KS", "9D TD QD KD AD"], "QH")
ONE_LOSER = make_deal(["JH JD AH KH 9S", "9C TC QC KC KS", "9D TD QD KD AD"], "QH")
SUITS = make_deal([" ".join(rank + suit for rank in "9TJQKA") for suit in "HSCD"], None)


def played_out(state):
    """The end of the hand, with each seat's first legal action."""
    while not state.result:
        state = after(state, legal(state)[0])
    return state


def cutthroat(bids, deal, **start):
    return played_out(position(ThreeHanded(), bids + ", discard QH", deal, **start))


@pytest.mark.parametrize(
    ("bids", "deal", "tricks", "points"),
    [
        ("call H", UNBEATABLE, (5, 0, 0), (3, 0, 0)),
        ("call H", ONE_LOSER, (4, 1, 0), (1, 0, 0)),
        ("pass, call H", ONE_LOSER, (4, 1, 0), (2, 0, 2)),
        ("pass, pass, call H", UNBEATABLE, (5, 0, 0), (2, 2, 0)),
    ],
)
def test_cutthroat_points(bids, deal, tricks, points):
    state = cutthroat(bids, deal)
    assert (state.tricks_won, state.score) == (tricks, points)


@pytest.mark.parametrize(
    ("before", "score", "phase", "winner"),
    [
        ((8, 8, 0), (10, 10, 0), Phase.HAND_OVER, None),
        ((8, 9, 0), (10, 11, 0), Phase.GAME_OVER, 1),
        ((10, 10, 9), (12, 12, 9), Phase.HAND_OVER, None),
    ],
)
def test_cutthroat_plays_on_after_a_tie_at_the_target(before, score, phase, winner):
    state = cutthroat("pass, pass, call H", UNBEATABLE, score=before)
    assert (state.score, state.phase, state.winner) == (score, phase, winner)


def test_cutthroat_has_no_loners_and_the_maker_has_no_partner():
    assert legal(position(ThreeHanded(), "", UNBEATABLE)) == ["pass", "call H"]
    contract = position(ThreeHanded(), "pass, call H", UNBEATABLE).contract
    assert (contract.makers, contract.defenders, contract.sitting_out) == ((1,), (0, 2), ())


def test_the_defaults():
    assert attrs.asdict(ThreeHanded().scoring) == attrs.asdict(Scoring(march=3))
    assert attrs.asdict(SixHanded().scoring) == attrs.asdict(Scoring(lone_march=5))
    assert (len(SixHanded().pack), BidEuchre().target) == (32, 50)
    sizes = [BidEuchre(lowest_rank=rank).hand_size for rank in (Rank.NINE, Rank.EIGHT, Rank.SEVEN)]
    assert (sizes, BidEuchre(packs=2).hand_size) == ([6, 7, 8], 12)


@pytest.mark.parametrize(
    ("game", "options", "error", "message"),
    [
        (SixHanded, {"lowest_rank": Rank.NINE}, EuchreError, "lowest_rank must be Rank.SEVEN"),
        (SixHanded, {"canadian_loner": True}, TypeError, "canadian_loner"),
        (ThreeHanded, {"dummy": 1}, TypeError, "dummy must be a bool"),
        (BidEuchre, {"packs": 3}, EuchreError, "packs must be from 1 to 2"),
        (
            BidEuchre,
            {"packs": 2, "lowest_rank": Rank.EIGHT},
            EuchreError,
            "packs=2 contradicts lowest_rank",
        ),
        (BidEuchre, {"min_bid": 7}, EuchreError, "min_bid must be from 1 to 6"),
        (BidEuchre, {"moon_cards": 4}, EuchreError, "moon_cards must be from 0 to 3"),
        (BidEuchre, {"target": 0}, EuchreError, "target must be at least 1"),
        *(
            (BidEuchre, {name: getattr(FourHanded(), name)}, TypeError, name)
            for name in ("scoring", "may_discard_upcard", "joker", "throw_in", "must_hold_trump")
        ),
    ],
)
def test_a_bad_option(game, options, error, message):
    with pytest.raises(error, match=message):
        game(**options)


def test_a_double_pack_has_each_card_twice_and_no_more():
    hands = [hand * 2 for hand in SUITS.hands]
    assert position(BidEuchre(packs=2), deal=Deal(hands=hands)).hand_sizes == (12,) * 4
    hands[0] = (hands[1][0], *hands[0][1:])
    with pytest.raises(EuchreError, match="nine of spades is dealt 3 times"):
        position(BidEuchre(packs=2), deal=Deal(hands=hands))
    with pytest.raises(EuchreError, match="nine of hearts is dealt 4 times, and the pack has 1"):
        position(BidEuchre(), deal=Deal(hands=[SUITS.hands[0]] * 4))


@pytest.mark.parametrize(
    ("options", "moves", "text", "code", "message"),
    [
        ({}, "", "bid 2", "bid_too_low", "If you bid now, you must bid at least three."),
        ({}, "bid 4", "bid four", "bid_too_low", "If you bid now, you must bid at least five."),
        ({}, "bid 6", "bid 6", "bid_too_low", "If you bid now, you must bid alone."),
        ({}, "", "bid 7", "bid_too_high", "A hand has only six tricks."),
        ({}, passes(3), "pass", "must_bid", "You are stuck: you must bid."),
        ({}, "", "call H", "wrong_phase", "You must bid first."),
        ({}, "bid alone", "pass", "wrong_phase", "You must call trump first."),
        (
            {},
            "bid alone",
            "call H alone",
            "may_not_go_alone",
            "Going alone is a bid, and the auction is over.",
        ),
        (
            {"low_no_trump": False},
            "bid alone",
            "call low",
            "suit_not_on_offer",
            "Low, no trump, is not played here.",
        ),
        (
            {"no_trump": False},
            "bid alone",
            "call nt",
            "suit_not_on_offer",
            "No trump is not played here.",
        ),
    ],
)
def test_a_bad_bid(options, moves, text, code, message):
    state = position(BidEuchre(**options), moves, SUITS)
    reason = state.variant.why_illegal(state, Action.parse(text))
    assert (reason.code, reason.message) == (code, message)


def test_actions_that_cannot_be():
    with pytest.raises(EuchreError, match="tricks must be at least 1"):
        Action.parse("bid 0")
    with pytest.raises(EuchreError, match="low has no trump"):
        Call(Suit.HEARTS, low=True)
    assert Action.parse("call low, no trump") == Call(None, low=True) != Call(None)
    assert Action.parse("Bid Four") == Bid(4)


def test_the_players_words():
    state = position(BidEuchre(), "bid 4, pass", SUITS)
    assert narration.upcard_or_trump(state, NAMES) == "Trump has not been called. Ann bid four."
    state = after(state, "pass, pass, call low")
    assert narration.bids(state, NAMES) == (
        "Ann bid four, Bo passed, Cy passed, Di passed and Ann called low, no trump."
    )
    assert (
        narration.upcard_or_trump(state, NAMES)
        == "It is low, no trump, called by Ann, who bid four."
    )
    assert [
        narration.describe(event, NAMES) for event in state.variant.events(state, None)[:2]
    ] == ["Di dealt.", "Ann bid four."]


@pytest.mark.parametrize(
    ("moves", "names", "words", "points"),
    [
        (
            "bid 4, pass, pass, pass, call H",
            NAMES,
            "Ann and Cy bid four and took five: 5 points",
            (5, 1),
        ),
        (
            "bid 4, pass, pass, pass, call S",
            NAMES,
            "Ann and Cy bid four and were set: 4 points taken",
            (-4, 5),
        ),
        ("bid alone, call notrump", NAMES, "Ann went alone and took six: 12 points", (12, 0)),
        ("bid alone, call S", NAMES, "Ann went alone and was set: 12 points taken", (-12, 6)),
        ("bid alone, call S", ["You", *NAMES[1:]], "You went alone and were set", (-12, 6)),
    ],
)
def test_how_a_hand_ends(moves, names, words, points):
    state = played_out(position(BidEuchre(), moves, SUITS))
    assert state.result.points == points
    assert narration.describe(state.variant.events(state, None)[-1], names).startswith(words)


@pytest.mark.parametrize(("score", "winner"), [((-38, 0), 1), ((-37, 0), None)])
def test_a_side_can_sink_out_of_the_game(score, winner):
    assert (
        played_out(position(BidEuchre(), "bid alone, call S", SUITS, score=score)).winner == winner
    )


def test_a_sunken_game_still_needs_its_lead():
    ends = BidEuchre(win_by=2).ends_the_game
    assert (ends((-50, -49), 0), ends((-50, -48), 0)) == (False, True)


def test_a_few_lines_make_a_double_pack_game_for_six():
    class ForSix(BidEuchre):
        sides = ((0, 2, 4), (1, 3, 5))

    variant = ForSix(packs=2, hand_limit=1, moon_cards=1)
    assert variant.new_game().hand_sizes == (8,) * 6
    assert legal(variant.new_game())[:2] == ["pass", "bid 4"]
    check_variant(variant, hands=4)
    assert sum(play_game(variant, [HeuristicBot()] * 6, seed=1).tricks_won) == 8


def test_a_users_class_may_have_the_name_of_a_newer_game():
    theirs = type("ThreeHanded", (Variant,), {"sides": ((0,), (1, 2))})
    state = theirs().new_game(seed=1)
    assert records.loads(records.dumps(state), [theirs]) == state


def test_the_auction_needs_no_hook():
    class Mine(Variant):
        sides, has_upcard, hand_size = ((0, 2), (1, 3)), False, 6
        stages = (Auction(), Naming(), Playing())

    assert position(Mine(), "bid 6, pass, pass, pass, call H", SUITS).contract.tricks_needed == 6
    assert position(Mine(), "bid alone, call H", SUITS).contract.sitting_out == (2,)
    check_variant(Mine(), hands=5)


def test_teams_of_three_are_told_apart():
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    assert (
        narration.score(SixHanded().new_game(), names)
        == "The score: Ann, Cy and Ed have 0 points; Bo, Di and Flo have 0 points."
    )
