import json
import shlex
from random import Random

import pytest

from euchre import BidEuchre, FourHanded, Pile, SixHanded, ThreeHanded, TwoMan
from euchre.actions import named_cards
from euchre.bots._heuristic.maxims import Maxim
from euchre.cli._advise import DEALER, view_after

HAND = '"JH JD AH 9C TS" --upcard 9H'
AUCTION = '"AS KH 9C TS JD JH" --seat second --game bid-euchre'


@pytest.fixture
def advise(cli):
    return lambda flags: cli(["advise", "--samples", "20", *shlex.split(flags)])


def test_a_first_bid_needs_only_the_hand_the_upcard_and_the_place(advise):
    run = advise("JH JD AH KH QH --upcard 9H --seat dealer")
    _, bids, advice, *rows = run.out.splitlines()
    assert (
        bids == "The upcard is the nine of hearts. "
        "The player on your left passed, your partner passed and the player on your right passed."
    )
    assert advice == f"Advice: call hearts alone. {Maxim.GO_ALONE.value}"
    assert [row.split(" points")[0] for row in rows[:2]] == [
        "call hearts alone   +4.00",
        "call hearts         +2.00",
    ]
    assert run == advise("JH JD AH KH QH --upcard 9H --seat 4th --story 'p, p, p' --seed 0")


def test_json_has_plain_points_and_the_chance_of_winning(advise):
    data = json.loads(advise("JH JD AH KH QH --upcard 9H --seat 1st --score 6-9 --json").out)
    best = data["choices"][0]
    assert (data["best"], best["action"], len(data["choices"])) == ("call H alone",) * 2 + (3,)
    assert [best["points"], best["win_chance"], best["outcomes"]["march"]] == pytest.approx(
        [4, 1, 1]
    )
    assert "you and your partner have 6 points" in data["position"]


