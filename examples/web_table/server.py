"""HTTP and WebSockets: the routes, the origin check and each connection's outbox."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web

from .lobby import Lobby
from .messages import Message
from .settings import Settings

LOBBY = web.AppKey("lobby", Lobby)

_SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])
_STATIC = Path(__file__).with_name("static")
_BACKLOG = 200  # Messages that a client may fall behind by. It is then dropped, and can resume.
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def make_app(settings: Settings) -> web.Application:
    app = web.Application()
    app[LOBBY], app[_SOCKETS] = Lobby(settings), set()
    app.add_routes(
        [web.get("/", _page), web.get("/socket", _socket), web.static("/static", _STATIC)]
    )
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_shut_down)
    app.cleanup_ctx.append(_sweeper)
    return app


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(_STATIC / "index.html")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


async def _socket(request: web.Request) -> web.WebSocketResponse:
    lobby, sockets = request.app[LOBBY], request.app[_SOCKETS]
    # Browsers let any site open a socket to any server, so only our own pages are let in. A fixed
    # list, unlike the Host header, also holds against a name that is made to point here.
    if request.headers.get("Origin") not in lobby.settings.origins:
        raise web.HTTPForbidden(text="This origin is not allowed: see --origin.")
    if len(sockets) >= lobby.settings.connections:
        raise web.HTTPServiceUnavailable(text="The server is full.")
    # A message somewhat too long is answered with an error. A far longer one is not even read.
    socket = web.WebSocketResponse(heartbeat=20, max_msg_size=8 * lobby.settings.message_size)
    outbox: asyncio.Queue[Message] = asyncio.Queue(_BACKLOG)

    def send(message: Message) -> None:
        if not outbox.full():
            outbox.put_nowait(message)
        elif request.transport:
            request.transport.abort()

    await socket.prepare(request)
    sockets.add(socket)
    writer, client = asyncio.create_task(_write(socket, outbox)), lobby.arrive(send)
    try:
        async for frame in socket:
            if frame.type is not WSMsgType.ERROR:
                lobby.receive(client, frame.data)
                await asyncio.sleep(0)  # A flood from one client must leave the others their turn.
    finally:
        sockets.discard(socket)
        lobby.depart(client)
        writer.cancel()
    return socket


async def _write(socket: web.WebSocketResponse, outbox: asyncio.Queue[Message]) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_json(await outbox.get())


async def _sweeper(app: web.Application) -> AsyncIterator[None]:
    lobby = app[LOBBY]

    async def sweep() -> None:
        while True:
            await asyncio.sleep(lobby.settings.idle_after / 30)
            lobby.clear_idle_tables()

    task = asyncio.create_task(sweep())
    yield
    task.cancel()
    for table in lobby.tables.values():
        table.cancel_move()


async def _shut_down(app: web.Application) -> None:
    await asyncio.gather(*(s.close(code=WSCloseCode.GOING_AWAY) for s in app[_SOCKETS]))
