"""Small positions with their right answers, real games, and counts of the lines of play."""

import json
from pathlib import Path

import attrs
import pytest

from euchre import FourHanded, Phase, Rank, Suit, TwoMan
from tests.helpers import (
    FOUR_HANDS,
    LONE_MARCH,
    TWO_MAN_MARCH,
    after,
    case_variant,
    four,
    legal,
    make_deal,
    passes,
    position,
    two,
)

CASES = json.loads(Path(__file__).with_name("rules.json").read_text(encoding="utf-8"))


def deal_of(case):
    return make_deal(case["hands"], case["upcard"], case.get("dummies", ()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    start = {"dealer": case["dealer"], "score": case.get("score")}
    state = position(case_variant(case), ",".join(case["actions"]), deal_of(case), **start)
    found = {
        "phase": state.phase.name,
        "to_act": state.to_act,
        "score": list(state.score),
        "winner": state.winner,
        "trick_winners": [trick.winner for trick in state.tricks],
        "legal": sorted(legal(state)),
        "hand": sorted(map(str, state.hands[state.to_act])),
    }
    for key, expected in case["expect"].items():
        assert found[key] == (sorted(expected) if key in ("legal", "hand") else expected), key


def test_real_games_replay_to_their_scores(shared):
    games = json.loads((shared / "cases" / "real_games.json").read_text(encoding="utf-8"))
    assert games
    for game in games:
        hands = game["deals"]
        state = FourHanded(**game["options"]).new_game(
            seed=0, dealer=hands[0]["dealer"], score=game["score"], deals=map(deal_of, hands)
        )
        for hand in hands:
            if state.result:
                state = after(state, "next hand")
            assert state.dealer == hand["dealer"]
            state = after(state, ",".join(hand["actions"]))
            assert [trick.winner for trick in state.tricks] == hand["trick_winners"]
            assert list(state.result.points) == hand["points"]
        assert (state.phase, list(state.score)) == (Phase.GAME_OVER, game["final_score"])
        assert state.score[state.winner] == max(game["final_score"])


def test_the_defaults():
    common = {
        "target": 10,
        "win_by": 1,
        "hand_limit": None,
        "stick_the_dealer": True,
        "same_dealer_redeals": False,
        "allow_turned_down_suit": False,
        "may_discard_upcard": True,
        "must_hold_trump": False,
        "lowest_rank": Rank.NINE,
        "joker": False,
        "no_trump": False,
        "blind_joker": False,
        "throw_in": "never",
        "scoring": {
            "made": 1,
            "march": 2,
            "lone_march": 4,
            "euchre": 2,
            "euchred_loner": None,
            "lone_defence": 4,
            "super_euchre": None,
        },
    }
    assert attrs.asdict(TwoMan()) == common | {"stick_the_non_dealer": False}
    assert attrs.asdict(FourHanded()) == common | {
        "loners": True,
        "canadian_loner": False,
        "loner_lead": "left_of_dealer",
        "defend_alone": "never",
        "going_under": "never",
        "partners_best": False,
    }
    assert [FourHanded().side_of(seat) for seat in range(FourHanded().players)] == [0, 1, 0, 1]
    assert [TwoMan().side_of(seat) for seat in range(TwoMan().players)] == [0, 1]


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (four(canadian_loner=True), "pass, call H, call H alone"),
        (four(passes(3), canadian_loner=True), "pass, call H, call H alone"),
        (four(passes(5), canadian_loner=True, must_hold_trump=True), "pass, call C, call C alone"),
        (four(passes(1), canadian_loner=True, must_hold_trump=True), "pass"),
        (
            four(passes(5), must_hold_trump=True, no_trump=True, loners=False),
            "pass, call C, call notrump",
        ),
        (
            four(passes(7), must_hold_trump=True, stick_the_dealer=False, loners=False),
            "pass, call S",
        ),
        # The dummy's spades and the upcard do not count as held.
        (two(passes(3), must_hold_trump=True, stick_the_dealer=False), "pass, call C"),
        (position(FourHanded(must_hold_trump=True), deal=make_deal(FOUR_HANDS, "JC")), "pass"),
        (two(passes(2), must_hold_trump=True, stick_the_non_dealer=True), "call C, call D, call S"),
        (four("call H, discard 9S", defend_alone="always"), "pass, defend alone"),
    ],
)
def test_options_together(state, expected):
    assert ", ".join(legal(state)) == expected


