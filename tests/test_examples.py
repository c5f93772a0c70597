"""The examples do what they say."""

import re
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from euchre import Action, Card, Deal, FourHanded, Phase, Rank, TwoMan, parse_cards
from euchre.arena import play_game

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def load(example, name):
    return runpy.run_path(str(EXAMPLES / example))[name]


def run(example):
    done = subprocess.run(
        [sys.executable, EXAMPLES / example], input="", capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_frontend_explains_bad_input_and_finishes_the_game(monkeypatch, capsys):
    mistakes = iter(["shuffle", "next hand"])
    monkeypatch.setattr("builtins.input", lambda ask: next(mistakes, re.split("[,?]", ask)[0]))
    load("minimal_frontend.py", "main")(seed=7)
    out = capsys.readouterr().out
    assert "cannot read 'shuffle' as an action" in out
    assert "next hand: " in out
    assert out.count("turned up the nine of clubs. You hold the ace of clubs, the king of") == 1
    assert "Bot discarded." in out
    assert "Bot discarded the" not in out
    assert out.endswith(" won the game.\n")


def test_frontend_stops_cleanly_at_end_of_input():
    assert "You hold" in run("minimal_frontend.py")


def test_first_bot_beats_random_play():
    wins = re.fullmatch(r"first_bot won (\d+) of 100 games .*\n", run("first_bot.py"))
    assert int(wins[1]) > 75


def test_first_bot_calls_with_three_trumps_discards_low_and_plays_high():
    bot, variant = load("first_bot.py", "first_bot"), FourHanded()
    hands = ["AH KH 9C AS KS", "JH JD 9H AC KC", "TH QC JC QS JS", "9D TD QD KD AD"]
    deal = Deal(hands=[parse_cards(hand) for hand in hands], upcard=Card.parse("QH"))
    state = variant.new_game(dealer=3, deals=[deal])
    for expected in ("pass", "call H", "discard 9D", "play AH", "play JH"):
        action = bot(variant.view(state, state.to_act), Random(0))
        assert action == Action.parse(expected)
        state = variant.apply(state, action)


@pytest.mark.parametrize(
    "variant",
    [
        TwoMan(no_trump=True, lowest_rank=Rank.SEVEN),
        FourHanded(joker=True, canadian_loner=True, defend_alone="always"),
    ],
)
def test_first_bot_copes_with_house_rules(variant):
    bots = [load("first_bot.py", "first_bot")] * variant.players
    assert play_game(variant, bots, seed=1).phase is Phase.GAME_OVER
