import pickle
import re
import sys
from concurrent import futures
from concurrent.futures import ThreadPoolExecutor
from math import inf, sqrt
from operator import sub
from statistics import fmean, stdev
from traceback import format_exception

import pytest

from euchre import Call, EuchreError, FourHanded, NextHand, Pass, ThreeHanded, TwoMan, search
from euchre.arena import BotError, CostlyDeal, duel
from euchre.bots import HeuristicBot, RandomBot, level

RANDOM = RandomBot()


def meek(view, rng):
    """Passes when it may."""
    return view.legal_actions[0]


def cheat(view, rng):
    return NextHand() if view.dealer == 3 else meek(view, rng)


def broken(view, rng):
    raise KeyError("oops")


def quits(view, rng):
    sys.exit(0)


def leads(ends):
    return [(end.score[0] - end.score[1]) * (-1) ** n for n, end in enumerate(ends)]


@pytest.mark.parametrize("variant", [FourHanded(), TwoMan(target=1)])
def test_each_deal_is_played_from_both_sides(variant, ends):
    seen = []

    def a(view, rng):
        seen.append((len(ends), view.seat, view.variant, view.score))
        return meek(view, rng)

    result = duel(variant, a, RANDOM, hands=11, seed=1)
    assert [end.deal for end in ends[::2]] == [end.deal for end in ends[1::2]]
    assert len({end.deal for end in ends}) == 11
    assert [end.dealer for end in ends] == [n // 2 % variant.players for n in range(22)]
    assert all(seat % 2 == (half - 1) % 2 for half, seat, *_ in seen)
    assert {tuple(rest) for _, _, *rest in seen} == {(variant, (0, 0))}

    pairs = [(x + y) / 2 for x, y in zip(leads(ends)[::2], leads(ends)[1::2], strict=True)]
    mean, margin = sum(leads(ends)) / 22, 2.22814 * stdev(pairs) / sqrt(11)
    assert (result.points_per_hand, result.hands, result.seed) == (mean, 22, 1)
    assert result.interval == pytest.approx((mean - margin, mean + margin), abs=1e-4)
    assert (result.games, result.win_rate, result.win_rate_interval) == (None, None, None)


def test_games_count_every_hand_dealt_and_a_tie_as_half(ends):
    variant = TwoMan(hand_limit=2, stick_the_dealer=False)
    result = duel(variant, RANDOM, meek, games=40, seed=1)
    dealt = sum(state.result is not None for end in ends for state in variant.replay(end))
    won, tied = sum(lead > 0 for lead in leads(ends)), leads(ends).count(0)
    assert dealt > 160
    assert min(won, tied) > 0
    assert (result.games, result.hands) == (80, dealt)
    assert result.points_per_hand == sum(leads(ends)) / dealt
    assert result.win_rate == (won + tied / 2) / 80
    assert result.win_rate_interval[0] < result.win_rate < result.win_rate_interval[1]


def test_a_thrown_in_hand_scores_nothing(ends):
    result = duel(TwoMan(stick_the_dealer=False), RANDOM, meek, hands=30, seed=1)
    assert {end.hands_played for end in ends} == {0, 1}
    assert (result.hands, result.points_per_hand) == (60, sum(leads(ends)) / 60)


def test_swapping_the_bots_mirrors_the_result():
    one = duel(TwoMan(), meek, RANDOM, hands=20, seed=5)
    other = duel(TwoMan(), RANDOM, meek, hands=20, seed=5)
    assert one.points_per_hand == -other.points_per_hand != 0


def test_the_seed_that_was_drawn_repeats_the_duel():
    first, second = (duel(TwoMan(), meek, RANDOM, hands=5) for _ in range(2))
    assert first.seed != second.seed
    assert duel(TwoMan(), meek, RANDOM, hands=5, seed=first.seed) == first


def test_one_pair_has_no_bounds():
    assert duel(TwoMan(), meek, RANDOM, hands=1, seed=1).interval == (-inf, inf)


@pytest.mark.parametrize("length", [{"hands": 600}, {"games": 7}])
def test_every_executor_gives_the_same_result_and_progress(pool, length):
    def run(executor):
        told = []
        options = {"seed": 3, "executor": executor, "progress": lambda *args: told.append(args)}
        return duel(TwoMan(), meek, RANDOM, **length, **options), told

    (total,), (result, told) = length.values(), run(None)
    assert told == [(done + 1, total) for done in range(total)]
    with ThreadPoolExecutor(3) as threads:
        assert run(pool) == run(threads) == (result, told)


@pytest.mark.parametrize(
    ("a", "b", "message"),
    [
        (
            broken,
            meek,
            r"^bot a, in pair 1 of the duel with seed 9, .* broken failed with KeyError",
        ),
        (meek, quits, r"^bot b, in pair 1 .* quits failed with SystemExit: 0 .*<View"),
        (meek, cheat, r"^bot b, in pair 4 .* seat 3: cheat failed with IllegalActionError.*<View"),
    ],
)
def test_a_failing_bot_is_named_alike_everywhere(pool, a, b, message):
    errors = []
    for executor in (None, pool):
        with pytest.raises(BotError, match=message) as caught:
            duel(FourHanded(), a, b, hands=10**9, seed=9, executor=executor)
        errors.append(caught.value)
    assert str(errors[0]) == str(errors[1]) == str(pickle.loads(pickle.dumps(errors[0])))
    assert type(errors[0].__cause__).__name__ in message
    assert format_exception(errors[0].__cause__)[-1] in "".join(errors[1].__notes__)


def test_an_error_tells_how_to_reach_the_position():
    with pytest.raises(BotError) as caught:
        duel(FourHanded(), meek, cheat, hands=4, seed=9)
    found = re.search(r"by seat (\d).*\(seed (\d+), after 1 actions", str(caught.value))
    variant = FourHanded()
    state = variant.apply(variant.new_game(dealer=int(found[1]), seed=int(found[2])), Pass())
    assert repr(variant.view(state, 1)) in str(caught.value)


@pytest.mark.parametrize(
    ("length", "message"),
    [
        ({"hands": 3}, "threw in all of 6 hands"),
        ({"hands": 10**9}, "threw in all of 1000 hands"),
        ({"games": 1}, "bots a and b, .* threw in 1000 hands in a row"),
    ],
)
def test_bots_that_never_call_get_an_error(length, message):
    with pytest.raises(BotError, match=message):
        duel(TwoMan(stick_the_dealer=False), meek, meek, seed=1, **length)


def test_only_processes_need_bots_that_pickle(pool):
    def local(view, rng):
        return meek(view, rng)

    with pytest.raises(EuchreError, match=r"bot b \(local\) cannot be pickled"):
        duel(TwoMan(), meek, local, hands=2, executor=pool)
    with ThreadPoolExecutor(1) as threads:
        assert duel(TwoMan(), meek, local, hands=2, executor=threads).points_per_hand == 0


def test_a_pool_of_interpreters_works_unless_the_install_is_compiled(monkeypatch):
    if sys.version_info < (3, 14):
        stand_in = type("InterpreterPoolExecutor", (ThreadPoolExecutor,), {})
        monkeypatch.setattr(futures, "InterpreterPoolExecutor", stand_in, raising=False)
    bots = RandomBot(), RandomBot()
    with futures.InterpreterPoolExecutor(1) as pool:
        if search.COMPILED:
            with pytest.raises(EuchreError, match=r"cannot load in .*: use a ProcessPoolExecutor"):
                duel(TwoMan(), *bots, hands=2, executor=pool)
        else:
            assert duel(TwoMan(), *bots, hands=2, executor=pool).points_per_hand == 0
            with pytest.raises(EuchreError, match="cannot be pickled"):
                duel(TwoMan(), RandomBot(), lambda view, rng: None, hands=2, executor=pool)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"variant": TwoMan}, TypeError, "variant must be a Variant"),
        ({"a": RandomBot}, TypeError, r"write RandomBot\(\)"),
        ({"b": "random"}, TypeError, "a bot must be a callable"),
        ({"hands": None}, TypeError, "either hands= or games="),
        ({"games": 1}, TypeError, "either hands= or games="),
        ({"hands": 0}, EuchreError, "hands must be at least 1"),
        ({"hands": None, "games": 1e3}, TypeError, "games must be an int"),
        ({"score": (10, 0)}, EuchreError, "with this score the game is already over"),
        ({"score": (1, 2, 3)}, EuchreError, "score must list 2 sides"),
        ({"costliest": -1}, EuchreError, "costliest must be at least 0"),
        ({"seed": "7"}, TypeError, "seed must be an int"),
        ({"executor": 2}, TypeError, "executor must be an Executor"),
        ({"progress": True}, TypeError, "progress must be a callable"),
    ],
)
def test_bad_arguments(change, error, message):
    with pytest.raises(error, match=message):
        duel(**{"variant": TwoMan(), "a": meek, "b": meek, "hands": 1} | change)


