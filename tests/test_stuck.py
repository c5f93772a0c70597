"""`stuck`, and the other facts that states share with views."""

import pickle
from random import Random

import pytest

from euchre import (
    JOKER,
    BidEuchre,
    Card,
    EuchreError,
    FourHanded,
    Pass,
    Rank,
    TwoMan,
    hosting,
    records,
    search,
)
from euchre.bots import SearchBot
from euchre.stages import Bidding
from euchre.testing import check_variant
from examples.variants.twelve_cards import TwelveCards
from tests.helpers import (
    FOUR_HANDS,
    LONE_MARCH,
    TOP_FIVE,
    four,
    make_deal,
    passes,
    play_randomly,
    position,
)
from tests.test_house_rules import Club


def after(variant, moves):
    return variant.new_game(seed=1, dealer=variant.players - 1).after(*moves.split(","))


class EldestMustCall(FourHanded):
    def may_pass(self, table):
        return len(table.turns) != 4


class NoPassInRoundTwo(Bidding):
    def legal(self, state):
        return [a for a in super().legal(state) if a != Pass() or state.bidding_round == 1]


class Hasty(FourHanded):
    stages = (NoPassInRoundTwo(), *FourHanded().stages[1:])


class Filtered(Club):
    def legal_actions(self, state):
        eldest_again = len(state.bids) == 4 and not state.contract
        return tuple(a for a in super().legal_actions(state) if a != Pass() or not eldest_again)


class Lenient(FourHanded):
    def legal_actions(self, state):
        legal = super().legal_actions(state)
        return (Pass(), *legal) if len(state.bids) == 7 and not state.contract else legal


class FirstHandOnly(FourHanded):
    def legal_actions(self, state):
        legal, hand = super().legal_actions(state), state.hands[state.to_act]
        if state.contract or state.hand_number or len(state.bids) != 4:
            return legal if hand or state.result else ()
        return tuple(action for action in legal if action != Pass())


class ByTheView(FourHanded):
    def legal_actions(self, state):
        eldest_again = len(self.public_view(state).turns) == 4 and not state.contract
        return tuple(a for a in super().legal_actions(state) if a != Pass() or not eldest_again)


OPEN = BidEuchre(open_auction=True)
CASES = {
    "a free call": (four(passes(6) + "call C"), False),
    "the dealer's free call": (four(passes(3) + "call H"), False),
    "nobody has called": (four(passes(7)), False),
    "the dealer": (four(passes(7) + "call C"), True),
    "the dealer, alone": (four(passes(7) + "call C alone"), True),
    "a dealer who could pass": (four(passes(7) + "call C", stick_the_dealer=False), False),
    "the joker": (position(FourHanded(joker=True), "call C", make_deal(FOUR_HANDS, "Joker")), True),
    "the non-dealer": (position(TwoMan(stick_the_non_dealer=True), passes(2) + "call C"), True),
    "a bid": (after(BidEuchre(), passes(3) + "bid 4, call C"), True),
    "a bid with its suit": (after(BidEuchre(bid_suits=True), passes(3) + "bid 4 C"), True),
    "a free bid": (after(BidEuchre(), "bid 3, pass, pass, bid 4, call C"), False),
    "a bid that stands": (after(OPEN, passes(3) + "bid 3, " + passes(3) + "call C"), True),
    "a bid that is topped": (
        after(OPEN, passes(3) + "bid 3, bid 4, " + passes(3) + "call C"),
        False,
    ),
    "a free second bid": (after(OPEN, passes(3) + "bid 3, bid 4, pass, pass, bid alone"), False),
    "a hook of one's own": (position(EldestMustCall(), passes(4) + "call C"), True),
    "a stage changed": (position(Hasty(), passes(4) + "call C"), True),
    "a filter": (position(Filtered(), passes(4) + "call C"), True),
    "a free call under it": (position(Filtered(), passes(2) + "call H"), False),
    "a filter that adds a pass": (position(Lenient(), passes(7) + "call C"), False),
    "a filter, after the time to throw in": (
        position(Filtered(throw_in="ace_no_face"), passes(4) + "call C"),
        True,
    ),
    "a filter that has no need of the hand": (
        position(FirstHandOnly(), passes(4) + "call C"),
        True,
    ),
    "a filter that goes by the public view": (position(ByTheView(), passes(4) + "call C"), True),
    "a stage of one's own": (after(TwelveCards(), "pass, call C"), True),
    "a free call in it": (after(TwelveCards(), "call C"), False),
}


@pytest.mark.parametrize(("state", "stuck"), CASES.values(), ids=CASES)
def test_everyone_knows_whether_the_maker_was_stuck(state, stuck):
    variant, view = state.variant, state.variant.view(state, 0)
    sent = records.from_jsonable(records.to_jsonable(view), [type(variant)])
    tables = state, view, variant.public_view(state), sent, pickle.loads(pickle.dumps(view))
    assert {table.stuck for table in (*tables, search.sample_state(view, Random(1)))} == {stuck}


