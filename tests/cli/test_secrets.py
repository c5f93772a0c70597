"""Whatever fails in `play`, the player learns neither the seed nor a hidden card."""

import json
import re
import sys
from pathlib import Path

import pytest

from euchre import (
    EuchreError,
    FourHanded,
    IllegalActionError,
    Pass,
    Play,
    Reason,
    Stage,
    records,
)
from tests.helpers import four

SEED = "987654321"
SECRET = re.compile(rf"{SEED}|classified|\b[9TJQKA][CDHS]\b")
SAVE = Path("game.json")
ERRORS = [
    KeyError("classified"),
    EuchreError("classified"),
    records.RecordError("classified"),
    EOFError("classified"),
    SystemExit("classified"),
    BaseException("classified"),
    IllegalActionError(Pass(), Reason("classified", "classified")),
]


def fail():
    raise sys.modules[__name__].error


@pytest.fixture(params=ERRORS, ids=lambda error: type(error).__name__)
def kind(request, monkeypatch):
    """The name of the error that `fail` raises."""
    monkeypatch.setattr(sys.modules[__name__], "error", request.param, raising=False)
    return type(request.param).__name__


def failing_bot(view, rng):
    fail()


def revoking_bot(view, rng):
    return Play(view.hand[0])


class Failing(Stage):
    """Seat 0 passes and then seat 1, unless the game fails on the way."""

    actions = (Pass,)

    def at(self, table, moment):
        if moment == MOMENTS[table.variant.target - 1]:
            fail()

    def begin(self, draft):
        self.at(draft.state, "deal")
        draft.ask(0)

    def legal(self, state):
        self.at(state, f"legal {state.to_act}")
        return [Pass()]

    def apply(self, draft, action):
        self.at(draft.state, f"apply {draft.state.to_act}")
        draft.ask(1)

    def events(self, before, action, after):
        self.at(before, "events")
        return super().events(before, action, after)


class Broken(FourHanded):
    @property
    def stages(self):
        return (Failing(), *super().stages)


MOMENTS = ["deal", "legal 0", "apply 0", "events", "legal 1", "apply 1"]
BROKEN = f"--game {__name__}:Broken"


def told(run):
    assert not SECRET.search(run.out + run.err)
    assert run.err.count("\n") == (run.code == 2)
    return run.out + run.err


def test_a_bot_that_fails_is_named_with_its_line_and_the_game_is_kept(cli, kind):
    run = cli(f"play --seed {SEED} --bot {__name__}:failing_bot --save game.json", "pass")
    line = fail.__code__.co_firstlineno + 1
    assert f"failing_bot failed with {kind} at line {line} of {__file__}." in told(run)
    assert (run.code, run.out.splitlines()[-1]) == (2, "The game is saved in game.json.")


def test_a_bots_illegal_choice_is_not_shown(cli):
    run = cli(f"play --seed {SEED} --bot {__name__}:revoking_bot", "pass")
    assert "revoking_bot chose an action that is not legal" in told(run)


@pytest.mark.parametrize("moment", MOMENTS)
def test_rules_that_fail(cli, kind, moment):
    run = cli(f"play {BROKEN} --seed {SEED} --bot random --target {MOMENTS.index(moment) + 1}", "1")
    assert f"the rules of Broken failed with {kind} at line " in told(run)
    assert run.code == (0 if moment == "apply 0" else 2)  # The player may try another choice.


@pytest.mark.parametrize("moment", ["deal", "apply 0"])
def test_rules_that_fail_on_resuming(cli, kind, moment):
    save = json.loads(records.dumps(four("pass")))
    save["variant"] = {"name": "Broken", "options": {"target": MOMENTS.index(moment) + 1}}
    SAVE.write_text(json.dumps(save))
    assert "euchre: game.json: " in told(cli(f"play {BROKEN} --resume game.json"))


def test_a_hint_that_fails_does_not_end_the_game(cli, monkeypatch):
    monkeypatch.setattr("euchre.cli._play.advice", lambda *_: {}["classified"])
    SAVE.write_text(records.dumps(four()))
    assert "the hint failed with KeyError" in told(cli("play --resume game.json", "hint", "pass"))
    assert records.loads(SAVE.read_text()).history


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"seed": "0"', f'"seed": "{SEED} "', "seed"),
        ("9C TC", "9C 9C", "deals[0]"),
        ("9C TC", "9C TC ?", "deals[0]"),
        ("9C TC", "7C TC", "the start of the game"),
        ("discard 9S", "discard 9D", "actions[1] (hand 1, seat 3)"),
        ("discard 9S", "discrad 9S", "actions[1] (hand 1, seat 3)"),
    ],
)
def test_a_damaged_save_gives_the_place_and_review_gives_the_cause(cli, old, new, place):
    SAVE.write_text(records.dumps(four("call H, discard 9S")).replace(old, new))
    assert f"game.json: {place}: this is damaged" in told(cli("play --resume game.json"))
    assert "hidden" not in (cause := cli("review game.json").err)
    assert f"game.json: {place}: " in cause
