"""`rl.VectorEnv` and `rl.seat_env`."""

import copy
import pickle

import pytest

pytest.importorskip("pettingzoo", reason="needs PettingZoo, from the rl extra")

import numpy as np
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers import vector
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

from euchre import EuchreError, FourHanded, IllegalActionError, ThreeHanded, rl
from euchre.bots import HeuristicBot, RandomBot
from examples.variants.buck_euchre import BuckEuchre
from tests.rl.test_encoding import EVERY
from tests.search.rules import each


def any_legal(mask, rng):
    return (rng.random(mask.shape) + mask).argmax(axis=-1)


def run(tables, seed, steps):
    rng, results = np.random.default_rng(0), [tables.reset(seed=seed)]
    for _ in range(steps):
        results.append(tables.step(any_legal(results[-1][-1]["action_mask"], rng)))
    return results


@each(EVERY)
def test_each_row_is_the_view_of_the_seat_to_act(variant):
    tables, rng = rl.VectorEnv(variant, num_envs=2), np.random.default_rng(0)
    seen, info = tables.reset(seed=0)
    for _ in range(60):
        assert tables.observation_space.contains(seen)
        for game, state in enumerate(tables.states):
            view = variant.view(state, int(info["seat"][game]))
            assert (seen[game] == tables.encoding.observation(view)).all()
            assert info["action_mask"][game].sum() == len(view.legal_actions) > 0
        seen, *_, info = tables.step(any_legal(info["action_mask"], rng))


def test_rewards_are_each_hands_points_and_a_finished_game_is_replaced():
    tables, rng = rl.VectorEnv(ThreeHanded(target=3), num_envs=3), np.random.default_rng(0)
    (_, info), games = tables.reset(seed=1), 0
    for _ in range(150):
        before, seats, actions = tables.states, info["seat"], any_legal(info["action_mask"], rng)
        _, own, terminated, truncated, info = tables.step(actions)
        for game, state in enumerate(before):
            view = state.variant.view(state, state.to_act)
            end = state.after(tables.encoding.action(view, actions[game]))
            points = np.array(end.result.points if end.result else (0, 0, 0))
            assert info["rewards"][game].tolist() == (1.5 * points - points.sum() / 2).tolist()
            assert own[game] == info["rewards"][game, 0]
            assert info["hand_over"][game] == bool(end.result)
            assert (terminated[game], truncated[game]) == (end.winner is not None, False)
            if terminated[game]:
                games += 1
                last = tables.encoding.observation(end.variant.view(end, state.to_act))
                assert (info["final_obs"][game] == last).all()
                final = info["final_info"]
                assert (final["seat"][game], final["hand_over"][game]) == (seats[game], True)
                assert (final["rewards"][game] == info["rewards"][game]).all()
                assert (info["_final_info"] == terminated).all()
                assert tables.states[game].history == ()
    assert games > 3


def test_the_logged_return_is_the_final_margin_of_seat_0():
    tables, rng = rl.VectorEnv(FourHanded(target=5), num_envs=1), np.random.default_rng(0)
    counted, margins = RecordEpisodeStatistics(tables), []
    _, info = counted.reset(seed=0)
    while len(margins) < 5:
        (state,), actions = tables.states, any_legal(info["action_mask"], rng)
        *_, over, _, info = counted.step(actions)
        if over[0]:
            view = state.variant.view(state, state.to_act)
            ours, theirs = state.after(tables.encoding.action(view, actions[0])).score
            margins.append(ours - theirs)
    assert [*counted.return_queue] == margins


def test_gymnasium_samples_from_the_masks():
    tables, table = rl.VectorEnv(FourHanded(), num_envs=2), rl.seat_env(FourHanded(), RandomBot())
    (_, infos), (_, info) = tables.reset(seed=0), table.reset(seed=0)
    for _ in range(10):
        *_, infos = tables.step(tables.action_space.sample(tuple(infos["action_mask"])))
        *_, info = table.step(table.action_space.sample(info["action_mask"]))
        assert "illegal_action" not in info
    assert table.action_masks().dtype == np.bool_


