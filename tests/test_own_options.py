"""Declaring options of one's own, and the values that each then takes."""

from enum import Enum, StrEnum
from typing import ClassVar, Literal

import attrs
import pytest

from euchre import (
    Card,
    EuchreError,
    FourHanded,
    Rank,
    Suit,
    UnreadOptionError,
    parse_cards,
)
from euchre.house_rules import change, field
from tests.test_house_rules import Club, idle, rules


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
