"""The web table's limits, and what it does with malformed messages."""

import json

import pytest

from tests.web_table.test_server import aiohttp, in_loop, serve, until

CREATE = {"name": "Porch", "player": "Ann", "game": "Two-man", "options": {}}


@in_loop
async def test_message_size():
    async with serve() as server:
        ann, bob = await server.seat("Ann", "Bob")
        size, chat = server.lobby.settings.message_size, '{"type": "chat", "text": "é"}'
        await ann.socket.send_str(chat.ljust(size - 1))  # The é is two bytes.
        await ann.hears("Ann says: é")
        await ann.socket.send_str(chat.ljust(size))
        assert f"at most {size} bytes" in (await ann.next("error"))["message"]
        await ann.socket.send_str(chat.ljust(8 * size + 1))
        assert (await ann.socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        await bob.hears("Ann is away.")
        assert bob.news.count("Ann says: é") == 1


@in_loop
async def test_message_rate():
    async with serve(message_burst=4, messages_a_second=0.001) as server:
        [ann] = await server.seat("Ann")
        [client] = server.lobby.clients
        for seconds, allowed in [(0, 3), (2000, 2), (1_000_000, 4)]:
            client.last_heard -= seconds
            for _ in range(allowed):
                await ann.ask("chat", text="hi")
            assert "too fast" in await ann.refused("chat", text="hi")
        await ann.socket.send_str("{")
        assert "too fast" in (await ann.next("error"))["message"]
        assert (await server.seat("Bob"))[0].token


@in_loop
async def test_a_client_that_falls_far_behind_is_dropped_and_keeps_its_seat():
    async with serve() as server:
        ann, bob = await server.seat("Ann", "Bob")
        for _ in range(201):  # With no wait between them, none can be written.
            server.table.players[1].send({"type": "filler"})
        await ann.hears("Bob is away.")
        assert (await (await server.open()).ask("resume", token=bob.token))["seat"] == 1


@in_loop
async def test_number_of_tables():
    async with serve(tables=2) as server:
        await server.seat("Ann")
        [bob] = await server.seat("Bob")
        cy = await server.open()
        assert "All 2 tables" in await cy.refused("create", **CREATE)
        await bob.send("leave")
        await bob.next("unseated")
        assert (await cy.ask("create", **CREATE))["seat"] == 0


@in_loop
async def test_number_of_connections():
    async with serve(connections=2) as server:
        first, _ = await server.open(), await server.open()
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await server.open()
        await first.socket.close()
        await until(lambda: len(server.lobby.clients) == 1)
        assert (await server.open()).heard[0]["type"] == "welcome"


@in_loop
async def test_an_idle_table_is_cleared_and_a_used_one_is_not():
    async with serve(idle_after=15) as server:
        [ann], [bob] = await server.seat("Ann"), await server.seat("Bob")
        idle, used = server.lobby.tables.values()
        used.last_used -= 10
        await bob.ask("chat", text="hi")
        used.last_used -= 6
        idle.last_used -= 16
        assert "idle" in (await ann.next("unseated"))["message"]
        assert list(server.lobby.tables.values()) == [used]
        await ann.send("resume", token=ann.token)
        assert (await ann.next("unseated", "seated"))["gone"]


@in_loop
async def test_names_and_chat_are_one_line_of_limited_plain_text():
    async with serve() as server:
        settings = server.lobby.settings
        [ann], new = await server.seat("A" * settings.name_length), await server.open()
        long_name, long_chat = "x" * (settings.name_length + 1), "x" * (settings.chat_length + 1)
        for bad in "", " \n", "\u200b", "\u200b \u200b", "a\0", "a\x1b", "\u202e", "\ud800", None:
            assert "Your name" in await new.refused(
                "create", **CREATE | {"player": long_name if bad is None else bad}
            )
            assert "table's name" in await new.refused(
                "create", **CREATE | {"name": long_name if bad is None else bad}
            )
            assert "chat" in await ann.refused("chat", text=long_chat if bad is None else bad)
        for text, shown in [
            (long_chat[1:],) * 2,
            ("<b>é👩‍🦯</b>",) * 2,
            (" a\r\n\u202ab\u202c ", "a b"),
        ]:
            await ann.ask("chat", text=text)
            assert ann.news[-1].endswith(f" says: {shown}")
        assert len(server.lobby.tables) == 1


@pytest.mark.parametrize(
    "name", ["ANN", "A\u200bnn", "\uff21nn", "you", "Robot Ada", "robot zed", "computer 3"]
)
@in_loop
async def test_a_name_that_sounds_like_another_is_refused(name):
    async with serve() as server:
        await server.seat("Ann")
        new = await server.open()
        assert "That name is" in await new.refused("join", table=server.table.id, player=name)


NOT_MESSAGES = ["", "{", "null", "7", "[]", '"act"', "{}", "[" * 2000, b"", b'{"type": "leave"}']
# Some depths are too much for the parser, and some only for whatever reads the value next.
NESTED = ["[" * depth + "]" * depth for depth in (1, *range(940, 985, 2))]
ODD = ["1.5", "1e999", "NaN", "{}", '{"a": {}}', *NESTED]
NOT_TEXT = [*ODD, "null", "true", "9" * 1500, "-" + "9" * 1500]
NOT_NUMBERS = [*ODD, "true", '"1"', r'"\ud800"']


def spoiled(message, values):
    return [json.dumps(message, separators=",:").replace('"?"', value) for value in values]


async def all_refused(window, frames):
    for frame in frames:
        await (window.socket.send_str if isinstance(frame, str) else window.socket.send_bytes)(
            frame
        )
        reply = await window.next("error", "table", "seated", "unseated", "tables")
        assert reply["type"] == "error", frame
        assert reply["message"]


@in_loop
async def test_malformed_messages_get_an_error_and_harm_no_table(caplog):
    create = {"type": "create", **CREATE}
    anywhere = NOT_MESSAGES + spoiled({"type": "?"}, [*NOT_TEXT, r'"\ud800"'])
    in_lobby = [
        *(f for key in ("name", "player", "game") for f in spoiled(create | {key: "?"}, NOT_TEXT)),
        *spoiled(
            create | {"options": "?"}, ["null", "[]", '"x"', r'{"\ud800": 1}', '{"scoring": 1}']
        ),
        *spoiled({"type": "join", "table": "?", "player": "Cy"}, NOT_TEXT),
        *spoiled({"type": "resume", "token": "?"}, NOT_TEXT),
        *spoiled({"type": "form", "game": "?", "options": {}}, NOT_TEXT),
        *spoiled({"type": "resume", "token": "x", "told": "?"}, NOT_NUMBERS),
    ]
    for rule in "target", "joker", "lowest_rank", "scoring.march":
        values = [*ODD, "null", "9" * 1500, "-" + "9" * 1500, r'"\ud800"']
        in_lobby += spoiled(create | {"options": {rule: "?"}}, values)
    actions = ['""', '"play"', '"play ZZ"', r'"\ud800"', r'"call \u0000"', f'"play {"9" * 1500}"']
    at_table = [
        *spoiled({"type": "act", "action": "?"}, NOT_TEXT + actions),
        *spoiled({"type": "chat", "text": "?"}, NOT_TEXT),
        *spoiled({"type": "partners", "step": "?"}, NOT_NUMBERS),
        *spoiled({"type": "chat", "text": "hi", "id": "?"}, NOT_TEXT),
        *spoiled({"type": "act", "action": "pass", "moves": "?"}, ODD),
        *spoiled({"type": "ping", "told": "?"}, NOT_NUMBERS),
        *spoiled({"type": "level", "seat": "?", "level": "club"}, NOT_NUMBERS),
        *spoiled({"type": "level", "seat": 1, "level": "?"}, NOT_TEXT),
        json.dumps(create),
    ]
    async with serve() as server:
        [ann] = await server.seat("Ann", game="Two-man", target=1)
        await ann.ask("start")
        before = server.table.state
        await all_refused(await server.open(), anywhere + in_lobby)
        await all_refused(ann, anywhere + at_table)
        assert [table.state for table in server.lobby.tables.values()] == [before]
        await ann.play_until(lambda: ann.view["phase"] == "game_over")
    assert not [record for record in caplog.records if record.exc_info]


@in_loop
async def test_text_that_is_not_utf_8_drops_only_its_sender():
    async with serve() as server:
        ann, bob = await server.seat("Ann", "Bob")
        await bob.socket.send_frame(b'"\xed\xa0\x80"', aiohttp.WSMsgType.TEXT)
        assert (await bob.socket.receive()).data == aiohttp.WSCloseCode.INVALID_TEXT
        await ann.hears("Bob is away.")
