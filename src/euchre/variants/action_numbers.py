"""Listing every action of a variant. Trained policies depend on these orders and sizes."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any, Final, get_type_hints

from euchre._support.hints import values_of
from euchre.actions import (
    Action,
    CallPartner,
    Discard,
    Give,
    GoUnder,
    NextHand,
    Play,
    field_names,
    renamed,
)
from euchre.cards import JOKER, Card, Rank, Suit
from euchre.core import rulebook_of

SUITS_FROM: Final = {
    first: dict(zip(map(Suit, "CSDH"), map(Suit, order), strict=True))
    for first, order in zip(Suit, ("CSDH", "DHCS", "HDSC", "SCHD"), strict=True)
}
"""For each suit, a renaming that puts it in the place of clubs, and keeps the colours together."""
WITH_A_CARD: Final = (CallPartner, Give, Discard, Play)
LIST_THEM: Final = "list its class in its stage's `actions`, and the action in `every_action`"
_MOST_OF_A_KIND = 128  # Actions that the types of their fields may list.


def every_card(variant: Any) -> list[Card]:
    """Each rank of the pack in each suit, and any joker."""
    ranks = sorted({card.rank for card in variant.pack} - {Rank.JOKER}, key=lambda r: r.value)
    cards = [Card(rank, suit) for suit in SUITS_FROM[Suit.CLUBS] for rank in ranks]
    return cards + [JOKER] * (JOKER in variant.pack)


def every_action(variant: Any) -> tuple[list[Action], int]:
    """The actions that can have a number each, and how many spare numbers any others need."""
    rules, actions, spare = rulebook_of(variant), list[Action](), 0
    given = {Card: every_card(variant), Suit: [*SUITS_FROM[Suit.CLUBS]]}
    listed = [(stage, [*stage.every_action(variant)]) for stage in rules.stages]
    for kind in sorted(
        set(rules.kinds) - {NextHand},
        key=lambda kind: (kind in WITH_A_CARD, kind.__name__ != "Pass", kind.__name__),
    ):
        lists = [[a for a in own if type(a) is kind] for s, own in listed if kind in s.actions]
        found = [a for each in lists for a in each] if all(lists) else _by_types(kind, given)
        # A number means the same whatever suit is put first, so each must have every renaming.
        whole = [names for action in found or () if (names := _renamings(action))]
        actions += dict.fromkeys(action for same in zip(*whole, strict=True) for action in same)
        if found is None or len(whole) < len(found):
            spare = max(spare, 32 if kind is GoUnder else 256)
    return actions, spare


def _by_types(kind: type[Action], given: Mapping[Any, Any]) -> list[Action] | None:
    hints, names, actions = get_type_hints(kind), field_names(kind), []
    choices = [[*values_of(hints.get(name), given)] for name in names]
    if any(... in values for values in choices) or prod(map(len, choices)) > _MOST_OF_A_KIND:
        return None
    for values in product(*choices):
        with suppress(ValueError, TypeError):
            actions.append(kind(**dict(zip(names, values, strict=True))))
    return actions


def _renamings(action: Action) -> list[Action]:
    with suppress(ValueError, TypeError):
        return [renamed(action, suits) for suits in SUITS_FROM.values()]
    return []