def test_it_lasts_until_the_next_deal():
    state = four(passes(7) + "call C")
    while not state.result:
        state = play_randomly(state, 1, steps=1)
    assert (state.stuck, state.after("next hand").stuck) == (True, False)


def test_it_tells_nothing_of_the_cards():
    class JacksMustCall(Bidding):
        def legal(self, state):
            jack = any(card.rank is Rank.JACK for card in state.hands[state.to_act])
            return [action for action in super().legal(state) if action != Pass() or not jack]

    class Own(FourHanded):
        stages = (JacksMustCall(), *FourHanded().stages[1:])

    state = position(Own())
    assert Pass() not in state.variant.legal_actions(state)
    assert not state.after("call H").stuck


@pytest.mark.parametrize(
    "look",
    [
        lambda hand: any(card.rank is Rank.JACK for card in hand),
        lambda hand: Card.parse("JH") in hand,
        lambda hand: hand[0] != JOKER,
        lambda hand: hand != (),
    ],
    ids=["each card", "one card", "the first card", "the whole hand"],
)
def test_nor_does_a_filter_that_looks_at_them(look):
    class Own(FourHanded):
        def legal_actions(self, state):
            jack = look(state.hands[state.to_act])
            return tuple(a for a in super().legal_actions(state) if a != Pass() or not jack)

    state = position(Own())
    assert Pass() not in state.variant.legal_actions(state)
    assert not state.after("call H").stuck


@pytest.mark.parametrize(
    "rules",
    [{}, {"must_hold_trump": True, "allow_turned_down_suit": True}, {"throw_in": "ace_no_face"}],
)
def test_a_call_that_a_filter_forces_keeps_every_law(rules):
    check_variant(Filtered(**rules), hands=20, seed=1)
    assert hosting.score_hand(Filtered(), maker=0, dealer=3, tricks=2, stuck=True).points == (0, 3)


def test_nor_where_the_cards_excuse_a_stuck_dealer():
    class Mercy(Bidding):
        def legal(self, state):
            poor = all(card.rank is not Rank.JACK for card in state.hands[state.to_act])
            return [*dict.fromkeys([*[Pass()] * poor, *super().legal(state)])]

    class Own(FourHanded):
        stages = (Mercy(), *FourHanded().stages[1:])

    lasts = [Own().new_game(seed=seed, dealer=0).after(*["pass"] * 7) for seed in range(6)]
    assert {Pass() in Own().legal_actions(state) for state in lasts} == {True, False}
    assert all(state.after(Own().legal_actions(state)[-1]).stuck for state in lasts)


def test_a_score_sheet_works_out_or_checks_whether_the_maker_was_stuck():
    sheet = {"variant": Club(), "maker": 3, "tricks": 2}
    assert hosting.score_hand(**sheet, dealer=0).points == (2, 0)
    assert hosting.score_hand(**sheet, dealer=3, bidding_round=2).points == (3, 0)
    for wrong in {"dealer": 0, "stuck": True}, {"dealer": 3, "bidding_round": 2, "stuck": False}:
        with pytest.raises(EuchreError, match=r"allows no hand with .*stuck="):
            hosting.score_hand(**sheet, **wrong)


def test_a_view_from_before_it_was_sent_still_opens():
    view = FourHanded().view(CASES["the dealer"][0], 0)
    data = records.to_jsonable(view)
    with pytest.raises(records.RecordError, match="stuck is False"):
        records.from_jsonable(data | {"stuck": False})
    del data["stuck"]
    assert records.from_jsonable(data) == view


def test_a_stuck_dealers_euchre_costs_three_in_play_and_in_every_tool():
    state = position(Club(), passes(7) + "call D")
    view = state.variant.view(state, state.to_act)
    assert max(a.points for a in SearchBot(samples=30).analyse(view, Random(1)).values()) > 2.5
    assert play_randomly(state, 1, steps=20).result.points == (3, 0)
    sheet = {"variant": Club(), "maker": 3, "tricks": 2}
    assert hosting.score_hand(**sheet, stuck=True).points == (3, 0)
    assert hosting.score_hand(**sheet, stuck=False).points == (2, 0)
    assert hosting.score_hand(**sheet | {"tricks": 3}).points == (0, 1)
    with pytest.raises(EuchreError, match="depend on stuck: give it"):
        hosting.score_hand(**sheet)
    check_variant(Club(), hands=20, seed=1)


def test_a_state_has_the_last_trick_and_the_points_needed():
    for state in FourHanded().replay(four(LONE_MARCH)):
        view = state.variant.public_view(state)
        assert (state.last_trick, state.points_needed) == (view.last_trick, view.points_needed)
    assert (state.last_trick, state.points_needed) == (state.tricks[4], (6, 10))


def test_points_may_go_by_those_too():
    class Own(FourHanded):
        def points(self, table, contract):
            side = self.side_of(table.last_trick.winner)
            return [table.points_needed[side] * (each == side) for each in (0, 1)]

    assert hosting.claim(position(Own(), "call H alone, discard 9S", TOP_FIVE), 0).score == (10, 0)
