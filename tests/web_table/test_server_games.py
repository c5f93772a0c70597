"""Games at the web table: partners, house rules, and the computer players."""

import threading

import attrs
import pytest

from euchre import FourHanded, NextHand, Rank, Scoring, TwoMan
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
async def test_a_full_begun_or_closed_table_cannot_be_joined():
    async with serve() as server:
        late = await server.open()
        await server.seat("Ann", "Bob", game="Two-man")
        assert "full" in await late.refused("join", table=server.table.id, player="Zed")
        [cy] = await server.seat("Cy")
        await cy.ask("start")
        assert "begun" in await late.refused("join", table=server.table.id, player="Zed")
        assert "closed" in await late.refused("join", table="none", player="Zed")


def other_values(option):
    """Each value besides the default, as the page would send it and as the library holds it."""
    name, value = option["name"], option["value"]
    if option["choices"]:
        others = [choice for choice in option["choices"] if choice != value]
        return [
            (c, Rank[c.upper()] if name == "lowest_rank" else c.replace(" ", "_")) for c in others
        ]
    other = not value if isinstance(value, bool) else (value or 2) + 1
    return [(other, other)]


@pytest.mark.parametrize(("game", "kind"), [("Four-handed", FourHanded), ("Two-man", TwoMan)])
@in_loop
async def test_every_house_rule_can_be_set_from_the_form(game, kind):
    async with serve() as server:
        form = (await server.open()).heard[0]["forms"][game]
        usual = {option["name"]: option["value"] for option in form}
        points = {f"scoring.{name}" for name in attrs.fields_dict(Scoring)}
        assert set(usual) == set(attrs.fields_dict(kind)) - {"scoring"} | points
        await server.seat("Ann", game=game, **usual)
        assert server.table.variant == kind()
        for option in form:
            name = option["name"]
            for sent, held in other_values(option):
                [ann] = await server.seat("Ann", game=game, **usual | {name: sent})
                owner = server.table.variant.scoring if name in points else server.table.variant
                assert getattr(owner, name.removeprefix("scoring.")) == held
                assert f"{option['label']}: " in ann.page["rules"]
                assert (await ann.ask("start"))["game"]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("Four-handed", {"loners": False, "canadian_loner": True}, "Canadian loner"),
        ("Two-man", {"canadian_loner": True}, "no rule of that name"),
        ("Two-man", {"target": 0}, "Points to win"),
        ("Two-man", {"target": 101}, "at most 100"),
        ("Two-man", {"lowest_rank": "ace"}, "Lowest card"),
        ("Bridge", {}, "Four-handed and Two-man"),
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
        back = await server.open()
        await back.ask("resume", token=ann.token)
        assert (back.page["seat"], len(back.view["bids"])) == (0, 0 if takeover_after else 1)
        if not takeover_after:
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
    await zed.hears("Computer 4 passed")


@in_loop
async def test_a_computer_takes_over_at_once_from_a_player_who_leaves():
    async with serve(takeover_after=NEVER) as server:
        ann, bob = await server.seat("Ann", "Bob", game="Two-man", target=1)
        await ann.ask("start")
        await ann.send("leave")
        await bob.hears("Ann left. Computer 1 takes the seat.")
        await bob.play_until(lambda: bob.view["phase"] == "game_over")
        assert "Computer 1 passed." in bob.news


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
        await ann.hears("Computer 2 passed")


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
        await ann.hears("Computer 2 passed")
        assert len(bot.asked) == 1


@pytest.mark.parametrize("bot", [lambda view, rng: 1 / 0, lambda view, rng: NextHand()])
@in_loop
async def test_a_failing_bot_is_reported_and_the_game_goes_on(bot, caplog):
    async with serve(bot=bot) as server:
        [ann] = await server.seat("Ann", game="Two-man", target=1)
        await ann.ask("start")
        await ann.play_until(lambda: ann.view["phase"] == "game_over")
        assert "The computer player failed, so its move is made at random." in ann.news
        assert any(record.exc_info for record in caplog.records)
