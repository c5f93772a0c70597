"""Games at the web table: partners, house rules, and the computer players."""

import contextlib
import sys
import threading

import pytest

from euchre import (
    NextHand,
    TwoMan,
)
from euchre.bots import SearchBot
from euchre.house_rules import change, describe
from examples.web_table import table as tables
from examples.web_table.house_rules import GAMES
from tests.web_table.test_server import (
    NEVER,
    PATIENCE,
    dealt_by,
    first_legal,
    in_loop,
    serve,
    until,
)


@pytest.mark.parametrize(
    ("step", "partners"), [(1, ["Bob", "Dee", "Cy"]), (-1, ["Dee", "Bob", "Cy"])]
)
@in_loop
async def test_partners_cycle_through_everyone(step, partners):
    async with serve() as server:
        ann, *others = await server.seat("Ann", "Bob", "Cy", "Dee")
        for partner in partners:
            await ann.ask("partners", step=step)
            assert ann.page["names"][2] == partner
            assert ann.news[-1].startswith(f"Your partner is {partner}.")
        await others[0].hears("Your partner is Ann.")
        await ann.ask("start")
        assert "before the start" in await ann.refused("partners", step=step)
        [eve] = await server.seat("Eve", game="Two-man")
        assert "no partners" in await eve.refused("partners", step=step)


@in_loop
async def test_a_full_or_closed_table_cannot_be_joined():
    async with serve() as server:
        late = await server.open()
        await server.seat("Ann", "Bob", game="Two-man")
        assert "full" in await late.refused("join", table=server.table.id, player="Zed")
        assert "closed" in await late.refused("join", table="none", player="Zed")


def other_values(option):
    usual = option["usual"]
    if isinstance(usual, bool):
        return [not usual]
    return [c for c in option["choices"] or [(2 if usual is None else usual) + 1] if c != usual]


@pytest.mark.parametrize(("game", "kind"), GAMES.items())
@in_loop
async def test_every_house_rule_with_an_effect_can_be_set_from_the_form(game, kind):
    async with serve() as server:
        form = (await server.open()).heard[0]["forms"][game]
        usual = {option["name"]: option["usual"] for option in form}
        assert [*usual] == [rule.name for rule in describe(kind())]
        await server.seat("Ann", game=game, **usual)
        assert server.table.variant == kind()
        for option in form:
            for sent in other_values(option):
                chosen = {option["name"]: sent} | ({"packs": 2} if sent in ("ten", "jack") else {})
                [ann] = await server.seat("Ann", game=game, **usual | chosen)
                assert server.table.variant == change(kind(), chosen if option["active"] else {})
                assert (server.table.variant != kind()) == option["active"]
                assert (f"{option['label']}: " in ann.page["rules"]) == option["active"]
                assert (await ann.ask("start"))["game"]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("Four-handed", {"joker": True, "going_under": "nines and tens"}, "Going under"),
        ("Two-man", {"canadian_loner": True}, "no rule of that name"),
        ("Two-man", {"target": 0}, "Points to win"),
        ("Two-man", {"target": 101}, "at most 100"),
        ("Two-man", {"lowest_rank": "ace"}, "Lowest card"),
        (
            "Bridge",
            {},
            "Four-handed, Two-man, Three-handed, Five-handed, Six-handed and Bid Euchre",
        ),
    ],
)
@in_loop
async def test_impossible_rules_are_refused_with_the_cause(game, options, cause):
    async with serve() as server:
        ann = await server.open()
        assert cause in await ann.refused(
            "create", name="T", player="A", game=game, options=options
        )
        assert not server.lobby.tables


@in_loop
async def test_a_finished_game_can_be_played_again():
    async with serve() as server:
        [ann] = await server.seat("Ann", game="Two-man", target=3)
        games = []
        for _ in range(2):
            ann.heard.clear()
            await ann.ask("start")
            assert "already begun" in await ann.refused("start")
            await ann.play_until(lambda: ann.view["phase"] == "game_over")
            assert max(ann.view["score"]) >= 3
            games.append(ann.news)
        assert games[0] == games[1]


