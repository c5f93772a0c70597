"""What both thinking bots must get right. Close decisions are left to the benchmarks."""

import ast
import inspect
from importlib import import_module
from random import Random

import pytest

from euchre import Card, Deal, EuchreError, FourHanded, TwoMan
from euchre.arena import duel
from euchre.bots import HeuristicBot, RandomBot, SearchBot
from euchre.testing import check_bot
from tests.helpers import four, make_deal, position
from tests.search.rules import BUILT_IN, SUBCLASSES, each

both = pytest.mark.parametrize(
    "bot", [HeuristicBot(), SearchBot(samples=60)], ids=["heuristic", "search"]
)


def choice(bot, state):
    return str(bot(state.variant.view(state, state.to_act), Random(0)))


@each(BUILT_IN | SUBCLASSES)
def test_heuristic_bot_plays_any_rules(variant):
    check_bot(HeuristicBot(), variant, hands=5)


@each(BUILT_IN | SUBCLASSES)
def test_search_bot_plays_any_rules(variant):
    check_bot(SearchBot(samples=2), variant, hands=1)


TOP_FIVE = make_deal(["JH JD AH KH QH", "9C TC QC KC AC", "9D TD QD KD AD", "9S TS JS QS KS"], "9H")


@both
def test_it_goes_alone_with_the_top_five_trumps(bot):
    assert choice(bot, position(FourHanded(), deal=TOP_FIVE)) == "call H alone"


@both
def test_it_does_not_go_alone_at_nine_points(bot):
    # As the dealer in the second round it must call, so only the loner is in question.
    deal = Deal(TOP_FIVE.hands[::-1], Card.parse("AS"))
    for score, call in [((0, 0), "call H alone"), ((0, 9), "call H")]:
        assert choice(bot, position(FourHanded(), "pass," * 7, deal, score=score)) == call


@both
def test_it_passes_junk(bot):
    deal = make_deal(["9C TC 9D TD 9S", "JD AH KH AS KS", "JC QC KC AC QS", "QD KD AD TS JS"], "JH")
    assert choice(bot, position(FourHanded(), deal=deal)) == "pass"


@both
def test_it_does_not_trump_its_partners_ace(bot):
    # Seat 3 plays last, and has a worthless diamond to throw on its partner's ace of clubs.
    deal = make_deal(["9C TS QS KS AD", "AC JD 9S TD KC", "TC QC JC KD QD", "JH AH KH 9D JS"], "QH")
    state = position(FourHanded(), "pass, call H, discard JS, play 9C, play AC, play TC", deal)
    assert choice(bot, state) == "play 9D"


@both
def test_it_refuses_a_view_off_turn(bot):
    with pytest.raises(EuchreError, match="seat 1 has nothing to decide"):
        bot(FourHanded().view(four(), 1), Random(0))


@pytest.mark.parametrize("variant", [FourHanded(), TwoMan()], ids=["four", "two"])
@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(samples=3)], ids=["heuristic", "search"])
def test_it_beats_random_play(bot, variant):
    low, _ = duel(variant, bot, RandomBot(), hands=20, seed=1).interval
    assert low > 0


def test_heuristic_bot_can_be_copied_since_it_imports_only_public_names():
    nodes = [*ast.walk(ast.parse(inspect.getsource(inspect.getmodule(HeuristicBot))))]
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    ours = [node for node in imports if "euchre" in ast.unparse(node) or getattr(node, "level", 0)]
    assert ours
    for node in ours:
        assert "._" not in node.module
        assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)
    attributes = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    assert [name for name in attributes if name.startswith("_") and name != "__name__"] == []


@both
def test_it_names_the_cause_when_given_a_dict(bot):
    with pytest.raises(TypeError, match="view must be a View, not dict"):
        bot({"seat": 0}, Random(0))


def test_heuristic_bot_knows_that_the_upcard_lies_with_a_dealer_who_sits_out():
    # With the right bower out of play the left is boss, so the defender leads it.
    deal = make_deal(["JD 9C TS QS AS", "AH KH QH KC AC", "9D TD QD KD AD", "9S KS JS TC 9H"], "JH")
    state = position(FourHanded(), "pass, call H alone, discard 9S", deal)
    assert choice(HeuristicBot(), state) == "play JD"
