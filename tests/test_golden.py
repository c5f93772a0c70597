"""What users stored with a release opens in this one. Add to the files, and never edit them."""

import json
from pathlib import Path
from random import Random

import pytest

from euchre import NextHand, Variant, records
from euchre.records import egn

GOLDEN = Path(__file__).with_name("golden")
# Each game's score and number of actions, as the release that wrote it read them.
GAMES = {
    "0.1.0/own-variant.json": ((4, 1, 2), 57),
    "0.1.0/reviewed.egn": ((6, 0), 68),
    "0.1.0/second-hand.json": ((4, 0), 22),
    "0.1.0/two-man.json": ((5, 4), 14),
    "0.2.0/bid-euchre.json": ((-15, -46), 131),
    "0.2.0/customs.json": ((0, 2), 22),
    "0.2.0/double-pack.json": ((-13, -13), 89),
    "0.2.0/own-scoring.json": ((0, 0, 3), 38),
    "0.2.0/own-variant.json": ((4, 1, 2), 57),
    "0.2.0/six-handed.json": ((5, 0), 49),
    "0.2.0/three-handed.json": ((2, 2, 1), 43),
    "0.2.0/with-a-line.egn": ((2, 1), 35),
    "0.3.0/club-auction.json": ((8, 0), 60),
    "0.3.0/five-handed.json": ((2, 4, 2, 2, 0), 75),
    "0.3.0/made-up-cards.json": ((1, 0), 34),
    "0.3.0/mid-hand.egn": ((1, 0), 34),
    "0.3.0/off-turn.json": ((0, 3), 46),
    "0.3.0/ruling.json": ((-7, 7), 36),
    "0.4.0/commented.egn": ((2, 1), 51),
    "0.4.0/misdeal.json": ((2, 0), 54),
    "0.4.0/stuck-bidder.json": ((2, 4), 28),
}


class Cutthroat(Variant):
    sides = ((0,), (1,), (2,))


def files(pattern):
    return sorted(path.relative_to(GOLDEN).as_posix() for path in GOLDEN.glob(f"*/{pattern}"))


def text_of(name):
    return (GOLDEN / name).read_text(encoding="utf-8")


def holds(whole, part):
    """Whether some JSON has all that another has. A later release may write more keys."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    return whole == part


@pytest.mark.parametrize("name", files("*.json"))
def test_a_save_opens_whole(name):
    state = records.loads(text_of(name), [Cutthroat])
    assert (state.score, len(state.history)) == GAMES[name]
    stored, again = json.loads(text_of(name)), json.loads(records.dumps(state))
    options = stored.pop("variant")["options"]
    assert holds(again, stored)
    rules = again["variant"]["options"]
    assert holds(rules, {name: options[name] for name in options.keys() & rules.keys()})


@pytest.mark.parametrize("name", files("*.egn"))
def test_an_egn_file_opens_whole(name):
    game = egn.loads(text_of(name))
    assert (game.state.score, len(game.state.history)) == GAMES[name]
    assert json.loads(egn.dumps(game)) == json.loads(text_of(name))


@pytest.mark.parametrize("name", files("seeds.jsonl"))
def test_a_seed_gives_the_same_deals(name):
    for row in map(json.loads, text_of(name).splitlines()):
        variant, rng = records.from_jsonable(row["variant"]), Random(0)
        state = variant.new_game(seed=int(row["seed"]))
        assert state.dealer == row["dealer"]
        while state.result is None:
            state = variant.apply(state, rng.choice(variant.legal_actions(state)))
        assert json.loads(records.dumps(variant.apply(state, NextHand())))["deals"] == row["deals"]


@pytest.mark.parametrize("name", files("sent.jsonl"))
def test_stored_views_and_events_are_read(name):
    for data in map(json.loads, text_of(name).splitlines()):
        assert holds(records.to_jsonable(records.from_jsonable(data)), data)


def test_descriptions_that_were_stored_with_blanks_are_finished_and_still_narrated():
    lines = text_of("0.3.0/endings.jsonl").splitlines()
    played, told, ruled, ruling = (records.from_jsonable(json.loads(x)) for x in lines)
    state = records.loads(text_of("0.3.0/ruling.json"))
    assert ruled == state.variant.view(state, 1)
    assert played.result.description == "The makers bid three and were set"
    assert state.result.description == "The makers bid four and were set"
    assert told.describe([*"SWNE"]).startswith("S and N bid three and were set: ")
    for event in (ruling, state.variant.events(state, 1)[-1]):
        assert event.describe([*"SWNE"]).startswith("S and N bid four and were set: ")
