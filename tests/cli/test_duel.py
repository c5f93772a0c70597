import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from euchre import FourHanded, TwoMan
from euchre.arena import duel
from euchre.bots import HeuristicBot, RandomBot, level
from tests.helpers import python

MY_BOTS = """
import os, sys, time
from euchre.bots import HeuristicBot

class Mine:
    def __call__(self, view, rng):
        return HeuristicBot()(view, rng)

class Fussy:
    def __init__(self, depth): ...

def broken(view, rng):
    raise KeyError("oops")

def quits(view, rng):
    sys.exit(0)

class Quitter:
    def __init__(self):
        sys.exit(0)

def crashes(view, rng):
    os._exit(1)

def stuck(view, rng):
    os.write(1, b"stuck\\n")
    time.sleep(600)

mine, nameless, number = Mine(), lambda view, rng: view.legal_actions[0], 3
"""


@pytest.fixture(autouse=True)
def my_bots(tmp_path):
    (tmp_path / "my_bots.py").write_text(MY_BOTS)
    yield
    sys.modules.pop("my_bots", None)


def expected(variant=None, **length):
    return duel(variant or FourHanded(), HeuristicBot(), RandomBot(), seed=7, **length)


@pytest.mark.parametrize("bot", ["heuristic", "my_bots:mine", "my_bots:Mine"])
def test_the_result_in_words(cli, bot):
    result = expected(hands=20)
    low, high = result.interval
    assert cli(f"duel {bot} random --hands 20 --seed 7") == (
        0,
        f"{bot} against random: {result.points_per_hand:+.3f} points a hand "
        f"(95% interval {low:+.3f} to {high:+.3f}) over 40 hands\nSeed: 7\n",
        "",
    )


def test_games_as_json_and_in_words(cli):
    result = expected(TwoMan(target=3, joker=True), games=5)
    command = "--game two-man duel heuristic random --games 5 --seed 7 --target 3 --rule joker=true"
    assert json.loads(cli(f"{command} --json").out) == {
        "a": "heuristic",
        "b": "random",
        "against": None,
        "each": [],
        "points_per_hand": result.points_per_hand,
        "interval": list(result.interval),
        "hands": result.hands,
        "games": 10,
        "win_rate": result.win_rate,
        "win_rate_interval": list(result.win_rate_interval),
        "seed": "7",
    }
    assert f"; won {result.win_rate:.1%} (" in cli(command).out


def test_one_pair_is_valid_json_and_its_seed_repeats_it(cli):
    command = "duel heuristic random --hands 1 --json"
    first = cli(command).out
    assert json.loads(first)["interval"] == [None, None]
    assert cli(f"{command} --seed {json.loads(first)['seed']}").out == first


def test_a_terminal_sees_progress_which_is_then_wiped(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run = cli("duel random random")
    assert run.err.startswith("\r1 of 1,000 pairs played")
    assert run.err.endswith("  \r")
    assert "over 2,000 hands" in run.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (
            "duel best random",
            "no bot is called 'best': give beginner, casual, club, expert, random,",
        ),
        ("duel random my_bots:", "no bot is called 'my_bots:'"),
        ("duel random my_bots.py:mine", "without .py: my_bots:mine"),
        ("duel random nowhere:bot", "No module named 'nowhere'"),
        ("duel random my_bots:yours", "has no attribute 'yours'"),
        ("duel random my_bots:Fussy", "cannot load my_bots:Fussy: TypeError"),
        ("duel random my_bots:number", "my_bots:number is not a bot"),
        ("duel random my_bots:broken --seed 7", "bot b, in pair 1 of the duel with seed 7"),
        ("duel random my_bots:quits", "quits failed with SystemExit: 0"),
        ("duel random my_bots:Quitter", "cannot load my_bots:Quitter: SystemExit"),
        ("--bot my_bots:quits", "a bot or the game called sys.exit(0)"),
        ("duel random random --hands 0", "hands must be at least 1"),
        ("duel random random --hands 1 --games 1", "not allowed with"),
        ("duel random random --workers 0", "--workers must be from 1 to 256"),
        ("--bot search duel random random", "drop --bot"),
    ],
)
def test_mistakes(cli, flags, message):
    run = cli(flags)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def with_workers(bot):
    return ["-m", "euchre", "duel", bot, "random", "--workers", "2", "--seed", "7", "--hands", "50"]


def test_workers_give_the_same_result(tmp_path):
    done = python(*with_workers("my_bots:mine"), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert str(expected(hands=50)) in done.stdout


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("broken", "broken failed with KeyError"),
        ("crashes", "a worker process died"),
        ("nameless", "bot a (<lambda>) cannot be pickled"),
    ],
)
def test_trouble_in_a_worker_is_told_in_one_line(tmp_path, bot, message):
    done = python(*with_workers(f"my_bots:{bot}"), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    assert message in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGKILL", -9)])
def test_workers_that_are_stuck_end_with_the_command(tmp_path, name, status):
    with subprocess.Popen(
        [sys.executable, *with_workers("my_bots:stuck")],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            assert [run.stdout.readline(), run.stdout.readline()] == [b"stuck\n"] * 2
            # A terminal sends Ctrl-C to the workers too.
            (os.killpg if name == "SIGINT" else os.kill)(run.pid, signal.Signals[name])
            _, err = run.communicate(timeout=60)  # The pipes close when the last worker has gone.
        finally:
            if run.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(run.pid, signal.SIGKILL)
    assert (run.returncode, err) == (status, b"")


def test_two_bots_are_compared_against_a_third(cli):
    result = duel(FourHanded(), level("casual"), level("beginner"), RandomBot(), games=2, seed=1)
    command = "duel casual beginner --against random --games 2 --seed 1"
    assert cli(command).out.splitlines() == [
        f"casual against random: {result.each[0]}",
        f"beginner against random: {result.each[1]}",
        f"casual minus beginner: {result}",
        "Seed: 1",
    ]
    found = json.loads(cli(f"{command} --json").out)
    assert (found["against"], found["win_rate"]) == ("random", result.win_rate)
    assert [(one["seed"], one["hands"]) for one in found["each"]] == [
        ("1", one.hands) for one in result.each
    ]
