"""Games at the web table: partners, house rules, and the computer players."""

import contextlib
import sys
import threading

import attrs
import pytest

from euchre import (
    BidEuchre,
    FiveHanded,
    FourHanded,
    NextHand,
    Rank,
    Scoring,
    SixHanded,
    ThreeHanded,
    TwoMan,
)
from euchre.bots import SearchBot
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
    """Each value besides the default, as the page would send it and as the library holds it."""
    name, value = option["name"], option["value"]
    if option["choices"]:
        others = [choice for choice in option["choices"] if choice != value]
        return [
            (c, Rank[c.upper()] if name == "lowest_rank" else c.replace(" ", "_")) for c in others
        ]
    other = not value if isinstance(value, bool) else (2 if value is None else value) + 1
    return [(other, other)]


LONERS = {"scoring.lone_march", "scoring.euchred_loner"}


@pytest.mark.parametrize(
    ("game", "kind", "pointless"),
    [
        ("Four-handed", FourHanded, set()),
        ("Two-man", TwoMan, {*LONERS, "scoring.lone_defence"}),
        ("Three-handed", ThreeHanded, {"scoring.lone_defence"}),
        ("Five-handed", FiveHanded, {"scoring.lone_defence"}),
        ("Six-handed", SixHanded, set()),
        ("Bid Euchre", BidEuchre, {f"scoring.{name}" for name in attrs.fields_dict(Scoring)}),
    ],
)
@in_loop
async def test_every_house_rule_can_be_set_from_the_form(game, kind, pointless):
    async with serve() as server:
        form = (await server.open()).heard[0]["forms"][game]
        usual = {option["name"]: option["value"] for option in form}
        points = {f"scoring.{name}" for name in attrs.fields_dict(Scoring)}
        options = {field.name for field in attrs.fields(kind) if field.init}
        assert set(usual) == (options | points) - {"scoring", *pointless}
        await server.seat("Ann", game=game, **usual)
        assert server.table.variant == kind()
        for option in form:
            name = option["name"]
            for sent, held in other_values(option):
                two_packs = {"packs": 2} if sent in ("ten", "jack") else {}
                [ann] = await server.seat("Ann", game=game, **usual | two_packs | {name: sent})
                owner = server.table.variant.scoring if name in points else server.table.variant
                assert getattr(owner, name.removeprefix("scoring.")) == held
                rules = usual | {name: sent}
                needs = [(rules[rule] == value) == equal for rule, equal, value in option["needs"]]
                assert (f"{option['label']}: " in ann.page["rules"]) == (not needs or any(needs))
                assert (await ann.ask("start"))["game"]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("Four-handed", {"loners": False, "canadian_loner": True}, "Canadian loner"),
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
            await bob.hears("Ann passed")
            assert bob.news[-3:-1] == ["A computer now plays for Ann.", "Ann passed."]
        back = await server.open()
        await back.ask("resume", token=ann.token)
        assert (back.page["seat"], len(back.view["bids"])) == (0, 0 if takeover_after else 1)
        if not takeover_after:
            assert back.news[-1] == "A computer played for you while you were away."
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
        listed = [(await onlooker.next("tables"))["tables"][0] for _ in range(4)]
        assert [(table["playing"], table["players"]) for table in listed] == [
            (False, ["Ann"]),
            (True, ["Ann"]),
            (False, ["Ann"]),
            (False, ["Ann (away)"]),
        ]


@in_loop
async def test_no_two_tables_share_a_name():
    async with serve() as server:
        for name in "Porch", "porch", "Porch":
            window = await server.open()
            await window.ask("create", name=name, player="Ann", game="Two-man", options={})
        assert [t.name for t in server.lobby.tables.values()] == ["Porch", "porch 2", "Porch 3"]


@in_loop
async def test_a_player_whose_seat_was_freed_is_told_so():
    async with serve(takeover_after=0) as server:
        ann, bob = await server.seat("Ann", "Bob")
        await bob.socket.close()
        await ann.hears("Bob is away")
        server.lobby.clear_idle_tables()
        back = await server.open()
        await back.send("resume", token=bob.token)
        answer = await back.next("unseated")
        assert answer["message"] == "Your seat at Porch was freed while you were away."


@in_loop
async def test_a_line_that_is_sent_twice_is_said_once():
    async with serve() as server:
        [ann] = await server.seat("Ann")
        for _ in range(2):
            await ann.send("chat", text="hi", id="1")
            assert (await ann.next("said"))["id"] == "1"
        assert ann.news == ["Ann says: hi"]