@pytest.mark.parametrize("takeover_after", [0, NEVER])
@in_loop
async def test_a_dropped_seat_is_kept_and_a_computer_stands_in_only_after_the_wait(takeover_after):
    async with serve(takeover_after=takeover_after) as server:
        ann, bob = await server.seat("Ann", "Bob", game="Two-man")
        await ann.ask("start")
        await ann.socket.close()
        await bob.hears("Ann is away. A computer will stand in")
        if takeover_after:
            await other_table_plays(server)
        else:
            await bob.hears("Robot Ada passed")
            assert bob.news[-3] == "Ann has not come back. Robot Ada takes the seat."
        back = await server.open()
        await back.ask("resume", token=ann.token)
        assert (back.page["seat"], len(back.view["bids"])) == (0, 0 if takeover_after else 1)
        if not takeover_after:
            assert back.news[-1] == "A computer had your seat while you were away."
            await bob.send("act", action="pass")
            await back.hears("Bob passed")
        await other_table_plays(server)
        await back.ask("act", action="pass")
        assert len(back.view["bids"]) == (1 if takeover_after else 3)


async def other_table_plays(server):
    """Long enough for any computer that was going to move to have done so."""
    [zed] = await server.seat("Zed")
    await zed.ask("start")
    await zed.ask("act", action="pass")
    await zed.hears("Robot Dot passed")


@in_loop
async def test_a_computer_takes_over_at_once_from_a_player_who_leaves():
    async with serve(takeover_after=NEVER) as server:
        ann, bob = await server.seat("Ann", "Bob", game="Two-man", target=1)
        await ann.ask("start")
        await ann.send("leave")
        await bob.hears("Ann left. Robot Ada takes the seat.")
        await bob.play_until(lambda: bob.view["phase"] == "game_over")
        assert "Robot Ada passed." in bob.news


@in_loop
async def test_a_game_waits_while_nobody_is_there():
    async with serve(takeover_after=0) as server:
        [ann] = await server.seat("Ann")
        await ann.ask("start")
        table, before = server.table, server.table.state
        await ann.socket.close()
        await other_table_plays(server)
        assert table.state is before


class Ponderer:
    """A bot that, in two-man games, thinks until it is told to stop."""

    def __init__(self):
        self.asked, self.stop = [], threading.Event()

    def __call__(self, view, rng):
        if isinstance(view.variant, TwoMan):
            self.asked.append(view)
            self.stop.wait(PATIENCE)
        return first_legal(view, rng)


@in_loop
async def test_slow_bots_stall_no_other_table():
    bot, slow = Ponderer(), 33  # More than asyncio's shared pool has threads, on any machine.
    async with serve(bot=bot) as server:
        try:
            for _ in range(slow):
                [ann] = await server.seat("Ann", game="Two-man")
                await ann.ask("start")
                await ann.ask("act", action="pass")
            await until(lambda: len(bot.asked) == slow)
            await other_table_plays(server)
            await ann.ask("chat", text="still here")
            assert len(ann.view["bids"]) == 1
        finally:
            bot.stop.set()
        await ann.hears("Robot Ben passed")


@in_loop
async def test_chatter_and_reloads_do_not_restart_a_computers_move():
    bot = Ponderer()
    async with serve(bot=bot, new_game=dealt_by(0)) as server:
        try:
            [ann] = await server.seat("Ann", game="Two-man")
            await ann.ask("start")
            await until(lambda: bot.asked)
            for _ in range(5):
                await ann.ask("chat", text="hurry up")
                token, ann = ann.token, await server.open()
                await ann.ask("resume", token=token)
        finally:
            bot.stop.set()
        await ann.hears("Robot Ben passed")
        assert len(bot.asked) == 1


@pytest.mark.parametrize("bot", [lambda *_: 1 / 0, lambda *_: NextHand(), lambda *_: sys.exit()])
@in_loop
async def test_a_failing_bot_is_reported_and_the_game_goes_on(bot, caplog):
    async with serve(bot=bot) as server:
        [ann] = await server.seat("Ann", game="Two-man", target=1)
        await ann.ask("start")
        await ann.play_until(lambda: ann.view["phase"] == "game_over")
        assert "The computer player failed, so its move is made at random." in ann.news
        assert any(record.exc_info for record in caplog.records)


@in_loop
async def test_a_search_stops_when_its_table_closes():
    began, ended = threading.Event(), threading.Event()

    def endless(view, rng):
        began.set()
        try:
            while True:
                with contextlib.suppress(Exception):
                    SearchBot(samples=10**4)(view, rng)
        finally:
            ended.set()

    async with serve(bot=endless, new_game=dealt_by(0)) as server:
        [ann] = await server.seat("Ann")
        await ann.ask("start")
        await until(began.is_set)
        await ann.send("leave")
        await until(ended.is_set)


