import os
import shutil
from pathlib import Path

import pytest

from tests.helpers import python


@pytest.mark.parametrize(
    ("setting", "summary"), [("", "3 skipped"), ("1", "1 failed, 1 skipped, 1 error")]
)
def test_skips_can_be_forbidden_except_for_the_shared_folder(tmp_path, setting, summary):
    folder = tmp_path / "checkout" / "tests"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("conftest.py"), folder)
    (folder / "test_a.py").write_text("import pytest\npytest.importorskip('no_such_package')")
    (folder / "test_b.py").write_text(
        "import pytest\ndef test_games(shared): pass\ndef test_other(): pytest.skip('no tool')"
    )
    env = os.environ | {
        "EUCHRE_NO_SKIPS": setting,
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_ADDOPTS": "",
    }
    done = python("-m", "pytest", "-q", "--continue-on-collection-errors", cwd=folder, env=env)
    assert done.stdout.splitlines()[-1].startswith(f"{summary} in ")
    assert done.returncode == (1 if setting else 0)
