"""`solve` and `solve_plays`, against minimax through `legal_actions` and `apply`."""

import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from random import Random

import pytest

from euchre import JOKER, BidEuchre, EuchreError, FourHanded, Phase, Rank
from euchre.search import COMPILED, solve, solve_plays
from euchre.stages import Bidding
from tests.helpers import LONE_MARCH, four, make_deal, passes, position
from tests.search.rules import BUILT_IN, SUBCLASSES, each, hand_where, random_hand
from tests.stages import manual


def minimax(state, known):
    """Every line is played out, with no pruning. `known` holds this deal's positions so far."""
    makers, variant = state.contract.makers, state.variant
    won = sum(trick.winner in makers for trick in state.tricks)
    if state.result:
        return won
    key = state.hands, state.trick, state.to_act, won
    if key not in known:
        values = [minimax(variant.apply(state, a), known) for a in variant.legal_actions(state)]
        known[key] = max(values) if state.to_act in makers else min(values)
    return known[key]


def check_hand(states, cards_left):
    """Check each point of the play at which at most this many cards are left."""
    variant, known = states[0].variant, {}
    *playing, end = states
    playing = [state for state in playing if state.phase is Phase.PLAYING][-cards_left:]
    assert playing
    for state in playing:
        assert solve(state) == minimax(state, known), state
        assert solve_plays(state) == {
            play.card: minimax(variant.apply(state, play), known)
            for play in variant.legal_actions(state)
        }, state
    assert solve(end) == minimax(end, known)
    assert solve_plays(end) == {}


@each(BUILT_IN | SUBCLASSES)
def test_endings(variant):
    for seed in range(3):
        check_hand(hand_where(variant, lambda state: state.tricks, seed), cards_left=12)


CONTRACTS = {
    "partners": ("four", lambda s: not s.contract.alone),
    "loner": ("four", lambda s: s.contract.alone),
    "lone defender": ("lone defence", lambda s: s.contract.sitting_out and not s.contract.alone),
    "one against one": ("lone defence", lambda s: len(s.contract.sitting_out) == 2),
    "no trump": ("no trump", lambda s: s.trump is None),
    "joker": ("33 cards", lambda s: not s.contract.alone and JOKER in dict(map(reversed, s.plays))),
    "two at no trump": ("two, 32 cards", lambda s: s.trump is None),
    "cutthroat": ("cutthroat", lambda s: s.contract),
    "six, loner": ("six", lambda s: s.contract.alone),
    "low": ("bid", lambda s: s.contract.low and not s.contract.alone),
    "equal trumps": ("double pack", lambda s: s.trump and not s.contract.alone),
    "equal cards, low": ("double pack", lambda s: s.contract.low and not s.contract.alone),
    "general search": ("breaking trumps", lambda s: not s.contract.alone),
}


@pytest.mark.parametrize(("name", "wanted"), CONTRACTS.values(), ids=list(CONTRACTS))
def test_each_kind_of_contract(name, wanted):
    # With three seats or fewer in the hand, that is from the opening lead. Four take too long.
    check_hand(hand_where((BUILT_IN | SUBCLASSES)[name], wanted), cards_left=15)


def opening_leads(variant, count):
    rng = Random(0)
    hands = [random_hand(variant.new_game(seed=seed), rng) for seed in range(count)]
    return [next(state for state in hand if state.phase is Phase.PLAYING) for hand in hands]


@pytest.mark.parametrize(("packs", "tricks"), [(1, 4), (2, 4), (2, 5)])
def test_the_fast_solver_and_the_general_search_agree_on_bid_euchre(packs, tricks):
    class SameRules(BidEuchre):
        def legal_plays(self, state):
            return super().legal_plays(state)

    def ending(kind, seed):
        states = random_hand(kind(packs=packs).new_game(seed=seed), Random(seed))
        return [state for state in states if state.hand_sizes[state.to_act] == tricks][seed % 3]

    for seed in range(6 if tricks > 4 else 30):
        assert solve(ending(BidEuchre, seed)) == solve(ending(SameRules, seed))


def test_remembering_positions_changes_no_answer():
    # Seven tricks are searched with a memory and six without, so each card must lead to agreement.
    for seed in range(4):
        hand = random_hand(BidEuchre(lowest_rank=Rank.EIGHT).new_game(seed=seed), Random(seed))
        last = [state for state in hand if state.trick and not state.tricks][-1]
        later = {
            play.card: solve(last.variant.apply(last, play))
            for play in last.variant.legal_actions(last)
        }
        assert solve_plays(last) == later


