"""Windows and free-threaded Python, as far as `ntpath` and mocks can show them."""

import errno
import io
import ntpath
import os
import runpy
import sys
from unittest import mock

import pytest

from euchre import cli
from euchre.cli import _measure
from tools.links import ROOT


def run_setup(monkeypatch):
    """What setup.py passes to setuptools."""
    pytest.importorskip("setuptools", reason="needs setuptools, from the dev extra")
    monkeypatch.chdir(ROOT)
    monkeypatch.delenv("EUCHRE_COMPILE", raising=False)
    with mock.patch("setuptools.setup") as setup:
        runpy.run_path("setup.py")
    return setup.call_args.kwargs


def test_on_windows_mypyc_is_given_the_paths_that_mypy_will_have(monkeypatch):
    pytest.importorskip("mypyc.build", reason="needs mypy, from the dev extra")
    given = run_setup(monkeypatch)
    with (
        mock.patch("mypyc.build.mypycify", side_effect=InterruptedError) as mypycify,
        mock.patch.object(os.path, "join", ntpath.join),
        pytest.raises(InterruptedError),
    ):
        given["cmdclass"]["build_ext"].build_extensions(None)
    sources = {ntpath.normpath(argument) for argument in mypycify.call_args.args[0]}
    compiled = sources.intersection(mypycify.call_args.kwargs["only_compile_paths"])
    assert len(compiled) == len(given["ext_modules"]) - 1 > 0


def test_a_free_threaded_python_compiles_nothing(monkeypatch):
    assert run_setup(monkeypatch)["ext_modules"]
    monkeypatch.setattr("sysconfig.get_config_var", {"Py_GIL_DISABLED": 1}.get)
    assert run_setup(monkeypatch)["ext_modules"] == []


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with mock.patch.object(_measure, "ProcessPoolExecutor") as pool, _measure.pool_of(200):
        assert pool.call_args.args == (61,)


class ClosedPipe(io.StringIO):
    def write(self, text):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
def test_a_closed_pipe_is_no_error_on_windows(monkeypatch, platform, status):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert cli.main(["--seed", "1", "--target", "1"]) == status
