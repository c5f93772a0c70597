"""The weaker computer players."""

import pickle
from itertools import pairwise
from random import Random

import pytest

from euchre import Bid, BidAlone, Call, Discard, EuchreError, FourHanded, Pass, Play
from euchre.arena import duel
from euchre.bots import HeuristicBot, SearchBot, level
from euchre.knowledge import is_boss, partners, winning
from euchre.search import view_from
from euchre.testing import check_bot
from euchre.variants import BUILT_IN as GAMES
from tests.search.rules import BUILT_IN, SUBCLASSES, each

learners = pytest.mark.parametrize("bot", [level("beginner"), level("casual")], ids=repr)


def test_the_top_levels_are_the_library_bots():
    assert (level("club"), level("expert")) == (HeuristicBot(), SearchBot())


def test_an_unknown_level_is_refused_with_the_names():
    with pytest.raises(EuchreError, match="'beginner', 'casual', 'club', 'expert', not 'easy'"):
        level("easy")
    with pytest.raises(TypeError, match="level must be a str, not int"):
        level(1)


@learners
def test_a_learner_pickles_and_refuses_bad_input(bot):
    assert pickle.loads(pickle.dumps(bot)) == bot
    view = FourHanded().view(FourHanded().new_game(seed=0, dealer=0), 1)
    with pytest.raises(TypeError, match="rng must be a Random"):
        bot(view, 1)
    with pytest.raises(TypeError, match="view must be a View"):
        bot({}, Random(0))


@learners
@each(BUILT_IN | SUBCLASSES)
def test_a_learner_plays_any_rules(bot, variant):
    check_bot(bot, variant, hands=3)


@pytest.mark.parametrize(("name", "share"), [("beginner", 0.15), ("casual", 0.33)])
def test_each_wins_its_share_against_the_club_player(name, share):
    result = duel(FourHanded(), level(name), HeuristicBot(), games=200, seed=5)
    assert result.win_rate == pytest.approx(share, abs=0.05)


@pytest.mark.parametrize("kind", GAMES.values())
def test_the_levels_keep_their_order(kind):
    for weaker, stronger in pairwise(map(level, ["beginner", "casual", "club"])):
        assert duel(kind(), weaker, stronger, hands=400, seed=5).points_per_hand < 0


def decisions(bot, variant, hands):
    rng = Random(0)
    for seed in range(hands):
        state = variant.new_game(seed=seed)
        while not state.result:
            view = variant.view(state, state.to_act)
            yield view, (action := bot(view, rng))
            state = state.after(action)


@learners
@pytest.mark.parametrize("kind", GAMES.values())
def test_a_learner_never_makes_a_partner_wince(bot, kind):
    spared = 0
    for view, action in decisions(bot, kind(), 80):
        if isinstance(action, Call) and Pass() in view.legal_actions:
            order = view.variant.card_order(view.variant.make_contract(view, action))
            ours = [*view.hand, *[view.upcard] * (view.seat == view.dealer)]
            assert any(order.suit_of(card) is action.suit for card in ours)
        if isinstance(action, BidAlone):
            assert not isinstance(HeuristicBot()(view, Random(0)), Bid)
        if not isinstance(action, Play | Discard):
            continue
        order = view.variant.card_order(view.contract)
        cards = [other.card for other in view.legal_actions]
        trumps = [card for card in cards if order.suit_of(card) is view.trump]
        if isinstance(action, Discard):
            assert action.card not in trumps or trumps == cards
        elif (ahead := winning(view)) in partners(view):
            best = dict(view.trick)[ahead]
            trumping = order.suit_of(best) is not view.trump and trumps
            over = [card for card in cards if order.beats(card, best)]
            if (trumping or is_boss(view, best)) and over and over != cards:
                spared += 1
                assert action.card not in (over if is_boss(view, best) else trumps)
    assert spared or kind().players == 2


def test_a_beginner_misses_a_loner_and_a_casual_player_may():
    view = view_from(FourHanded(), seat=0, dealer=3, hand="JH JD AH KH 9S", upcard="9H")

    def choices(name):
        return {str(level(name)(view, Random(seed))) for seed in range(40)}

    assert "call H alone" not in choices("beginner")
    assert {"call H", "call H alone"} <= choices("casual")


@learners
@pytest.mark.parametrize("hand", ["JH JD AH 9C TS", "JH JD AH KH 9C", "JD AH KH QH 9C"])
def test_no_level_passes_a_plainly_good_hand(bot, hand):
    view = view_from(FourHanded(), seat=0, dealer=3, hand=hand, upcard="9H")
    assert Pass() not in {bot(view, Random(seed)) for seed in range(60)}


@learners
def test_the_last_to_play_wastes_no_bower(bot):
    story = "call H, discard 9C, play AS, play 9S, play KS"
    view = view_from(
        FourHanded(), seat=1, dealer=1, hand="JH TH 9C TD QD", upcard="9H", actions=story
    )
    assert str(bot(view, Random(0))) == "play 9H"


def test_a_beginner_forgets_that_the_ace_has_gone():
    story = "pass, call H, play AS, play 9S, play TS, play JS"
    view = view_from(
        FourHanded(), seat=0, dealer=3, hand="AS KS 9C TD QD", upcard="9H", actions=story
    )
    led = [str(level(name)(view, Random(0))) for name in ("beginner", "casual", "club")]
    assert led == ["play 9C", "play KS", "play KS"]
