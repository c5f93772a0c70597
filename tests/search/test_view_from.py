from random import Random

import pytest

from euchre import (
    BidEuchre,
    Card,
    EuchreError,
    FourHanded,
    Phase,
    Pile,
    TwoMan,
    parse_cards,
)
from euchre.actions import named_cards
from euchre.search import view_from
from tests.helpers import four
from tests.search.rules import BUILT_IN, SUBCLASSES, each, hand_where, random_hand
from tests.stages.games import Twins


def retold(states, number, seat):
    """The view that comes of what a seat could say about a hand so far."""
    first, state = states[0], states[number]
    view = state.variant.view(state, seat)
    received = []
    for move in view.moves:
        _, action = view.turns[move.turn - 1] if move.turn else (None, None)
        named = action and move.cards == named_cards(action)
        if not (named or move.source in (Pile.hand(seat), Pile.upcard())):
            received += move.cards or ()
    return view_from(
        state.variant,
        seat=seat,
        dealer=first.dealer,
        hand=first.deal.hands[seat],
        upcard=first.upcard,
        actions=[action for _, action in view.turns if action],
        received=received,
        score=first.score,
        hands_played=first.hands_played,
    )


def check_every_position(states, seats):
    variant = states[0].variant
    for number, state in enumerate(states):
        for seat in seats():
            hidden = all(action.face_down for action in variant.legal_actions(state))
            if state.result or state.to_act == seat or not hidden:
                assert retold(states, number, seat) == variant.view(state, seat)


@each(BUILT_IN | SUBCLASSES | {"twins": Twins()})
def test_it_equals_the_true_view_in_every_position(variant):
    rng = Random(1)
    for seed in range(1 if variant.hand_size > 6 else 2):
        start = variant.new_game(seed=seed, score=[seed] * len(variant.sides), hands_played=seed)
        check_every_position(random_hand(start, rng), lambda: [rng.randrange(variant.players)])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("customs", "go under"),
        ("customs", "throw in"),
        ("customs", "give"),
        ("bid, 32 cards", "give"),
        ("two, customs", "Joker"),
    ],
)
def test_cards_that_move_are_followed_from_every_seat(name, text):
    variant = BUILT_IN[name]
    states = hand_where(
        variant, lambda last: text in f"{last.upcard} {[str(a) for _, a in last.turns]}"[:120]
    )
    check_every_position(states[:14], lambda: range(variant.players))
    assert retold(states, -1, 0) == variant.view(states[-1], 0)


def told(actions="", variant=None, **more):
    story = {"seat": 0, "dealer": 3, "hand": "JH JD AH KH AS", "upcard": "QH"} | more
    return view_from(variant or FourHanded(), actions=actions, **story)


def test_text_and_objects_may_be_mixed_and_anothers_discard_is_taken_as_made():
    true = FourHanded().view(four("call H, discard 9S"), 0)
    assert told("call hearts") == true
    assert told(["call H", None], hand=["JH JD", *parse_cards("AH KH"), "ace of spades"]) == true
    assert told([true.turns[0][1]], upcard=Card.parse("QH")) == true


def test_a_blind_dealer_needs_no_hand():
    variant = TwoMan(joker=True, blind_joker=True)
    view = told(variant=variant, seat=1, dealer=1, hand="", upcard="Joker")
    assert (view.hand, view.phase) == ((), Phase.BIDDING)
    assert view.legal_actions


ROUND_TWO = "pass, pass, pass, pass, call S, "
UNDER = FourHanded(going_under="nines_and_tens", throw_in="ace_no_face")
TWO = {"variant": TwoMan(), "dealer": 1}
BID = {"variant": BidEuchre(packs=2), "upcard": None, "hand": "AS AS AH AH KS KS KH KH 9C 9C TC JC"}


