"""Options describe themselves, and what they say is so."""

import json
from functools import cache
from itertools import islice
from random import Random
from typing import Literal

import attrs
import pytest

from euchre import (
    BidEuchre,
    Card,
    EuchreError,
    FiveHanded,
    FourHanded,
    Outcome,
    Pass,
    Rank,
    Scoring,
    SixHanded,
    Suit,
    ThreeHanded,
    TwoMan,
    records,
    scoring,
)
from euchre.house_rules import HouseRule, change, describe, field
from euchre.stages import Bidding, Discarding, Playing
from euchre.variants import BUILT_IN


@attrs.frozen(kw_only=True)
class Club(FourHanded):
    target: int = field(11, help="The club plays to 11.")
    stuck_euchre: int = field(
        3,
        "Points for euchring a stuck dealer",
        "It replaces the usual two.",
        minimum=1,
        maximum=4,
        needs=("points", lambda game: game.stick_the_dealer),
    )
    stake: int = field(1, choices=[1, 2, 5])
    best_suit: Suit | None = None
    manner: 'Literal["quiet", "none"]' = "quiet"
    lucky: Card = attrs.field(default=Card.parse("9D"))
    odds: float = 0.5
    motto: str = ""
    seats: tuple[int, ...] = attrs.field(factory=tuple)

    def points(self, table, contract):
        points = [*super().points(table, contract)]
        makers = self.side_of(contract.maker)
        if table.stuck and scoring.outcome(table.tricks_won[makers]) is Outcome.EUCHRE:
            points[1 - makers] = self.stuck_euchre
        return points


def rules(variant):
    return {rule.name: rule for rule in describe(variant)}


def idle(variant):
    return {rule.name for rule in describe(variant) if not rule.active}


def test_a_rule_has_all_that_a_form_needs():
    assert rules(ThreeHanded(scoring=Scoring(march=5)))["scoring.march"] == HouseRule(
        name="scoring.march",
        label="Points for a march",
        help="The makers take every trick.",
        value=5,
        default=3,
        kind=int,
        choices=None,
        minimum=0,
        maximum=None,
        optional=False,
        active=True,
    )
    bid = rules(BidEuchre(packs=2))
    assert (bid["min_bid"].minimum, bid["min_bid"].maximum, bid["min_bid"].optional) == (
        1,
        12,
        True,
    )
    assert (bid["no_trump"].default, bid["no_trump"].choices) == (True, (False, True))
    assert rules(FiveHanded())["lowest_rank"].choices == (Rank.EIGHT, Rank.SEVEN)


@pytest.mark.parametrize("game", BUILT_IN.values())
def test_every_option_is_described_in_its_own_words(game):
    described = describe(game())
    assert {rule.name.split(".")[0] for rule in described} == {*attrs.fields_dict(game)}
    assert described[0].name == "target"
    assert len({rule.label for rule in described}) == len(described)
    assert all(rule.help.endswith(".") and rule.value == rule.default for rule in described)


def hands(variant):
    """All that happens in each hand of some games. Some players nearly always pass."""
    for seed in range(10**6):
        rng, state, seen = Random(seed), variant.new_game(seed=seed), []
        for _ in range(600):
            if not (legal := variant.legal_actions(state)):
                break
            seen.append((state.to_act, legal, variant.view(state, state.to_act).hand))
            timid = rng.random() < (0.3, 0.6, 0.9)[seed % 3] and Pass() in legal
            state = variant.apply(state, Pass() if timid else rng.choice(legal))
            if state.result:
                yield [*seen, state.result, state.phase]
                seen.clear()


ENOUGH = 250  # Hands, to meet most things that can happen. Rarer ones are sought for longer.


@cache
def first_hands(variant):
    return [*islice(hands(variant), ENOUGH)]


def others(rule):
    values = rule.choices or [(rule.value or 3) + 1, 20, rule.minimum or None]
    return [value for value in values if value != rule.value]


def changed(variant, rule, values):
    for value in values:
        try:
            yield change(variant, {rule.name: value})
        except EuchreError:
            continue


TABLES = [
    *(game() for game in BUILT_IN.values()),
    FourHanded(loners=False, defend_alone="always", hand_limit=8, joker=True),
    FourHanded(loners=False, defend_alone="against_loner", stick_the_dealer=False),
    FourHanded(defend_alone="against_loner", throw_in="ace_no_face"),
    TwoMan(stick_the_non_dealer=True, stick_the_dealer=False),
    ThreeHanded(dummy=True),
    SixHanded(loners=False),
    BidEuchre(stick_the_dealer=False, hand_limit=8),
]


@pytest.mark.parametrize("variant", TABLES, ids=range(len(TABLES)))
def test_a_rule_is_active_exactly_when_changing_it_changes_the_play(variant):
    for rule in describe(variant):
        alternatives = [*changed(variant, rule, others(rule))]
        for other in alternatives if not rule.active else ():
            assert [*islice(hands(other), ENOUGH)] == first_hands(variant), rule.name
        if rule.active and alternatives:
            pairs = (zip(hands(variant), hands(other), strict=False) for other in alternatives)
            assert any(a != b for each in pairs for a, b in islice(each, 5000)), rule.name


