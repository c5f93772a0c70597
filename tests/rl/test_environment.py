"""The environment, by PettingZoo's own tests and beside the game that it wraps."""

import pickle
from functools import partial
from random import Random

import pytest

pytest.importorskip("pettingzoo", reason="needs PettingZoo, from the rl extra")

import numpy as np
import pettingzoo
from pettingzoo.test import api_test, render_test, seed_test

from euchre import (
    Call,
    EuchreError,
    FourHanded,
    IllegalActionError,
    NextHand,
    Outcome,
    Phase,
    Rank,
    Result,
    Stage,
    ThreeHanded,
    TwoMan,
    rl,
)
from euchre.arena import play_on
from euchre.rl import env
from examples.variants.twelve_cards import TwelveCards
from tests.rl import policy
from tests.rl.test_encoding import Boasts
from tests.test_examples import BuckEuchre

GAMES = [
    ("euchre/four_handed-v1", {}),
    ("euchre/two_man-v1", {}),
    ("euchre/two_man-v1", {"max_cycles": 10}),
    ("euchre/four_handed-v1", {"hand_limit": 1, "joker": True, "defend_alone": "always"}),
    ("euchre/two_man-v1", {"target": 3, "no_trump": True, "lowest_rank": Rank.SEVEN}),
    (
        "euchre/four_handed-v1",
        {"hand_limit": 2, "going_under": "nines_and_tens", "partners_best": True},
    ),
    ("euchre/three_handed-v1", {"target": 3, "dummy": True}),
    ("euchre/six_handed-v1", {"target": 3}),
    ("euchre/bid_euchre-v1", {"hand_limit": 2, "packs": 2, "moon_cards": 3}),
]


def started(variant, seed=1, render_mode=None):
    table = env(variant, render_mode)
    table.reset(seed=seed)
    return table


def plain(seen):
    return {key: array.tolist() for key, array in seen.items()}


def snapshot(table):
    seen, *rest = table.last()
    return plain(seen), rest, table.agent_selection, dict(table.rewards)


def first_legal(table):
    return table.last()[0]["action_mask"].argmax()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "options"), GAMES)
def test_pettingzoos_own_tests_pass_without_warnings(name, options, caplog):
    make = partial(pettingzoo.make, "aec", name, **options)
    table = make()
    for seat, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(seat)
    api_test(table)
    seed_test(make)
    render_test(make)
    assert caplog.text == ""


@pytest.mark.filterwarnings("error")
def test_the_unwrapped_environment_passes_too():
    api_test(env(FourHanded(hand_limit=1)).unwrapped)


@pytest.mark.parametrize(
    ("max_cycles", "steps", "ending"),
    [(1, 2, "truncated"), (6, 12, "truncated"), (7, 14, "terminated"), (-1, 14, "terminated")],
)
def test_max_cycles_truncates_a_game_that_is_not_over(max_cycles, steps, ending):
    table = pettingzoo.make("aec", "euchre/two_man-v1", hand_limit=1, max_cycles=max_cycles)
    for _ in range(2):
        table.reset(seed=1)
        table.step(table.last()[0]["action_mask"].nonzero()[0][1])  # A call, and 13 more steps.
        for _ in range(steps - 1):
            assert table.last()[2:4] == (False, False)
            table.step(first_legal(table))
        for _ in table.agent_iter(2):
            assert table.last()[2:4] == (ending == "terminated", ending == "truncated")
            assert table.last()[0]["action_mask"].nonzero()[0].tolist() == [0]
            table.step(None)
        assert table.agents == []


@pytest.mark.parametrize(
    ("name", "variant"),
    [("four_handed", FourHanded(target=5)), ("two_man", TwoMan(target=5))],
)
def test_the_registry_passes_on_the_options(name, variant):
    table = pettingzoo.make("aec", f"euchre/{name}-v1", target=5)
    table.reset(seed=1)
    assert snapshot(table) == snapshot(started(variant))


