"""`likely_states` with the bots that are known to sit at the table."""

from random import Random

import pytest

from euchre import Call, Card, EuchreError, FourHanded, Pass, Suit
from euchre.bots import HeuristicBot, RandomBot, _guessing, likely_states
from euchre.search import sample_state, view_from
from tests.search.rules import BUILT_IN, each

CLUB, RIGHT = HeuristicBot(), Card.parse("JH")
BLOCKED = view_from(
    FourHanded(),
    seat=2,
    dealer=3,
    hand="AS KS 9D TC QC",
    upcard="9H",
    actions="call H",
    score=(9, 6),
)


def with_the_right(states):
    return sum(RIGHT in state.deal.hands[0] for state in states) / len(states)


def test_a_partner_who_blocks_seldom_holds_the_right_bower():
    rng = Random(0)
    deals = [FourHanded().replay(sample_state(BLOCKED, rng))[0] for _ in range(2000)]
    truly = with_the_right(
        [s for s in deals if CLUB(s.variant.view(s, 0), rng) == Call(Suit.HEARTS)]
    )
    known = with_the_right(likely_states(BLOCKED, rng, 600, [CLUB, None, None, None]))
    assert known == pytest.approx(truly, abs=0.05)
    assert with_the_right(likely_states(BLOCKED, rng, 600)) > truly + 0.1


def test_a_bot_that_mixes_its_choices_is_read_by_their_odds():
    def bluffer(view, rng):
        return Call(Suit.HEARTS) if RIGHT in view.hand or rng.random() < 0.25 else Pass()

    dealt = 5 / 18
    states = likely_states(BLOCKED, Random(0), 800, [bluffer, None, None, None])
    assert with_the_right(states) == pytest.approx(dealt / (dealt + (1 - dealt) / 4), abs=0.07)


@each(
    {
        name: BUILT_IN[name]
        for name in ("four", "customs", "two", "three, dummy", "five", "six", "bid")
    }
)
def test_the_known_bot_would_have_made_every_choice_in_every_sample(variant):
    state, rng, views = variant.new_game(seed=4), Random(0), 0
    while not state.result:
        view, other = variant.view(state, state.to_act), (state.to_act + 1) % variant.players
        if len(state.turns) % 6 == 5:
            players = [CLUB if seat == other else None for seat in range(variant.players)]
            for sample in likely_states(view, rng, 3, players):
                views += variant.view(sample, view.seat) == view
                for before, (seat, action) in zip(
                    variant.replay(sample), sample.history, strict=False
                ):
                    assert seat != other or CLUB(variant.view(before, seat), rng) == action
        state = state.after(CLUB(view, rng))
    assert views == 3 * (len(state.turns) // 6)


def test_nobody_known_is_the_usual_model_and_the_seats_own_bot_is_not_asked():
    usual = likely_states(BLOCKED, Random(0), 5)
    for players in ([None] * 4, [None, None, RandomBot(), None]):
        assert likely_states(BLOCKED, Random(0), 5, players=players) == usual


def test_a_bot_that_could_not_have_sat_there_is_refused(monkeypatch):
    monkeypatch.setattr(_guessing, "_TRIES", 100)
    with pytest.raises(EuchreError, match="at or before seat 0's call H"):
        likely_states(BLOCKED, Random(0), 1, [lambda view, rng: Pass(), None, None, None])


@pytest.mark.parametrize(
    ("players", "error", "message"),
    [
        ([CLUB], EuchreError, "each of 4 seats, not 1"),
        ({0: CLUB}, TypeError, "players must be a sequence of bots by seat, not dict"),
        ([HeuristicBot, None, None, None], TypeError, r"write HeuristicBot\(\)"),
        ([lambda view, rng: "call H", None, None, None], EuchreError, "not a legal action"),
        (["club", None, None, None], TypeError, "a bot must be a callable"),
    ],
)
def test_bad_players(players, error, message):
    with pytest.raises(error, match=message):
        likely_states(BLOCKED, Random(0), 1, players)
