"""Every option, followed from a position that it changes to all that a player or a file gets."""

import json
from typing import NamedTuple

import attrs
import pytest

from euchre import Action, FourHanded, Scoring, TwoMan, narration, records
from tests.helpers import (
    FOUR_HANDS,
    LONE_MARCH,
    TWO_MAN_MARCH,
    case_variant,
    make_deal,
    passes,
    position,
)

NAMES = ["Ann", "Bo", "Cy", "Di"]
FOUR_TRICKS = (
    "call H, discard AS, discard TD, discard 9C, play 9D, play 9H, play TC, play KH, "
    "play JH, play QH, play JD, play QC, play AH, play KC"
)
NO_TRICK = (
    "pass, pass, call C, discard 9D, discard TD, play AS, play 9C, play TC, play KH, "
    "play QC, play AH, play KC, play JH, play 9H, play JD"
)
BO_ALONE = "pass, call H alone, discard 9S, "
BO_EUCHRED = BO_ALONE + (
    "play JH, play 9C, play 9D, play JD, play TC, play TD, play AH, play QC, play QD, "
    "play KH, play KC, play KD, play AS, play AC, play AD"
)
BO_LOSES_A_DUEL = BO_ALONE + (
    "defend alone, play JH, play 9C, play JD, play TC, play AH, play QC, play KH, play KC, "
    "play AS, play AC"
)


class Case(NamedTuple):
    """An option in its JSON form, and what the seat to act has after the moves."""

    kind: type
    value: object
    moves: str
    offered: str
    last_heard: str
    refused: str
    code: str
    others: tuple = ()
    upcard: str | None = None


def scored(kind, points, moves, last_heard, others=()):
    return Case(kind, points, moves, "next hand", last_heard, "pass", "wrong_phase", others)


def won(kind, value, moves, last_heard):
    return Case(kind, value, moves, "", last_heard, "next hand", "game_over")


# fmt: off
CASES = {
    "target": won(FourHanded, 4, LONE_MARCH, "Ann and Cy won the game."),
    "hand_limit": won(TwoMan, 1, FOUR_TRICKS, "Ann won the game."),
    "win_by": scored(
        TwoMan, 3, TWO_MAN_MARCH,
        "Ann took all five tricks: 2 points to Ann. "
        "The score: Ann has 2 points; Bo has 0 points.", (("target", 2),),
    ),
    "stick_the_dealer": scored(
        TwoMan, False, passes(4),
        "Everyone passed, so the hand was thrown in. The score: Ann has 0 points; Bo has 0 points.",
    ),
    "same_dealer_redeals": Case(
        TwoMan, True, passes(4) + "next hand, pass", "pass, call H", "Ann passed.",
        "call S", "suit_not_on_offer", (("stick_the_dealer", False),),
    ),
    "allow_turned_down_suit": Case(
        TwoMan, True, passes(2), "pass, call C, call D, call H, call S",
        "Bo turned down the queen of hearts.", "call H alone", "may_not_go_alone",
    ),
    "may_discard_upcard": Case(
        FourHanded, False, "call H", "discard 9H, discard 9S, discard TS, discard JS, discard QS",
        "Di picked up the queen of hearts.", "discard QH", "must_keep_upcard",
    ),
    "must_hold_trump": Case(
        FourHanded, True, "pass", "pass", "Ann passed.", "call H alone", "must_hold_trump",
    ),
    "lowest_rank": Case(
        FourHanded, "SEVEN", "call H, discard 9H, play JH, play 9C, play 9D", "play 7H",
        "Cy played the nine of diamonds.", "play 9S", "must_follow_suit", upcard="7H",
    ),
    "joker": Case(
        FourHanded, True, "call H, discard 9H, play JH, play 9C, play 9D", "play Joker",
        "Cy played the nine of diamonds.", "play 9S", "must_follow_suit", upcard="Joker",
    ),
    "no_trump": Case(
        FourHanded, True, passes(4) + "call notrump, play JD, play 9C, play QD, play JS",
        "play 9D, play TD, play KD, play AD", "Cy won the trick with the queen of diamonds.",
        "play QD", "not_in_hand",
    ),
    "loners": Case(
        FourHanded, False, "pass", "pass, call H", "Ann passed.",
        "call H alone", "may_not_go_alone",
    ),
    "canadian_loner": Case(
        FourHanded, True, "pass", "pass, call H alone", "Ann passed.", "call H", "must_go_alone",
    ),
    "loner_lead": Case(
        FourHanded, "left_of_loner", BO_ALONE + "play AD, play AS, play 9C",
        "play 9D, play TD, play QD, play KD", "Cy won the trick with the ace of diamonds.",
        "play JH", "not_in_hand",
    ),
    "defend_alone": Case(
        FourHanded, "against_loner", BO_ALONE + "pass", "pass, defend alone",
        "Ann chose not to defend alone.", "play 9D", "wrong_phase",
    ),
    "stick_the_non_dealer": Case(
        TwoMan, True, passes(2), "call C, call D, call S",
        "Bo turned down the queen of hearts.", "pass", "must_call",
    ),
    "scoring.made": scored(
        TwoMan, 3, FOUR_TRICKS, "Ann made it: 3 points to Ann. "
        "The score: Ann has 3 points; Bo has 0 points.",
    ),
    "scoring.march": scored(
        TwoMan, 3, TWO_MAN_MARCH,
        "Ann took all five tricks: 3 points to Ann. The score: Ann has 3 points; Bo has 0 points.",
    ),
    "scoring.lone_march": scored(
        FourHanded, 5, LONE_MARCH,
        "Ann took all five tricks alone: 5 points to Ann and Cy. "
        "The score: Ann and Cy have 5 points; Bo and Di have 0 points.",
    ),
    "scoring.euchre": scored(
        TwoMan, 3, NO_TRICK, "Ann got euchred: 3 points to Bo. "
        "The score: Ann has 0 points; Bo has 3 points.",
    ),
    "scoring.super_euchre": scored(
        TwoMan, 4, NO_TRICK, "Ann got euchred: 4 points to Bo. "
        "The score: Ann has 0 points; Bo has 4 points.",
    ),
    "scoring.euchred_loner": scored(
        FourHanded, 3, BO_EUCHRED,
        "Bo got euchred alone: 3 points to Ann and Cy. "
        "The score: Ann and Cy have 3 points; Bo and Di have 0 points.",
    ),
    "scoring.lone_defence": scored(
        FourHanded, 5, BO_LOSES_A_DUEL,
        "Bo got euchred alone: 5 points to Ann and Cy. "
        "The score: Ann and Cy have 5 points; Bo and Di have 0 points.",
        (("defend_alone", "always"),),
    ),
}
# fmt: on
every_option = pytest.mark.parametrize("name", CASES)