@pytest.mark.parametrize(
    "variant", [FourHanded(defend_alone="always"), TwoMan(), FourHanded(hand_limit=1)]
)
def test_an_episode_is_the_game_with_the_same_seed(variant):
    table, state, rng = started(variant, 5), variant.new_game(seed=5), Random(5)
    returns = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        seat = table.possible_agents.index(agent)
        returns[agent] += reward
        view = variant.view(state, seat)
        assert seen["observation"].tolist() == table.encoding.observation(view).tolist()
        assert (terminated, truncated) == (state.phase is Phase.GAME_OVER, False)
        if terminated:
            table.step(None)
            continue
        assert seat == state.to_act
        numbers = seen["action_mask"].nonzero()[0]
        assert {table.encoding.action(view, n) for n in numbers} == {*view.legal_actions}
        table.step(number := rng.choice(numbers))
        state = variant.apply(state, table.encoding.action(view, number))
        lead = state.result.points[0] - state.result.points[1] if state.result else 0
        assert list(table.rewards.values()) == [lead, -lead] * (variant.players // 2)
        if state.phase is Phase.HAND_OVER:
            state = variant.apply(state, NextHand())
    lead = state.score[0] - state.score[1]
    assert lead != 0
    assert list(returns.values()) == [lead, -lead] * (variant.players // 2)


def test_a_seat_that_sits_out_is_skipped_and_still_rewarded():
    table = started(FourHanded(hand_limit=1))
    loner = table.agent_selection
    partner = table.agents[table.agents.index(loner) - 2]
    table.step(table.last()[0]["action_mask"].nonzero()[0][-1])
    while not table.terminations[loner]:
        assert table.agent_selection != partner
        assert not table.terminations[partner]
        table.step(first_legal(table))
    assert table.rewards[partner] == table.rewards[loner] != 0


def test_one_seed_fixes_every_later_episode():
    def episodes(table, seed):
        firsts = []
        for each in (seed, None, None):
            table.reset(seed=each)
            firsts.append(str(snapshot(table)))
        return firsts

    table = env(TwoMan())
    firsts = episodes(table, 0)
    assert episodes(table, 0) == episodes(env(TwoMan()), np.int64(0)) == firsts
    assert len({*firsts, *episodes(table, 1), *episodes(env(TwoMan()), None)}) == 9


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (60, IllegalActionError, "play .*: "),
        (62, EuchreError, "from 0 to 61"),
        (-1, EuchreError, "from 0 to 61"),
        *[(n, TypeError, "must be an integer") for n in (0.0, True, np.True_, np.array([1, 2]))],
        (None, EuchreError, "must act"),
    ],
)
def test_a_refused_action_changes_nothing(action, error, message):
    table = started(TwoMan())
    while not table.last()[1]:  # Until there is a reward to lose.
        table.step(first_legal(table))
    before = snapshot(table)
    with pytest.raises(error, match=message):
        table.step(action)
    assert snapshot(table) == before
    table.step(first_legal(table))
    assert snapshot(table) != before


def test_a_finished_agent_may_step_with_none_or_its_masked_pass():
    table = started(TwoMan(hand_limit=1))
    while not table.last()[2]:
        table.step(first_legal(table))
    assert table.last()[0]["action_mask"].nonzero()[0].tolist() == [0]
    with pytest.raises(EuchreError, match="the episode is over"):
        table.step(1)
    table.step(0)
    table.step(None)
    assert table.agents == []


def test_a_thousand_thrown_in_hands_in_a_row_truncate():
    table = started(TwoMan(stick_the_dealer=False))
    for _ in range(4 * 3):  # These do not count, since a hand is then played.
        table.step(0)
    table.step(table.last()[0]["action_mask"].nonzero()[0][-1])
    while not any(table.rewards.values()):
        table.step(first_legal(table))
    for _ in range(4 * 1000 - 1):
        table.step(0)
    assert not any(table.truncations.values())
    table.step(0)
    for _ in table.agent_iter(2):
        assert table.last()[2:4] == (False, True)
        assert table.last()[0]["action_mask"].nonzero()[0].tolist() == [0]
        table.step(None)
    assert table.agents == []


def test_an_environment_is_named_after_its_game():
    names = [env(variant).metadata["name"] for variant in (FourHanded(), TwoMan())]
    assert names == ["euchre_four_handed_v1", "euchre_two_man_v1"]


def test_a_pickled_environment_plays_on_alike():
    table = started(FourHanded())
    copy = pickle.loads(pickle.dumps(table))
    for each in (table, copy):
        each.reset()
        each.step(0)
    assert snapshot(copy) == snapshot(table)


