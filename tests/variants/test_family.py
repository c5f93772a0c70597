"""A whole hand of each custom and game, with the legal actions at every step."""

import json
from pathlib import Path

import pytest

from euchre import records
from tests.helpers import after, case_variant, legal, make_deal, position

CASES = [
    case
    for file in ("family.json", "club_games.json")
    for case in json.loads(Path(__file__).with_name(file).read_text(encoding="utf-8"))
]


def name(case):
    return " ".join([case["variant"], *case["options"]])


@pytest.mark.parametrize("case", CASES, ids=name)
def test_hand(case):
    deal = make_deal(case["hands"], case.get("upcard"), case.get("dummies", ()))
    state = position(case_variant(case), deal=deal, dealer=case["dealer"])
    for seat, offered, taken in case["steps"]:
        assert (state.to_act, sorted(legal(state))) == (seat, sorted(offered))
        state = after(state, taken)
    assert (list(state.result.points), state.to_act) == (case["points"], case["next_dealer"])
    assert records.loads(records.dumps(state)) == state
