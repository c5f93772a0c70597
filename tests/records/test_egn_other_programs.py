"""What other programs write, and what their validator and replayer expect of us."""

import json
import pickle
import warnings
from random import Random

import attrs
import pytest

from euchre import FourHanded
from euchre.records import RecordError, egn
from tests.helpers import position
from tests.records.test_egn import HANDS, deal, line, load, record
from tests.search.rules import random_hand

LONE = ["Jh 9d 9h", "Ah Js Jd", "As Qs 9s"]
THROWN_IN = "Pass " * 8


def written(game, **options):
    return json.loads(egn.dumps(game, **options))


def guessing(deals):
    """Thrown-in deals, each with lines that cannot all be right about seat 0's cards."""
    guesses = [line(0, "Order", [card]) for card in ("As", "Ks", "Qs", "Js", "Ts", "9s", "Ac")]
    hands = [deal(THROWN_IN, None, dealer=n % 4, lines=guesses) for n in range(deals)]
    return record(*hands, ruleset={"std": False})


def test_the_work_on_lines_grows_only_as_the_file_does(monkeypatch):
    applied, apply = [], FourHanded.apply
    monkeypatch.setattr(FourHanded, "apply", lambda *args: applied.append(1) or apply(*args))
    work = []
    for deals in 2, 8:
        applied.clear()
        egn.dumps(egn.loads(guessing(deals)))
        work.append(len(applied))
    assert 3.9 < work[1] / work[0] < 4.1


def test_a_line_with_its_own_deal_is_a_whole_game_of_its_own():
    game = egn.loads(guessing(3))
    state = game.lines[-1].state
    assert state.deal != game.state.deal
    first, *_ = states = state.variant.replay(state)
    assert {past.start for past in states} == {state.start}
    assert first.after(*[action for _, action in state.history]).hands == state.hands
    assert pickle.loads(pickle.dumps(state)) == state
    assert egn.loads(egn.dumps(game)) == game


@pytest.mark.parametrize(("fours", "card"), [(False, "play JS"), (True, "play AH")])
def test_comments_on_a_lone_hand_are_numbered_either_way(fours, card):
    others = [line(2, None, ["9d 9h", "Ah Js"], notes={"4" if fours else "2": ["line"]})]
    text = record(deal(tricks=LONE, isAlone=True, notes={"4": ["main"]}, lines=others))
    game = egn.loads(text, four_to_a_trick=fours)
    assert str(game.state.history[game.comments[0].index][1]) == card
    (other,) = game.lines
    assert str(other.state.history[other.comments[0].index][1]) == "play AH"

    hand = written(game, four_to_a_trick=fours)["deals"][0]
    assert hand["phases"][1]["playAnnotations"] == {"4": ["main"]} | ({"10": []} if fours else {})
    assert hand["alternativeLines"][0]["phases"][0]["playAnnotations"] == {
        "4" if fours else "2": ["line"]
    }
    converted = written(game, four_to_a_trick=not fours)["deals"][0]["phases"][1]
    assert [*converted["playAnnotations"]] == (["3"] if fours else ["5", "10"])


@pytest.mark.parametrize("fours", [False, True])
@pytest.mark.parametrize("bidding", ["call H", "call H alone", "call H alone, defend alone"])
def test_our_own_comments_read_back_in_place_however_they_were_numbered(bidding, fours):
    call, *defence = bidding.split(", ")
    game = FourHanded(defend_alone="against_loner" if defence else "never")
    states = random_hand(position(game, ", ".join([call, "discard 9S", *defence])), Random(0))
    first, rng = len(states[0].history), Random(0)
    for state in states[1:]:
        index = rng.randrange(first, len(state.history))
        comments = [egn.Comment(index, "Why?")]
        # A line that begins in mid-trick is numbered otherwise even when nobody is alone.
        other = egn.Line(state=state, branch=rng.randint(first, index), comments=comments)
        ours = egn.Game(state=state, comments=comments, lines=[other])
        text = egn.dumps(ours, four_to_a_trick=fours)
        for read in (egn.loads(text), egn.loads(text, four_to_a_trick=fours)):
            assert read.comments == read.lines[0].comments == ours.comments


@pytest.mark.parametrize("discard", ["", "Qd"])
def test_no_hands_are_added_to_a_record_that_had_none(discard):
    assert "playerCards" not in written(load(deal(discard=discard)))["deals"][0]["initialState"]


def test_a_part_of_a_hand_is_listed_only_if_the_play_does_not_show_it():
    def sizes(hands):
        game = load(deal(tricks=["Jh 9d Kh Jd"], hands=hands))
        return [*map(len, written(game)["deals"][0]["initialState"]["playerCards"])]

    assert sizes([HANDS[0], "", "", "Jd"]) == [5, 0, 0, 0]
    assert sizes(["Ah", "", "", ""]) == [2, 0, 0, 0]


def test_hands_are_listed_for_play_that_was_taken_back():
    game = load(deal(discard="Qd"))
    undone = attrs.evolve(game, state=game.state.variant.replay(game.state)[3])
    assert egn.loads(egn.dumps(undone)) == undone


