from random import Random

import pytest

from euchre import (
    Action,
    FourHanded,
    IllegalActionError,
    Pass,
    Phase,
    Reason,
    Suit,
    TwoMan,
    parse_cards,
)
from euchre.actions import ALL_ACTIONS, verb
from tests.helpers import FOUR_HANDS, LONE_MARCH, four, make_deal, passes, position
from tests.search.rules import BUILT_IN, random_hand

LEAD = "call H, discard 9S"
JOKER_UP = position(FourHanded(joker=True), deal=make_deal(FOUR_HANDS, "Joker"))
BOWERS = make_deal(
    ["JD AD AH AS 9C", "9H KD 9S TC QC", "9D TD QD KC AC", "TH KH TS QS Joker"], "QH"
)


def led(card, dealer=3):
    """Hearts are trumps, and the seat left of the dealer has led this card."""
    return position(
        FourHanded(joker=True), f"call H, discard QH, play {card}", BOWERS, dealer=dealer
    )


def to_follow(card):
    """The last seat has led this card, so the seat with the left bower is to play."""
    return led(card, dealer=2)


# Each code with its messages, and a position and an action that earn each.
REASONS = {
    "game_over": {"The game is over.": (four(LONE_MARCH, target=4), "next hand")},
    "wrong_phase": {
        "Trump has not been called yet: it is time to bid.": (four(), "play JH"),
        "You must discard first.": (four("call H"), "play 9S"),
        "You must first defend alone or pass.": (four(LEAD, defend_alone="always"), "play 9C"),
        "You must play a card.": (four(LEAD), "pass"),
        "The hand is over: it is time to deal the next.": (four(LONE_MARCH), "call H"),
    },
    "must_call": {
        "You are stuck: you must call trump.": (four(passes(7)), "pass"),
        "The joker is turned up: you must call trump.": (JOKER_UP, "pass"),
    },
    "may_not_go_alone": {"You may not go alone.": (four(loners=False), "call H alone")},
    "must_go_alone": {
        "If you call now, you must go alone.": (four("pass", canadian_loner=True), "call H")
    },
    "suit_not_on_offer": {
        "In round one you may call only hearts, the upcard's suit.": (four(), "call S"),
        "You may not call hearts: that suit was turned down.": (four(passes(4)), "call H alone"),
        "No trump may be called only in round two.": (four(no_trump=True), "call notrump"),
        "No trump is not played here.": (four(passes(4)), "call notrump"),
    },
    "must_hold_trump": {
        "To call hearts you must hold a card of that suit.": (
            four("pass", must_hold_trump=True),
            "call H",
        )
    },
    "not_in_hand": {
        "You do not hold the ace of clubs.": (four(LEAD), "play AC"),
        "You do not hold the joker.": (four("call H"), "discard Joker"),
    },
    "must_keep_upcard": {
        "You may not discard the upcard.": (four("call H", may_discard_upcard=False), "discard QH")
    },
    "must_follow_suit": {
        "You must follow spades.": (led("AS"), "play TC"),
        "You must follow hearts: the jack of diamonds is a heart in this hand.": (
            led("JD"),
            "play KD",
        ),
        "You must follow hearts: the joker is a heart in this hand.": (
            to_follow("Joker"),
            "play AS",
        ),
        "You must follow diamonds: the jack of diamonds is a heart in this hand.": (
            position(
                FourHanded(joker=True), "call H, discard QH, play 9D, play TS", BOWERS, dealer=1
            ),
            "play JD",
        ),
    },
}


@pytest.mark.parametrize(
    ("code", "message"), [(code, message) for code in REASONS for message in REASONS[code]]
)
def test_reason(code, message):
    state, text = REASONS[code][message]
    action = Action.parse(text)
    assert state.variant.why_illegal(state, action) == Reason(code, message)
    with pytest.raises(IllegalActionError) as caught:
        state.variant.apply(state, action)
    assert (caught.value.action, caught.value.reason) == (action, Reason(code, message))


@pytest.mark.parametrize("text", ["play JH", "play AC", "pass"])
def test_a_seat_off_turn_learns_nothing_about_the_hand_on_turn(text):
    with pytest.raises(IllegalActionError) as caught:
        FourHanded().apply(four(LEAD), Action.parse(text), seat=1)
    assert caught.value.reason == Reason("not_your_turn", "It is not your turn.")