def test_a_call_on_a_turned_up_joker_is_a_first_round_call():
    variant = FourHanded(joker=True, must_hold_trump=True, stick_the_dealer=False)
    state = position(variant, "call D", make_deal(FOUR_HANDS, "Joker"))
    assert (state.trump, state.bidding_round, state.contract.maker) == (Suit.DIAMONDS, 1, 3)
    assert "discard Joker" in legal(state)


def test_calling_the_turned_down_suit_leaves_the_upcard_down():
    state = four(passes(4) + "call H", allow_turned_down_suit=True)
    assert (state.phase, state.bidding_round) == (Phase.PLAYING, 2)
    assert state.upcard in state.undealt


@pytest.mark.parametrize(
    ("answers", "defenders", "leader"),
    [("pass, pass", (0, 2), 0), ("defend alone", (0,), 0), ("pass, defend alone", (2,), 1)],
)
def test_the_first_defender_to_accept_plays_alone(answers, defenders, leader):
    state = four(f"pass, call H, discard 9S, {answers}", defend_alone="always")
    assert (state.phase, state.contract.defenders, state.to_act) == (
        Phase.PLAYING,
        defenders,
        leader,
    )
    assert len(state.bids) == 2


@pytest.mark.parametrize(
    ("options", "start", "phase", "winner"),
    [
        ({}, {"score": (7, 9)}, Phase.HAND_OVER, None),
        ({}, {"score": (8, 9)}, Phase.GAME_OVER, 0),
        ({"win_by": 2}, {"score": (10, 11)}, Phase.HAND_OVER, None),
        ({"win_by": 2}, {"score": (11, 11)}, Phase.GAME_OVER, 0),
        ({"hand_limit": 2}, {"score": (20, 0)}, Phase.HAND_OVER, None),
        ({"hand_limit": 2, "win_by": 5}, {"score": (0, 3), "hands_played": 1}, Phase.GAME_OVER, 1),
    ],
)
def test_when_two_points_end_the_game(options, start, phase, winner):
    state = position(TwoMan(**options), TWO_MAN_MARCH, **start)
    assert (state.phase, state.winner, state.to_act) == (phase, winner, 0)


def test_the_same_dealer_redeals_only_a_thrown_in_hand():
    options = {"stick_the_dealer": False, "same_dealer_redeals": True}
    redealt = four(passes(8) + "next hand", **options)
    assert redealt.dealer == 3
    assert redealt.deal != four().deal
    assert four(LONE_MARCH + ", next hand", **options).dealer == 0


def lines(state, depth):
    """How many sequences of this many actions there are."""
    offered = state.variant.legal_actions(state)
    if depth == 1:
        return len(offered)
    return sum(lines(state.variant.apply(state, action), depth - 1) for action in offered)


MIXED = make_deal(["JD AC 9C KS 9D", "JH TC AD TS QS", "9H KC JC TD AS", "AH KH QC KD JS"], "QH")


@pytest.mark.parametrize(
    ("state", "counts"),
    [
        (four(), [3, 15, 75, 375, 1429, 4597]),
        (position(FourHanded(), deal=MIXED), [3, 15, 75, 147, 264, 610, 1260, 2357, 4794]),
        (two(), [2, 9, 54, 332, 1743, 6336, 21420]),
    ],
)
def test_move_counts(state, counts):
    assert [lines(state, depth) for depth in range(1, len(counts) + 1)] == counts