@pytest.mark.parametrize(
    ("date", "valid"),
    [
        ("2026-03-14t19:30", "2026-03-14T19:30"),
        ("2026-03-14 19:30:05z", "2026-03-14T19:30:05Z"),
        ("2026-03-14 19:30", "2026-03-14 19:30"),
        ("2016-12-31T23:59:60Z", "2016-12-31T23:59:60Z"),
        ("2026-03-14T19:30:60Z", None),
        ("2026-03-14T23:59:60", None),
    ],
)
def test_only_valid_dates_are_written(date, valid):
    game = attrs.evolve(egn.loads(record(deal())), date=date)
    if valid:
        assert written(game)["metadata"]["date"] == valid
    else:
        with pytest.raises(RecordError, match="date: write a real one"):
            egn.dumps(game)


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("rules", {"std": False}, "rules belong in the ruleset"),
        ("std", False, "rules belong in the ruleset"),
        ("farmers", True, "rules belong in the ruleset"),
        ("stick_the_dealer", False, "rules belong in the ruleset"),
        ("options", {"winning_score": 5}, "rules belong in the ruleset"),
        ("houseRules", "none", "rules belong in the ruleset"),
        ("isAlone", True, "it belongs in the bidding phase"),
        ("finalScores", [1, 0], "did you mean finalScore"),
    ],
)
def test_a_key_that_looks_meant_is_warned_of_at_the_callers_line(key, value, words):
    with pytest.warns(UserWarning, match=f"'{key}' is ignored: {words}") as warned:
        game = egn.loads(record(deal(), **{key: value}))
    assert [warning.filename for warning in warned] == [__file__]
    assert written(game)["metadata"][key] == value


def test_a_stray_rule_in_a_match_is_warned_of():
    match = {"fileType": "Euchre Match Notation", "version": "1.2", "metadata": {"rules": {}}}
    with pytest.warns(UserWarning, match="'rules' is ignored"):
        egn.loads_all(json.dumps(match | {"games": [{"gameData": json.loads(record(deal()))}]}))


def test_a_windows_file_is_refused_with_the_line_and_the_remedy():
    text = json.dumps(json.loads(record(deal(), title="José")), indent=2, ensure_ascii=False)
    with pytest.raises(RecordError, match=r"line 15, column 18: .* save it as UTF-8"):
        egn.loads(text.encode("cp1252"))


def test_unknown_keys_are_written_back_where_they_were():
    def places(file):
        (hand,), about = file["deals"], file["metadata"]
        (other,) = hand["alternativeLines"]
        phases = sorted(hand["phases"], key=lambda phase: phase["type"])
        inner = [hand["initialState"], *phases, other, *other["phases"]]
        return [file, about, about["ruleset"], about["players"][0], hand, *inner]

    players = [{"name": "N"}, "E", "S", "W"]
    file = json.loads(record(deal(lines=[line(1, None, ["Ah"])]), players=players, ruleset={}))
    file["deals"][0]["phases"].reverse()
    plain = egn.loads(json.dumps(file))
    values = [{"seconds": [number, None]} for number in range(10)]
    values[2] = False
    for place, value in zip(places(file), values, strict=True):
        place["video"] = value
    game = attrs.evolve(egn.loads(json.dumps(file)), comments=())
    assert [place["video"] for place in places(written(game))] == values
    assert (game, hash(game)) == (plain, hash(plain))
    assert egn.dumps(game, keep_unknown=False) == egn.dumps(plain)


def test_a_sound_match_and_harmless_keys_raise_no_warning():
    harmless = {"video": {"target": "web"}, "overruled": True}
    players = [{"id": name, "name": name, "canadian": True} for name in "NESW"]
    about = {"matchId": "1", "title": "", "description": "", "date": "", "teams": [], "result": {}}
    about |= {"players": players, "matchFormat": {"type": "BEST_OF_N", "target": 3}}
    data = json.loads(record(deal(), **harmless, players=players))
    games = [{"gameIndex": 0, "playersOverride": [*"NESW"], "gameData": data}]
    match = {"fileType": "Euchre Match Notation", "version": "1.2", "metadata": about}
    with warnings.catch_warnings(action="error"):
        assert egn.loads(json.dumps(match | {"games": games})).state.score == (1, 0)


def test_comments_in_the_wrong_phase_are_warned_of_and_kept():
    with pytest.warns(UserWarning, match="'playAnnotations' is ignored: it belongs in the play"):
        game = egn.loads(record(deal(playAnnotations={"0": ["Hm."]})))
    assert written(game)["deals"][0]["phases"][0]["playAnnotations"] == {"0": ["Hm."]}


def test_unknown_keys_go_with_their_line_or_player():
    lines = [line(1, None, [card]) | {"tag": card} for card in ("Ah", "As", "Ks")]
    players = [{"name": name, "mail": name} for name in "NE"]
    game = egn.loads(record(deal(lines=lines), players=players))
    file = written(attrs.evolve(game, lines=game.lines[1:], players=["Someone", "E"]))
    assert [other["tag"] for other in file["deals"][0]["alternativeLines"]] == ["As", "Ks"]
    assert file["metadata"]["players"] == ["Someone", {"name": "E", "mail": "E"}]


def test_playing_on_adds_no_hands():
    game = load(deal(tricks=["Jh 9d Kh 9h"]))
    later = game.state.after(game.state.variant.legal_actions(game.state)[0])
    assert "playerCards" not in egn.dumps(attrs.evolve(game, state=later))
