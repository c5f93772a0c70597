import errno
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path
from threading import Thread

import pytest

from euchre import EuchreError, FourHanded, Pass, Phase, Play, Rank, Scoring, TwoMan, records
from euchre.bots._heuristic.maxims import Maxim
from euchre.cli import _files
from tests.helpers import LONE_MARCH, TOP_FIVE, four, position, python, two
from tests.stages.test_customs import BEST, FARMERS, UNDER

SAVE = Path("game.json")
FIRST_CHOICES = ["1"] * 200
RESUME = "play --resume game.json"
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


def saved(path=SAVE):
    return records.loads(path.read_bytes())


@pytest.fixture
def resume(cli):
    """Go on from a position, with these lines typed."""

    def run(state, *typed):
        SAVE.write_text(records.dumps(state))
        return cli(RESUME, *typed)

    return run


@pytest.mark.parametrize(("flags", "kind"), [("", FourHanded), ("--game two-man", TwoMan)])
def test_a_whole_game(cli, flags, kind):
    run = cli(f"play {flags} --seed 7 --target 3 --save game.json", *FIRST_CHOICES)
    assert (run.code, run.err, saved().phase) == (0, "", Phase.GAME_OVER)
    assert kind(target=3).replay(saved())[0] == kind(target=3).new_game(seed=7)
    assert run.out.endswith("won the game.\nThe game is saved in game.json.\n")
    assert run.out.count("won the trick") == 5 * saved().hands_played
    assert os.listdir() == ["game.json"]


def test_rules_may_stand_before_or_after_the_command(cli):
    cli(
        "--game two-man --target 5 play --seed 1 --save game.json --rule joker=yes "
        "--rule lowest-rank=7 "
        "--rule scoring.march=3 --rule scoring.lone_defence=none --rule stick_the_dealer=False"
    )
    assert saved().variant == TwoMan(
        target=5,
        joker=True,
        lowest_rank=Rank.SEVEN,
        stick_the_dealer=False,
        scoring=Scoring(march=3, lone_defence=None),
    )


def test_the_player_hears_their_own_cards_and_choices_only(resume):
    out = resume(four()).out
    assert "It is your turn to bid. You hold the jack of diamonds, the ace of hearts, " in out
    assert "1: pass\n2: call hearts\n3: call hearts alone\n" in out
    assert "clubs" not in out


@pytest.mark.parametrize(
    ("state", "typed", "action"),
    [
        (four(), "3", "call H alone"),
        (four(), " PASS ", "pass"),
        (four(), "hearts", "call H"),
        (four(), "Call hearts alone", "call H alone"),
        (four(), "order it up", "call H"),
        (position(FourHanded(), "pass, pass, pass", dealer=0), "turn it down", "pass"),
        (four("call H, discard 9S"), "left", "play JD"),
        (two("call H"), "10d", "discard TD"),
        (four("call H, discard 9S"), "1", "play JH"),
        (four("call H, discard 9S"), "ace of spades", "play AS"),
    ],
)
def test_ways_to_type_a_move(resume, state, typed, action):
    resume(state, typed)
    seat, taken = saved().history[len(state.history)]
    assert (seat, str(taken)) == (0, action)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("hand", "You hold the jack of diamonds"),
        ("turn", "It is your turn to bid."),
        ("TRUMP", "The upcard is the queen of hearts."),
        ("trick", "No card is on the table."),
        ("last", "No trick has been finished"),
        ("bids", "Nobody has bid yet."),
        ("score", "The score: you and North have 0 points; East and West have 0 points."),
        ("needed", "To win, you and North need 10 points"),
        ("help", "Type the number of a choice"),
        ("", "1: pass"),
        ("9", "the choices go from 1 to 3"),
        ("fold", "cannot read 'fold'"),
        ("call S", "In round one you may call only hearts"),
        ("JH", "it is time to bid"),
        ("save missing/game.json", "cannot write"),
    ],
)
def test_questions_and_mistakes_get_an_answer_and_change_nothing(resume, typed, answer):
    run = resume(four(), typed)
    _, reply, _ = run.out.split("Your choice: ")
    assert answer in reply
    assert (run.code, saved()) == (0, four())


def test_a_resumed_game_goes_as_it_would_have_gone(cli):
    start = "play --game two-man --seed 3 --target 3 --save"
    cli(f"{start} whole.json", *FIRST_CHOICES)
    cli(f"{start} game.json", "1", "1", "quit", "1")
    assert saved().phase is not Phase.GAME_OVER
    cli(RESUME, *FIRST_CHOICES)
    assert saved() == saved(Path("whole.json"))


