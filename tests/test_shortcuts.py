"""Under any scoring and any ending, each tool's shortcut agrees with playing on, or is refused."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from euchre import (
    BidEuchre,
    Card,
    EuchreError,
    FiveHanded,
    FourHanded,
    GameEnded,
    IllegalActionError,
    Outcome,
    Phase,
    Rank,
    Result,
    SixHanded,
    ThreeHanded,
    TwoMan,
    hosting,
)
from euchre.bots import SearchBot
from euchre.bots._model import result_with
from euchre.core.blanks import BlankError
from tests.search.rules import random_hand


def trumped(table, trick):
    suit_of = table.variant.card_order(table.contract).suit_of
    return suit_of(trick.plays[0][1]) is not table.trump is suit_of(dict(trick.plays)[trick.winner])


def quietly(table):
    try:
        return table.tricks[-1].plays[-1][1].rank is Rank.ACE
    except BaseException:
        return False


# Each gives what a side earns on top of the usual points, which are `usual`.
BY_THE_CONTRACT = {
    "loners pay more": lambda table, side, usual: usual * table.contract.alone,
    "makers may lose": lambda table, side, usual: -3 * (not usual and table.contract.maker in side),
    "a point each": lambda table, side, usual: 1,
}
BY_THE_TABLE = {
    "the dealer": lambda table, side, usual: table.dealer in side,
    "behind": lambda table, side, usual: usual * (table.score[0] < table.score[1]),
    "level": lambda table, side, usual: usual * (len({*table.score}) == 1),
    "the fifth hand": lambda table, side, usual: usual * (table.hands_played == 4),
    "the round": lambda table, side, usual: usual * (table.bidding_round == 2),
    "a jack turned up": lambda table, side, usual: usual * ("J" in str(table.upcard)),
    "the passes": lambda table, side, usual: -(len(table.bids) % 3 == 0),
}
BY_THE_TRICKS = {
    "the last trick": lambda table, side, usual: table.tricks[-1].winner in side,
    "the first trick": lambda table, side, usual: table.tricks[0].winner in side,
    "each trick": lambda table, side, usual: table.tricks_won[table.variant.sides.index(side)],
}
BY_THE_CARDS = {
    "the last ruff": lambda table, side, usual: usual * trumped(table, table.tricks[-1]),
    "an ace": lambda table, side, usual: any((s, Card.parse("AS")) in table.plays for s in side),
    "errors caught": lambda table, side, usual: usual * quietly(table),
}
BONUSES = BY_THE_CONTRACT | BY_THE_TABLE | BY_THE_TRICKS | BY_THE_CARDS
ENDINGS = {
    "ten": lambda score, hands: max(score) >= 10,
    "seven": lambda score, hands: max(score) >= 7,
    "skunk": lambda score, hands: max(score) >= 10 or (max(score) >= 7 and min(score) <= 0),
    "two clear": lambda score, hands: max(score) >= max(8, sorted(score)[-2] + 2),
    "ten or six hands": lambda score, hands: max(score) >= 10 or hands >= 6,
    "six hands, no tie": lambda score, hands: hands >= 6 and score.count(max(score)) == 1,
    "exactly nine": lambda score, hands: 9 in score,
    "sunk": lambda score, hands: max(score) >= 10 or min(score) <= -4,
}
GAMES = [
    (FourHanded, {"defend_alone": "always"}),
    (TwoMan, {}),
    (ThreeHanded, {}),
    (FiveHanded, {}),
    (SixHanded, {}),
    (BidEuchre, {}),
]


@cache
def house_game(game, bonuses, ending):
    base, options = GAMES[game]

    class House(base):
        def points(self, table, contract):
            return [
                usual + sum(int(BONUSES[name](table, side, usual)) for name in bonuses)
                for side, usual in zip(self.sides, super().points(table, contract), strict=True)
            ]

        def ends_the_game(self, score, hands_played):
            return ENDINGS[ending](score, hands_played)

    return House(**options)


house_games = st.builds(
    house_game,
    st.sampled_from(range(len(GAMES))),
    st.lists(st.sampled_from([*BONUSES]), min_size=1, max_size=2, unique=True).map(tuple),
    st.sampled_from([*ENDINGS]),
)
seeds = st.integers(0, 2**32)


def some_hand(variant, rng):
    """The states of a hand that is played out, from any point in a game."""
    while True:
        score, played = [rng.randint(-3, 9) for _ in variant.sides], rng.randint(0, 5)
        if not variant.ends_the_game(score, played):
            start = variant.new_game(seed=rng.getrandbits(32), score=score, hands_played=played)
            if (states := random_hand(start, rng))[-1].tricks:
                return states


def ends(state):
    if state.result:
        yield state
    else:
        for action in state.variant.legal_actions(state):
            yield from ends(state.variant.apply(state, action))


def makers_tricks(end):
    return sum(trick.winner in end.contract.makers for trick in end.tricks)


def searches(variant, rng):
    """Whether the search's shortcut answers, each time that it is put to the test."""
    *states, end = some_hand(variant, rng)
    for state in [state for state in states if state.phase is Phase.PLAYING][::3]:
        try:
            assert result_with(state, state.true_contract, makers_tricks(end)) == end.result
            yield True
        except BlankError:
            yield False