def test_rendering_shows_the_selected_agents_cards_only(capsys):
    state = TwoMan().new_game(seed=1)
    text = started(TwoMan(), render_mode="ansi").render()
    shown = {card for card in TwoMan().pack if card.name in text}
    assert shown == {state.upcard, *state.hands[state.to_act]}
    assert capsys.readouterr().out == ""
    started(TwoMan(), render_mode="human")
    assert capsys.readouterr().out == text + "\n\n"
    with pytest.warns(UserWarning, match="pass render_mode"):
        assert started(TwoMan()).render() is None


@pytest.mark.parametrize(
    ("misuse", "error", "message"),
    [
        (lambda: env(TwoMan), TypeError, "variant must be a Variant"),
        (lambda: env(TwoMan(), "rgb_array"), EuchreError, "render_mode must be one of"),
        (lambda: env(TwoMan(), max_cycles=0), EuchreError, "max_cycles must be at least 1"),
        (lambda: started(TwoMan(), seed="1"), TypeError, "seed must be an integer"),
        (lambda: started(TwoMan()).observe("player_2"), EuchreError, "no agent 'player_2'"),
        (lambda: env(TwoMan()).step(0), AssertionError, "reset"),
    ],
)
def test_misuse_is_named(misuse, error, message):
    with pytest.raises(error, match=message):
        misuse()


def test_with_three_sides_a_reward_is_set_against_the_mean_of_the_others():
    table = started(ThreeHanded(hand_limit=1))
    while not any(table.terminations.values()):
        table.step(first_legal(table))
    assert sorted(table.rewards.values()) in ([-2, 1, 1], [-0.5, -0.5, 1], [-1.5, -1.5, 3])


class OverAtOnce(Stage):
    def begin(self, draft):
        draft.end_hand(Result((0, 0), Outcome.OTHER, "Nothing happened"))


def test_a_game_in_which_nobody_ever_decides_is_truncated():
    idle = type("Idle", (FourHanded,), {"stages": (OverAtOnce(), *FourHanded().stages)})()
    assert all(started(idle).truncations.values())
    with pytest.raises(EuchreError, match="nobody has anything to decide in Idle"):
        rl.VectorEnv(idle, num_envs=1).reset()


def test_an_action_that_only_one_score_allows_is_in_the_mask():
    class LateLow(FourHanded):
        def legal_calls(self, state):
            return [*super().legal_calls(state), *[Call(None, low=True)] * (min(state.score) == 9)]

        def new_game(self, **start):
            return super().new_game(score=(9, 9), **start)

    table = started(LateLow())
    assert table.last()[0]["action_mask"].sum() == 4
    table.step(table.last()[0]["action_mask"].nonzero()[0][-1])
    assert table.unwrapped._game.contract.low


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", [BuckEuchre, TwelveCards, Boasts])
def test_any_variant_is_an_environment(game):
    api_test(env(game(hand_limit=1)))


@pytest.mark.parametrize("variant", [FourHanded(hand_limit=1), BuckEuchre(hand_limit=1)])
def test_one_policy_plays_alike_in_all_three_environments(variant):
    encoding = rl.Encoding(variant)
    weights = policy.weights(encoding.action_space.n, encoding.observation_space.shape[0])

    def bot(view, rng):
        number = policy.choose(weights, encoding.observation(view), encoding.mask(view))
        return encoding.action(view, number)

    def played_on(state):
        return play_on(state, [bot] * variant.players)

    table = started(variant)
    start = table.unwrapped._game
    while not table.last()[2]:
        seen = table.last()[0]
        table.step(policy.choose(weights, seen["observation"], seen["action_mask"]))
    assert table.unwrapped._game == played_on(start)

    seat, over = rl.seat_env(variant, bot), False
    (seen, info), start = seat.reset(seed=1), seat.state
    while not over:
        seen, _, over, _, info = seat.step(policy.choose(weights, seen, info["action_mask"]))
    assert seat.state == played_on(start)

    tables = rl.VectorEnv(variant, num_envs=1)
    (seen, info), (start,) = tables.reset(seed=1), tables.states
    for state in variant.replay(played_on(start))[:-1]:
        assert tables.states == (state,)
        seen, *_, info = tables.step([policy.choose(weights, seen[0], info["action_mask"][0])])
