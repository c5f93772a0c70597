"""A server on loopback, and browser windows that note what a screen reader would be given."""

import asyncio
import json
import os
import shutil
import socket
import threading
from pathlib import Path

import pytest

from euchre import Phase
from tests.helpers import position

PATIENCE = 30  # Seconds. Only a failing test waits this long.
DESKTOP = {"width": 1200, "height": 760}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

# Text counts as spoken when it is added to a live region that is not hidden or behind a dialog.
LISTENER = """
window.spoken = { polite: [], assertive: [] };
const ear = new EventTarget();
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    const region = target.closest?.("[aria-live]");
    if (!region?.checkVisibility() || document.querySelector(":modal")) continue;
    for (const node of addedNodes) spoken[region.ariaLive].push(node.textContent);
  }
  ear.dispatchEvent(new Event("speech"));
}).observe(document, { childList: true, subtree: true });

window.listen = (region, from, words, seconds) => new Promise((resolve, reject) => {
  const check = () => {
    const lines = spoken[region].slice(from);
    if (lines.some((line) => line.includes(words))) resolve(lines);
  };
  ear.addEventListener("speech", check);
  const giveUp = () => reject(Error(`No "${words}" in: ${spoken[region].slice(from)}`));
  setTimeout(giveUp, seconds * 1000);
  check();
});
"""

# The page's clock moves on by `gap` at each press, and its heartbeat only at `tick()`. So a quick
# test is not taken for a double press, nor a slow machine for a dead network.
CLOCK = """
window.gap = 1000;
let time = 0;
performance.now = () => time;
addEventListener("keydown", ({ key }) => (time += key === "Shift" ? 0 : gap), true);
addEventListener("click", ({ detail }) => (time += detail ? gap : 0), true);
const beats = new Map();
window.setInterval = (beat, every) => beats.set(beat, every) && beat;
window.clearInterval = (beat) => beats.delete(beat);
window.tick = () => [...beats].map(([beat, every]) => (beat(), every));
"""

FILL_IN = """([name, game, rules]) => {
  const form = document.querySelector("#create");
  document.querySelector("#player").value = form.elements["table-name"].value = name;
  form.elements.game.value = game;
  form.elements.game.dispatchEvent(new Event("change"));
  for (const [rule, value] of Object.entries(rules)) {
    form.elements[rule][typeof value === "boolean" ? "checked" : "value"] = value;
  }
  form.requestSubmit();
}"""


def first_legal(view, rng):
    return view.legal_actions[0]


