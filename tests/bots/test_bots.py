"""What both thinking bots must get right. Close decisions are left to the benchmarks."""

import ast
import inspect
import shutil
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from random import Random

import pytest

from euchre import Card, Deal, Discard, EuchreError, FourHanded, Play, TwoMan
from euchre.arena import duel
from euchre.bots import HeuristicBot, RandomBot, SearchBot
from euchre.knowledge import winning
from euchre.testing import check_bot
from tests.bots.turning import TURNS, turned, turned_view
from tests.helpers import TOP_FIVE, four, make_deal, position
from tests.search.rules import BUILT_IN, SUBCLASSES, each, random_hand
from tests.test_docs import PUBLIC_MODULES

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


def test_heuristic_bot_can_be_copied_since_it_imports_only_public_names(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(inspect.getfile(HeuristicBot)).parent, tmp_path / "my_own_bot")
    trees = [ast.parse(file.read_text(encoding="utf-8")) for file in folder.glob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    ours = [node for node in imports if "euchre" in ast.unparse(node)]
    assert ours
    for node in ours:
        assert node.module in PUBLIC_MODULES
        assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)
    attributes = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    assert [name for name in attributes if name.startswith("_") and not name.endswith("__")] == []
    monkeypatch.syspath_prepend(tmp_path)
    copy = import_module("my_own_bot").HeuristicBot()
    assert duel(FourHanded(), copy, HeuristicBot(), hands=5, seed=1).points_per_hand == 0


@both
def test_it_names_the_cause_when_given_a_dict(bot):
    with pytest.raises(TypeError, match="view must be a View, not dict"):
        bot({"seat": 0}, Random(0))


def test_heuristic_bot_knows_that_the_upcard_lies_with_a_dealer_who_sits_out():
    # With the right bower out of play the left is boss, so the defender leads it to run its spades.
    deal = make_deal(["JD 9C KS QS AS", "AH KH QH KC AC", "9D TD QD KD AD", "9S TS JS TC 9H"], "JH")
    state = position(FourHanded(), "pass, call H alone, discard 9S", deal)
    assert choice(HeuristicBot(), state) == "play JD"


def dealt(hands, upcard, actions="", score=(0, 0), **options):
    """A position that seat 3 deals. Hands are given by seat, and filled up from the pack."""
    given = [hands.get(seat, "").split() for seat in range(4)]
    named = {upcard, *chain(*given)}
    rest = (str(card) for card in FourHanded().pack if str(card) not in named)
    filled = [" ".join([*hand, *islice(rest, 5 - len(hand))]) for hand in given]
    table = {"dealer": 3, "score": score, "options": options}
    return table | {"hands": filled, "upcard": upcard, "actions": actions.split(",")}