@pytest.mark.parametrize("limit", ["_POSITIONS", "_ACTIONS"])
def test_a_search_that_grows_too_large_is_refused(limit, monkeypatch):
    monkeypatch.setattr(f"euchre.search._solve.{limit}", 100)
    own = {"legal_plays": lambda self, state: BidEuchre.legal_plays(self, state)}
    variant = type("Own", (BidEuchre,), own if limit == "_ACTIONS" else {})(packs=2)
    with pytest.raises(EuchreError, match="too large to solve, with 12 tricks to play"):
        solve(opening_leads(variant, 1)[0])


def test_the_fast_solver_and_the_general_search_agree_on_whole_deals():
    class SameRules(FourHanded):
        def legal_plays(self, state):  # Any override turns the fast solver off.
            return super().legal_plays(state)

    fast, general = (opening_leads(kind(), 15) for kind in (FourHanded, SameRules))
    assert [*map(solve, fast)] == [*map(solve, general)]


@each({name: SUBCLASSES[name] for name in ("breaking trumps", "aces first")})
def test_a_rule_of_play_changes_the_answer(variant):
    # The loner takes all five by drawing seat 1's two trumps before leading spades.
    deal = make_deal(["JH JD AH AS KS", "9H TH TC QC KC", "KH QH 9C AC JC", "9D TD QD KD AD"], "9S")
    text = passes(4) + "call H alone"
    assert solve(position(FourHanded(), text, deal)) == 5
    assert solve(position(variant, text, deal)) == 4


def test_a_lone_march_from_start_to_finish():
    assert solve(four("call H alone, discard 9H")) == 5
    assert solve(four(LONE_MARCH)) == 5


def test_several_threads_get_the_same_answers_as_one():
    states = opening_leads(FourHanded(), 20)
    expected, interval = [*map(solve_plays, states)], sys.getswitchinterval()
    sys.setswitchinterval(1e-5)  # So that threads take turns in the middle of a solve.
    try:
        with ThreadPoolExecutor(4) as pool:
            assert [*pool.map(solve_plays, states)] == expected
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("function", [solve, solve_plays])
def test_only_the_play_can_be_solved(function):
    for state, cause in [
        (four(), "the phase is BIDDING"),
        (four("call H"), "the phase is DISCARDING"),
        (four("call H, discard 9H", defend_alone="always"), "the phase is DEFENDING"),
        (four(passes(8), stick_the_dealer=False), "this hand was thrown in"),
    ]:
        with pytest.raises(EuchreError, match=f"only the play .* can be solved, and {cause}"):
            function(state)
    with pytest.raises(TypeError, match="state must be a State, not View"):
        function(FourHanded().view(four("call H, discard 9H"), 0))


@pytest.mark.parametrize(
    "name", ["search.alpha_beta", "search.random_deals", "bots._board", "bots._model"]
)
def test_compiled_speaks_for_every_hot_loop(name):
    assert import_module(f"euchre.{name}").__file__.endswith(tuple(EXTENSION_SUFFIXES)) is COMPILED


class NoRoundTwoLoners(Bidding):
    def legal(self, state):
        legal = super().legal(state)
        return [a for a in legal if state.bidding_round == 1 or not getattr(a, "alone", False)]


class OwnBiddingStage(FourHanded):
    @property
    def stages(self):
        return [NoRoundTwoLoners() if type(s) is Bidding else s for s in super().stages]


class OwnBiddingHooks(FourHanded):
    def may_pass(self, table):
        return table.to_act != table.dealer

    def legal_calls(self, state):
        return super().legal_calls(state)[:1]


@pytest.mark.parametrize(
    "kind", [OwnBiddingStage, OwnBiddingHooks, manual.Concessions, manual.Jumping]
)
def test_a_variant_that_changes_only_the_bidding_keeps_the_fast_solver(kind, monkeypatch):
    monkeypatch.delattr("euchre.search._solve._search")
    states = hand_where(kind(), lambda last: last.tricks)
    lead = next(state for state in states if state.phase is Phase.PLAYING)
    assert solve(lead) in solve_plays(lead).values()
