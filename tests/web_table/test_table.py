"""A table and its form, without a server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from euchre import FourHanded, TwoMan
from examples.web_table import display, house_rules
from examples.web_table.messages import Refusal
from examples.web_table.settings import Settings
from examples.web_table.table import Table
from tests.helpers import position
from tests.stages.test_customs import BEST, FARMERS, UNDER


def seated(table, name):
    player, pages = table.join(name), []
    table.connect(player, pages.append, None)
    return player, pages


def test_a_recap_leaves_out_old_prompts():
    async def recap():
        table = Table(
            "T", TwoMan(), Settings(new_game=lambda v: v.new_game(seed=1, dealer=1)), list
        )
        players = [seated(table, name)[0] for name in ("Ann", "Bo")]
        table.start()
        for player in players:
            table.act(player, table.variant.legal_actions(table.state)[0])
        pages = []
        table.connect(players[0], pages.append, None)
        table.cancel_move()
        return [line["text"] for line in pages[-1]["news"]]

    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop on this thread.
        told = thread.submit(asyncio.run, recap()).result()
    assert "You passed." in told
    assert told.count("It is your turn to bid.") == 1
    assert told[-1] == "It is your turn to bid."


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"target": None}, '"Points to win" must be a whole number'),
        ({"scoring.march": None}, '"Points for a march" must be a whole number'),
        ({"joker": True, "going_under": "nines and tens"}, '"Going under" nines and tens contra'),
        (
            dict.fromkeys(["scoring.made", "scoring.march", "scoring.euchre"], 0),
            '"Points for making it", "Points for a march" and "Points for a euchre" are all 0',
        ),
        ({"joker": True, "no_trump": True}, '"Joker" on contradicts "Allow no-trump calls" on'),
    ],
)
def test_bad_rules_are_refused_in_the_words_of_the_form(options, words):
    with pytest.raises(Refusal, match=words):
        house_rules.build("Four-handed", options)


def test_a_hand_limit_replaces_the_target_in_the_description():
    described = house_rules.summary(FourHanded(target=5, hand_limit=1))
    assert described == "Four-handed. Play this many hands instead: 1."


def test_the_table_customs_can_be_chosen_on_the_page():
    names = ["Ann", "Bo", "Cy", "Di"]
    page = display.game(UNDER.view(position(UNDER, deal=FARMERS), 0), names)
    assert "go under 9C TC 9D" in [button["action"] for button in page["bids"]]
    page = display.game(BEST.view(position(BEST, "call H alone, discard QS", FARMERS), 2), names)
    assert (page["bids"], page["hand"][0]["action"], page["hand"][0]["legal"]) == (
        [],
        "give JH",
        True,
    )