def test_a_hint_names_the_best_choice_and_values_each(resume):
    _, hint, _ = resume(four(), "hint").out.split("Your choice: ")
    advice, *choices = hint.splitlines()
    rows = [re.fullmatch(r"(.+?) +(\S+) points +(\S+)% to win", line).groups() for line in choices]
    labels, points, chances = zip(*rows, strict=True)
    assert advice == f"Hint: call hearts alone. {Maxim.GO_ALONE.value}"
    assert labels == ("1: pass", "2: call hearts", "3: call hearts alone")
    # The hand can hardly lose a trick.
    assert [*map(float, points[1:])] == pytest.approx([2, 4], abs=0.3)
    assert 50 < float(chances[1]) < float(chances[2]) < 100


def test_asking_for_hints_does_not_change_the_game(cli):
    start = "play --bot random --seed 3 --target 1 --save"
    cli(f"{start} plain.json", *FIRST_CHOICES)
    assert cli(f"{start} game.json", *["hint", "1"] * 2, *FIRST_CHOICES).out.count("Hint:") == 2
    assert saved() == saved(Path("plain.json"))


def test_the_other_seats_are_heuristic_unless_told_otherwise(cli):
    def game(flag):
        return cli(f"play --seed 3 --target 3 {flag}", *FIRST_CHOICES).out

    assert game("") == game("--bot heuristic") != game("--bot random")


def test_resuming_a_finished_game_tells_the_result(resume):
    assert "You and North won the game." in resume(four(LONE_MARCH, target=4)).out


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("my game.json", "my game.json"),
        ('"my game.json"', "my game.json"),
        (" 'my game.json' ", "my game.json"),
        ("\u201cmy game.json\u201d", "my game.json"),
        ('"~/my game.json"', "my game.json"),
        ('~/"my game".json', "my game.json"),
        ("Ann's and Bo's.json", "Ann's and Bo's.json"),
        pytest.param(r"my\ game.json", "my game.json", marks=POSIX),
    ],
)
def test_saving_from_the_prompt(cli, monkeypatch, tmp_path, typed, name):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    run = cli("play --game two-man --seed 3", "save", 'save ""', 'save "a b', f"save {typed}", "1")
    assert run.out.count("save needs a file name") == 2
    assert "a quote that is not closed" in run.out
    assert os.listdir() == [name]
    assert 0 in dict(saved(Path(name)).history)


def test_each_move_is_saved_whole_and_only_its_news_is_worked_on(cli, monkeypatch):
    texts, worded, replace, word = [], [], os.replace, Play.__str__

    def replacing(draft, target):
        texts.append(Path(draft).read_text())
        replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", replacing)
        patch.setattr(Play, "__str__", lambda action: worded.append(action) or word(action))
        cli("play --game two-man --seed 3 --rule hand_limit=2 --save game.json", *FIRST_CHOICES)
    states = saved().variant.replay(saved())
    assert [records.loads(text).history for text in texts[1:]] == [s.history for s in states]
    assert texts[-1] == records.dumps(saved()) + "\n"
    assert len(worded) == 20


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--save game.json", "game.json already exists"),
        ("--save missing/game.json", "cannot write"),
        ("--resume missing.json", "cannot read missing.json"),
        ("--resume .", "cannot read ."),
        ("--resume game.json", "game.json: line 1, column 11: the record is cut short"),
        ("--resume game.json --seed 1", "drop --seed"),
    ],
)
def test_bad_files_are_reported_and_left_alone(cli, flags, message):
    SAVE.write_text('{"format":')
    run = cli(f"play {flags}")
    assert (run.code, run.out, SAVE.read_text()) == (2, "", '{"format":')
    assert message in run.err


@POSIX
@pytest.mark.parametrize("flags", ["", "--save game.json", "--save copy.json"])
def test_a_pipe_is_resumed_from_and_never_replaced(cli, flags):
    os.mkfifo(SAVE)
    Thread(target=SAVE.write_text, args=[records.dumps(four())], daemon=True).start()
    run = cli(f"{RESUME} {flags}", "save copy.json", "pass")
    assert SAVE.is_fifo()
    assert ("game.json: it is not a plain file" in run.out + run.err) == ("copy" not in flags)
    if "game" not in flags:
        assert saved(Path("copy.json")).history[0] == (0, Pass())


def make_socket(name):
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(name)


@POSIX
@pytest.mark.parametrize("name", ["odd", "link"])
@pytest.mark.parametrize(
    "make", [lambda name: os.mkfifo(name), os.mkdir, make_socket, lambda n: os.symlink(n, n)]
)
def test_only_a_plain_file_is_ever_replaced(cli, make, name):
    make("odd")
    os.symlink("odd", "link")
    SAVE.write_text(records.dumps(four()))
    before = {entry: os.lstat(entry).st_mode for entry in os.listdir()}
    with pytest.raises(EuchreError, match=f"cannot write {name}"):
        _files.write(Path(name), "text")
    assert cli(f"play --save {name}").code == 2
    assert cli(f"review game.json --samples 1 --output {name} --overwrite").code == 2
    assert "Sorry, " in cli(RESUME, f"save {name}").out
    assert {entry: os.lstat(entry).st_mode for entry in os.listdir()} == before