@pytest.mark.parametrize("length", ["hands", "games"])
@pytest.mark.parametrize(
    ("variant", "score"), [(FourHanded(), (9, 6)), (ThreeHanded(), (8, 2, 5))], ids=["2", "3"]
)
def test_the_score_turns_with_the_first_bot_and_only_gains_count(variant, score, length, ends):
    seen, sides = set(), len(score)

    def a(view, rng):
        if view.hands_played == 0:
            side = variant.side_of(view.seat)
            seen.add(view.score[side:] + view.score[:side])
        return meek(view, rng)

    result = duel(variant, a, RANDOM, score=iter(score), seed=1, **{length: 6})
    assert seen == {score}
    total = 0
    for number, end in enumerate(ends):
        results = [state.result for state in variant.replay(end) if state.result]
        gains = [sum(result.points[side] for result in results) for side in range(sides)]
        total += gains.pop(number % sides) - fmean(gains)
    assert result.points_per_hand == pytest.approx(total / result.hands)


def test_an_error_gives_the_starting_score():
    with pytest.raises(BotError, match=r"by seat 0 at a score of \(3, 9\): broken failed"):
        duel(TwoMan(), meek, broken, hands=1, score=(3, 9))


@pytest.mark.parametrize("length", [{"hands": 40}, {"games": 12, "score": (7, 5, 6)}])
def test_the_costliest_deals_are_the_worst_and_earliest(pool, ends, length):
    variant = ThreeHanded()
    result = duel(variant, RANDOM, meek, costliest=3, seed=2, **length)
    deals = [tuple(ends[n : n + 3]) for n in range(0, len(ends), 3)]

    def loss(states):
        gains = [[*map(sub, end.score, end.start.score)] for end in states]
        return sum((sum(gain) - gain[side]) / 2 - gain[side] for side, gain in enumerate(gains))

    worst = sorted(deals, key=loss, reverse=True)[:3]
    assert result.costliest == tuple(CostlyDeal(loss=loss(deal), states=deal) for deal in worst)
    pooled = duel(variant, RANDOM, meek, costliest=3, seed=2, executor=pool, **length)
    assert pooled.costliest == result.costliest == pickle.loads(pickle.dumps(result)).costliest
    plain = duel(variant, RANDOM, meek, seed=2, **length)
    assert (plain, repr(plain), plain.costliest) == (result, repr(result), ())


