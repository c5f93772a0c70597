"""The manual, the examples and the public names satisfy pyright, which most editors use."""

import doctest
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.test_docs import PAGES, ROOT, python_blocks

pytest.importorskip("pyright", reason="needs pyright, from the dev extra")


def pyright(*arguments):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [sys.executable, "-m", "pyright", "--outputjson", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PATH": path})
    return json.loads(done.stdout)


def statements(block):
    examples = doctest.DocTestParser().get_examples(block)
    return "".join(example.source for example in examples) if ">>>" in block else block


def test_the_manual_and_the_examples_have_no_errors(tmp_path):
    for page in PAGES:
        code = "".join(statements(block) for _, block in python_blocks(page))
        if code:
            (tmp_path / f"{page.stem}_page.py").write_text(code, encoding="utf-8")
    report = pyright(tmp_path, ROOT / "examples")
    assert report["summary"]["filesAnalyzed"] > 20
    errors = [found for found in report["generalDiagnostics"] if found["severity"] == "error"]
    assert [(Path(error["file"]).name, error["message"]) for error in errors] == []


def test_every_public_name_has_a_known_type():
    report = pyright("--verifytypes", "euchre", "--ignoreexternal")["typeCompleteness"]
    exported = [symbol for symbol in report["symbols"] if symbol["isExported"]]
    assert len(exported) > 500
    # `env` gives PettingZoo's own class, and this check does not read a package with no py.typed.
    assert {s["name"] for s in exported if not s["isTypeKnown"]} <= {"euchre.rl.env"}