class Site:
    """The server, in a thread of its own. It keeps each message with the state it was sent in."""

    def __init__(self, **settings):
        from aiohttp import web

        from examples.web_table.server import LOBBY, make_app
        from examples.web_table.settings import Settings

        listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        # The tests press keys far faster than the rate limit expects of a player.
        usual = {"pace": 0, "bot": first_legal, "new_game": position, "message_burst": 10_000}
        app = make_app(Settings(origins=frozenset([self.address]), **usual | settings))
        self.lobby, self.sent, self._transports = app[LOBBY], [], []
        self._reachable = asyncio.Event()
        self._reachable.set()
        self._record_messages()

        @web.middleware
        async def network(request, handler):
            if request.path == "/socket":
                await self._reachable.wait()
                self._transports.append(request.transport)
            return await handler(request)

        app.middlewares.append(network)
        self._runner, self._loop = web.AppRunner(app), asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._runner.setup())
        self._run(web.SockSite(self._runner, listener).start())

    def _record_messages(self):
        arrive = self.lobby.arrive

        def recording(send):
            sent, client = [], None

            def record(message):
                table, player = (client and client.place) or (None, None)
                state, seat = (
                    table and table.state,
                    None if not player or player.watching else player.seat,
                )
                sent.append((json.dumps(message), state, seat))
                send(message)

            self.sent.append(sent)
            client = arrive(record)
            return client

        self.lobby.arrive = recording

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    @property
    def table(self):
        (table,) = self.lobby.tables.values()
        return table

    def next_player(self):
        """Wait for the computers. Give the name of the player to act, or None after the game."""

        async def wait():
            while not (state := self.table.state) or state.phase is not Phase.GAME_OVER:
                if state and not state.result and (player := self.table.seats[state.to_act]):
                    return player.name
                await asyncio.sleep(0.002)

        return self._run(wait())

    def after(self, state):
        """Wait for the game to move on from a state."""

        async def wait():
            while self.table.state is state:
                await asyncio.sleep(0.002)
            return self.table.state

        return self._run(wait())

    def cut(self, connection):
        """Drop a connection without a goodbye, and let no new one through until `mend`."""
        self._loop.call_soon_threadsafe(self._reachable.clear)
        self._loop.call_soon_threadsafe(self._transports[connection].abort)

    def silence(self, connection):
        """Leave a connection half open: neither end is told, and nothing gets through."""

        async def silence():
            self._transports[connection].pause_reading()
            self._transports[connection].write = lambda data: None

        self._run(silence())

    def mend(self):
        self._loop.call_soon_threadsafe(self._reachable.set)

    def close(self):
        self.mend()
        for transport in self._transports:
            self._loop.call_soon_threadsafe(transport.abort)
        self._run(self._runner.cleanup())
        self._run(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Window:
    """One player's browser. Its methods use only the keyboard."""

    def __init__(self, page, site, name):
        self.page, self.name, self.frames, self.errors, self._heard = page, name, [], [], 0
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("websocket", lambda s: s.on("framereceived", lambda f: self.frames.append(f)))
        page.add_init_script(LISTENER + CLOCK)
        page.goto(site.address)
        self.focus_is("#player")

    def spoken(self, region="polite"):
        return self.page.evaluate("region => spoken[region]", region)

    def listen(self, region, start, words=""):
        return self.page.evaluate("args => listen(...args)", [region, start, words, PATIENCE])

    def hears(self, words):
        """Wait for news that holds these words. Give the news since the last wait, up to them."""
        lines = self.listen("polite", self._heard, words)
        count = next(n for n, line in enumerate(lines, 1) if words in line)
        self._heard += count
        return lines[:count]

    def press(self, *keys):
        for key in keys:
            if key.startswith("Shift+"):
                self.with_shift(key.removeprefix("Shift+"))
            else:
                self.page.keyboard.press(key)

    def with_shift(self, *keys):
        """Hold Shift as a person does: down for all the keys, and long enough to repeat."""
        for key in keys:
            for _ in range(2):
                self.page.keyboard.down("Shift")
            self.page.keyboard.press(key)
        self.page.keyboard.up("Shift")

    def ask(self, key):
        """Press a key, and give its answer."""
        start = self.page.evaluate("spoken.assertive.length")
        self.press(key)
        (answer,) = self.listen("assertive", start)
        return answer

    def reload(self):
        self.page.reload()
        self._heard = 0
        self.focus_is("#play")

    def focus_is(self, selector):
        self.page.wait_for_selector(f"{selector}:focus")

    def tab_to(self, selector):
        target = self.page.wait_for_selector(selector)
        for _ in range(40):
            self.press("Tab")
            if target.evaluate("node => node === document.activeElement"):
                return
        pytest.fail(f"Tab does not reach {selector}")

    def create(self, table="Kitchen", *, two_man=False, target=None):
        self.page.keyboard.insert_text(self.name)
        self.tab_to("#table-name")
        self.page.keyboard.insert_text(table)
        self.press("Tab", *["ArrowDown"] * two_man, "Tab", *str(target or ""), "Enter")
        self.focus_is("#play")
        return self

    def create_by_form(self, game="Four-handed", **rules):
        """A quick way to a table, with neither keys nor pointer."""
        self.page.wait_for_selector("#game option", state="attached")
        self.page.evaluate(FILL_IN, [self.name, game, rules])
        self.focus_is("#play")
        return self

    def join(self):
        self.page.keyboard.insert_text(self.name)
        self.tab_to("#tables button")
        self.press("Enter")
        self.focus_is("#play")
        return self

    def sit(self, seat):
        """Choose a seat by its button in the lobby."""
        self.page.fill("#player", self.name)
        self.page.get_by_role("button", name=seat).click()
        self.focus_is("#play")
        return self

    def leave(self):
        self.page.once("dialog", lambda question: question.accept())
        self.click("Leave table")
        self.focus_is("#player")

    def start(self):
        self.press("Shift+S")
        return self.hears("It is your turn")

    def use(self, card):
        """Arrow to a card, and play or discard it."""
        assert any(self.ask("ArrowRight").startswith(card) for _ in range(15))
        self.press("Enter")

    def chat(self, text):
        self.press("Space")
        self.page.keyboard.insert_text(text)
        self.press("Enter", "Escape")

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture(scope="module")
def chromium():
    """For one module only, since nothing can call `asyncio.run` while Playwright is running."""
    pytest.importorskip("aiohttp", reason="the web table needs aiohttp")
    api = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
    if not (program := shutil.which("chromium")):
        pytest.skip("the browser tests need chromium on PATH")
    api.expect.set_options(timeout=PATIENCE * 1000)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def serve(chromium):
    """Start a server. Unless told otherwise, seat 0 bids first on `tests.helpers`' fixed deal."""
    sites = []

    def start(**settings):
        sites.append(Site(**settings))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


@pytest.fixture
def visit(chromium, serve):
    """Open the lobby in a browser of its own. An error in the page's scripts fails the test."""
    windows = []

    def open_window(site, name, viewport=DESKTOP, **device):
        context = chromium.new_context(viewport=viewport, reduced_motion="reduce", **device)
        windows.append(Window(context.new_page(), site, name))
        return windows[-1]

    yield open_window
    for context in chromium.contexts:
        context.close()
    assert [error for window in windows for error in window.errors] == []


@pytest.fixture(scope="session")
def axe():
    """The source of axe-core."""
    installed = Path(__file__).resolve().parents[2] / "node_modules/axe-core"
    script = Path(os.environ.get("AXE_CORE", installed)) / "axe.min.js"
    if not script.is_file():
        pytest.skip("run `npm install --no-save axe-core`, or set AXE_CORE to its folder")
    return script.read_text(encoding="utf-8")