def test_a_legal_action_has_no_reason_against_it_except_from_another_seat():
    state = four("pass")
    reasons = [FourHanded().why_illegal(state, Pass(), seat=seat) for seat in range(4)]
    assert [reason and reason.code for reason in reasons] == [
        "not_your_turn",
        None,
        "not_your_turn",
        "not_your_turn",
    ]
    assert FourHanded().apply(state, Pass(), seat=1) == four("pass, pass")


def test_a_bower_that_could_not_have_misled_is_not_named():
    state = position(
        FourHanded(joker=True), "call H, discard QH, play AC, play TS", BOWERS, dealer=1
    )
    reason = state.variant.why_illegal(state, Action.parse("play JD"))
    assert reason.message == "You must follow clubs."


@pytest.mark.parametrize(
    ("suit", "other", "third", "name"),
    [
        ("C", "D", "H", "club"),
        ("D", "C", "S", "diamond"),
        ("H", "C", "S", "heart"),
        ("S", "D", "H", "spade"),
    ],
)
def test_the_joker_is_named_only_when_it_must_be_played(suit, other, third, name):
    def message(trump, discard, card):
        hands = [" ".join(rank + suit for rank in "9TQKA"), f"J{suit} "]
        hands[1] += " ".join(rank + other for rank in "9TQK")
        deal = make_deal(hands, "Joker", [f"9{third} T{third}", f"Q{third} K{third}"])
        moves = f"call {trump}, discard Q{third}, discard K{third}, discard {discard}, play 9{suit}"
        state = position(TwoMan(joker=True), moves, deal)
        return state.variant.why_illegal(state, Action.parse(f"play {card}")).message

    assert message(other, f"9{other}", "Joker") == f"You must follow {name}s."
    assert message(suit, f"J{suit}", f"9{other}") == (
        f"You must follow {name}s: the joker is a {name} in this hand."
    )


class Strict(FourHanded):
    """Seat 1 may never call, and the dealer must defend alone if asked."""

    def legal_actions(self, state):
        offered = super().legal_actions(state)
        if state.phase is Phase.DEFENDING and state.to_act == state.dealer:
            return offered[1:]
        return offered[:1] if state.phase is Phase.BIDDING and state.to_act == 1 else offered


@pytest.mark.parametrize(
    ("moves", "text"), [("pass", "call H"), (passes(4) + "call S, pass", "pass")]
)
def test_a_house_rule_is_not_blamed_on_a_rule_that_does_not_apply(moves, text):
    state = position(Strict(defend_alone="always"), moves)
    assert state.variant.why_illegal(state, Action.parse(text)).code == "house_rule"


@pytest.mark.parametrize(
    ("state", "text", "cards", "suits"),
    [
        (four(LEAD), "play 9C", "9C", ""),
        (four(), "call S", "", "H"),
        (JOKER_UP, "pass", "Joker", ""),
        (led("JD"), "play KD", "JD", "HH"),
        (led("AD"), "play 9H", "", "D"),
        (four(LEAD), "pass", "", ""),
    ],
)
def test_a_reason_carries_the_cards_and_suits_that_its_message_names(state, text, cards, suits):
    reason = state.variant.why_illegal(state, Action.parse(text))
    assert (reason.cards, reason.suits) == (parse_cards(cards), tuple(map(Suit, suits)))


@pytest.mark.parametrize("name", ["four", "no trump", "joker", "customs", "five", "bid", "clubs"])
def test_a_refusal_can_be_worded_from_its_code_and_facts_alone(name):
    variant, rng, wordings = BUILT_IN[name], Random(0), {}
    for seed in range(25):
        for state in random_hand(variant.new_game(seed=seed), rng):
            for action in rng.sample(ALL_ACTIONS, 20):
                if why := variant.why_illegal(state, action):
                    facts = type(action), why.code, why.detail, why.cards, why.suits
                    facts += why.tricks, why.due
                    if why.code != "wrong_phase":  # Its words also count the cards that are due.
                        assert wordings.setdefault(facts, why.message) == why.message
                    else:
                        due = {verb(type(each)) for each in variant.legal_actions(state)}
                        assert set(why.due) == due
