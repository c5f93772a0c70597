"""The web table's HTTP side, and the harness that the other server tests share."""

import asyncio
import functools
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

aiohttp = pytest.importorskip("aiohttp", reason="the web table needs aiohttp")

from aiohttp.test_utils import TestClient as Http  # noqa: E402
from aiohttp.test_utils import TestServer as Listener  # noqa: E402

from examples.web_table.server import LOBBY, make_app  # noqa: E402
from examples.web_table.settings import Settings  # noqa: E402

ORIGIN = "http://table.test"  # Only ever a header's value.
PATIENCE = 30  # Seconds. Only a failing test waits this long.
NEVER = 3600.0


def in_loop(test):
    """Run an async test in a thread of its own, since Playwright keeps a loop in the main one."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(*args, **kwargs), PATIENCE)).result()

    return run


def first_legal(view, rng):
    return view.legal_actions[0]


def dealt_by(dealer):
    return lambda variant: variant.new_game(seed=1, dealer=dealer)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


class Window:
    """One connection, with all that it has received."""

    def __init__(self, socket):
        self.socket, self.heard, self.token, self.page = socket, [], None, None

    @property
    def news(self):
        return [line["text"] for message in self.heard for line in message.get("news", [])]

    @property
    def view(self):
        return self.page["game"]["view"]

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def next(self, *kinds):
        while True:
            self.heard.append(message := await self.socket.receive_json())
            if message["type"] == "seated":
                self.token = message["token"]
            if message["type"] == "table":
                self.page = message
            if message["type"] in kinds:
                return message
            assert message["type"] != "error", message

    async def ask(self, kind, **fields):
        await self.send(kind, **fields)
        return await self.next("table")

    async def refused(self, kind, **fields):
        await self.send(kind, **fields)
        return (await self.next("error"))["message"]

    async def catch_up(self):
        """Read all that was sent so far: the answer to a bad message comes after it."""
        await self.refused("nothing")

    async def hears(self, words):
        while not any(words in line for line in self.news):
            await self.next("table")

    async def play_until(self, done):
        while not done():
            if self.view["phase"] != "hand_over" and self.view["legal_actions"]:
                await self.send("act", action=self.view["legal_actions"][0])
            await self.next("table")


class Server:
    def __init__(self, http, stack):
        self.http, self.lobby, self._stack = http, http.app[LOBBY], stack

    @property
    def table(self):
        return list(self.lobby.tables.values())[-1]

    async def open(self):
        socket = await self.http.ws_connect("/socket", origin=ORIGIN)
        self._stack.push_async_callback(socket.close)
        window = Window(socket)
        await window.next("tables")
        return window

    async def seat(self, host, *guests, game="Four-handed", **options):
        """A new table, with a window for each name."""
        windows = [await self.open() for _ in (host, *guests)]
        await windows[0].ask("create", name="Porch", player=host, game=game, options=options)
        for window, name in zip(windows[1:], guests, strict=True):
            await window.ask("join", table=self.table.id, player=name)
        for window in windows[:-1]:
            await window.hears(f"{guests[-1]} joined.")
        return windows


@asynccontextmanager
async def serve(**changes):
    """A server on loopback. Unless told otherwise, seat 0 bids first and computers do not wait."""
    usual = {
        "origins": frozenset([ORIGIN]),
        "bot": first_legal,
        "new_game": lambda variant: dealt_by(variant.players - 1)(variant),
        "pace": 0,
        "message_burst": 10_000,
    }
    listener = Listener(make_app(Settings(**usual | changes)), host="127.0.0.1")
    async with Http(listener) as http, AsyncExitStack() as stack:
        yield Server(http, stack)


@pytest.mark.parametrize(
    "origin", [None, "null", "http://other.test", f"{ORIGIN}.other.test", f"{ORIGIN}:81"]
)
@in_loop
async def test_only_a_listed_origin_gets_a_socket(origin):
    async with serve() as server:
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await server.http.ws_connect("/socket", origin=origin)
        assert refusal.value.status == 403
        assert not server.lobby.clients
        assert (await server.open()).heard[0]["type"] == "welcome"


@in_loop
async def test_an_origin_is_not_trusted_for_matching_the_host_header():
    async with serve() as server:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await server.http.ws_connect(
                "/socket", origin="http://other.test", headers={"Host": "other.test"}
            )


@in_loop
async def test_the_page_may_run_only_its_own_scripts():
    async with serve() as server:
        for path, kind in [("/", "text/html"), ("/static/page.css", "text/css")]:
            async with server.http.get(path) as response:
                assert (response.status, response.content_type) == (200, kind)
                assert "default-src 'self'" in response.headers["Content-Security-Policy"]


@in_loop
async def test_a_client_acts_only_for_its_own_seat():
    async with serve() as server:
        ann, bob = await server.seat("Ann", "Bob")
        assert await bob.refused("act", action="pass") == "The game has not begun."
        await ann.ask("start")
        before = server.table.state
        assert "turn" in await bob.refused("act", action="pass", seat=0, token=ann.token)
        assert "first" in await (await server.open()).refused("act", action="pass", seat=0)
        assert server.table.state is before
        await ann.ask("act", action="pass")
        await bob.hears("Ann passed")


@in_loop
async def test_a_token_goes_only_to_its_owner_and_a_hand_only_to_its_seat():
    async with serve() as server:
        onlooker = await server.open()
        ann, bob = await server.seat("Ann", "Bob")
        await ann.ask("start")
        for window in ann, bob, onlooker:
            await window.catch_up()
        assert len(ann.token) >= 43  # 256 bits.
        for owner, other in [(ann, bob), (bob, ann), (ann, onlooker), (bob, onlooker)]:
            received = json.dumps(other.heard)
            assert owner.token not in received
            assert len(owner.page["game"]["hand"]) == 5
            for held in owner.page["game"]["hand"]:
                assert f'"{held["card"]}"' not in received
                assert owner.page["game"]["cardNames"][held["card"]] not in received


@in_loop
async def test_a_wrong_token_gets_no_seat():
    async with serve() as server:
        [ann] = await server.seat("Ann")
        other = await server.open()
        for token in "", ann.token[:-1], ann.token + "x", server.table.id, "\ud800":
            await other.send("resume", token=token)
            assert (await other.next("unseated", "seated"))["gone"]
        assert (await ann.ask("chat", text="hi"))["seat"] == 0


@in_loop
async def test_a_second_window_takes_the_seat_from_the_first():
    async with serve() as server:
        [first] = await server.seat("Ann")
        second = await server.open()
        assert (await second.ask("resume", token=first.token))["seat"] == 0
        assert (await first.next("unseated"))["gone"] is False
        assert "first" in await first.refused("start")
        await first.socket.close()
        await until(lambda: len(server.lobby.clients) == 1)
        assert (await second.ask("start"))["away"] == [False] * 4


@in_loop
async def test_leaving_revokes_the_token_and_the_last_to_leave_closes_the_table():
    async with serve() as server:
        ann, bob = await server.seat("Ann", "Bob")
        await bob.send("leave")
        assert (await bob.next("unseated"))["gone"]
        await bob.send("resume", token=bob.token)
        assert (await bob.next("unseated", "seated"))["gone"]
        await ann.hears("Bob left.")
        await ann.send("leave")
        await ann.catch_up()
        assert not server.lobby.tables


@in_loop
async def test_resuming_tells_only_the_missed_lines_and_a_reload_recaps():
    async with serve() as server:
        ann, bob = await server.seat("Ann", "Bob")
        await ann.ask("start")
        await bob.catch_up()
        await bob.socket.close()
        await ann.hears("Bob is away.")
        await ann.ask("chat", text="hello?")
        back = await server.open()
        await back.ask("resume", token=bob.token, told=bob.page["told"])
        assert back.news == ["Ann says: hello?"]
        assert (back.page["seat"], back.view) == (1, bob.view)
        await ann.hears("Bob is back.")
        reloaded = await server.open()
        await reloaded.ask("resume", token=bob.token)
        assert reloaded.news == [*bob.news, "Ann says: hello?"]


@in_loop
async def test_old_lines_follow_the_player_and_not_the_seat():
    async with serve() as server:
        [ann] = await server.seat("Ann")
        await ann.ask("chat", text="before Bob came")
        bob = await server.open()
        await bob.ask("join", table=server.table.id, player="Bob")
        await ann.send("partners", step=1)
        await ann.send("partners", step=1)
        await ann.catch_up()
        await bob.catch_up()
        again = await server.open()
        await again.ask("resume", token=bob.token, told=0)
        assert len(bob.news) == 2
        assert again.news == bob.news
