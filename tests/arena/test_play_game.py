import sys
from random import Random

import pytest

from euchre import EuchreError, FourHanded, NextHand, Pass, Phase, TwoMan, View
from euchre.arena import BotError, play_game, play_on
from euchre.bots import RandomBot


@pytest.mark.parametrize("variant", [FourHanded(), TwoMan()], ids=["four", "two"])
def test_a_seed_fixes_the_whole_game(variant):
    bots = [RandomBot()] * variant.players
    state = play_game(variant, bots, seed=5)
    assert state.phase is Phase.GAME_OVER
    assert state.score[state.winner] >= 10 > state.score[1 - state.winner]
    assert variant.replay(state)[0] == variant.new_game(seed=5)
    assert state == play_game(variant, bots, seed=5) != play_game(variant, bots, seed=6)
    assert play_game(variant, bots) != play_game(variant, bots)


def test_each_bot_gets_its_own_view_and_is_never_asked_to_deal():
    asked = []

    def bot_at(seat):
        def bot(view, rng):
            assert (type(view), view.seat, isinstance(rng, Random)) == (View, seat, True)
            asked.append((seat, rng.choice(view.legal_actions)))
            return asked[-1][1]

        return bot

    state = play_game(FourHanded(), [bot_at(seat) for seat in range(4)], seed=1)
    assert asked == [step for step in state.history if step[1] != NextHand()]


def crashes(view, rng):
    raise KeyError("oops")


def passes(view, rng):
    return Pass()


@pytest.mark.parametrize(
    ("variant", "bot", "message"),
    [
        (TwoMan(), crashes, r"crashes failed with KeyError: 'oops' \(seed 3, after 0 actions"),
        (TwoMan(), passes, r"passes failed with IllegalActionError: .*stuck.*seed 3, after 3"),
        (TwoMan(), lambda view, rng: "pass", "must be an Action, not str"),
        (TwoMan(stick_the_dealer=False), passes, r"passes threw in \d+ hands in a row \(seed 3"),
    ],
)
def test_a_failing_bot_is_named_with_the_seed(variant, bot, message):
    with pytest.raises(EuchreError, match=message):
        play_game(variant, [bot, bot], seed=3)


@pytest.mark.parametrize(
    ("variant", "bots", "error", "message"),
    [
        (TwoMan(), [RandomBot()], EuchreError, "needs 2 bots, not 1"),
        (TwoMan(), [RandomBot] * 2, TypeError, r"write RandomBot\(\)"),
        (TwoMan(), [None] * 2, TypeError, "a bot must be a callable"),
        (TwoMan(), RandomBot(), TypeError, "bots must be a sequence"),
        (TwoMan, [RandomBot()] * 2, TypeError, "variant must be a Variant"),
    ],
)
def test_bad_arguments(variant, bots, error, message):
    with pytest.raises(error, match=message):
        play_game(variant, bots)


def test_play_on_finishes_a_game_from_any_position():
    variant, bots = FourHanded(), [RandomBot()] * 4
    game = play_game(variant, bots, seed=5)
    states = variant.replay(game)
    assert play_on(states[0], bots) == play_on(game, bots) == game
    between_hands = next(state for state in states if state.result)
    for state in (states[12], between_hands):
        end = play_on(state, bots, seed=1)
        assert end.phase is Phase.GAME_OVER
        assert state in variant.replay(end)
        assert end == play_on(state, bots, seed=1) != play_on(state, bots, seed=2)


def test_play_on_checks_its_arguments():
    state, bots = TwoMan().new_game(seed=1), [RandomBot()] * 2
    with pytest.raises(TypeError, match="state must be a State, not View"):
        play_on(state.variant.view(state, 0), bots)
    with pytest.raises(TypeError, match="seed must be an int"):
        play_on(state, bots, seed="1")


def test_a_player_of_one_game_may_quit_the_program():
    with pytest.raises(SystemExit):
        play_game(TwoMan(), [lambda view, rng: sys.exit()] * 2)


class NeverScores(TwoMan):
    def points(self, table, contract):
        return (0, 0)


class CannotScore(TwoMan):
    def points(self, table, contract):
        return {}[1]


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        (NeverScores, "nobody scored in 1000 hands"),
        (CannotScore, "^the rules of CannotScore failed"),
    ],
)
def test_faulty_rules_are_named_and_no_bot_is_blamed(kind, message):
    with pytest.raises(BotError, match=message):
        play_game(kind(), [RandomBot()] * 2, seed=1)
