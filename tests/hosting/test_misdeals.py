"""Who deals after a ruling."""

import json
import pickle
from random import Random

import pytest

from euchre import EuchreError, Outcome, Result, hosting, records
from tests.helpers import four

MISDEAL = Result((0, 0), Outcome.THROWN_IN)


@pytest.mark.parametrize("dealer", range(4))
@pytest.mark.parametrize("told", ["", "{makers} saw a card: seat 1 to deal"])
def test_a_ruling_may_say_who_deals_next_and_that_is_kept(dealer, told):
    ruled = hosting.adjudicate(four("call H"), Result((0, 0), Outcome.THROWN_IN, told), dealer)
    state = hosting.computer_move(ruled, [None] * 4, Random(1))
    assert (ruled.to_act, state.dealer, state.hands_played) == (dealer, dealer, 0)
    save = records.dumps(state)
    assert json.loads(save)["version"] == 3
    for copy in records.loads(save), pickle.loads(pickle.dumps(state)):
        assert (copy, copy.dealer) == (state, dealer)
    view = state.variant.view(ruled, 1)
    assert records.from_jsonable(records.to_jsonable(view)) == view


def test_otherwise_the_deal_goes_by_the_rules_and_the_save_is_as_before():
    ruled = hosting.adjudicate(four(), MISDEAL)
    assert (ruled.to_act, json.loads(records.dumps(ruled))["version"]) == (0, 2)
    assert hosting.adjudicate(four(same_dealer_redeals=True), MISDEAL).to_act == 3
    assert hosting.adjudicate(four(same_dealer_redeals=True), MISDEAL, next_dealer=0).to_act == 0


def test_the_next_dealer_must_be_a_seat():
    with pytest.raises(EuchreError, match="next_dealer must be from 0 to 3, not 4"):
        hosting.adjudicate(four(), MISDEAL, 4)
    with pytest.raises(TypeError, match="next_dealer must be an int"):
        hosting.adjudicate(four(), MISDEAL, True)
    save = records.dumps(hosting.adjudicate(four(), MISDEAL, 3))
    with pytest.raises(records.RecordError, match="next_dealer must be from 0 to 3, not 9"):
        records.loads(save.replace("seat 3 to deal", "seat 9 to deal"))
