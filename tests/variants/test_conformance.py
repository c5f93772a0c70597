"""One suite for every built-in game, under any of its options."""

import json
import random
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from euchre import FourHanded, narration, records
from euchre.arena import play_game
from euchre.bots import HeuristicBot, RandomBot, SearchBot
from euchre.records import egn
from euchre.review import review
from euchre.testing import check_bot, check_variant, strategies
from euchre.variants import BUILT_IN

every_game = pytest.mark.parametrize("game", BUILT_IN.values(), ids=list(BUILT_IN))
NAMES = ["You", "Bo", "Cy", "Di", "Ed", "Flo"]
QUESTIONS = "bids last_trick points_needed score this_trick tricks_won upcard_or_trump whose_turn"


@every_game
@settings(max_examples=5)
@given(st.data())
def test_the_laws_hold_and_the_bots_keep_them(game, data):
    variant, seed = data.draw(strategies.variants(game)), data.draw(st.integers(0, 99))
    check_variant(variant, hands=1, seed=seed)
    check_bot(HeuristicBot(), variant, hands=1, seed=seed)


@every_game
@settings(max_examples=15)
@given(st.data())
def test_any_position_can_be_told_sent_and_judged(game, data):
    variant = data.draw(strategies.variants(game))
    state = data.draw(strategies.states(variant))
    view = variant.view(state, state.to_act)
    events = variant.events(state, state.to_act)
    lines = [getattr(narration, question)(view, NAMES) for question in QUESTIONS.split()]
    for line in (*lines, narration.hand(view), *(narration.describe(e, NAMES) for e in events)):
        assert line[0].isupper()
        assert line.endswith(".")
        assert not {"{", "None"} & {*line, *line.split()}
    for value in (view, *events):
        assert json.loads(json.dumps(records.to_jsonable(value)))["type"] == type(value).__name__
    if not state.result:
        assert tuple(SearchBot(samples=2).evaluate(view, Random(0))) == view.legal_actions


@every_game
def test_the_random_loop_of_the_readme_ends(game):
    variant, rng = game(), random.Random(0)
    for seed in range(20):
        state = variant.new_game(seed=seed)
        while actions := variant.legal_actions(state):
            state = variant.apply(state, rng.choice(actions))
            assert state.hand_number < 200
        assert state.score[state.winner] == max(state.score)


@every_game
def test_a_hand_is_reviewed(game):
    bots = [RandomBot()] * game.players
    found = review(state := play_game(game(hand_limit=1), bots, seed=1), samples=3)
    assert found.judged + found.forced == len(state.history)


@every_game
def test_egn_holds_only_the_usual_game(game):
    if game is FourHanded:
        assert egn.loads(egn.dumps(state := game().new_game(seed=1))).state.deal == state.deal
    else:
        with pytest.raises(records.RecordError, match=f"not {game.__name__}"):
            egn.dumps(game().new_game(seed=1))
