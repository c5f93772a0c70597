import pytest

from euchre import BidEuchre, EuchreError
from euchre.cli._table_talk import read_choice
from tests.helpers import four, passes

ROUND_TWO = four(passes(4))
PLAYING = four("call H, discard 9S")
AUCTION = BidEuchre().new_game(seed=1)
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
        (four(), "go under 9C TC 9D", "9c tc 9d"),
        (four(passes(3)), "pass", "turn it down|turn down"),
        (ROUND_TWO, "call D", "next|call next|make it next|diamonds are trump|make it diamonds"),
        (ROUND_TWO, "call D alone", "next alone|go alone in next|call diamonds alone"),
        (ROUND_TWO, "call notrump", "no trump|no trumps|no-trump|notrump|nt|make it no trump"),
        (four("call H"), "discard JD", "JD|left|discard the left bower"),
        (PLAYING, "play JH", "right|the right|right bower|lead the right|jack of trumps"),
        (PLAYING, "play JD", "left|play left|Left Bower"),
        (DEFENDING, "defend alone", "alone|go alone|defend|defend alone|I defend alone|yes"),
        (DEFENDING, "pass", "p|no"),
        (AUCTION, "bid 4", "4|four|I bid four"),
        (AUCTION, "bid alone", "alone|go alone|shoot the moon|I bid alone"),
        (AUCTION, "call low", "low|low, no trump"),
    ],
)
def test_words_mean_the_same_to_every_seat(state, action, sayings):
    for text in sayings.split("|"):
        assert {str(read_choice(text, view)) for view in views(state)} == {action}, text


@pytest.mark.parametrize(
    ("state", "text", "message"),
    [
        (four(), "turn it down", "only the dealer"),
        (four(passes(7)), "turn it down", "in round one"),
        (four(), "right", "no suit is trump"),
        (ROUND_TWO, "order it up", "no suit to order up"),
        (ROUND_TWO, "alone", "no suit to order up"),
        (AUCTION, "pick it up", "no suit to order up"),
        (AUCTION, "next", "cannot read 'next'"),
        (PLAYING, "order it up", "already been called"),
        (PLAYING, "aces", "cannot read 'aces'"),
        (PLAYING, "right left", "cannot read"),
        (PLAYING, "", "cannot read"),
        pytest.param(PLAYING, "alone " * 10**5, "cannot read", id="long"),
    ],
)
def test_words_that_mean_nothing_here(state, text, message):
    for view in views(state):
        with pytest.raises(EuchreError, match=message):
            read_choice(text, view)
