import pytest

from euchre import BidEuchre, EuchreError, FiveHanded, FourHanded
from tests.helpers import four, passes, play_randomly

ROUND_TWO = four(passes(4))
PLAYING = four("call H, discard 9S")
AUCTION = BidEuchre().new_game(seed=1)
WON_WITH_FOUR = AUCTION.after("bid 4", *["pass"] * 3)
DEFENDING = four("call H, discard 9S", defend_alone="always")


def views(state):
    return [state.variant.view(state, seat) for seat in range(state.variant.players)]


@pytest.mark.parametrize(
    ("state", "action", "sayings"),
    [
        (four(), "pass", "p|P|I pass|pass!"),
        (four(), "call H", "order it up|order up|Pick it up.|pick up|assist|I'll assist|h|❤️"),
        (four(), "call H alone", "alone|go alone|I'm going alone|loner|order it up, alone"),
        (four(), "call H alone", "pick it up and go alone|hearts alone|alone in hearts"),
        (four(), "pass", "I\u2019ll pass|I'm passing|knock"),
        (four(), "call H", "I'm picking it up|pick it up, partner|order up hearts|trump is hearts"),
        (four(), "call H alone", "pick it up, I'm going alone|I'll play alone"),
        (four("call H"), "discard QH", "the upcard|I'm discarding the upcard"),
        (four(passes(8), stick_the_dealer=False), "next hand", "next|deal"),
        (four(), "go under 9C TC 9D", "9c tc 9d"),
        (four(passes(3)), "pass", "turn it down|turn down"),
        (ROUND_TWO, "call D", "next|call next|make it next|diamonds are trump|make it diamonds"),
        (ROUND_TWO, "call D alone", "next alone|go alone in next|call diamonds alone"),
        (ROUND_TWO, "call notrump", "no trump|no trumps|no-trump|notrump|nt|make it no trump"),
        (four("call H"), "discard JD", "JD|left|discard the left bower|bury the left"),
        (PLAYING, "play JH", "right|the right|right bower|lead the right|jack of trumps"),
        (PLAYING, "play JD", "left|play left|Left Bower"),
        (DEFENDING, "defend alone", "alone|go alone|defend|defend alone|I defend alone|yes"),
        (DEFENDING, "pass", "p|no"),
        (AUCTION, "bid 4", "4|four|I bid four|4 spades|four no trump|4 low"),
        (AUCTION, "bid alone", "alone|go alone|shoot the moon|I bid alone"),
        (AUCTION.after("bid alone"), "call H", "hearts|hearts alone|alone in hearts"),
        (WON_WITH_FOUR, "call H alone", "hearts alone"),
        (WON_WITH_FOUR, "call H", "hearts|4 hearts|four hearts"),
        (WON_WITH_FOUR, "call notrump", "four no trump"),
        (AUCTION, "call low", "low|low, no trump"),
    ],
)
def test_words_mean_the_same_to_every_seat(state, action, sayings):
    for text in sayings.split("|"):
        assert {str(state.variant.parse_action(text, view)) for view in views(state)} == {action}, (
            text
        )


@pytest.mark.parametrize(
    ("state", "text", "message"),
    [
        (four(), "turn it down", "only the dealer"),
        (four(passes(7)), "turn it down", "in round one"),
        (four(), "right", "no suit is trump"),
        (ROUND_TWO, "order it up", "no suit to order up"),
        (ROUND_TWO, "alone", "no suit to order up"),
        (AUCTION, "pick it up", "no upcard to order up"),
        (BidEuchre(no_trump=False).new_game(seed=1), "five no trump", "cannot call no trump"),
        (BidEuchre(low_no_trump=False).new_game(seed=1), "alone in low", "cannot call low"),
        (AUCTION, "next", "cannot read 'next'"),
        (WON_WITH_FOUR, "five no trump", "cannot read"),
        (PLAYING, "order it up", "already been called"),
        (PLAYING, "aces", "cannot read 'aces'"),
        (PLAYING, "nine", "cannot read 'nine'"),
        (PLAYING, "right left", "cannot read"),
        (PLAYING, "", "cannot read"),
        pytest.param(PLAYING, "alone " * 10**5, "cannot read", id="long"),
    ],
)
def test_words_that_mean_nothing_here(state, text, message):
    for view in views(state):
        with pytest.raises(EuchreError, match=message):
            state.variant.parse_action(text, view)


def test_without_a_view_only_an_actions_own_text_is_read():
    with pytest.raises(EuchreError, match="cannot read 'order it up' as an action"):
        FourHanded().parse_action("order it up")


def test_the_view_must_be_a_seats_in_this_game():
    state = four()
    with pytest.raises(TypeError, match="view must be a View, not State"):
        state.variant.parse_action("JD", state)
    with pytest.raises(EuchreError, match="from another variant"):
        BidEuchre().parse_action("JD", views(state)[0])


@pytest.mark.parametrize(
    "variant",
    [
        FourHanded(going_under="nines_and_tens", partners_best=True, defend_alone="always"),
        FourHanded(joker=True, throw_in="ace_no_face"),
        FiveHanded(no_trump=True),
        BidEuchre(bid_suits=True, packs=2),
        BidEuchre(moon_cards=2),
    ],
    ids=repr,
)
def test_every_legal_action_is_read_from_its_text_and_its_label(variant):
    for state in variant.replay(play_randomly(variant.new_game(seed=3), 3, steps=120)):
        view = variant.view(state, state.to_act)
        for action in view.legal_actions:
            assert variant.parse_action(str(action), view) == action
            assert variant.parse_action(action.describe(), view) == action