def test_a_deal_that_cost_nothing_is_not_among_the_costliest():
    assert duel(TwoMan(), meek, meek, hands=5, costliest=3).costliest == ()


def eager(view, rng):
    return view.legal_actions[-1]


@pytest.mark.parametrize("variant", [TwoMan(target=3), ThreeHanded(target=3)], ids=["two", "three"])
@pytest.mark.parametrize("length", [{"hands": 15}, {"games": 6}], ids=["hands", "games"])
def test_against_a_third_bot_the_figures_are_the_differences_of_two_duels(variant, length):
    result = duel(variant, meek, eager, against=RANDOM, seed=1, **length)
    of_a, of_b = (duel(variant, bot, RANDOM, seed=1, **length) for bot in (meek, eager))
    assert (result.each, result.hands) == ((of_a, of_b), of_a.hands)
    assert result.points_per_hand == pytest.approx(of_a.points_per_hand - of_b.points_per_hand)
    if "games" in length:
        assert result.win_rate == pytest.approx(of_a.win_rate - of_b.win_rate)
        assert f"win rate {result.win_rate:+.1%} (" in str(result)
    with ThreadPoolExecutor(2) as pool:
        assert duel(variant, meek, eager, RANDOM, seed=1, executor=pool, **length) == result


def test_the_same_deals_tell_apart_two_bots_whose_own_intervals_overlap():
    def never_alone(view, rng):
        action = HeuristicBot()(view, rng)
        return Call(action.suit) if isinstance(action, Call) else action

    result = duel(FourHanded(), HeuristicBot(), never_alone, level("casual"), hands=300, seed=1)
    of_a, of_b = result.each
    assert of_a.interval[0] < of_b.interval[1]
    assert result.interval[0] > 0


def test_bots_that_never_differed_are_not_certainly_equal():
    result = duel(TwoMan(), meek, meek, RANDOM, games=5, seed=1)
    assert (result.points_per_hand, result.win_rate) == (0, 0)
    assert result.interval[0] < 0 < result.win_rate_interval[1]


def test_a_costly_deal_against_a_third_bot_has_the_playings_of_both():
    costliest = duel(TwoMan(), meek, eager, RANDOM, hands=20, seed=1, costliest=3).costliest
    losses = [sum(leads(deal.states[2:])) - sum(leads(deal.states[:2])) for deal in costliest]
    assert [deal.loss for deal in costliest] == losses == sorted(losses, reverse=True)
    assert (len(losses), min(losses) > 0) == (3, True)


def test_a_third_bot_is_checked_and_blamed():
    with pytest.raises(TypeError, match="a bot must be a callable"):
        duel(TwoMan(), meek, meek, 1000, hands=1)
    with pytest.raises(BotError, match="bot c, in pair 1"):
        duel(TwoMan(), meek, meek, broken, hands=1)