@in_loop
async def test_a_request_for_a_turn_that_has_gone_does_nothing():
    async with serve() as server:
        [ann] = await server.seat("Ann")
        moves = (await ann.ask("start"))["moves"]
        await ann.ask("act", action="pass", moves=moves)
        await ann.hears("Round two")
        before = server.table.state
        assert "moved on" in await ann.refused("act", action="pass", moves=moves)
        assert server.table.state is before


@in_loop
async def test_the_lobby_follows_a_game_that_a_computer_ends():
    async with serve() as server:
        onlooker = await server.open()
        [ann] = await server.seat("Ann", game="Two-man", target=1)
        await ann.ask("start")
        await ann.play_until(lambda: ann.view["phase"] == "game_over")
        assert ann.view["plays"][-1][0] == 1
        await ann.socket.close()
        listed = [(await onlooker.next("tables"))["tables"] for _ in range(4)]
        assert [[table["playing"] for table in each] for each in listed] == [
            [False],
            [True],
            [False],
            [],
        ]


@in_loop
async def test_no_two_tables_share_a_name():
    async with serve() as server:
        for name in "Porch", "porch", "Porch":
            window = await server.open()
            await window.ask("create", name=name, player="Ann", game="Two-man", options={})
        assert [t.name for t in server.lobby.tables.values()] == ["Porch", "porch 2", "Porch 3"]


@in_loop
async def test_before_the_start_a_seat_is_kept_only_for_a_while():
    for takeover_after, free in (NEVER, []), (0, [1]):
        async with serve(takeover_after=takeover_after) as server:
            ann, bob = await server.seat("Ann", "Bob", game="Two-man")
            await bob.socket.close()
            await ann.hears("Bob is away")
            await ann.ask("chat", text="Bob?")
            assert server.table.free_seats == free
            await ann.send("start")
            await ann.hears("The game begins. You play against Robot Ben.")
            back = await server.open()
            await back.send("resume", token=bob.token)
            assert (await back.next("unseated"))["message"] == "A game began while you were away."


@in_loop
async def test_a_newcomer_sits_down_when_the_game_ends_and_cannot_act_before():
    async with serve() as server:
        [ann] = await server.seat("Ann", game="Two-man", target=1)
        await ann.ask("start")
        bob = await server.open()
        await bob.ask("join", table=server.table.id, player="Bob")
        assert bob.view["type"] == "PublicView"
        assert "watching" in await bob.refused("act", action="pass")
        assert "watching" in await bob.refused("level", seat=1, level="club")
        await ann.catch_up()
        await ann.play_until(lambda: ann.view["phase"] == "game_over")
        await bob.hears("You sit down.")
        assert (bob.view["type"], bob.view["phase"]) == ("PublicView", "game_over")
        assert len((await bob.ask("start"))["game"]["hand"]) == 5


@in_loop
async def test_the_name_of_someone_who_may_come_back_goes_only_with_their_seat():
    async with serve() as server:
        ann, bob = await server.seat("Ann", "Bob")
        await ann.ask("start")
        await bob.send("leave")
        await bob.next("unseated")
        other, join = await server.open(), {"table": server.table.id, "player": "Bob", "seat": 3}
        assert "name is taken" in await other.refused("join", **join)
        page = await bob.ask("join", **join, token=bob.token)
        assert (page["seat"], bob.view["type"], len(server.table.players)) == (3, "PublicView", 2)


@in_loop
async def test_a_computer_moves_at_its_own_level(monkeypatch):
    asked = []

    def level(name):
        return lambda view, rng: asked.append((view.seat, name)) or first_legal(view, rng)

    monkeypatch.setattr(tables.bots, "level", level)
    async with serve(bot=level("expert")) as server:
        [ann] = await server.seat("Ann")
        await ann.ask("level", seat=1, level="beginner")
        await ann.ask("level", seat=3, level="casual")
        for seat, name in (0, "club"), (4, "club"), (-1, "club"), (1, "master"):
            assert "may be beginner" in await ann.refused("level", seat=seat, level=name)
        await ann.ask("start")
        await ann.ask("act", action="pass")
        await ann.hears("Round two")
    assert [turn for turn in asked if turn[0]] == [(1, "beginner"), (2, "expert"), (3, "casual")]


@in_loop
async def test_a_line_that_is_sent_twice_is_said_once():
    async with serve() as server:
        [ann] = await server.seat("Ann")
        for _ in range(2):
            await ann.send("chat", text="hi", id="1")
            assert (await ann.next("said"))["id"] == "1"
        assert ann.news == ["Ann says: hi"]
