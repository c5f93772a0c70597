"""SearchBot's time limit, on a clock that moves by the work done. benchmarks/ has real times."""

import sys
from random import Random

import attrs
import pytest

from euchre import BidEuchre, EuchreError, FourHanded
from euchre._support import clock
from euchre.bots import HeuristicBot, SearchBot, search_bot
from euchre.bots._win_chance import typical_hand
from euchre.search import view_from
from tests.search.rules import BUILT_IN, SUBCLASSES, each, random_hand

PER_CALL = 0.5e-6  # About what each call of a Python function costs, with the work in it.


@pytest.fixture
def timed(monkeypatch):
    """Call a function, and give its answer and its seconds. Each call in it takes the same time."""
    calls = 0

    def count(frame, event, arg):
        nonlocal calls
        calls += event == "call"

    def run(function, *args):
        began = calls
        sys.setprofile(count)
        try:
            return function(*args), (calls - began) * PER_CALL
        finally:
            sys.setprofile(None)

    for module in (clock, search_bot):
        monkeypatch.setattr(module, "perf_counter", lambda: calls * PER_CALL)
    return run


def unmet(variant):
    """The same game, as one that no bot has yet met."""
    return type("Unmet", (type(variant),), {})(**attrs.asdict(variant, recurse=False))


@each(BUILT_IN | SUBCLASSES)
def test_every_decision_is_in_time_even_the_first(variant, timed):
    variant, bot, rng = unmet(variant), SearchBot(samples=100_000, seconds=0.05), Random(0)
    start = variant.new_game(seed=3, score=[variant.target // 2] * len(variant.sides))
    for state in random_hand(start, rng)[:-1:7]:
        view = variant.view(state, state.to_act)
        action, seconds = timed(bot, view, rng)
        assert action in view.legal_actions
        assert seconds < 0.06


def test_with_no_time_at_all_it_follows_the_maxims():
    for state in random_hand(BidEuchre().new_game(seed=0), Random(0))[:-1]:
        view = state.variant.view(state, state.to_act)
        assert SearchBot(seconds=1e-9)(view, Random(0)) == HeuristicBot()(view, Random(0))


def test_with_time_to_spare_it_searches_and_plays_to_the_score():
    told = {"seat": 0, "dealer": 3, "hand": "AS KS 9D TC QC", "upcard": "JH", "score": (9, 6)}
    assert str(SearchBot(seconds=1e6)(view_from(FourHanded(), **told), Random(0))) == "call H"


def test_hurried_decisions_leave_later_answers_as_they_would_have_been(timed):
    hurried, calm = unmet(BidEuchre()), unmet(BidEuchre())
    view = hurried.view(hurried.new_game(seed=0, dealer=3, score=(30, 40)), 0)
    for _ in range(3):
        timed(SearchBot(seconds=0.02), view, Random(0))
    assert typical_hand(hurried).by_dealer == typical_hand(calm).by_dealer
    same = calm.view(calm.new_game(seed=0, dealer=3, score=(30, 40)), 0)
    bot = SearchBot(samples=5)
    assert bot.analyse(view, Random(0)) == bot.analyse(same, Random(0))


def test_with_no_limit_the_clock_has_no_say(monkeypatch):
    def choices():
        states = random_hand(FourHanded().new_game(seed=1), rng := Random(0))[:-1]
        return [
            SearchBot(samples=9)(s.variant.view(s, s.to_act), rng) for s in states
        ], rng.random()

    usual, jumpy = choices(), Random(1)
    for module in (clock, search_bot):
        monkeypatch.setattr(module, "perf_counter", lambda: 1e6 * jumpy.random())
    assert choices() == usual


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_the_time_must_be_more_than_nothing(seconds):
    with pytest.raises(EuchreError, match="seconds must be more than 0"):
        SearchBot(seconds=seconds)


@pytest.mark.parametrize("seconds", ["1", True])
def test_the_time_must_be_a_number(seconds):
    with pytest.raises(TypeError, match="seconds must be a number or None"):
        SearchBot(seconds=seconds)