@pytest.mark.parametrize("again", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_of_an_environment_goes_on_as_the_original_does(again):
    game = FourHanded(target=2)
    for table in (rl.VectorEnv(game, num_envs=2), rl.seat_env(game, RandomBot())):
        _, info = table.reset(seed=0)
        twin, rng = again(table), np.random.default_rng(0)
        for _ in range(60 if isinstance(table, rl.VectorEnv) else 4):
            *_, info = step = table.step(action := any_legal(info["action_mask"], rng))
            assert data_equivalence(step[:4], twin.step(action)[:4], exact=True)
    table = rl.env(game)
    table.reset(seed=0)
    assert data_equivalence(again(table).last(), table.last(), exact=True)


@pytest.mark.parametrize(
    "wrap",
    [
        vector.NormalizeObservation,
        vector.FlattenObservation,
        lambda tables: vector.TransformObservation(tables, abs),
        lambda tables: vector.DtypeObservation(tables, np.float64),
    ],
)
def test_the_wrappers_that_the_manual_names_refuse_resets_in_the_same_step(wrap):
    with pytest.raises((ValueError, AssertionError)):  # Which it is depends on the version.
        wrap(rl.VectorEnv(FourHanded(), num_envs=2))


def test_a_seed_repeats_its_games():
    first, again, other = (
        run(rl.VectorEnv(FourHanded(hand_limit=1), num_envs=3), seed, 50) for seed in (1, 1, 2)
    )
    assert data_equivalence(first, again, exact=True)
    assert not data_equivalence(first[0], other[0])


def test_an_illegal_action_raises_with_its_reason_and_changes_no_game():
    tables = rl.VectorEnv(FourHanded(), num_envs=3)
    with pytest.raises(EuchreError, match=r"call reset\(\) before step"):
        tables.step([0, 0, 0])
    tables.reset(seed=0)
    before = tables.states
    with pytest.raises(IllegalActionError, match="in game 2") as refused:
        tables.step([0, 0, tables.single_action_space.n - 1])
    assert refused.value.reason.code == "wrong_phase"
    for wrong in ([0, 0], [0.0, 0, 0], [0, -1, 0], [0, 0, 999], [True] * 3):
        with pytest.raises(EuchreError, match="must be"):
            tables.step(wrong)
    assert tables.states == before


def test_the_critic_is_shown_every_hand():
    tables = rl.VectorEnv(FourHanded(), num_envs=2)
    seen, _ = tables.reset(seed=0)
    hands = tables.hands().reshape(2, 4, 24)
    assert (hands[:, 0] == seen[:, tables.encoding.blocks["hand"]]).all()
    assert (hands.sum(axis=2) == 5).all()
    assert hands.sum(axis=1).max() == 1


def test_gymnasiums_wrappers_work():
    # One at a time, since Gymnasium 1.1 cannot put these two together for any environment.
    game, rng, lengths = FourHanded(target=1), np.random.default_rng(0), []
    listed = DictInfoToList(rl.VectorEnv(game, num_envs=2))
    counted = RecordEpisodeStatistics(rl.VectorEnv(game, num_envs=2))
    (_, infos), _ = listed.reset(seed=0), counted.reset(seed=0)
    for _ in range(60):
        actions = [any_legal(info["action_mask"], rng) for info in infos]
        infos, info = listed.step(actions)[-1], counted.step(actions)[-1]
        if "episode" in info:
            lengths += [*info["episode"]["l"][info["_episode"]]]
    assert lengths
    assert all(10 < length < 30 for length in lengths)


@pytest.mark.parametrize("variant", [FourHanded(), BuckEuchre()], ids=["four", "buck"])
def test_one_seat_passes_gymnasiums_checks(variant):
    check_env(rl.seat_env(variant, HeuristicBot()), skip_render_check=True)


@pytest.mark.parametrize("seat", [0, 3])
def test_a_seats_return_is_its_final_margin(seat):
    table, rng = rl.seat_env(FourHanded(), RandomBot(), seat=seat), np.random.default_rng(0)
    table.reset(seed=0)
    total, over = 0, False
    while not over:
        assert table.state.to_act == seat
        _, reward, over, _, _ = table.step(any_legal(table.action_masks(), rng))
        total += reward
    assert total == table.state.score[seat % 2] - table.state.score[1 - seat % 2]
    with pytest.raises(EuchreError, match="the game is over"):
        table.step(0)


def test_a_seats_illegal_action_forfeits_the_game_with_the_reason():
    table = rl.seat_env(FourHanded(), HeuristicBot())
    table.reset(seed=0)
    _, reward, terminated, _, info = table.step(table.action_masks().argmin())
    assert (reward, terminated) == (-10, True)
    assert ": " in info["illegal_action"]
