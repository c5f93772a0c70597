"""A sample gives the view that it came from. Its odds are tested in test_sampling_odds.py."""

from random import Random

import pytest

from euchre import EuchreError, FourHanded, Phase
from euchre.search import sample_state
from tests.helpers import after, four, play_randomly, position
from tests.search.rules import BUILT_IN, SUBCLASSES, each, hand_where, random_hand


def check_every_view(states, rng):
    for state in states:
        variant = state.variant
        public = variant.public_view(state)
        assert variant.public_view(sample_state(public, rng)) == public
        for seat in range(variant.players):
            view = variant.view(state, seat)
            assert variant.view(sample_state(view, rng), seat) == view


@each(BUILT_IN | SUBCLASSES)
def test_every_seat_and_a_spectator_see_the_same_in_a_sample(variant):
    rng = Random(0)
    score = [1, 0, 1, 0, 1][: len(variant.sides)]
    start = variant.new_game(seed=rng.getrandbits(32), score=score, hands_played=1)
    check_every_view(random_hand(start, rng), rng)


RARE = {
    "thrown in": ("thrown in", lambda s: not s.contract),
    "joker turned up": ("joker", lambda s: s.upcard.rank.name == "JOKER"),
    "no trump": ("no trump", lambda s: s.trump is None),
    "one against one": ("lone defence", lambda s: len(s.contract.sitting_out) == 2),
    "nobody defends alone": ("lone defence", lambda s: not s.contract.sitting_out),
    "dealer sits out": ("four", lambda s: s.dealer in s.contract.sitting_out and any(s.discards)),
    "three discards": ("two", lambda s: len(s.discards[s.dealer]) == 3),
    "both discard": ("two", lambda s: all(s.discards)),
}


@pytest.mark.parametrize(("name", "wanted"), RARE.values(), ids=list(RARE))
def test_rarer_hands(name, wanted):
    check_every_view(hand_where(BUILT_IN[name], wanted), Random(0))


@each({name: BUILT_IN[name] for name in ("four", "thrown in", "two")})
def test_the_end_of_the_game(variant):
    state = play_randomly(variant.new_game(seed=2))
    assert state.phase is Phase.GAME_OVER
    check_every_view([state], Random(0))


def test_a_sample_starts_at_this_hand_and_has_a_future_of_its_own():
    variant, rng = FourHanded(), Random(0)
    first = random_hand(variant.new_game(seed=3), rng)[-1]
    second = random_hand(after(first, "next hand"), rng)[-1]
    samples = [sample_state(variant.view(second, 0), rng) for _ in range(3)]
    for sample in samples:
        start = variant.replay(sample)[0]
        assert (start.score, start.hands_played, start.dealer) == (first.score, 1, second.dealer)
    assert len({after(state, "next hand").deal for state in [second, *samples]}) == 4


def test_the_rng_alone_decides_the_sample():
    view = FourHanded().view(four("call H, discard 9H, play AS"), 1)
    assert sample_state(view, Random(1)) == sample_state(view, Random(1))
    assert sample_state(view, Random(1)).hands != sample_state(view, Random(2)).hands


def test_rules_that_no_sample_meets_get_an_error_after_a_bounded_number_of_tries():
    class OneDeal(FourHanded):
        """Passing is allowed only in the one deal that the test fixes."""

        def legal_actions(self, state):
            legal = super().legal_actions(state)
            return legal if state.deal == real_deal else legal[1:]

    real_deal = four().deal
    view = OneDeal().public_view(position(OneDeal(), "pass"))
    with pytest.raises(EuchreError, match=r"none of 10,000 random deals .* rules of OneDeal"):
        sample_state(view, Random(0))


def test_bad_input():
    with pytest.raises(TypeError, match="view must be a PublicView, not State"):
        sample_state(four(), Random(0))
    with pytest.raises(TypeError, match="rng must be a Random, not int"):
        sample_state(FourHanded().view(four(), 0), 7)
