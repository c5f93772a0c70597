"""Options describe themselves, and what they say is so."""

import json
from enum import Enum, StrEnum
from functools import cache
from itertools import islice
from random import Random
from typing import ClassVar, Literal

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
    UnreadOptionError,
    parse_cards,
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


def test_a_users_options_are_described_declared_or_not():
    club = rules(Club(stick_the_dealer=False))
    own, target = club["stuck_euchre"], club["target"]
    assert (own.label, own.minimum, own.maximum) == ("Points for euchring a stuck dealer", 1, 4)
    assert not own.active
    assert rules(Club())["stuck_euchre"].active
    assert (target.label, target.help, target.minimum) == (
        "Points to win",
        "The club plays to 11.",
        1,
    )
    assert (club["best_suit"].label, {*club["best_suit"].choices}) == ("Best suit", {*Suit, None})
    assert (club["manner"].choices, club["stake"].choices) == (("quiet", "none"), (1, 2, 5))
    assert (club["seats"].default, club["seats"].choices, club["seats"].active) == ((), None, True)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"stuck_euchre": 5}, EuchreError, "stuck_euchre must be from 1 to 4, not 5"),
        ({"stuck_euchre": "3"}, TypeError, "stuck_euchre must be an int"),
        ({"stake": 3}, EuchreError, "stake must be one of 1, 2, 5, not 3"),
        ({"stake": True}, TypeError, "stake must be an int"),
        ({"target": 0}, EuchreError, "target must be at least 1"),
        ({"scoring": None}, TypeError, "scoring must be a Scoring"),
    ],
)
def test_a_declared_option_is_checked(options, error, message):
    with pytest.raises(error, match=message):
        Club(**options)


def test_every_kind_of_limit_is_kept_whatever_the_other_annotations():
    @attrs.frozen(kw_only=True)
    class Own(FourHanded):
        NOTES: "ClassVar[OnlyForTypeCheckers]" = ()  # noqa: F821
        cap: "int" = field(8, maximum=lambda game: game.target)
        flag: "Unknown" = field(False)  # noqa: F821
        odds: float = field(0.5, minimum=0, maximum=1)
        limit: int | Literal["all"] = field("all", maximum=5)
        motto: str = field("")

    for wrong in {"target": 5}, {"odds": "99"}, {"odds": "nan"}, {"limit": 6}, {"limit": "some"}:
        with pytest.raises(EuchreError, match="must be"):
            change(Own(), wrong)
    with pytest.raises(TypeError, match="motto must be a str, not int"):
        Own(motto=3)
    assert change(Own(), {"flag": "yes", "limit": "5", "odds": 1}) == Own(
        flag=True, limit=5, odds=1
    )


class Pace(StrEnum):
    SLOW = "largo"
    FAST = "presto"


def with_option(hint, declared):
    body = {"__annotations__": {"it": hint}, "it": declared}
    return attrs.frozen(kw_only=True)(type("Own", (FourHanded,), body))


@pytest.mark.parametrize(
    ("hint", "facts", "given", "value"),
    [
        (int | str, {"default": 1}, "a", "a"),
        (int | str, {"default": 1}, "2", 2),
        (int | Literal["all"], {"default": 1}, "all", "all"),
        (int | Suit, {"default": 1}, "hearts", Suit.HEARTS),
        (int | tuple[int, ...], {"default": 1}, "[2]", (2,)),
        (Pace, {"default": Pace.SLOW}, "presto", Pace.FAST),
        (Pace, {"default": Pace.SLOW}, Pace.FAST, Pace.FAST),
        (tuple[Rank, ...], {"default": ()}, [*"9TjQKA"], tuple(map(Rank, range(9, 15)))),
        (int | None, {"default": None, "choices": (None, 2)}, "2", 2),
        (float, {"default": 0.5, "choices": (0.5, 1.0)}, 1, 1.0),
        (tuple[Card, ...], {"default": ()}, ["JD", {"Card": "9S"}], parse_cards("JD 9S")),
        (tuple[Suit, ...] | None, {"default": None}, '["hearts"]', (Suit.HEARTS,)),
        (tuple[int, str], {"default": (0, "")}, [1, "2"], (1, "2")),
        (tuple[str, int], {"default": ("", 0)}, ["1", "2"], ("1", 2)),
        (tuple[int, ...] | tuple[Suit, ...], {"default": ()}, ["H"], (Suit.HEARTS,)),
        (tuple, {"default": ()}, ["a", [1]], ("a", (1,))),
        (tuple[object, ...], {"default": ()}, ["a", [1]], ("a", (1,))),
        (tuple[tuple[Rank, ...], ...], {"default": ()}, [[9], []], ((Rank.NINE,), ())),
    ],
)
def test_a_value_is_read_by_its_annotation(hint, facts, given, value):
    variant = change(with_option(hint, field(**facts))(), {"it": given})
    assert variant.it == rules(variant)["it"].value == value


