"""Each of HeuristicBot's choices has a maxim, and the maxim is true of the position."""

from collections import Counter
from random import Random

import pytest

from euchre import (
    Action,
    BidEuchre,
    EuchreError,
    FiveHanded,
    FourHanded,
    Pass,
    Reason,
    TwoMan,
)
from euchre.bots import HeuristicBot, explain
from euchre.bots._heuristic.maxims import Maxim
from euchre.bots.search_bot import advice
from euchre.records import from_jsonable, to_jsonable
from euchre.search import view_from
from tests.search.rules import BUILT_IN, SUBCLASSES, each, random_hand


@each(BUILT_IN | SUBCLASSES)
def test_its_own_choice_has_a_reason_and_no_other_has(variant):
    codes = Counter()
    for seed in range(6):
        for state in random_hand(variant.new_game(seed=seed), Random(seed))[:-1]:
            view = variant.view(state, state.to_act)
            choice = HeuristicBot()(view, Random(0))
            codes[explain(view, choice).code] += 1
            assert not any(
                explain(view, other) for other in view.legal_actions[:4] if other != choice
            )
    assert "no_advice" not in codes or type(variant).__name__ == "PartnersSwap"


def test_no_two_maxims_share_a_sentence():
    assert len(Maxim) == len(Maxim.__members__)


def told(hand, actions="", seat=None, variant=None, upcard="9H", **more):
    variant = variant or FourHanded()
    seat = len([*filter(None, actions.split(","))]) % variant.players if seat is None else seat
    upcard = upcard if variant.has_upcard else None
    dealer = variant.players - 1
    return view_from(
        variant, seat=seat, dealer=dealer, hand=hand, upcard=upcard, actions=actions, **more
    )


JUNK, BID, PASSES = "9C TC TD 9S QS", BidEuchre(), "pass," * 4
CASES = [
    ("block", "call H", told(JUNK, score=(9, 6))),
    ("too_weak_to_call", "pass", told(JUNK)),
    ("wait_for_next", "pass", told("JH JD AD KD TH")),
    ("go_alone", "call H alone", told("JH JD AH KH AS")),
    ("no_need_to_go_alone", "call H", told("JH JD AH KH AS", score=(9, 0))),
    ("enough_to_call", "call H", told("JH AH KH 9S TC")),
    ("call_next", "call D", told("QD TD 9S TC AC", PASSES)),
    ("stuck", "call S", told("9C TD TH 9S QS", "pass," * 7)),
    ("count_on_the_dummy", "call H", told("AH TC TD 9S QS", variant=TwoMan())),
    ("throw_in", "throw in", told("9C TC TD 9S TS", variant=FourHanded(throw_in="ace_no_face"))),
    ("discard", "discard KC", told("JH AH KC 9S TS", "call H", seat=3)),
    ("draw_trumps", "play JH", told("JH AH KH 9S TC", "call H", seat=0)),
    ("lead_a_winner", "play AS", told("AS TC TD 9S QS", "pass, call H", seat=0)),
    ("partner_is_winning", "play 9D", told("JH AH 9D AD QD", "call H, play AS, play 9S", seat=2)),
    ("must_overtake", "play JD", told("JH JD AS AD QD", "call H, play AH, play TH", seat=2)),
    ("cannot_win", "play 9S", told("9S KS 9D AD QD", "call H, play AS", seat=1)),
    ("trump_low", "play TH", told("TH AH 9D AD QD", "call H, play AS", seat=1)),
    ("only_choice", "play KS", told("KS AH 9D AD QD", "call H, play AS", seat=1)),
    ("bid_alone", "bid alone", told("JH JD AH AS KS AC", variant=BID)),
    ("bid_your_tricks", "bid 3", told("JH AH 9H AS TC 9D", variant=BID)),
    ("too_few_tricks", "pass", told("QH KH TS QS TC KD", "bid 4", variant=BID)),
    ("leave_partners_bid", "pass", told("QH KH TS QS TC KD", "bid 4, pass", variant=BID)),
    (
        "overbid",
        "bid 4",
        told("JH QH 9H TS 9C TD", "pass, pass, bid 3", variant=BID, score=(47, 40)),
    ),
    ("call_a_winner", "partner AC", told("AS KS 8S AH 9H", "call S", 0, FiveHanded(), "9S")),
]


@pytest.mark.parametrize(("code", "action", "view"), CASES, ids=[case[0] for case in CASES])
def test_the_reason_fits_the_position(code, action, view):
    assert explain(view, Action.parse(action)) == Reason(code, Maxim[code.upper()].value)


def test_a_reason_goes_to_a_client():
    reason = explain(told(JUNK), Pass())
    assert from_jsonable(to_jsonable(reason)) == reason


def test_bad_input():
    assert explain(told(JUNK), Action.parse("play AS")) is None
    with pytest.raises(TypeError, match="action must be an Action, not str"):
        explain(told(JUNK), "pass")
    with pytest.raises(EuchreError, match="seat 1 has nothing to decide"):
        explain(told(JUNK, seat=1), Pass())


def test_advice_has_the_maxim_only_where_the_search_agrees():
    agreed = advice(told("JH JD AH KH AS"), Random(0), 30)
    assert (agreed.maxim.code, agreed.why) == ("go_alone", Maxim.GO_ALONE.value)
    view = told("JH JD AH 9H TS 9C", "bid 4", variant=BID)
    found = advice(view, Random(0), 100)
    assert (found.choice, found.maxim) == (Action.parse("bid 5"), None)
    assert HeuristicBot()(view, Random(0)) == Pass()