def claims(variant, rng):
    """The same for the claims of seats that are sure of the last two tricks."""
    states = some_hand(variant, rng)
    for state in [s for s in states[:-1] if len(s.tricks) >= len(states[-1].tricks) - 2]:
        for seat in range(variant.players):
            try:
                claimed = hosting.claim(state, seat)
            except IllegalActionError as error:
                yield from [False] * ("points depend" in str(error))
                continue
            kept = [
                (end.result, end.score, end.phase)
                for end in ends(state)
                if all(trick.winner == seat for trick in end.tricks[len(state.tricks) :])
            ]
            assert {*kept} == {(claimed.result, claimed.score, claimed.phase)}
            yield True


def sheets(variant, rng, share=0.5):
    """The same for a score sheet that is told this share of what it may be."""
    first, *_, end = some_hand(variant, rng)
    contract, winners = end.contract, [trick.winner for trick in end.tricks]
    told = {"maker": contract.maker, "tricks": makers_tricks(end), "alone": contract.alone}
    more = {
        "tricks": [*map(winners.count, range(variant.players))],
        "partner": next((seat for seat in contract.makers if seat != contract.maker), None),
        "bid": contract.tricks_needed,
        "trump": contract.trump or ("low" if contract.low else "notrump"),
        "bidding_round": end.bidding_round,
        **{name: getattr(first, name) for name in ("dealer", "score", "hands_played")},
    }
    told |= {name: value for name, value in more.items() if rng.random() < share}
    try:
        sheet = hosting.score_hand(variant, lone_defender=contract.lone_defender, **told)
    except EuchreError as error:
        if "the points depend on" not in str(error):
            raise
        yield False
    else:
        assert sheet == end.result
        yield True


@pytest.mark.parametrize("shortcut", [searches, claims, sheets])
@settings(max_examples=150)
@given(house_games, seeds)
def test_a_shortcut_to_the_points_agrees_with_playing_on(shortcut, variant, seed):
    for _ in shortcut(variant, Random(seed)):
        pass


@pytest.mark.parametrize("bonus", BONUSES)
def test_a_shortcut_is_refused_only_by_a_rule_that_reads_what_it_lacks(bonus):
    variant, rng = house_game(0, (bonus,), "skunk"), Random(0)

    def answers(shortcut, *more):
        return {answer for _ in range(30) for answer in shortcut(variant, rng, *more)}

    def always(expected):
        return {True} if expected else {False}

    plain = bonus in BY_THE_CONTRACT | BY_THE_TABLE
    assert answers(searches) == always(plain or bonus == "each trick")
    assert answers(claims) == always(bonus not in BY_THE_CARDS)
    if bonus != "a jack turned up":  # A sheet has no upcard, but a first-round call may rule it in.
        told_all = (plain and bonus != "the passes") or bonus == "each trick"
        assert answers(sheets, 1) == always(told_all)


@settings(max_examples=100)
@given(house_games, seeds)
def test_the_points_needed_are_the_fewest_that_win(variant, seed):
    start = some_hand(variant, Random(seed))[0]
    needed = variant.public_view(start).points_needed

    def wins(side, points):
        award = tuple(points * (each == side) for each in range(len(variant.sides)))
        end = hosting.adjudicate(start, Result(award, Outcome.OTHER))
        return end.phase is Phase.GAME_OVER and end.winner == side

    fewest = [
        next((n for n in range(30) if wins(side, n)), None) for side in range(len(start.score))
    ]
    assert needed == (None if None in fewest else tuple(fewest))


@settings(max_examples=100)
@given(house_games, seeds)
def test_the_events_end_the_game_when_the_variant_does(variant, seed):
    end = some_hand(variant, Random(seed))[-1]
    told = [event.winner for event in variant.events(end, None) if isinstance(event, GameEnded)]
    assert told == [end.winner] * variant.ends_the_game(end.score, end.hands_played)


@settings(max_examples=20)
@given(house_games, seeds)
def test_advice_on_the_last_card_is_what_then_happens(variant, seed):
    rng = Random(seed)
    for _ in range(8):
        *_, last, end = some_hand(variant, rng)
        if last.contract.undeclared:  # The seat cannot yet tell how the points will fall.
            continue
        side, points = variant.side_of(last.to_act), end.result.points
        (found,) = SearchBot(samples=4).analyse(variant.view(last, last.to_act), rng).values()
        others = (sum(points) - points[side]) / (len(points) - 1)
        assert found.points == pytest.approx(points[side] - others)
        if end.phase is Phase.GAME_OVER:
            best = max(end.score)
            share = (end.score[side] == best) / end.score.count(best)
            assert found.win_chance == pytest.approx(share)