def test_the_position_is_said_back(advise):
    run = advise(f"{HAND} --seat dealer --story 'pass, assist, 9C, AC KC 10C, left, right, 9S'")
    assert run.err.startswith("euchre: the story stops short of your turn. It is your partner's")
    assert run.err.splitlines()[1:] == [
        "You dealt. You hold the ace of hearts, the nine of hearts and the ten of spades.",
        "Trump is hearts, called by your partner. In this hand, you and your partner have 1 trick; "
        "the player on your left and the player on your right have 0 tricks. "
        "You led the jack of hearts and the player on your left played the nine of spades.",
    ]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (
            f"{HAND} --game two-man --seat first --story 'h, 9c ts' --received AsKs",
            "Advice: play the",
        ),
        (
            f"{HAND} --game three-handed --seat second --score 1-2-3",
            "your left has 2 points; the player on your right has 3 points; you have 1 point.",
        ),
        (f"{HAND} --game six-handed --seat fifth", "your partner on the right passed"),
        (f"{HAND} --seat first --rule hand_limit=4 --hands-played 3 --score 0-5", " 0.0% to win"),
        (
            "JH JD AH KH 9C TS --game bid-euchre --seat second --story 3 --score=-5--3",
            "minus 5 points",
        ),
    ],
)
def test_other_games(advise, flags, said):
    assert said in advise(flags).out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("JH JD AH 9C TS --seat first", "as in --upcard 9H"),
        (f"{HAND} --seat first --game bid-euchre", "drop --upcard"),
        (f"{HAND} --seat fifth", "first, second, third or dealer, from the dealer's left"),
        (f"{HAND} --seat 1", "must be first, second, third or dealer"),
        (f"{HAND} --seat first --score 6", "ours first, as in 6-7, not '6'"),
        (f"{HAND} --seat first --score 10-3", "already over"),
        (f"{HAND} --seat first --samples 0", "--samples must be at least 1"),
        (f"{HAND} --seat third --story pass", "the player on your right's turn to bid."),
        (f"{HAND} --seat third --story alone", "you sit this hand out"),
        (f"{HAND} --seat third --story 'p, fold'", "step 2 of the story, 'fold': cannot read"),
        (f"{HAND} --seat first --story p,p,p,spades", "your right cannot call spades"),
        (
            f"{HAND} --seat second --story h,right",
            "right played the jack of hearts, which you hold",
        ),
        (f"{HAND} --seat first --story h --game two-man", "--received must list"),
        (f"{HAND} --seat first --received AS", "--received lists the ace of spades"),
        (f"{AUCTION} --story '4 spades, p, p, p, AS'", "step 5 of the story, 'AS'"),
        (f"{AUCTION} --story '4 spades, p, p, p, hearts'", "said that it would call spades"),
        (
            f"{HAND} --seat first --story {'p,' * 9} --rule stick_the_dealer=no",
            "step 9 of the story",
        ),
        ("JH JD AH 9C TS --upcard benny --seat first --rule joker=yes", "your right's turn"),
    ],
)
def test_mistakes_are_named(advise, flags, message):
    run = advise(flags)
    assert (run.code, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize(
    "variant",
    [
        FourHanded(defend_alone="always", partners_best=True, going_under="nines_and_tens"),
        TwoMan(),
        ThreeHanded(dummy=True),
        SixHanded(),
        BidEuchre(moon_cards=2),
    ],
    ids=lambda variant: type(variant).__name__,
)
def test_a_story_of_bare_cards_and_labels_gives_the_true_view(variant):
    for seat in range(variant.players):
        rng, state = Random(seat), variant.new_game(seed=seat, dealer=DEALER)
        while len(state.tricks) < 2:
            state = variant.apply(state, rng.choice(variant.legal_actions(state)))
        view = variant.view(state, seat)
        story = [
            " ".join(map(str, named_cards(action))) or action.describe()
            for _, action in view.turns
            if action
        ]
        taken = [m for m in view.moves if m.target == Pile.hand(seat) and not m.face_up]
        assert view == view_after(
            ", ".join(story),
            variant,
            seat=seat,
            hand=state.deal.hands[seat],
            upcard=state.upcard,
            received=[card for move in taken for card in move.cards],
        )


UNDER = {"variant": FourHanded(going_under="nines_and_tens"), "seat": 1, "hand": "AS KS QS JS TS"}
LOW = {"variant": BidEuchre(), "hand": "9C TC 9D TD 9H AS", "upcard": None}


@pytest.mark.parametrize(
    ("story", "plainly", "more"),
    [
        ("order it up, alone, AH", "call H alone, AH", {}),
        ("order it up, alone", "call H alone", {"variant": FourHanded(defend_alone="always")}),
        ("pass pass p. Dealer turned it down.", "pass, pass, pass, pass", {}),
        ("passed, passes, pass, dealer picks it up", "pass, pass, pass, call H", {}),
        ("pass, pass, pass, pick it up and discard 9C", "p, p, p, call H, 9C", {"seat": 0}),
        ("call H, right 9C left", "call H, JH, 9C, JD", {}),
        ("pass, go under 9C, TC, 9D", "pass, go under 9C TC 9D", UNDER),
        ("pass, 3, pass, pass, call low, no trump", "pass, 3, pass, pass, low", LOW),
        ("pass, 3, pass, pass, high", "pass, 3, pass, pass, call notrump", LOW),
    ],
)
def test_a_story_may_be_told_loosely(story, plainly, more):
    known = {"variant": FourHanded(), "seat": 2, "hand": "AS KS QS 9C TC", "upcard": "9H"} | more
    assert view_after(story, received="", **known) == view_after(plainly, received="", **known)


def test_unreadable_words_get_an_example_and_a_dealer_is_told_of_sitting_out(advise):
    assert "the bidding comes before the cards" in advise(f"{HAND} --seat third --story 'tea'").err
    assert "You sit this hand out." in advise(f"{HAND} --seat dealer --story 'pass, alone'").out


@pytest.mark.parametrize(
    ("said", "low"),
    [("no trump low", True), ("no trump, low", True), ("low, nt", True), ("no-trump, high", False)],
)
def test_high_or_low_is_part_of_the_call(advise, said, low):
    story = f"--story 'bid 4, pass, pass, pass, {said}, 10h, ah, kh'"
    out = advise(f"9H 9D TS 9S TC 9C --game bid-euchre --seat dealer {story}").out
    assert ("It is low" in out, "Advice: play the nine of hearts" in out) == (low, True)


def test_the_story_of_a_finished_hand_is_reviewed(advise):
    story = "h, JH 9S QS 9H, JD TS KS QD, AH JS AS KD, KH 9C TC AD, QH QC KC TD"
    flags = f"JH JD AH KH QH --upcard 9H --seat first --story '{story}'"
    run = advise(flags)
    assert "The hand is over. Judged 5 decisions of yours, and marked 1." in run.out
    assert "You chose to call hearts. [??] SearchBot would call hearts alone" in run.out
    [mark] = json.loads(advise(f"{flags} --json").out)["marks"]
    assert (mark["action"], mark["better"], mark["rating"]) == ("call H", "call H alone", "??")