@POSIX
def test_a_link_to_a_save_stays_a_link(cli):
    Path("real.json").write_text(records.dumps(four()))
    SAVE.symlink_to("real.json")
    cli(RESUME, "pass")
    assert SAVE.is_symlink()
    assert saved(Path("real.json")).history


def test_an_oversized_file_is_refused(cli):
    SAVE.write_text(records.dumps(four()).ljust(5 * 2**20))
    assert "larger than the limit" in cli(RESUME).err


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize(
    ("failure", "code"), [(OSError(errno.ENOSPC, "Disk full"), 0), (KeyboardInterrupt(), 130)]
)
def test_a_failed_write_leaves_the_old_save_whole(resume, monkeypatch, step, failure, code):
    def fail(*_):
        raise failure

    monkeypatch.setattr(os, step, fail)
    run = resume(four(), "pass")
    assert (run.code, saved(), os.listdir()) == (code, four(), ["game.json"])
    assert ("cannot write game.json: Disk full" in run.out) == (code == 0)
    assert "The game is saved" not in run.out


def test_the_end_of_input_exits_cleanly(tmp_path):
    done = python("-m", "euchre", "play", "--seed", "1", input="", cwd=tmp_path)
    assert (done.returncode, done.stderr, os.listdir(tmp_path)) == (0, "", [])
    assert done.stdout.endswith("Your choice: \n")


@POSIX
def test_ctrl_c_exits_cleanly_with_the_game_saved(tmp_path):
    (tmp_path / SAVE).write_text(records.dumps(four()))
    with subprocess.Popen(
        [sys.executable, "-m", "euchre", *RESUME.split()],
        cwd=tmp_path,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as game:
        heard = b""
        while not heard.endswith(b"Your choice: ") and (more := game.stdout.read1()):
            heard += more
        game.send_signal(signal.SIGINT)
        out, err = game.communicate(timeout=60)
    assert (game.returncode, err, saved(tmp_path / SAVE)) == (130, b"", four())
    assert b"The game is saved in game.json." in out


def test_cards_alone_go_under_and_are_given(resume):
    run = resume(position(UNDER, deal=FARMERS), "hint", "9c ten of clubs 9d")
    assert "go under with the nine of clubs" in run.out
    assert str(saved().history[0][1]) == "go under 9C TC 9D"
    resume(position(BEST, "pass, pass, call H alone, discard QS", FARMERS), "ah")
    assert str(saved().history[4][1]) == "give AH"


def test_a_variant_of_ones_own_is_played_resumed_and_reviewed(cli):
    game = "--game tests.stages.manual:PartnersSwap"
    run = cli(f"play {game} --seed 7 --target 3 --save game.json", *FIRST_CHOICES[:12])
    assert (run.code, run.err) == (0, "")
    assert "PartnersSwap' is not built in" in cli(RESUME).err
    run = cli(f"{RESUME} {game}", *FIRST_CHOICES)
    assert "won the game" in run.out
    assert " gave a card to " in cli(f"{game} review game.json --samples 1").out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--game chess", "no game is called 'chess': give four-handed, two-man"),
        ("--game os:getcwd", "is not a game"),
    ],
)
def test_a_bad_game_is_named(cli, flags, message):
    assert message in cli(f"play {flags}").err


@pytest.mark.parametrize(
    ("game", "welcome"),
    [
        ("three-handed --rule dummy=true", "You play against East and West."),
        ("SixHanded --rule scoring.march=3", "Your partners are Northwest and Northeast."),
        ("bid_euchre --rule packs=2 --rule hand_limit=1", "Your partner is North."),
    ],
)
def test_each_game_is_played_to_the_end(cli, game, welcome):
    run = cli(f"play --game {game} --target 3 --seed 1 --save game.json", *FIRST_CHOICES)
    assert (run.err, run.out.splitlines()[0], saved().phase) == ("", welcome, Phase.GAME_OVER)
    assert saved().variant.scoring.lone_march == (5 if "Six" in game else 4)


def test_a_move_can_be_undone_and_a_sure_hand_claimed(cli):
    Path("game.json").write_text(records.dumps(position(FourHanded(target=4), deal=TOP_FIVE)))
    typed = ["undo", "claim", "hearts", "undo", "hearts alone", "claim"]
    out = cli("play --resume game.json", *typed).out
    for said in (
        "You have done nothing in this hand to take back.",
        "You can claim only once the cards are in play.",
        "Your last move is taken back.",
        "You claimed the last five tricks.",
        "You and North won the game.",
    ):
        _, found, out = out.partition(said)
        assert found, said
    saved = records.loads(Path("game.json").read_text())
    texts = [str(action) for _, action in saved.history]
    assert texts[::2] == ["call H alone", "claim of 5 by seat 0"]
