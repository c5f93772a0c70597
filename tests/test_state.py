import copy
import pickle

import pytest

from euchre import (
    Card,
    Contract,
    FourHanded,
    Outcome,
    Phase,
    Result,
    Suit,
    Trick,
    TwoMan,
    parse_cards,
    records,
)
from tests.helpers import (
    FOUR_DEAL,
    LONE_MARCH,
    actions,
    after,
    four,
    make_deal,
    passes,
    play_randomly,
    position,
    two,
)


def test_a_new_game():
    state = four()
    assert (state.phase, state.dealer, state.to_act, state.bidding_round) == (
        Phase.BIDDING,
        3,
        0,
        1,
    )
    assert (state.score, state.tricks_won, state.hands_played) == ((0, 0), (0, 0), 0)
    assert state.contract is state.trump is state.result is state.winner is None
    assert state.bids == state.trick == state.tricks == state.history == ()
    assert (state.hands, state.discards) == (FOUR_DEAL.hands, ((),) * 4)
    assert set(state.undealt) == set(parse_cards("JC TH QH KS"))


def test_in_the_middle_of_a_hand():
    moves = "pass, call H alone, discard 9S, play AS, play 9C, play 9D, play JH"
    state = four(moves)
    assert state.contract == Contract(
        maker=1,
        trump=Suit.HEARTS,
        alone=True,
        makers=(1,),
        defenders=(0, 2),
        sitting_out=(3,),
        tricks_needed=3,
    )
    assert state.history == tuple(zip([0, 1, 3, 0, 1, 2, 0], actions(moves), strict=True))
    assert state.bids == state.history[:2]
    assert state.tricks == (Trick(tuple(enumerate(parse_cards("AS 9C 9D"))), 0),)
    assert state.trick == ((0, Card.parse("JH")),)
    assert state.plays == state.tricks[0].plays + state.trick
    assert (state.tricks_won, state.to_act, state.bidding_round) == ((1, 0), 1, 1)
    assert state.discards == ((), (), (), parse_cards("9S"))
    assert set(state.undealt) == set(parse_cards("JC TH KS"))
    assert (state.deal, state.upcard) == (FOUR_DEAL, Card.parse("QH"))
    assert repr(state).startswith(
        "<State of FourHanded, PLAYING: score (0, 0), dealer 3, upcard QH"
    )


def test_the_end_of_a_hand_and_the_next_deal():
    state = four(LONE_MARCH)
    assert (state.phase, state.result) == (Phase.HAND_OVER, Result((4, 0), Outcome.MARCH))
    assert (state.dealer, state.to_act, state.hands_played, state.winner) == (3, 0, 1, None)
    state = after(state, "next hand")
    assert (state.dealer, state.to_act, state.hands_played, state.score) == (0, 1, 1, (4, 0))
    assert (state.contract, state.result, state.bids, state.tricks) == (None, None, (), ())
    assert state.discards == ((),) * 4


def test_an_untaken_dummy_and_upcard_are_undealt():
    undealt = set(two("pass, pass, call S").undealt)
    assert undealt & set(parse_cards("QH 9D TD 9S TS")) == set(parse_cards("QH 9S TS"))


def test_states_are_equal_only_if_the_whole_game_is():
    other_deal = make_deal(
        ["JH JD AH KH KS", *(" ".join(map(str, h)) for h in FOUR_DEAL.hands[1:])], "QH"
    )

    def states():
        return [
            four(),
            four("pass"),
            four("pass, pass"),
            four("call H"),
            four(target=5),
            position(FourHanded(), seed=1),
            position(FourHanded(), dealer=0),
            position(FourHanded(), score=(0, 1)),
            position(FourHanded(), hands_played=1),
            position(FourHanded(), deal=other_deal),
            # These two differ only in an earlier hand.
            four(LONE_MARCH + ", next hand"),
            four(
                LONE_MARCH.replace("9C", "AC").replace("AS, play AC", "AS, play 9C") + ", next hand"
            ),
            two("call H, discard 9D, discard TD"),
            two("call H, discard TD, discard 9D"),
        ]

    again = states()
    for n, state in enumerate(states()):
        assert [m for m, other in enumerate(again) if state == other] == [n]
        assert hash(state) == hash(again[n])
    assert four() != FourHanded().public_view(four())


def test_states_and_views_are_read_only():
    state = four()
    for value in (state, state.variant.view(state, 0), state.variant.public_view(state)):
        for name in ["extra", *(name for name in dir(value) if not name.startswith("_"))]:
            with pytest.raises(AttributeError):
                setattr(value, name, None)


def test_undo_is_keeping_the_earlier_state():
    state = four("call H")
    first, second = after(state, "discard 9S"), after(state, "discard QH")
    assert state.hands[3] == parse_cards("9H QH 9S TS JS QS")
    assert (first.discards[3], second.discards[3]) == (parse_cards("9S"), parse_cards("QH"))
    assert state.variant.replay(first) == (four(), state, first)


def test_a_very_long_game_needs_no_recursion():
    variant = TwoMan(hand_limit=600)
    state = play_randomly(variant.new_game(seed=1))
    assert len(variant.replay(state)) == len(state.history) + 1 > 8000
    for twin in (
        pickle.loads(pickle.dumps(state)),
        copy.deepcopy(state),
        records.loads(records.dumps(state)),
    ):
        assert twin == state
        assert hash(twin) == hash(state)
    assert variant.events(state, 0)[-1].score == state.score
    assert len(repr(state)) < 300


def test_thrown_in_hands_are_not_counted():
    state = four(passes(8), stick_the_dealer=False, hand_limit=1)
    assert (state.phase, state.hands_played) == (Phase.HAND_OVER, 0)
    assert state.result == Result((0, 0), Outcome.THROWN_IN)
