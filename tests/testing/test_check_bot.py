"""`check_bot` passes good bots and shows where a bad one goes wrong."""

import random

import pytest

from euchre import FourHanded, Pass, Phase, Play, TwoMan
from euchre.bots import RandomBot
from euchre.testing import check_bot
from tests.testing.places import joker_up, stuck_dealer
from tests.testing.reports import pasted, reached
from tests.testing.test_check_variant import SixHanded

LEGAL, REPEATS = "a bot acts legally", "a bot repeats itself given the same rng"


def first(view, rng):
    assert view.phase not in (Phase.HAND_OVER, Phase.GAME_OVER)
    return view.legal_actions[0]


def always_passes(view, rng):
    return Pass() if view.phase is Phase.BIDDING else first(view, rng)


def revokes(view, rng):
    return Play(view.hand[0]) if view.phase is Phase.PLAYING else first(view, rng)


def answers_in_text(view, rng):
    return str(first(view, rng))


def fears_the_joker(view, rng):
    return view.legal_actions[99 if joker_up(view) else 0]


def own_dice(view, rng, dice=random.Random(0)):  # noqa: B008 (the fault)
    return dice.choice(view.legal_actions)


@pytest.mark.parametrize("variant", [FourHanded(defend_alone="always"), TwoMan(), SixHanded()])
@pytest.mark.parametrize("bot", [RandomBot(), first])
def test_a_good_bot_passes(bot, variant):
    assert check_bot(bot, variant) is None


@pytest.mark.parametrize(
    ("bot", "options", "law", "cause", "where"),
    [
        (always_passes, {}, LEGAL, "it chose Pass()", stuck_dealer),
        (revokes, {}, LEGAL, "it chose Play(", lambda state: state.trick),
        (answers_in_text, {}, LEGAL, "it chose 'pass'", lambda state: not state.history),
        (fears_the_joker, {"joker": True}, LEGAL, "IndexError", joker_up),
        (own_dice, {}, REPEATS, "with Random(", lambda state: not state.history),
    ],
)
def test_a_bad_bot_is_shown_its_fault(bot, options, law, cause, where):
    with pytest.raises(AssertionError) as caught:
        check_bot(bot, FourHanded(**options))
    assert str(caught.value).startswith(f'The law "{law}" is broken: {cause}')
    assert where(reached(str(caught.value)))
    with pytest.raises(AssertionError, match=f'^The law "{law}" is broken'):
        pasted(str(caught.value))


def test_a_class_is_not_a_bot():
    with pytest.raises(TypeError, match=r"write RandomBot\(\)"):
        check_bot(RandomBot, FourHanded())
