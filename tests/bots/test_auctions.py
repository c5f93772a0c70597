"""Bidding in an auction as a club player would: to the score, and alike in every suit."""

from math import hypot
from random import Random

import pytest

from euchre import Action, BidAlone, BidEuchre, Call, FourHanded, Pass, Suit
from euchre.bots import HeuristicBot, SearchBot
from euchre.review import review
from euchre.search import sample_state, view_from
from tests.bots.turning import TURNS, turned

STUCK = "pass, pass, pass"


def view_of(hand, actions, score, turn=0, variant=None, **more):
    """With seat 3 dealing, but turned. The score is ours and theirs."""
    seat = (len([*filter(None, actions.split(","))]) + turn) % 4
    return view_from(
        variant or BidEuchre(),
        seat=seat,
        dealer=(3 + turn) % 4,
        hand=turned(hand, turn),
        actions=turned(actions, turn),
        score=score[:: -1 if seat % 2 else 1],
        **{name: turned(text, turn) for name, text in more.items()},
    )


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot()], ids=["heuristic", "search"])
@pytest.mark.parametrize(
    ("hand", "actions", "score", "moon_cards", "right"),
    [
        ("JH JD AH AS KS AC", "", (0, 0), 0, "bid alone"),
        ("AS KS AH KH AD 9C", STUCK, (47, 45), 1, "bid 3"),
        ("JH JD AH KH QH KS", STUCK, (40, 49), 0, "bid alone"),
    ],
)
def test_the_bid_that_wins_the_game_is_made(bot, hand, actions, score, moon_cards, right):
    for turn in range(TURNS):
        view = view_of(hand, actions, score, turn, BidEuchre(moon_cards=moon_cards))
        assert str(bot(view, Random(turn))) == right


def test_a_hand_with_a_sure_loser_keeps_its_partner_however_far_behind():
    view = view_of("JS JC AS KS QS 9H", STUCK, (40, 49))
    assert HeuristicBot()(view, Random(0)) != BidAlone() != SearchBot()(view, Random(0))


def test_a_suit_that_runs_counts_at_no_trump():
    view = view_of("AS KS JS 9S TC TH", "bid 4, pass, pass, pass", (0, 0))
    assert view.to_act == view.seat
    assert HeuristicBot()(view, Random(0)) == SearchBot()(view, Random(0)) == Call(None)


def test_every_call_is_tried_for_what_it_pays():
    class DoubleSpades(BidEuchre):
        def points(self, table, contract):
            return [n * (1 + (table.trump is Suit.SPADES)) for n in super().points(table, contract)]

    view = view_of("JH JD JS JC AH AD", f"bid 3, {STUCK}", (0, 0), variant=DoubleSpades())
    assert SearchBot()(view, Random(0)) == Call(Suit.SPADES)


def test_heuristic_bot_counts_only_on_calls_that_the_variant_offers():
    class SuitsOnly(BidEuchre):
        def legal_calls(self, state):
            return [call for call in super().legal_calls(state) if call.suit]

    lows = [view_of("9C 9D 9H 9S TS TC", "", (0, 0), variant=v) for v in (BidEuchre(), SuitsOnly())]
    assert [HeuristicBot()(view, Random(0)) for view in lows] == [BidAlone(), Pass()]


def test_a_review_does_not_doubt_a_sound_lone_bid():
    state = sample_state(view_of("JH JD AH AS KS AC", "", (0, 0)), Random(0))
    assert review(state.variant.apply(state, Action.parse("bid alone"))).marks == ()


def test_heuristic_bot_overbids_rather_than_hand_over_the_game():
    def choice(score):
        return HeuristicBot()(view_of("JH QH 9H TS 9C TD", "pass, pass, bid 3", score), Random(0))

    assert (choice((30, 30)), str(choice((40, 47)))) == (Pass(), "bid 4")


@pytest.mark.parametrize(
    "position",
    [
        {"hand": "AS KS AH KH AD 9C", "actions": STUCK, "variant": BidEuchre(moon_cards=1)},
        {"hand": "JH AH 9H AS TC 9D", "actions": "bid 3"},
        {"hand": "JH AH 9H AS TC 9D", "actions": "bid 3 S", "variant": BidEuchre(bid_suits=True)},
        {"hand": "JH AH TS AS TC", "actions": "pass", "variant": FourHanded(), "upcard": "9H"},
    ],
    ids=["moon", "auction", "suits", "upcard"],
)
def test_renaming_the_suits_and_turning_the_table_changes_no_value(position):
    def analysed(turn):
        view = view_of(score=(3, 5), turn=turn, **position)
        return SearchBot(samples=100).analyse(view, Random(turn))

    first = analysed(0)
    for turn in range(1, TURNS):
        found = analysed(turn)
        for action, one in first.items():
            other = found[Action.parse(turned(str(action), turn))]
            noise = hypot(one.points_standard_error, other.points_standard_error)
            assert other.points == pytest.approx(one.points, abs=4 * noise + 0.02), action


@pytest.mark.parametrize(
    ("hand", "actions", "right"),
    [
        ("JH QH AS 9S AD 9D", "pass, bid 3 H, bid 4 C", "bid 5 H"),
        ("TH QC TS 9S QD 9D", "pass, bid 3 H, bid 4 C", "pass"),  # No support.
        ("JH QH AS 9S AD 9D", "pass, bid 4 H, pass", "pass"),  # The bid is ours already.
        ("JH QH AS 9S AD 9D", "bid 3 H, pass, bid 4 C", "pass"),  # Hearts are the opponents'.
        ("JS JC AS KS QS 9H", "pass, bid 3 H, bid 4 C", "bid 5 S"),  # Its own suit is better.
    ],
)
def test_heuristic_bot_raises_a_partner_whom_it_can_support(hand, actions, right):
    for turn in range(TURNS):
        view = view_of(hand, actions, (0, 0), turn, BidEuchre(bid_suits=True))
        assert str(HeuristicBot()(view, Random(0))) == turned(right, turn)


def test_partners_in_an_open_auction_do_not_keep_raising_each_other():
    game = BidEuchre(packs=2, min_bid=3, bid_suits=True, open_auction=True)
    hand = "JH JD QH 9H AS QS KS QS QD KD QC KC"
    view = view_of(hand, "bid 3 H, bid 4 C, bid 5 H, bid 6 C", (0, 0), variant=game)
    assert HeuristicBot()(view, Random(0)) == Pass()
