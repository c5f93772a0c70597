"""The gallery's variants use public names only, keep the laws, and work with the tools."""

from random import Random

import pytest

from euchre import BidEuchre, FiveHanded, Pass, Pile, narration, search
from euchre.arena import duel
from euchre.bots import HeuristicBot, SearchBot
from euchre.testing import check_variant
from examples.variants.graded_loners import GradedLoners, Moon
from examples.variants.hasenpfeffer import Hasenpfeffer
from examples.variants.six_handed_bid import SixHandedBid
from examples.variants.twelve_cards import TwelveCards
from tests.helpers import make_deal, position

GAMES = [GradedLoners(), Hasenpfeffer(), SixHandedBid(), TwelveCards()]
each = pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)


def played(game, seed=1):
    state, rng = game.new_game(seed=seed), Random(0)
    while not state.result:
        state = state.after(HeuristicBot()(game.view(state, state.to_act), rng))
    return state


@each
def test_it_keeps_the_laws(game):
    assert check_variant(game, hands=6) is None


def test_the_high_bidder_takes_the_widow():
    end = played(Hasenpfeffer())
    assert (end.cards_in(Pile.kitty()), len(end.discards[end.contract.maker])) == ((), 1)


def test_all_twelve_tricks_are_played_and_solved():
    end = played(TwelveCards())
    assert (len(end.tricks), end.contract.tricks_needed) == (12, 7)

    def plain(state):
        if state.result:
            return state.tricks_won[state.contract.maker]
        best = max if state.to_act == state.contract.maker else min
        return best(plain(state.after(action)) for action in state.variant.legal_actions(state))

    for seed in range(6):
        state = TwelveCards().replay(played(TwelveCards(), seed))[-9]
        assert search.solve(state) == plain(state)


@pytest.mark.parametrize(
    "game",
    [*GAMES, FiveHanded(), BidEuchre(open_auction=True, min_bid=1), BidEuchre(bid_suits=True)],
    ids=lambda game: type(game).__name__,
)
def test_the_environment_plays_whatever_it_accepts(game):
    rl = pytest.importorskip("euchre.rl", reason="needs the rl extra", exc_type=ImportError)
    table, rng = rl.env(game, max_cycles=60), Random(0)
    table.reset(seed=1)
    for agent in table.agent_iter():
        seen, _, over, cut_short, _ = table.last()
        assert table.observation_space(agent).contains(seen)
        numbers = seen["action_mask"].nonzero()[0]
        if not (over or cut_short):
            legal = game.legal_actions(table.unwrapped._game)
            view = game.view(table.unwrapped._game, table.unwrapped._game.to_act)
            assert {table.encoding.action(view, n) for n in numbers} == {*legal}
        table.step(None if over or cut_short else rng.choice(numbers[:3]))


SURE_MOON = ["JH JD AH KH QH TH", "9C TC JC QC KC AC", "9D TD QD KD AD 9H", "9S TS JS QS KS AS"]


def graded(*actions):
    state = position(GradedLoners(), deal=make_deal(SURE_MOON, None))
    for text in actions:
        state = state.after(state.variant.parse_action(text))
    return state


@pytest.mark.parametrize(("cards", "stake"), [(2, 12), (1, 18), (0, 24)])
@pytest.mark.parametrize(("call", "sign"), [("call H", 1), ("call C", -1)])
def test_a_graded_loner_gets_the_cards_asked_for_and_wins_or_loses_the_stake(
    cards, stake, call, sign
):
    state = graded(f"moon {cards}", *["pass"] * 3 * bool(cards), call)
    while not state.result:
        state = state.after(HeuristicBot()(state.variant.view(state, state.to_act), Random(0)))
    assert (len(state.discards[0]), state.contract.sitting_out) == (cards, (2,))
    assert state.result.points == (sign * stake, state.tricks_won[1])


def test_fewer_cards_outbid_more():
    state = graded("bid 6", "moon 2", "moon 1")
    assert state.variant.legal_actions(state) == (Pass(), Moon(0))
    assert state.variant.why_illegal(state, Moon(1)).code == "bid_too_low"
    assert narration.upcard_or_trump(state, [*"ABCD"]).endswith(
        "C bid alone with one of a partner's cards."
    )
    assert state.after(Pass()).to_act == 2
    assert state.after(Moon(0)).to_act == 3


def test_search_bot_beats_heuristic_bot_with_graded_loners():
    result = duel(GradedLoners(), SearchBot(samples=30), HeuristicBot(), hands=12, seed=1)
    assert result.points_per_hand > 0
    view = GradedLoners().view(graded(), 0)
    assert SearchBot(samples=30)(view, Random(0)) == HeuristicBot()(view, Random(0)) == Moon(0)
