from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from statistics import fmean, stdev

import attrs
import pytest

from euchre import BidEuchre, EuchreError, FourHanded, Outcome, SixHanded, ThreeHanded, TwoMan
from euchre.arena import BotError, _survey, survey
from tests.arena.test_duel import RANDOM, broken, meek, quits

PLACES = ["dealer", "first", "second", "third", "fourth", "fifth"]


@attrs.frozen(kw_only=True)
class Sudden(TwoMan):
    def ends_the_game(self, score, hands_played):
        return any(score)


def edge(end):
    points = list(end.result.points)
    return points.pop(end.variant.side_of(end.dealer)) - fmean(points)


@pytest.mark.parametrize("length", [{"hands": 60}, {"games": 6}], ids=["hands", "games"])
@pytest.mark.parametrize(
    "game", [FourHanded, TwoMan, ThreeHanded, SixHanded, BidEuchre], ids=lambda game: game.__name__
)
def test_every_rate_matches_a_count_of_the_hands(game, length, ends, monkeypatch):
    monkeypatch.setattr(_survey, "_BATCH", 25)
    variant = game(stick_the_dealer=False, hand_limit=4)
    result = survey(variant, RANDOM, seed=1, **length)
    hands = [state for end in ends for state in variant.replay(end) if state.result]
    counts = dict.fromkeys(result.rates, 0)
    for hand in hands:
        counts["thrown in"] += hand.contract is None
        counts["dealer's edge"] += edge(hand)
        counts["points a hand"] += sum(hand.result.points)
        if hand.contract:
            for who in ("anyone", PLACES[(hand.contract.maker - hand.dealer) % variant.players]):
                counts[f"{who} calls"] += 1
                counts[f"{who} goes alone"] += hand.contract.alone
                counts[f"{who} marches"] += hand.result.outcome is Outcome.MARCH
                counts[f"{who} is euchred"] += hand.result.outcome is Outcome.EUCHRE
    rates = {name: count / len(hands) for name, count in counts.items()}
    if "games" in length:
        rates["hands a game"] = len(hands) / 6
        rates["first dealer wins"] = fmean(
            1 / len(end.score)
            if end.winner is None
            else end.start.dealer in variant.sides[end.winner]
            for end in ends
        )
    assert {name: rate.value for name, rate in result.rates.items()} == pytest.approx(rates)
    assert (result.hands, result.games) == (len(hands), length.get("games"))
    assert (result.base, result.differences, result.notes) == (None, None, ())
    assert all(r.interval[0] <= r.value <= r.interval[1] for r in result.rates.values())


def test_a_base_game_is_played_on_the_same_deals_and_compared_in_pairs(ends):
    variant, base = FourHanded(canadian_loner=True), FourHanded()
    result = survey(variant, RANDOM, base=base, hands=61, seed=1)
    assert [end.deal for end in ends[::2]] == [end.deal for end in ends[1::2]]
    changes = [
        edge(ours) - edge(theirs) for ours, theirs in zip(ends[::2], ends[1::2], strict=True)
    ]
    margin = 2.0003 * sqrt(stdev(changes) ** 2 / 61 + 2 / (61 * 60))
    change = result.differences["dealer's edge"]
    assert change.value == pytest.approx(fmean(changes))
    assert change.interval == pytest.approx((change.value - margin, change.value + margin), 1e-3)
    assert result.rates == survey(variant, RANDOM, hands=61, seed=1).rates
    assert result.base == survey(base, RANDOM, hands=61, seed=1).rates != result.rates
    assert result.notes == ()


def test_what_never_happened_is_not_called_impossible():
    result = survey(TwoMan(), RANDOM, base=TwoMan(), hands=30, seed=1)
    assert result.rates["thrown in"].value == 0 < result.rates["thrown in"].interval[1]
    assert all(d.interval[0] < d.value == 0 < d.interval[1] for d in result.differences.values())


@pytest.mark.parametrize(
    ("variant", "length", "note"),
    [
        (TwoMan(joker=True), "hands", "different packs"),
        (TwoMan(target=5, same_dealer_redeals=True), "hands", "of target and same_dealer_redeals."),
        (Sudden(), "hands", "effect of ends_the_game."),
        (TwoMan(target=5), "games", None),
    ],
)
def test_a_comparison_says_what_it_cannot_show(variant, length, note):
    result = survey(variant, RANDOM, base=TwoMan(), seed=1, **{length: 8})
    if note:
        assert len(result.notes) == 1
        assert note in str(result).splitlines()[-1]
    else:
        assert result.notes == ()
        assert result.differences["hands a game"].interval[1] < 0


def test_the_table():
    def row(name, **options):
        result = survey(TwoMan(stick_the_dealer=False), meek, hands=100, seed=1, **options)
        return next(line for line in str(result).splitlines() if line.startswith(name)).split()[2:]

    assert row("thrown in") == ["100.00%", "97.07%", "to", "100.00%"]
    compared = row("dealer calls", base=TwoMan())
    assert compared == ["0.00%", "100.00%", "-100.00%", "-102.82%", "to", "-97.18%"]


def test_every_executor_gives_the_same_result_and_progress(pool):
    def run(executor):
        told = []
        options = {"seed": 3, "executor": executor, "progress": lambda *args: told.append(args)}
        return survey(TwoMan(joker=True), RANDOM, base=TwoMan(), hands=40, **options), told

    result, told = run(None)
    assert told == [(done + 1, 40) for done in range(40)]
    with ThreadPoolExecutor(3) as threads:
        assert run(pool) == run(threads) == (result, told)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"base": TwoMan}, TypeError, "base must be a Variant"),
        ({"base": FourHanded()}, EuchreError, r"base must have the sides \(\(0,\), \(1,\)\)"),
        ({"games": 1}, TypeError, "survey needs either hands= or games="),
        ({"bot": broken}, BotError, "^bot broken, in deal 1 of the survey with seed 1"),
        ({"bot": quits}, BotError, "quits failed with SystemExit"),
        (
            {"bot": lambda v, rng: None if v.variant.joker else meek(v, rng)}
            | {"base": TwoMan(joker=True)},
            BotError,
            "of the survey's base game",
        ),
    ],
)
def test_mistakes(change, error, message):
    with pytest.raises(error, match=message):
        survey(**{"variant": TwoMan(), "bot": meek, "hands": 1, "seed": 1} | change)
