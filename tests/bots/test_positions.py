"""Positions in which a poor move makes a player wince. The acceptable moves are model-labelled."""

import json
from pathlib import Path
from random import Random

import pytest

from euchre.bots import HeuristicBot, SearchBot
from euchre.search import COMPILED
from tests.bots.turning import TURNS, turned, turned_view

CASES = json.loads(Path(__file__).with_name("positions.json").read_text(encoding="utf-8"))
BOTS = [
    pytest.param(HeuristicBot(), range(4), id="heuristic"),
    pytest.param(SearchBot(), range(12 if COMPILED else 1), id="search"),
]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
@pytest.mark.parametrize(("bot", "seeds"), BOTS)
def test_it_makes_an_acceptable_move(bot, seeds, case):
    misses = []
    for seed in seeds:
        turn = seed % TURNS  # Each seed also has other suits and another dealer.
        view = turned_view(case, turn)
        assert view.seat == (case["seat"] + turn) % 4
        if str(bot(view, Random(seed))) not in [turned(move, turn) for move in case["acceptable"]]:
            misses.append(seed)
    assert len(misses) <= len(seeds) // 12  # Where two moves are nearly level, samples can mislead.
