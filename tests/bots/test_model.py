"""SearchBot's tables of how others bid and play, and the script that learns them."""

import importlib
from math import fsum
from random import Random

import pytest

from euchre import Phase
from euchre.bots import _bid_model, _fitted, _play_model
from euchre.bots._evaluator import Evaluator
from euchre.bots.values import Stakes
from euchre.core import held
from tests.search.rules import BUILT_IN, each, random_hand


def test_the_tables_are_small():
    assert len(_fitted.FILE.read_bytes()) < 200_000


@each({name: game for name, game in BUILT_IN.items() if name != "five"})
def test_a_modelled_player_goes_by_its_own_cards_alone(variant):
    rng = Random(0)
    for state in random_hand(variant.new_game(seed=1), rng)[:24]:
        view = variant.view(state, state.to_act)
        evaluator = Evaluator(Stakes(view), rng)
        reader = evaluator.reader
        if view.phase is Phase.PLAYING:
            choices = {
                Evaluator(Stakes(view), rng).model_choice() for _ in range(4)
            }  # In other worlds.
            assert len(choices) == 1
            assert choices <= set(view.legal_actions)
            board = reader.board(reader.setups[0], reader.worlds.draw(rng.random))
            assert fsum(board.chance(card, 0.5) for card, _ in board.options()) == pytest.approx(1)
            for _, cells in board.options():
                assert len(set(cells)) == len(cells)
                assert 0 <= min(cells) <= max(cells) < _play_model.CELLS
        elif view.phase is Phase.BIDDING and view.upcard and view.hand and view.legal_actions[1:]:
            turn = evaluator.model.choice(state, reader.line, view.legal_actions)
            hand = held(state, state.to_act)
            for offer in turn.offers:  # No cell is in the row of another turn.
                rows = {cell - cell % _bid_model._ROW for cell in offer.cells(hand)}
                assert rows == {offer.row, offer.any_turn}
            likely = {bid for bid, odds in zip(turn.actions, turn.odds(hand), strict=True) if odds}
            assert likely == set(turn.actions) & set(view.legal_actions)


@pytest.mark.parametrize("game", ["2", "auction"])
def test_the_script_learns_the_same_tables_from_the_same_seed(game, monkeypatch, tmp_path):
    pytest.importorskip("numpy")
    fit_bot = importlib.import_module("tools.fit_bot")
    monkeypatch.setattr(fit_bot, "BATCH", 10)
    monkeypatch.setattr(fit_bot, "DOUBT", 0.01)
    for name in ("a", "b"):
        fit_bot.write(tmp_path / name, {game: (learnt := fit_bot.fit(game, 50, 0))})
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert len(learnt.plays) == len(_fitted._read(game).plays) == _play_model.CELLS
    assert len(set(learnt.plays)) > 3
