"""Players' figures."""

import attrs
import pytest

from euchre import (
    CallPartner,
    FiveHanded,
    FourHanded,
    HandEnded,
    Outcome,
    Result,
    TrickWon,
    hosting,
)
from euchre.arena import play_game
from euchre.bots import HeuristicBot
from euchre.hosting import Stats, stats
from euchre.variants import BUILT_IN
from tests.helpers import LONE_MARCH, TOP_FIVE, four, passes, play_randomly, position

MISDEAL = Result((0, 0), Outcome.THROWN_IN)


def test_a_lone_march_that_wins_the_game():
    assert stats(four(LONE_MARCH, target=4)) == (
        Stats(games=1, wins=1, hands=1, calls=1, marches=1, loners=1, lone_marches=1, tricks=5),
        Stats(games=1, hands=1),
        Stats(games=1, wins=1, hands=1),
        Stats(games=1, hands=1),
    )


def test_a_hand_counts_once_it_is_over_unless_it_is_thrown_in():
    under_way = four(LONE_MARCH.rpartition(", ")[0])
    thrown_in = four(passes(8), stick_the_dealer=False)
    for state in under_way, thrown_in, hosting.adjudicate(under_way, MISDEAL):
        assert stats(state) == (Stats(),) * 4
    assert stats(hosting.resign(under_way, 0)) == (Stats(games=1), Stats(games=1, wins=1)) * 2
    assert stats(hosting.resign(four(LONE_MARCH), 0))[0].lone_marches == 1


def test_claimed_tricks_count():
    state = hosting.claim(position(FourHanded(), "call H, discard 9S", TOP_FIVE), 0)
    assert stats(state)[0] == Stats(hands=1, calls=1, marches=1, tricks=5)


def test_a_maker_whose_called_card_is_buried_did_not_go_alone():
    variant = FiveHanded()
    state = variant.new_game(seed=7, dealer=0)
    state = state.after(f"call {state.upcard.suit}")
    state = state.after(variant.legal_actions(state)[0])
    buried = next(c for c in state.undealt if CallPartner(c) in variant.legal_actions(state))
    end = play_randomly(state.after(CallPartner(buried)), 1, steps=25)
    assert (end.contract.alone, stats(end)[1].calls, stats(end)[1].loners) == (True, 1, 0)


@pytest.mark.parametrize("game", BUILT_IN.values())
def test_the_figures_agree_with_the_events(game):
    variant = game()
    state = play_game(variant, [HeuristicBot()] * variant.players, seed=5)
    events = variant.events(state, None)
    ends = [event for event in events if isinstance(event, HandEnded)]
    for seat, figures in enumerate(stats(state)):
        own = [end.result.outcome for end in ends if end.contract.maker == seat]
        assert (figures.hands, figures.calls) == (state.hands_played, len(own))
        assert (figures.euchred, figures.marches) == (
            *map(own.count, [Outcome.EUCHRE, Outcome.MARCH]),
        )
        assert figures.tricks == sum(isinstance(e, TrickWon) and e.seat == seat for e in events)
        assert figures.wins == (seat in variant.sides[state.winner])


def test_figures_add():
    one = Stats(**{name: n for n, name in enumerate(attrs.fields_dict(Stats), 1)})
    assert attrs.astuple(sum([one, one], Stats())) == tuple(range(2, 20, 2))
    with pytest.raises(TypeError):
        one + 1
