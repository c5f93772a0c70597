"""What a record does not give stays known as made up, and what it gives is never lost."""

import json
import pickle

import pytest

from euchre import FourHanded, records
from euchre.records import RecordError, egn
from euchre.review import review
from tests.records.test_egn import HANDS, TRICKS, deal, line, load, record

COPIES = {
    "itself": lambda state: state,
    "saved": lambda state: records.loads(records.dumps(state)),
    "pickled": lambda state: pickle.loads(pickle.dumps(state)),
}


@pytest.mark.parametrize("copy", COPIES.values(), ids=COPIES)
@pytest.mark.parametrize("deals", [[], [deal(), deal(tricks=["9d Kh"], dealer=0)]])
def test_a_state_knows_what_was_made_up(deals, copy):
    game = load(*deals)
    state = copy(game.state)
    assert state == game.state
    for again in egn.Game(state=state), egn.loads(egn.dumps(state)):
        assert (again.filled_in, again.filled_discards) == (game.filled_in, game.filled_discards)
    assert all(game.filled_in)


def test_so_do_an_earlier_state_and_a_line():
    game = load(deal(tricks=TRICKS[:1], lines=[line(0, "Pass Order")]))
    for state in game.state.previous, game.lines[0].state:
        assert egn.Game(state=state).filled_in == game.filled_in
        assert "discard" not in json.loads(egn.dumps(state))["deals"][0]["phases"][0]


def test_made_up_hands_are_not_judged_whichever_is_passed():
    game = load(deal(tricks=TRICKS[:1]))
    assert review(egn.Game(state=game.state), samples=2).unknown == 6
    assert review(game, samples=2).unknown == 6
    assert review(game.state, viewer=0, samples=2).judged == 0


def test_later_deals_cannot_be_predicted():
    first, second = (egn.loads(record(deal())).state for _ in range(2))
    assert first == second
    assert first.after("next hand").deal != second.after("next hand").deal
    assert first.after("next hand") != second.after("next hand")
    assert egn.loads(record()).state.deal != egn.loads(record()).state.deal


@pytest.mark.parametrize("kitty", [["Td", "Qh", "Th"], ["Td"]])
def test_an_old_files_kitty_is_written_back(kitty):
    old = deal(tricks=TRICKS[:1])
    old["initialState"]["kitty"] = kitty
    game = load(old)
    assert egn.loads(egn.dumps(game.state)).state.undealt == game.state.undealt
    assert "kitty" not in egn.dumps(game, keep_unknown=False)


def test_a_kitty_that_the_hands_imply_is_not_written():
    old = deal(hands=HANDS)
    old["initialState"]["kitty"] = ["Td", "Qh", "Th"]
    assert "kitty" not in egn.dumps(load(old))


@pytest.mark.parametrize("date", ["14/03/2026", "3/4/26", "14 March", "2026-02-30"])
def test_any_date_that_loads_is_written(date):
    game = load(deal(), date=date, description="Final.")
    strict = egn.loads(egn.dumps(game, keep_unknown=False))
    assert (game.date, strict.date, strict.description) == (date, "", f"Final. Date: {date}")


@pytest.mark.parametrize("rule", ["partners_best", "farmers", "go_under"])
def test_the_formats_own_rules_may_be_off(rule):
    assert load(ruleset={rule: False}).state.variant == FourHanded()
    with pytest.raises(RecordError, match=f"the rule '{rule}' is not supported"):
        load(ruleset={rule: True})


def test_a_save_is_refused_at_the_first_hand_that_it_has_no_deal_for():
    save = json.loads(records.dumps(FourHanded(stick_the_dealer=False).new_game(seed=1)))
    actions = [*["pass"] * 8, "next hand", "never read"]
    with pytest.raises(RecordError, match="hand 2 was dealt, but its cards are missing"):
        records.loads(json.dumps(save | {"actions": actions}))


@pytest.mark.parametrize(
    "change",
    [{"actions": ["play " + "a " * 600]}, {"deals": [{"hands": [""] * 201, "dummies": []}]}],
)
def test_an_overlong_part_of_a_save_is_refused_unread(change):
    save = json.loads(records.dumps(FourHanded().new_game(seed=1)))
    with pytest.raises(RecordError, match="has more than"):
        records.loads(json.dumps(save | change))
