"""The form for choosing rules. The library describes them, so new options appear in it."""

import re
from contextlib import suppress
from functools import cache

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
from euchre.house_rules import HouseRule, change, describe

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


class BadRule(Refusal):
    """A refusal that names the control to go to, if there is one."""

    def __init__(self, words: str, rule: str | None) -> None:
        super().__init__(words)
        self.rule = rule


def form(game: str, chosen: Message) -> list[Message]:
    """The controls to offer, given what has been chosen so far."""
    return [
        {
            "name": rule.name,
            "label": rule.label,
            "help": rule.help,
            "active": rule.active,
            "usual": _usual(game)[rule.name],
            "choices": [_words(choice) for choice in rule.choices or ()],
            "min": rule.minimum,
            "max": rule.maximum or _LARGEST_NUMBER,
        }
        for rule in _rules(game, chosen)
        if rule.choices or rule.kind is int
    ]


@cache
def _usual(game: str) -> Message:
    """Each rule's default, as the page has it."""
    usual = {rule.name: rule.default for rule in describe(GAMES[game]())}
    return {name: v if isinstance(v, int | None) else _words(v) for name, v in usual.items()}


def _rules(game: str, chosen: Message) -> tuple[HouseRule, ...]:
    """The game's rules, with those of the choices that can be had together."""
    if game not in GAMES:
        raise Refusal(f"The games are {listed([*GAMES])}.")
    variant, usual = GAMES[game](), _usual(game)
    if chosen.keys() - usual.keys():
        raise Refusal(f"{game} has no rule of that name.")
    names = [name for name in usual if chosen.get(name, usual[name]) != usual[name]]
    for name in names * 2:  # Twice, since a pack that starts at the jack needs two packs first.
        with suppress(EuchreError):
            variant = change(variant, {name: chosen[name]})
    return describe(variant)


def build(game: str, chosen: Message) -> Variant:
    """The variant for a filled-in form. A rule that is not on offer keeps its usual value."""
    rules = _rules(game, chosen)
    values = {rule.name: chosen[rule.name] for rule in rules if rule.active and rule.name in chosen}
    for rule in rules:
        if rule.name in values and type(rule.value) is int and rule.value > _LARGEST_NUMBER:
            raise BadRule(f"{rule.label} may be at most {_LARGEST_NUMBER}.", rule.name)
    try:
        return change(GAMES[game](), values)
    except EuchreError as error:
        raise _in_form_words(str(error).partition(", not ")[0], rules) from None


def _in_form_words(error: str, rules: tuple[HouseRule, ...]) -> BadRule:
    """The library's error, with the form's words in place of Python's."""
    by_name = {rule.name.removeprefix("scoring."): rule for rule in rules}
    named = re.compile(rf"(?<!the )(?<!a )\b(?:scoring\.)?({'|'.join(by_name)})\b")  # Not English.
    first = named.search(error)
    error = named.sub(lambda found: f'"{by_name[found[1]].label}"', error)
    error = re.sub(r"=(?:Rank\.)?'?(\w+)'?", lambda found: f" {_words(found[1]).lower()}", error)
    return BadRule(f"Those rules will not do: {error}.", first and by_name[first[1]].name)


def summary(variant: Variant) -> str:
    """The game, and each rule that is not the usual one and has an effect."""
    game = next(game for game, kind in GAMES.items() if kind is type(variant))
    changed = [
        f"{rule.label}: {_words(rule.value)}."
        for rule in describe(variant)
        if rule.name == "target" or rule.value != rule.default
        if rule.active and rule.value in (rule.choices or [rule.value])
    ]
    return " ".join([f"{game}.", *changed])


def _words(value: object) -> str:
    return {"True": "on", "False": "off", "None": "none"}.get(
        str(value), str(value).replace("_", " ")
    )
