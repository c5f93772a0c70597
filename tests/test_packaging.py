"""The package as installed: its metadata and its docstring examples."""

import doctest
from importlib import metadata
from pathlib import Path

import pytest

import euchre

PACKAGE = Path(euchre.__file__).parent
MODULES_WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in PACKAGE.rglob("*.py")
    if ">>> " in path.read_text(encoding="utf-8")
)


# `--doctest-modules src` would import a second copy of a package that is not installed as editable.
@pytest.mark.parametrize("name", MODULES_WITH_EXAMPLES)
def test_docstring_examples(name):
    module = pytest.importorskip(name)  # A module may need an extra that is not installed.
    failed, attempted = doctest.testmod(module, verbose=False)
    assert failed == 0
    assert attempted > 0


def test_the_version_is_the_distributions():
    assert metadata.version("euchre") == euchre.__version__


def test_type_checkers_are_told_that_it_is_typed():
    assert (PACKAGE / "py.typed").is_file()


def test_it_installs_no_command():
    # The euchre-cli distribution owns the `euchre` command.
    assert not metadata.distribution("euchre").entry_points.select(group="console_scripts")
