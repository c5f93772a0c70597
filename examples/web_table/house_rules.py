"""The form for choosing rules. It is read off the variants' fields, so new options appear in it."""

import re
from contextlib import suppress
from enum import Enum
from typing import Any, Literal, get_args, get_origin

import attrs

from euchre import (
    BidEuchre,
    EuchreError,
    FiveHanded,
    FourHanded,
    SixHanded,
    ThreeHanded,
    TwoMan,
    Variant,
)

from .messages import Message, Refusal
from .speech import listed

GAMES: dict[str, type[Variant]] = {
    "Four-handed": FourHanded,
    "Two-man": TwoMan,
    "Three-handed": ThreeHanded,
    "Five-handed": FiveHanded,
    "Six-handed": SixHanded,
    "Bid Euchre": BidEuchre,
}

_LARGEST_NUMBER = 100
_LABELS = {
    "target": "Points to win",
    "hand_limit": "Play this many hands instead",
    "loners": "Makers may go alone",
    "no_trump": "No trump may be called",
    "must_hold_trump": "Callers must hold the suit",
    "win_by": "Lead needed to win",
    "lowest_rank": "Lowest card in the pack",
    "stick_the_non_dealer": "Stick the non-dealer",
    "throw_in": "Throwing in",
    "partners_best": "Partner's best",
    "dummy": "The maker takes a dummy",
    "min_bid": "Lowest bid",
    "stuck_bid": "Lowest bid of a stuck dealer",
    "bid_suits": "Each bid names its trump",
    "open_auction": "The auction goes round until all pass",
    "low_no_trump": "Low may be called",
    "moon_cards": "Cards given to a lone bidder",
    "scoring.made": "Points for making the call",
}
# These points are offered only in a game that has one of the rules under which they are scored.
_SCORED_UNDER = {
    "scoring.lone_march": {"loners", "dummy"},
    "scoring.euchred_loner": {"loners", "dummy"},
    "scoring.lone_defence": {"defend_alone"},
}


class BadRule(Refusal):
    """A refusal that names the control to go to, if there is one."""

    def __init__(self, words: str, rule: str | None) -> None:
        super().__init__(words)
        self.rule = rule


def form(kind: type[Variant]) -> list[Message]:
    """Each option's name, label and default, with its choices if it has a list of them."""
    options = _options(kind())
    return [
        {
            "name": name,
            "label": _label(name),
            "value": _plain(value),
            "choices": list(_choices(kind, name)),
        }
        for name, value in options.items()
        if _SCORED_UNDER.get(name, {name}) & {*options, *["loners"] * (kind is FiveHanded)}
    ]


def build(game: str, chosen: Message) -> Variant:
    """The variant for a filled-in form. The library judges the values."""
    if game not in GAMES:
        raise Refusal(f"The games are {listed([*GAMES])}.")
    variant = GAMES[game]()
    options: dict[str, Any] = {}
    points = {}
    for name, value in chosen.items():
        if name not in _options(variant):
            raise Refusal(f"{game} has no rule of that name.")
        if isinstance(value, list | dict):
            raise BadRule(f"{_label(name)} must be a single value.", name)
        if isinstance(value, int) and value > _LARGEST_NUMBER:
            raise BadRule(f"{_label(name)} may be at most {_LARGEST_NUMBER}.", name)
        if name.startswith("scoring."):
            points[name.removeprefix("scoring.")] = value
        else:
            options[name] = _choices(type(variant), name).get(str(value), value)
    try:
        if points:
            options["scoring"] = attrs.evolve(variant.scoring, **points)
        return attrs.evolve(variant, **options)
    except (EuchreError, TypeError) as error:
        raise _in_form_words(str(error), variant) from None


def _in_form_words(error: str, variant: Variant) -> BadRule:
    """The library's error, with the form's words in place of Python's."""
    rules = {name.removeprefix("scoring."): name for name in _options(variant)}
    named = re.compile(rf"(?<!the )(?<!a )\b({'|'.join(rules)})\b")  # "the joker" is English.
    first = named.search(error)
    error = re.sub(r"must be an int\b.*", "needs a whole number", error)
    error = named.sub(lambda found: f'"{_label(rules[found[0]])}"', error)
    error = re.sub(r"=(?:Rank\.)?'?(\w+)'?", lambda found: f" {found[1].lower()}", error)
    error = error.replace(" true", " on").replace(" false", " off").replace("_", " ")
    return BadRule(f"Those rules will not do: {error}.", first and rules[first[0]])


def describe(variant: Variant) -> str:
    """The game, and each rule that is not the usual one."""
    game = next(game for game, kind in GAMES.items() if kind is type(variant))
    usual = _options(type(variant)())
    words = {"True": "yes", "False": "no", "None": "none"}
    changed = [
        f"{_label(name)}: {words.get(str(value), _plain(value))}."
        for name, value in _options(variant).items()
        if (variant.hand_limit is None if name == "target" else value != usual[name])
    ]
    return " ".join([f"{game}.", *changed])


def _options(variant: Variant) -> dict[str, object]:
    options = attrs.asdict(variant, recurse=False, filter=lambda field, _: field.init)
    points = attrs.asdict(options.pop("scoring")) if "scoring" in options else {}
    return options | {f"scoring.{name}": value for name, value in points.items()}


def _choices(kind: type[Variant], name: str) -> dict[str, object]:
    """The values that the variant accepts for an option that is an enum or a literal, by label."""
    field = attrs.fields_dict(kind).get(name)
    values = field.type if field else None
    if get_origin(values) is Literal:
        return {str(_plain(value)): value for value in get_args(values)}
    choices: dict[str, object] = {}
    if isinstance(values, type) and issubclass(values, Enum):
        for value in values:
            # Some packs are only for a double deck.
            for more in ({}, {"packs": 2}):
                with suppress(EuchreError, TypeError):
                    option: dict[str, Any] = {name: value, **more}
                    kind(**option)
                    choices[str(value)] = value
    return choices


def _plain(value: object) -> object:
    return str(value).replace("_", " ") if isinstance(value, str | Enum) else value


def _label(name: str) -> str:
    words = name.replace("scoring.", "points for ").replace("_", " ")
    return _LABELS.get(name, words.capitalize())
