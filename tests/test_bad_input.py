"""Each mistake is source text, so that an interpreter under `-O` can make it too."""

from pathlib import Path

import pytest

from tests.helpers import python

SET_UP = """
from euchre import *
from euchre import alone, bidding, narration, ranking, records, scoring
from tests.helpers import FOUR_DEAL, FOUR_HANDS, TWO_DEAL, four, make_deal, two
v, state, JH = FourHanded(), four(), Card.parse("JH")
contract = four("call H").contract
# Answers that are remembered must not let through a value that is only equal, as 1 is to True.
scoring.hand_points(5, alone=True), scoring.outcome(1), bidding.first_bidder(1, JH, 4)
"""
WRONG_TYPES = {
    "FourHanded(stick_the_dealer='no')": "stick_the_dealer must be a bool, not str",
    "FourHanded(target='10')": "target must be an int, not str",
    "FourHanded(target=True)": "target must be an int, not bool",
    "FourHanded(hand_limit=2.0)": "hand_limit must be an int, not float",
    "FourHanded(lowest_rank=7)": "lowest_rank must be a Rank, not int",
    "FourHanded(scoring={})": "scoring must be a Scoring, not dict",
    "FourHanded(defend_alone=True)": "defend_alone must be a str, not bool",
    "FourHanded(5)": "positional",
    "TwoMan(loners=False)": "loners",
    "Variant()": "has no sides",
    "Scoring(1)": "positional",
    "Contract(0, None, False, (0,), (1,))": "positional",
    "TwoMan(True)": "positional",
    "Variant(5)": "positional",
    "Scoring(made=None)": "made must be an int",
    "Card('J', 'H')": "rank must be a Rank, not str",
    "Card.parse(None)": "text must be a str",
    "Action.parse(3)": "text must be a str",
    "Call('H')": "suit must be a Suit, not str",
    "Call(Suit.HEARTS, 1)": "alone must be a bool, not int",
    "Play('JH')": "card must be a Card, not str",
    "Discard(None)": "card must be a Card",
    "Deal(hands=FOUR_HANDS, upcard=JH)": "see parse_cards",
    "Deal(hands=FOUR_DEAL.hands, upcard='QH')": "upcard must be a Card, not str",
    "v.new_game(seed='7')": "seed must be an int, not str",
    "v.new_game(seed=7.0)": "seed must be an int, not float",
    "v.new_game(dealer=True)": "dealer must be an int, not bool",
    "v.new_game(score='00')": "score must be a sequence",
    "v.new_game(score=(0, 1.5))": "each score must be an int",
    "v.new_game(deals=FOUR_DEAL)": "deals must be a sequence",
    "v.new_game(deals=[None])": "deals[0] must be a Deal",
    "v.apply(state, 'pass')": "must be an Action, not str",
    "v.apply(state, Pass)": "must be an Action, not type",
    "v.apply(state, [])": "must be an Action, not list",
    "v.why_illegal(state, JH)": "must be an Action, not Card",
    "v.apply(state, Pass(), seat=False)": "seat must be an int, not bool",
    "v.apply(v.view(state, 0), Pass())": "state must be a State, not View",
    "v.legal_actions(None)": "state must be a State",
    "v.view(state, None)": "seat must be an int",
    "ranking.effective_suit('JH', None)": "card must be a Card, not str",
    "ranking.strength(JH, 'H')": "trump must be a Suit or None, not str",
    "ranking.sort_hand(['JH'], None)": "card must be a Card, not str",
    "ranking.usual_order('H')": "trump must be a Suit or None",
    "ranking.is_trump('JH', Suit.HEARTS)": "card must be a Card, not str",
    "ranking.is_trump(JH, 'H')": "trump must be a Suit or None, not str",
    "ranking.effective_suit('JH', Suit.HEARTS)": "card must be a Card, not str",
    "scoring.hand_points(5, alone='no')": "alone must be a bool, not str",
    "scoring.hand_points(5, alone=1)": "alone must be a bool, not int",
    "scoring.hand_points(2, defended_alone=None)": "defended_alone must be a bool, not NoneType",
    "scoring.hand_points(5, None)": "scoring must be a Scoring, not NoneType",
    "scoring.hand_points(5.0)": "tricks must be an int, not float",
    "alone.go_alone(None)": "contract must be a Contract, not NoneType",
    "alone.defend_alone(contract, True)": "the lone defender must be an int, not bool",
    "alone.opening_lead(contract, 1.5, 4)": "dealer must be an int, not float",
    "alone.asked_to_defend(contract, 0, '4', 'always')": "players must be an int, not str",
    "scoring.outcome(True)": "tricks must be an int, not bool",
    "bidding.first_bidder(True, JH, 4)": "dealer must be an int, not bool",
    "bidding.first_bidder(0, 'JH', 4)": "upcard must be a Card, not str",
    "bidding.first_bidder(0, JH, '4')": "players must be an int, not str",
    "bidding.may_pass('JH', 1, is_dealer=True)": "upcard must be a Card, not str",
    "bidding.may_pass(JH, '1', is_dealer=True)": "bidding_round must be an int, not str",
    "bidding.may_pass(JH, 1, is_dealer=3)": "is_dealer must be a bool, not int",
    "bidding.may_pass(JH, 1, is_dealer=True, stick_the_dealer=0)": "stick_the_dealer must be",
    "bidding.may_pass(JH, 1, is_dealer=True, stick_the_non_dealer=0)": "non_dealer must be a bool",
    "bidding.suits_on_offer(Suit.HEARTS, 1)": "upcard must be a Card, not Suit",
    "bidding.suits_on_offer(JH, 2, no_trump='no')": "no_trump must be a bool, not str",
    "bidding.suits_on_offer(JH, 2, allow_turned_down_suit=0)": "down_suit must be a bool, not int",
    "alone.defend_alone(contract, '1')": "the lone defender must be an int, not str",
    "alone.asked_to_defend(contract, 3, 4, True)": "when must be a str, not bool",
    "alone.opening_lead(contract, 3, 4, None)": "loner_lead must be a str, not NoneType",
    "Deal(hands=[['JH']], upcard=JH)": "each card of a deal must be a Card, not str",
    "narration.describe('pass', [])": "event must be an Event, not str",
    "narration.describe(Passed(0), 'NESW')": "names must be a sequence",
    "narration.describe_action('pass')": "action must be an Action, not str",
    "records.dumps(v.view(state, 0))": "state must be a State, not View",
    "records.loads({})": "must be str or bytes, not dict",
    "records.loads('{}', [v])": "must list Variant subclasses",
    "records.to_jsonable(state)": "must be a view or an event, not State",
} | {
    f"{kind}({option}=1)": f"{option} must be a bool, not int"
    for kind, options in {
        "FourHanded": "loners canadian_loner joker no_trump must_hold_trump may_discard_upcard",
        "TwoMan": "stick_the_non_dealer same_dealer_redeals allow_turned_down_suit",
    }.items()
    for option in options.split()
}
WRONG_VALUES = {
    "FourHanded(target=0)": "target must be at least 1, not 0",
    "FourHanded(win_by=0)": "win_by must be at least 1",
    "TwoMan(hand_limit=0)": "hand_limit must be at least 1",
    "FourHanded(lowest_rank=Rank.TEN)": "lowest_rank must be one of",
    "FourHanded(loner_lead='left')": "one of 'left_of_dealer', 'left_of_loner', not 'left'",
    "FourHanded(defend_alone='yes')": "one of 'never', 'against_loner', 'always'",
    "TwoMan(joker=True, no_trump=True)": "joker=True contradicts no_trump=True",
    "FourHanded(joker=True, no_trump=True)": "joker=True contradicts no_trump=True",
    "FourHanded(loners=False, canadian_loner=True)": "canadian_loner=True contradicts loners=False",
    "Scoring(euchre=-1)": "euchre must be at least 0",
    "Scoring(made=0, march=0, euchre=0)": "could never score",
    "make_deal(FOUR_HANDS, 'JH')": "the jack of hearts is dealt twice",
    "make_deal(FOUR_HANDS[:2], 'QH', ['9D 9C'])": "the nine of clubs is dealt twice",
    "v.new_game(deals=[TWO_DEAL])": "deals[0]: this variant deals 4 hands, not 2",
    "v.new_game(deals=[FOUR_DEAL, make_deal(FOUR_HANDS, '7H')])": "deals[1]: the seven of hearts",
    "v.new_game(deals=[make_deal(FOUR_HANDS, 'Joker')])": "joker is not in this variant's pack",
    "v.new_game(deals=[make_deal([*FOUR_HANDS[:3], 'TH'], 'QH')])": "seat 3 has 1",
    "v.new_game(deals=[make_deal(FOUR_HANDS, 'QH', ['TH'])])": "deals 0 dummies, not 1",
    "TwoMan().new_game(deals=[make_deal(FOUR_HANDS[:2], 'QH')])": "deals 2 dummies, not 0",
    "TwoMan().new_game(deals=[make_deal(FOUR_HANDS[:2], 'QH', ['9D TD QD', 'TS'])])": "0 has 3",
    "TwoMan(hand_limit=2).new_game(hands_played=3)": "with this hands_played the game is already",
    "v.apply(four('pass'), Pass(), seat=0)": "It is not your turn",
    "bidding.first_bidder(-1, JH, 4)": "dealer must be from 0 to 3, not -1",
    "v.new_game(dealer=4)": "dealer must be from 0 to 3, not 4",
    "v.new_game(dealer=10**5000)": "dealer must be from 0 to 3",
    "v.new_game(score=(1, 2, 3))": "score must list 2 sides, not 3",
    "v.new_game(score=(10, 0))": "with this score the game is already over",
    "v.new_game(hands_played=-1)": "hands_played must be at least 0",
    "TwoMan(hand_limit=2).new_game(hands_played=2)": "the game is already over",
    "v.view(state, -1)": "seat must be from 0 to 3, not -1",
    "v.events(state, 4)": "seat must be from 0 to 3, not 4",
    "v.events(state, 0, since=-1)": "since must be at least 0",
    "v.apply(state, Pass(), seat=4)": "seat must be from 0 to 3",
    "TwoMan().side_of(2)": "seat must be from 0 to 1",
    "v.apply(state, Play(JH))": "play JH: Trump has not been called yet",
    "v.apply(state, Pass(), seat=1)": "It is not your turn",
    "scoring.hand_points(6)": "tricks must be from 0 to 5",
    "bidding.suits_on_offer(JH, 3)": "bidding_round must be from 1 to 2",
    "scoring.outcome(-1)": "tricks must be from 0 to 5, not -1",
    "bidding.may_pass(JH, 0, is_dealer=True)": "bidding_round must be from 1 to 2, not 0",
    "bidding.first_bidder(4, JH, 4)": "dealer must be from 0 to 3, not 4",
    "bidding.first_bidder(0, JH, 1)": "players must be at least 2, not 1",
    "alone.asked_to_defend(contract, 3, 4, 'yes')": "when must be one of 'never', 'against_loner'",
    "alone.opening_lead(contract, 3, 4, 'left')": "loner_lead must be one of 'left_of_dealer'",
    "ranking.usual_order(None).trick_winner([])": "no winner",
    "records.loads('[')": "cut short",
} | {
    f"v.{call}".format(stranger): "this state is from another variant"
    for stranger in ("two()", "four(target=5)")
    for call in (
        "legal_actions({})",
        "apply({}, Pass())",
        "why_illegal({}, Pass())",
        "view({}, 0)",
        "view({}, 1)",
        "public_view({})",
        "events({}, 0)",
        "replay({})",
    )
}
MISTAKES = WRONG_TYPES | WRONG_VALUES
MAKE_THEM = f"""
for mistake in {list(MISTAKES)!r}:
    try:
        eval(mistake)
        print("accepted")
    except TypeError as error:
        print("TypeError", error)
    except EuchreError as error:
        print("EuchreError", error)
    except Exception as error:
        print("unexpected", repr(error))
"""


@pytest.fixture(scope="module", params=[[], ["-O"]], ids=["plain", "-O"])
def errors(request):
    done = python(*request.param, "-", input=SET_UP + MAKE_THEM, cwd=Path(__file__).parents[1])
    assert done.stderr == ""
    return dict(zip(MISTAKES, done.stdout.splitlines(), strict=True))


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_error_names_the_cause(errors, mistake):
    kind, _, message = errors[mistake].partition(" ")
    assert kind == ("TypeError" if mistake in WRONG_TYPES else "EuchreError")
    assert MISTAKES[mistake] in message
    # Seat 1 holds this card in both fixed deals, so an error that prints a state would show it.
    assert "KC" not in message