def variant_with(name):
    """The variant of an option's case."""
    case = CASES[name]
    group, _, key = name.rpartition(".")
    option = {group: {key: case.value}} if group else {key: case.value}
    return case_variant({"variant": case.kind.__name__, "options": dict(case.others) | option})


def reached(name):
    case = CASES[name]
    deal = case.upcard and make_deal(FOUR_HANDS, case.upcard)
    return position(variant_with(name), case.moves, deal)


def test_no_option_lacks_a_case():
    customs = {"going_under", "throw_in", "partners_best", "blind_joker"}  # See tests/stages.
    options = {*attrs.fields_dict(FourHanded), *attrs.fields_dict(TwoMan)} - {"scoring", *customs}
    assert set(CASES) == options | {f"scoring.{name}" for name in attrs.fields_dict(Scoring)}


@every_option
def test_the_view_offers(name):
    state = reached(name)
    view = state.variant.view(state, state.to_act)
    assert ", ".join(map(str, view.legal_actions)) == CASES[name].offered


@every_option
def test_the_events_tell(name):
    state = reached(name)
    event = state.variant.events(state, None)[-1]
    assert narration.describe(event, NAMES) == CASES[name].last_heard


@every_option
def test_the_reason_for_a_refusal(name):
    state, case = reached(name), CASES[name]
    assert state.variant.why_illegal(state, Action.parse(case.refused)).code == case.code


@every_option
def test_a_save_keeps(name):
    state = reached(name)
    text = records.dumps(state)
    written = json.loads(text)["variant"]["options"]
    for key in name.split("."):
        written = written[key]
    assert written == CASES[name].value
    assert records.loads(text) == state


def test_the_same_dealer_is_heard_to_redeal():
    state = reached("same_dealer_redeals")
    assert narration.describe(state.variant.events(state, None)[-2], NAMES).startswith("Bo dealt")


def test_the_lead_to_win_by_is_in_the_view_and_its_words():
    state = reached("win_by")
    view = state.variant.public_view(state)
    assert view.points_needed == (1, 5)
    assert narration.points_needed(view, NAMES) == "To win, Ann needs 1 point; Bo needs 5 points."
