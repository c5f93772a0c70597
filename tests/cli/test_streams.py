"""Standard streams that are closed, full or broken."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from euchre import records
from tests.helpers import four

FULL = "euchre: cannot write to standard output: No space left on device\n"
COMMANDS = [
    "--help",
    "--version",
    "--target 1",
    "play --resume game.json",
    "advise JH JD AH 9C TS --upcard 9H --seat dealer --samples 1",
    "duel random random --hands 1",
    "tournament random heuristic --hands 1",
    "survey --hands 1 --json",
    "review game.json --samples 1",
    f"--bot {__name__}:chatty",
]


def chatty(view, rng):
    print("Thinking.", flush=True)


def failing(method, number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return type("Failing", (io.StringIO,), {method: fail})()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("stream", "code", "complaint"),
    [
        (failing("write", errno.ENOSPC), 2, FULL),
        (failing("write", errno.EPIPE), 0, ""),
        (None, 2, "euchre: cannot write to standard output: it is closed\n"),
    ],
    ids=["full", "reader gone", "closed"],
)
def test_every_command_stops_when_its_output_fails(cli, command, stream, code, complaint):
    Path("game.json").write_text(records.dumps(four()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        assert cli(command, "pass") == (code, "", complaint)
    assert records.loads(Path("game.json").read_text()) == four()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "code", "complaint"),
    [
        ("--version >/dev/full", 2, FULL),
        ("play --resume game.json >/dev/full", 2, FULL),
        ("play >/dev/null 2>&-", 0, ""),
        ("--bot best 2>&-", 2, ""),
        ("--bot best 2>/dev/full", 2, ""),
        ("play >/dev/null 0>&1", 2, "euchre: cannot read standard input: Bad file descriptor\n"),
    ],
)
def test_a_real_process_adds_nothing_as_it_exits(tmp_path, line, code, complaint):
    (save := tmp_path / "game.json").write_text(records.dumps(four()))
    done = subprocess.run(
        ["sh", "-c", f'"$0" -m euchre {line}', sys.executable],
        input="pass\n",
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        timeout=120,
    )
    assert (done.returncode, done.stdout, done.stderr) == (code, "", complaint)
    assert records.loads(save.read_text()) == four()
