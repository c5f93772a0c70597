import io
import sys
from typing import NamedTuple

import pytest

from euchre.cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run a command line in an empty folder, with these lines typed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])  # Loading a bot adds the folder to it.

    def run(arguments, *typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        try:
            code = main(arguments.split() if isinstance(arguments, str) else arguments)
        except SystemExit as stop:
            code = stop.code
        return Run(code, *capsys.readouterr())

    return run
