"""The examples do what they say."""

import ast
import re
import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from euchre import Action, Card, Deal, Dealt, FourHanded, Phase, Rank, TwoMan, parse_cards, records
from euchre.arena import play_game
from euchre.bots import RandomBot
from euchre.narration import describe
from euchre.testing import check_variant
from tests.helpers import after, legal, make_deal, position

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
    assert "cannot read 'shuffle' as a choice" in out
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


BuckEuchre = load("variants/buck_euchre.py", "BuckEuchre")
BreakingTrumps = load("variants/breaking_trumps.py", "BreakingTrumps")

# Seat 3 deals. The upcard is a heart or a club, and seat 0 has the best hearts.
BUCK_HANDS = ["JH JD AH KH AS", "9C TC QC KC KS", "9D TD QD KD AD", "9S TS JS QS 9H"]


def buck(text, upcard="QH"):
    state = position(BuckEuchre(), text, make_deal(BUCK_HANDS, upcard))
    while not state.result and state.phase is Phase.PLAYING:
        state = after(state, legal(state)[0])
    return state


def test_buck_euchre_keeps_the_laws_and_ends():
    check_variant(BuckEuchre(), hands=30)
    for seed in range(5):
        assert play_game(BuckEuchre(), [RandomBot()] * 4, seed=seed).hand_number < 100
    assert re.search(r"(South|West|North|East) won the game.*\n\Z", run("variants/buck_euchre.py"))


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("call H, discard QH, stay in, drop out, drop out", (5, -5, 0, 0)),
        ("call H, discard QH, drop out, drop out, drop out", (5, 0, 0, 0)),
        ("pass, call H, discard QH, drop out, drop out, stay in", (5, -5, 0, 0)),
    ],
)
def test_buck_euchre_points(text, points):
    assert buck(text).result.points == points


def test_in_buck_euchre_everyone_plays_a_turned_up_club():
    state = buck("discard 9H", "AC")
    assert (state.bids, state.trump.value, len(state.plays)) == ((), "C", 20)
    assert state.result.points == tuple(tricks or -5 for tricks in state.tricks_won)


def test_trumps_may_not_be_led_until_broken():
    deal = make_deal(["JD AH AS KS 9C", "TC QC KC AC 9H", "9D TD QD KD AD", "9S TS JS QS JC"], "QH")
    state = position(BreakingTrumps(), "call H, discard QH", deal)
    assert set(legal(state)) == {"play AS", "play KS", "play 9C"}
    assert state.variant.why_illegal(state, Action.parse("play JD")).code == "house_rule"
    unbroken = after(state, "play AS, play TC, play 9D, play 9S")
    assert set(legal(unbroken)) == {"play KS", "play 9C"}
    assert "play 9H" in legal(after(state, "play AS"))  # Only the lead is restricted.


def test_broken_trumps_may_be_led_from_a_mixed_hand():
    deal = make_deal(["JD AH 9S KS TS", "TC QC KC AC 9H", "9D TD QD KD AD", "AS JS QS JC 9C"], "QH")
    state = position(BreakingTrumps(), "pass, call H, discard QH", deal)
    state = after(state, "play 9S, play TC, play 9D, play AS, play 9C, play AH, play QC, play TD")
    assert (state.to_act, set(legal(state))) == (0, {"play JD", "play KS", "play TS"})


def test_a_hand_of_nothing_but_trumps_may_lead_one():
    deal = make_deal(["JH JD AH KH TH", "9C TC QC KC AC", "9D TD QD KD AD", "9S TS JS QS 9H"], "QH")
    assert len(legal(position(BreakingTrumps(), "call H, discard 9H", deal))) == 5


@pytest.mark.parametrize("kind", [BuckEuchre, BreakingTrumps])
def test_example_variants_get_views_events_narration_and_saves(kind):
    variant = kind()
    names = ["Ann", "Ben", "Cal", "Dee"][: variant.players]
    state = play_game(variant, [RandomBot()] * variant.players, seed=2)
    first = variant.replay(state)[0]
    for seat in range(variant.players):
        hand = variant.view(first, seat).hand
        assert set(hand) == set(first.hands[seat])
        assert variant.events(state, seat)[0] == Dealt(first.dealer, first.upcard, hand)
    *_, ending = (describe(event, names) for event in variant.events(state, None))
    assert names[state.winner] in ending.partition(" won the game")[0]
    assert records.loads(records.dumps(state), [kind]) == state
    check_variant(variant, hands=6)


@pytest.mark.parametrize("example", sorted(EXAMPLES.rglob("*.py")), ids=lambda path: path.name)
def test_examples_use_only_public_names(example):
    public = (EXAMPLES.parent / "docs/api.md").read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(example.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Attribute):
            own = isinstance(node.value, ast.Name) and node.value.id == "self"
            assert own or not node.attr.startswith("_") or node.attr.endswith("__")
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("euchre"):
            assert f"| `{node.module}` |" in public
            exported = pytest.importorskip(node.module).__all__
            for name in (alias.name for alias in node.names):
                assert name in exported or f"| `{node.module}.{name}` |" in public
