"""The web table's command, its README, and its use of the library."""

import ast
import asyncio
import importlib
import re
import signal
import socket
import sys
from pathlib import Path
from subprocess import PIPE
from types import ModuleType

import pytest

from tests.web_table.test_server import Settings, Window, aiohttp, in_loop

command = importlib.import_module("examples.web_table.__main__")  # After the skip for aiohttp.
FOLDER = Path(command.__file__).parent
README = (FOLDER / "README.md").read_text(encoding="utf-8")


@pytest.fixture
def started_with(monkeypatch):
    """What some flags would serve, and where, without listening."""
    seen = {}
    monkeypatch.setattr(command, "make_app", lambda settings: settings)
    monkeypatch.setattr(command.web, "run_app", lambda app, **at: seen.update(at, settings=app))
    return lambda *flags: command.main(flags) or seen


def test_the_default_is_loopback(started_with):
    origins = {"http://127.0.0.1:8000", "http://localhost:8000", "http://[::1]:8000"}
    settings = Settings(origins=frozenset(origins))
    assert started_with() == {"host": "127.0.0.1", "port": 8000, "settings": settings}


def test_flags(started_with):
    flags = "--host 0.0.0.0 --port 80 --pace 0.5 --origin HTTPS://A.test:443/euchre/"
    seen = started_with(*flags.split(), "--origin", "http://b.test:81")
    assert (seen["host"], seen["port"], seen["settings"].pace) == ("0.0.0.0", 80, 0.5)
    assert seen["settings"].origins >= {"https://a.test", "http://b.test:81", "http://localhost"}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--host 0.0.0.0", "give --origin too"),
        ("--origin a.test", "must be like https://"),
        ("--origin http://a.test:x", "must be like https://"),
        ("--port 0", "from 1 to 65535"),
        ("--port 65536", "from 1 to 65535"),
        ("--pace -1", "from 0 to 60"),
        ("--pace nan", "from 0 to 60"),
    ],
)
def test_bad_flags(started_with, capsys, flags, cause):
    with pytest.raises(SystemExit, match="2"):
        started_with(*flags.split())
    assert cause in capsys.readouterr().err


async def launch(port):
    words = ["-u", "-m", "examples.web_table", "--port", str(port), "--pace", "0"]
    return await asyncio.create_subprocess_exec(
        sys.executable, *words, cwd=FOLDER.parents[1], stdout=PIPE, stderr=PIPE
    )


@in_loop
async def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        process = await launch(port)
        _, errors = await process.communicate()
    assert process.returncode == 1
    [line] = errors.decode().splitlines()
    assert line.startswith(f"Cannot listen on 127.0.0.1 port {port}: ")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process Ctrl-C")
@in_loop
async def test_the_command_serves_a_game_and_stops_cleanly_on_ctrl_c():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process, address = await launch(port), f"http://127.0.0.1:{port}"
    try:
        assert address in (await process.stdout.readline()).decode()
        async with (
            aiohttp.ClientSession() as http,
            http.ws_connect(f"{address}/socket", origin=address) as connection,
        ):
            ann = Window(connection)
            await ann.ask("create", name="T", player="Ann", game="Four-handed", options={})
            await ann.ask("start")
            await ann.play_until(lambda: len(ann.view["plays"]) >= 2)
            assert not any("failed" in line for line in ann.news)
            process.send_signal(signal.SIGINT)
            while (frame := await connection.receive()).type is aiohttp.WSMsgType.TEXT:
                pass
            assert frame.data == aiohttp.WSCloseCode.GOING_AWAY
        _, errors = await process.communicate()
        assert (process.returncode, errors) == (0, b"")
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


def test_the_readme_states_every_limit():
    stated = re.findall(r"^\| `(\w+)` \| ([\d.]+) \|", README, re.MULTILINE)
    values = {name: getattr(Settings(), name) for name in Settings.__annotations__}
    limits = {name: value for name, value in values.items() if isinstance(value, int | float)}
    assert {name: float(value) for name, value in stated} == limits


def test_every_file_says_what_it_does():
    assert all(
        ast.get_docstring(ast.parse(path.read_text("utf-8"))) for path in FOLDER.glob("*.py")
    )


def test_only_the_librarys_public_names_are_used():
    used = []
    for path in FOLDER.glob("*.py"):
        nodes, modules = list(ast.walk(ast.parse(path.read_text(encoding="utf-8")))), {}
        for node in nodes:
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("euchre"):
                module = importlib.import_module(node.module)
                for alias in node.names:
                    if isinstance(value := getattr(module, alias.name), ModuleType):
                        modules[alias.name] = value
                    else:
                        used.append((module, alias.name))
        for node in nodes:
            if isinstance(node, ast.Attribute):
                owner = ast.unparse(node.value)
                assert owner == "self" or not re.fullmatch("_[a-z_]*[a-z]", node.attr)
                if owner in modules:
                    used.append((modules[owner], node.attr))
    assert len(used) > 20
    assert [(m.__name__, n) for m, n in used if "._" in m.__name__ or n not in m.__all__] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a process Ctrl-C")
@in_loop
async def test_a_bot_that_never_answers_does_not_keep_the_process_alive():
    program = """
import asyncio, signal, threading
from examples.web_table.computers import move
from euchre import TwoMan

def stuck(view, rng):
    print("thinking", flush=True)
    threading.Event().wait()

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.
asyncio.run(move(TwoMan().new_game(), stuck))
"""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, cwd=FOLDER.parents[1], stdout=PIPE, stderr=PIPE
    )
    try:
        assert await process.stdout.readline() == b"thinking\n"
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in (await process.communicate())[1]
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()
