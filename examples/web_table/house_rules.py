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
# Each rule's label, and what it does.
_RULES = {
    "target": ("Points to win", "The first side to reach this score wins."),
    "win_by": ("Lead needed to win", "The winner must also be this far ahead."),
    "hand_limit": ("Play this many hands instead", "The highest score then wins."),
    "stick_the_dealer": ("Stick the dealer", "If all the others pass, the dealer may not."),
    "same_dealer_redeals": ("Same dealer redeals", "After a hand that is thrown in."),
    "lowest_rank": ("Lowest card in the pack", "A lower one makes a larger pack."),
    "no_trump": ("No trump may be called", "Aces are then high, and there are no bowers."),
    "allow_turned_down_suit": ("Allow turned down suit", "It may be called in round two."),
    "may_discard_upcard": ("May discard upcard", "The dealer need not keep the card picked up."),
    "must_hold_trump": ("Callers must hold the suit", "Only a stuck dealer may call without it."),
    "joker": ("Joker", "It is the highest trump."),
    "blind_joker": ("Blind joker", "A dealer who turns it up calls before looking."),
    "throw_in": ("Throwing in", "A player with such a poor hand may ask for a new deal."),
    "going_under": ("Going under", "A player may swap three such low cards for the kitty."),
    "loners": ("Makers may go alone", "Their partners sit out."),
    "canadian_loner": ("Canadian loner", "To order up your partner, you must go alone."),
    "loner_lead": ("Loner lead", "Who leads first when the maker goes alone."),
    "defend_alone": ("Defend alone", "When a defender may play without a partner."),
    "partners_best": ("Partner's best", "A lone maker is given a card by their partner."),
    "stick_the_non_dealer": ("Stick the non-dealer", "They must call in round two."),
    "dummy": ("The maker takes a dummy", "It is five more cards, to make the best hand from."),
    "packs": ("Packs", "With two, the first of two equal cards wins."),
    "min_bid": ("Lowest bid", "Left empty, it is half of a hand."),
    "stuck_bid": ("Lowest bid of a stuck dealer", "Left empty, it is the usual lowest bid."),
    "bid_suits": ("Each bid names its trump", "As in: four spades."),
    "open_auction": ("The auction goes round until all pass", "You may bid more than once."),
    "low_no_trump": ("Low may be called", "There is no trump, and the lowest card wins."),
    "moon_cards": ("Cards given to a lone bidder", "Their partner gives them, face down."),
    "scoring.made": ("Points for making the call", "The makers take three or four tricks."),
    "scoring.march": ("Points for march", "The makers take all five."),
    "scoring.lone_march": ("Points for lone march", "A lone maker takes all five."),
    "scoring.euchre": ("Points for euchre", "The makers take fewer than three."),
    "scoring.euchred_loner": ("Points for euchred loner", "Left empty, it is a usual euchre."),
    "scoring.lone_defence": ("Points for lone defence", "A lone defender euchres the makers."),
    "scoring.super_euchre": ("Points for super euchre", "The defenders take all five."),
}
# A rule has an effect only if one of these holds: another rule is, or is not, at some value.
_NEEDS: dict[str, list[tuple[str, bool, object]]] = {
    "target": [("hand_limit", True, None)],
    "win_by": [("hand_limit", True, None)],
    "same_dealer_redeals": [("stick_the_dealer", True, False), ("throw_in", False, "never")],
    "stuck_bid": [("stick_the_dealer", True, True)],
    "blind_joker": [("joker", True, True)],
    "scoring.lone_defence": [("defend_alone", False, "never")],
    "canadian_loner": [("loners", True, True)],
    "loner_lead": [("loners", True, True)],
    "partners_best": [("loners", True, True)],
    "scoring.lone_march": [("loners", True, True), ("dummy", True, True)],
    "scoring.euchred_loner": [("loners", True, True), ("dummy", True, True)],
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
            "help": _RULES.get(name, ("", ""))[1],
            "needs": _needs(name, options),
            "value": _plain(value),
            "choices": list(_choices(kind, name)),
        }
        for name, value in options.items()
        if _SCORED_UNDER.get(name, {name}) & {*options, *["loners"] * (kind is FiveHanded)}
    ]


def _needs(name: str, options: dict[str, object]) -> list[tuple[str, bool, object]]:
    return [need for need in _NEEDS.get(name, ()) if need[0] in options]


def _has_effect(name: str, options: dict[str, object]) -> bool:
    needs = _needs(name, options)
    return not needs or any((options[rule] == value) == equal for rule, equal, value in needs)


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
    options, usual = _options(variant), _options(type(variant)())
    words = {"True": "yes", "False": "no", "None": "none"}
    changed = [
        f"{_label(name)}: {words.get(str(value), _plain(value))}."
        for name, value in options.items()
        if (name == "target" or value != usual[name]) and _has_effect(name, options)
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
    return _RULES[name][0] if name in _RULES else words.capitalize()