JUNK, PASSES = {0: "9C TC TD 9S QS"}, "pass," * 4
LONE = PASSES + "pass, call H alone, play TD"
DUCK = "call S, discard 9D, play "
DRAWN = PASSES + "call H alone, play JD, play JH, play 9H, play 9C, play TC, play AC"
MAXIMS = {
    "blocks at 9-6": (dealt(JUNK, "9H", score=(9, 6)), "call H"),
    "blocks at 9-7": (dealt(JUNK, "AH", score=(9, 7)), "call H"),
    "no block at 9-5": (dealt(JUNK, "JH", score=(9, 5)), "pass"),
    "no block at 9-8": (dealt(JUNK, "JH", score=(9, 8)), "pass"),
    "no block at 8-6": (dealt(JUNK, "JH", score=(8, 6)), "pass"),
    "no block without loners": (dealt(JUNK, "JH", score=(9, 6), loners=False), "pass"),
    "no block with the right": (dealt({0: "JH TC TD 9S QS"}, "AH", score=(9, 6)), "pass"),
    "no block with a guarded left": (dealt({0: "JD 9H TD 9S TC"}, "JH", score=(9, 7)), "pass"),
    "blocks with a bare left": (dealt({0: "JD 9C TD 9S TC"}, "JH", score=(9, 7)), "call H"),
    "an ace may stop a loner": (dealt({0: "AC TC TD 9S QS"}, "9H", score=(9, 6)), "pass"),
    "but not with a bower up": (dealt({0: "AC TC TD 9S QS"}, "JH", score=(9, 6)), "call H"),
    "waits for next": (dealt({0: "JC JS AS KS 9C"}, "TC"), "pass"),
    "and then calls it": (dealt({0: "JC JS AS KS 9C"}, "TC", PASSES), "call S alone"),
    "waits, and does not go under": (
        dealt({0: "JC JS 9S TS 9C"}, "TC", going_under="nines_and_tens"),
        "pass",
    ),
    "orders a hand that is worse in next": (dealt({0: "JC AC KC 9D TD"}, "9C"), "call C"),
    "calls next light": (dealt({0: "QS TS 9D TH AH"}, "9C", PASSES), "call S"),
    "does not cross light": (dealt({0: "QD TD 9S TH AH"}, "9C", PASSES), "pass"),
    "the dealer's partner crosses": (dealt({1: "KD QD KS QS AH"}, "9C", "pass," * 5), "call D"),
    "alone on the top trumps": (dealt({0: "JH JD AH 9C 9S"}, "9D", PASSES), "call H alone"),
    "but not with a joker out": (dealt({0: "JH JD AH 9C 9S"}, "9D", PASSES, joker=True), "call H"),
    "discards a bare king": (dealt({3: "JH AH KC 9S TS"}, "9H", "call H"), "discard KC"),
    "but not from ace, king, nine": (dealt({3: "JH AH AS KS 9S"}, "9H", "call H"), "discard 9S"),
    "a loner trumps high": (dealt({0: "TD", 1: "JH JD AH 9H AS"}, "9D", LONE), "play AH"),
    "with five trumps too": (dealt({0: "TD", 1: "JH JD KH TH 9H"}, "9D", LONE), "play KH"),
    "but keeps its best two": (dealt({0: "TD", 1: "JH JD 9H AC AS"}, "9D", LONE), "play 9H"),
    "a loner draws trumps again": (
        dealt(
            {0: "JD KH QH AC AS", 1: "JH 9C QC", 3: "9H AH TC KC"},
            "9D",
            DRAWN,
        ),
        "play KH",
    ),
    "ducks second hand": (
        dealt({0: "9H", 1: "JS 9C TC TD QD", 3: "9D"}, "QS", DUCK + "9H"),
        "play 9C",
    ),
    "but trumps an ace": (
        dealt({0: "AH", 1: "JS 9C TC TD QD", 3: "9D"}, "QS", DUCK + "AH"),
        "play JS",
    ),
    "and uses a small trump": (
        dealt({0: "9H", 1: "9S 9C TC TD QD", 3: "9D"}, "QS", DUCK + "9H"),
        "play 9S",
    ),
    "keeps the left over the ace": (
        dealt({0: "JH", 1: "JD AH", 3: "9S"}, "9H", "call H, discard 9S, play JH"),
        "play AH",
    ),
    "keeps the left over the ace under the joker": (
        dealt(
            {0: "Joker", 1: "JD AH", 3: "9S"}, "9H", "call H, discard 9S, play Joker", joker=True
        ),
        "play AH",
    ),
    "a defender does not draw trumps": (
        dealt({0: "JH AC 9S TS 9D", 3: "QS"}, "9H", "pass, call H, discard QS"),
        "play AC",
    ),
    "a maker does, for its ace": (dealt({0: "JD KH AC 9S TD"}, "9D", PASSES + "call H"), "play JD"),
}


@pytest.mark.parametrize(("case", "move"), MAXIMS.values(), ids=list(MAXIMS))
def test_heuristic_bot_knows_the_maxims(case, move):
    for turn in range(TURNS):
        assert str(HeuristicBot()(turned_view(case, turn), Random(0))) == turned(move, turn)


@each({name: BUILT_IN[name] for name in ("four", "joker", "33 cards", "six", "bid", "two")})
def test_heuristic_bot_throws_the_lowest_loser_of_a_suit(variant):
    throws = 0
    for seed in range(30):
        for state in random_hand(variant.new_game(seed=seed), Random(seed))[:-1]:
            view = variant.view(state, state.to_act)
            action = HeuristicBot()(view, Random(0))
            if not (isinstance(action, Discard) or (isinstance(action, Play) and view.trick)):
                continue
            order, card = variant.card_order(view.contract), action.card
            if view.trick and order.beats(card, dict(view.trick)[winning(view)]):
                continue
            choices = [other.card for other in view.legal_actions]
            suit = [other for other in choices if order.suit_of(other) is order.suit_of(card)]
            assert card == min(suit, key=order.strength)
            throws += len(suit) > 1
    assert throws > 20