@pytest.mark.parametrize(
    ("actions", "more", "message"),
    [
        (
            "call H, play AS, play JH",
            {},
            r"^actions\[2\]: seat 1 played the jack of hearts, which you hold$",
        ),
        ("call H, play AS, play AS", {}, "ace of spades, which you played before"),
        ("call H, play AS, play 9S, play 9S", {}, "seat 2 .* which seat 1 played before"),
        ("call H, play AS, play QH", {}, "queen of hearts, which seat 3 picked up"),
        (ROUND_TWO + "play AS, play QH", {}, "queen of hearts, which was turned down"),
        ("call H, play AS, play 7C", {}, "seven of clubs, which is not in this game's pack"),
        ("call H, discard AS, play AS", {"seat": 3}, "ace of spades, which you discarded"),
        (
            "call H, play JH, play 9C, play TH, play QH, play JD, play 9H, play 9S, play TS",
            {},
            r"^actions\[6\]: seat 1 played the nine of hearts, but played the nine of clubs when",
        ),
        ("call H, play 9C", {}, "you cannot play the nine of clubs. You do not hold"),
        ("pass, call S", {}, r"^actions\[1\]: seat 1 cannot call spades, .*In round one"),
        ("pass, play 9C", {}, "seat 1 cannot play .* time to bid"),
        ("pass," * 8, {}, "seat 3 cannot pass, .*You are stuck"),
        ("pass, call H alone", {"variant": FourHanded(loners=False)}, "may not go alone"),
        ("pass, pass, call H, discard 9S", {"seat": 1}, "leave out another seat's 'discard 9S'"),
        ("pass, shuffle", {}, r"^actions\[1\]: cannot read 'shuffle'"),
        ("pass," * 9, {"variant": FourHanded(stick_the_dealer=False)}, r"\[8\]: the hand is over"),
        ([None], {}, "it is your turn"),
        (["pass", None], {}, "seat 1 has nothing to do face down"),
        ("", {"hand": "JH JD"}, "the 5 cards that were dealt, not 2"),
        ("", {"hand": ""}, "hand lists no cards"),
        ("", {"hand": "JH JH AH KH AS"}, "jack of hearts is dealt twice"),
        ("", {"hand": "JH JD AH KH QH"}, "queen of hearts is the upcard"),
        ("", {"hand": "JH JD AH KH 7S"}, "seven of spades is not in this variant's pack"),
        ("", {"hand": "JH JD AH KH ZZ"}, "^hand: cannot read"),
        ("", {"upcard": None}, "needs an upcard"),
        ("", {"seat": 4}, "seat must be from 0 to 3"),
        ("", {"score": (10, 0)}, "already over"),
        ("", {"received": "9C"}, "nine of clubs, which you never took"),
        ("call H", TWO, r"^actions\[0\]: you then take 2 cards, which received must list"),
        ("call H", TWO | {"received": "9C AS"}, "received the ace of spades, which you hold"),
        ("call H", TWO | {"received": "9C 9C"}, "received the nine of clubs again"),
        ("call H", TWO | {"received": "9C QH"}, "queen of hearts, which is the upcard"),
        ("pass, throw in", {"variant": UNDER}, "you then are shown 5 cards"),
        ("pass, throw in", {"variant": UNDER, "received": "9C TC 9D TD KD"}, "nothing above a ten"),
        ("pass, go under 9C TC KC", {"variant": UNDER}, "three nines and tens"),
        (
            "pass, go under 9C, TC, 9D, pass, call H, play AS, play 9C",
            {"variant": UNDER},
            "nine of clubs, which went to the kitty",
        ),
        (
            "pass, call H, play JH, play 9C",
            {"variant": FourHanded(must_hold_trump=True)},
            "seat 1 cannot call hearts, .*To call hearts you must hold",
        ),
        (
            "bid 6, pass, pass, pass, call S, play AS, play AS",
            BID,
            "no copy is left: one you hold and one you played before",
        ),
        (
            "bid 6, pass, pass, pass, call S, play 9C, play 9D, play 9D, play TD",
            BID,
            "seat 3 cannot play the ten of diamonds: no deal of the unseen cards allows it",
        ),
    ],
)
def test_an_impossible_story_names_the_action_and_the_cause(actions, more, message):
    with pytest.raises(EuchreError, match=message):
        told(actions, **more)


def test_the_one_deal_that_fits_is_found():
    # Seats 1 and 2 are out of hearts, so seat 3 must hold the other five.
    variant, hand = BidEuchre(), "JH JD AC KC QC JC"
    story = "bid 3, pass, pass, pass, call H, play JH, play 9S, play TS, play 9H"
    assert told(story, variant, hand=hand, upcard=None).tricks_won == (1, 0)


@pytest.mark.parametrize(
    "wrong", [{"seat": "0"}, {"seat": None}, {"dealer": None}, {"hand": 5}, {"upcard": 9}]
)
def test_a_wrong_type_is_named(wrong):
    with pytest.raises(TypeError, match=next(iter(wrong))):
        told(**wrong)