@pytest.mark.parametrize(
    ("hint", "facts", "given", "message"),
    [
        (int | None, {"default": None, "choices": (None, 2, 4)}, 3, "none, 2 or 4, not 3"),
        (int | None, {"default": 2, "choices": (2, 4)}, None, "2 or 4, not None"),
        (int, {"default": 0, "choices": (0, 1)}, 2, "0 or 1, not 2"),
        (
            Suit | None,
            {"default": None, "choices": (None, Suit.CLUBS)},
            Suit.HEARTS,
            "none or clubs",
        ),
        (tuple[int, ...], {"default": ()}, ("a",), "each item is a whole number"),
        (tuple[Card, ...] | None, {"default": None}, (None,), "each item is a card"),
        (int | Literal["all"], {"default": 1}, "al", "a whole number or all, not 'al'"),
        (tuple[int, ...], {"default": (), "maximum": 5}, (1, 9), "at most 5, not 9"),
        (tuple[int, int], {"default": (1, 2)}, (), "a whole number, then a whole number"),
        (tuple[int, int], {"default": (1, 2)}, (1, 2, 3), "a whole number, then a whole number"),
        (tuple[int, str], {"default": (1, "")}, ("a", 1), "a whole number, then text"),
    ],
)
def test_a_value_outside_an_options_limits_is_refused(hint, facts, given, message):
    game = with_option(hint, field(**facts))
    with pytest.raises(EuchreError, match=message):
        change(game(), {"it": given})
    with pytest.raises(TypeError if given is None else EuchreError, match=r"\bit\b"):
        game(it=given)
    assert rules(game())["it"].optional == (facts["default"] is None)


class Tilt(Enum):
    LEFT = -1
    RIGHT = 1


@pytest.mark.parametrize(
    "choices",
    [(-2, -1, 0, 1, 2), (0.5, -0.5, 1e-05), ("A", "A-", "a", "-a"), ("a_b", "a-b"), (*Tilt, None)],
    ids=str,
)
def test_each_choice_is_read_from_its_own_text(choices):
    variant = with_option(object, field(choices[0], choices=choices))()
    for choice in choices:
        for text in {str(choice), str(getattr(choice, "value", choice))}:
            assert change(variant, {"it": text}).it == choice
        assert change(variant, {"it": f" {choice} "}).it == choice


@pytest.mark.parametrize(
    ("choices", "text"),
    [((2, 4), "-4"), ((-2, -4), "4"), ((Rank.NINE, Rank.SEVEN), "-7"), (("a_b", "a-b"), "A B")],
)
def test_text_that_fits_no_choice_or_two_is_refused(choices, text):
    with pytest.raises(EuchreError, match=f"it must be .*, not '{text}'"):
        change(with_option(object, field(choices[0], choices=choices))(), {"it": text})


def test_an_option_that_is_declared_again_may_be_narrowed_but_keeps_its_words():
    @attrs.frozen(kw_only=True)
    class Own(FourHanded):
        loner_lead: str = field("left_of_loner", "Who leads")
        defend_alone: Literal["never", "always"] = field("never")

    assert rules(Own())["defend_alone"].choices == ("never", "always")
    with pytest.raises(EuchreError, match="loner_lead must be one of 'left_of_dealer'"):
        Own(loner_lead="left")


def test_a_mistaken_declaration_is_refused():
    with pytest.raises(EuchreError, match="the default must be at most 3, not 5"):
        field(5, maximum=3)
    with pytest.raises(EuchreError, match="the default, 5, is not among the choices"):
        field(5, choices=(1, 2))
    with pytest.raises(TypeError, match="minimum must be an int, not function"):
        field(5, minimum=lambda game: 0)
    with pytest.raises(EuchreError, match=r"write needs=lambda game: game\.loners"):
        with_option(int, field(1, needs="loners"))()

    class Undecorated(FourHanded):
        bonus: int = field(1)

    with pytest.raises(TypeError, match=r"Undecorated\.bonus would be ignored"):
        Undecorated()

    @attrs.frozen(kw_only=True)
    class Unannotated(FourHanded):
        target: int = 11
        bonus = field(1)

    with pytest.raises(TypeError, match="the option bonus needs an annotation"):
        Unannotated()


def test_an_option_may_need_a_stage():
    @attrs.frozen(kw_only=True)
    class Own(FourHanded):
        wagers: bool = field(False, needs="wagers")

    assert "wagers" in idle(Own())
    with pytest.raises(UnreadOptionError, match="Own has wagers=True"):
        Own(wagers=True)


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