def test_a_value_with_no_effect_is_not_offered():
    assert rules(FourHanded())["defend_alone"].choices == ("never", "against_loner", "always")
    for value in "never", "against_loner":
        variant = FourHanded(loners=False, defend_alone=value)
        assert rules(variant)["defend_alone"].choices == ("never", "always")
        assert first_hands(variant) == first_hands(FourHanded(loners=False))


def test_a_rule_stays_active_where_a_hook_of_ones_own_could_give_it_an_effect():
    class Generous(TwoMan):
        def may_pass(self, table):
            return super().may_pass(table) or table.score[0] > 5

        def ends_the_game(self, score, hands_played):
            return max(score) >= self.target

    options = {"stick_the_non_dealer": True, "hand_limit": 3}
    assert idle(TwoMan(**options)) - idle(Generous(**options)) == {
        *("target", "win_by", "stick_the_dealer", "same_dealer_redeals")
    }


def test_a_rule_that_no_stage_reads_is_not_active():
    class Plain(FourHanded):
        stages = (Bidding(), Discarding(), Playing())

    unread = {"defend_alone", "going_under", "throw_in", "partners_best"}
    assert idle(Plain()) - idle(FourHanded()) == unread


@pytest.mark.parametrize(
    ("name", "value", "spellings"),
    [
        ("joker", True, [True, "true", " Yes ", "on"]),
        ("hand_limit", None, [None, "none", "null", ""]),
        ("hand_limit", 8, [8, "8", " 8"]),
        ("lowest_rank", Rank.SEVEN, [Rank.SEVEN, 7, "7", "seven", "SEVEN"]),
        ("defend_alone", "against_loner", ["against_loner", "Against loner", "against-loner"]),
        ("best_suit", Suit.HEARTS, [Suit.HEARTS, "H", "hearts", "♥", {"Suit": "H"}]),
        ("manner", "none", ["none"]),
        ("lucky", Card.parse("TS"), ["10s", "ten of spades", {"Card": "TS"}]),
        ("odds", 2, [2, 2.0, "2"]),
        ("motto", "None", ["None"]),
        ("seats", (1, 3), [(1, 3), [1, 3], "[1, 3]"]),
    ],
)
def test_a_value_may_be_itself_its_text_or_its_json(name, value, spellings):
    for spelt in spellings:
        assert change(Club(hand_limit=3), {name: spelt}) == Club(**{"hand_limit": 3, name: value})


@pytest.mark.parametrize("variant", [*TABLES, Club(best_suit=Suit.CLUBS, seats=(1,))], ids=type)
def test_what_is_described_or_saved_gives_the_variant_back(variant):
    usual = type(variant)()
    assert change(usual, {rule.name: rule.value for rule in describe(variant)}) == variant
    assert change(usual, json.loads(json.dumps(records.to_jsonable(variant)))["options"]) == variant


def test_changes_are_made_together_and_keep_the_rest():
    assert change(BidEuchre(target=30), {"lowest_rank": "j", "packs": "2"}) == BidEuchre(
        target=30, lowest_rank=Rank.JACK, packs=2
    )
    start, end = (
        ThreeHanded(scoring=Scoring(made=2)),
        ThreeHanded(scoring=Scoring(made=2, euchre=1)),
    )
    for values in {"scoring.euchre": 1}, {"scoring": {"euchre": 1}}:
        assert change(start, values) == end


@pytest.mark.parametrize("points", [Scoring(), Scoring(euchre=1)])
def test_a_whole_scoring_replaces_the_points_as_in_a_new_variant(points):
    start = ThreeHanded(scoring=Scoring(made=2, march=5))
    assert change(start, {"scoring": points}) == ThreeHanded(scoring=points)


def test_the_values_must_be_a_mapping():
    with pytest.raises(TypeError, match="values must be a mapping from names to values, not str"):
        change(FourHanded(), "joker=true")


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"jokers": True}, "Club has no rule 'jokers': try target, win_by"),
        ({"march": 3}, "try scoring.march$"),
        ({"scoring": 3}, "one at a time"),
        ({"joker": 1}, "joker must be true or false, not 1"),
        ({"target": True}, "target must be a whole number, not True"),
        ({"target": "1.5"}, "target must be a whole number, not '1.5'"),
        ({"target": None}, "target must be a whole number, not None"),
        ({"target": "9" * 5000}, "target must be a whole number, not '9999.*\\.\\.\\."),
        ({"target": [1]}, "target must be a whole number"),
        ({"target": 0}, "target must be at least 1"),
        ({"lowest_rank": "six"}, "lowest_rank must be nine, eight or seven, not 'six'"),
        ({"best_suit": "stars"}, "best_suit must be clubs, diamonds, hearts, spades or none"),
        ({"seats": "5"}, "seats must be a list in JSON"),
        ({"odds": "evens"}, "odds must be a number"),
        ({"seats": "[" * 10**5}, "seats must be a list in JSON"),
        ({"joker": "yes", "no_trump": "yes"}, "joker=True contradicts no_trump=True"),
    ],
    ids=lambda given: str(given)[:30],
)
def test_a_bad_value_is_refused_with_the_cause(values, message):
    with pytest.raises(EuchreError, match=message):
        change(Club(), values)
