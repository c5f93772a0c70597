"""The installed entry point must not break Hypothesis, whatever `euchre` turns out to be."""

import pytest

from tests.helpers import python

OWN = "print('ran')"


@pytest.mark.parametrize(
    "files",
    [
        {"euchre.py": OWN},
        {"euchre/__init__.py": OWN},
        {"euchre/__init__.py": "import a_lost_dependency", "euchre/_hypothesis_plugin.py": ""},
    ],
    ids=["a file", "a package", "a broken install"],
)
def test_hypothesis_imports_quietly_and_runs_no_file_of_the_users(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    done = python("-W", "error", "-c", "import hypothesis", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
