"""What the types of an action's fields allow: reading its text, and listing every action."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from itertools import product
from math import prod
from types import NoneType, UnionType
from typing import Any, Final, Literal, Union, get_args, get_origin, get_type_hints

from euchre._support.spelling import plain_words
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
    usual_text,
)
from euchre.cards import JOKER, Card, Rank, Suit, card_words
from euchre.core import rulebook_of

_LONGEST = 200  # characters
_MOST_READINGS = 10_000  # Of a text that a class writes in its own way.


def _values(hint: object, given: Mapping[object, Sequence[object]]) -> Iterator[Any]:
    """What a field of this type can hold, with `...` for whatever cannot be listed."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        yield from (value for part in parts for value in _values(part, given))
    elif origin is Literal:
        yield from parts
    elif origin is tuple and tuple in given:
        yield tuple(_values(parts[0], given))
    elif isinstance(hint, type) and hint not in given and issubclass(hint, Enum):
        yield from hint
    else:
        yield from {bool: (False, True), NoneType: (None,), **given}.get(hint, (...,))


def read_action(text: str, kinds: Iterable[type[Action]]) -> Action | None:
    """The action that has this text, with its fields filled from the text's own words."""
    if len(text) > _LONGEST:
        return None
    words = card_words(text)
    spellings = plain_words(text), " ".join(map(str, words)).lower()
    given: dict[object, Sequence[object]] = {
        Card: [word for word in words if isinstance(word, Card)],
        str: [word for word in words if isinstance(word, str)],
        int: [int(word) for word in map(str, words) if word.removeprefix("-").isdecimal()],
        tuple: (),
    }
    for kind in kinds:
        hints, readings = get_type_hints(kind), [dict[str, object]()]
        for name in field_names(kind):
            values = [v for v in dict.fromkeys(_values(hints.get(name), given)) if v is not ...]
            readings = [fields | {name: value} for fields in readings for value in values]
            if kind.__str__ is Action.__str__:  # The usual text has the fields in order.
                starts = [plain_words(usual_text(kind, fields)) for fields in readings]
                readings = [
                    fields
                    for fields, start in zip(readings, starts, strict=True)
                    if any(f"{spelt} ".startswith(f"{start} ") for spelt in spellings)
                ]
            if len(readings) > _MOST_READINGS:
                readings = []
        for fields in readings:
            with suppress(ValueError, TypeError):  # The class's own checks may refuse some.
                if card_words(str(action := kind(**fields))) == words:
                    return action
    return None


# Trained policies depend on the orders and the sizes from here on.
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
    choices = [[*_values(hints.get(name), given)] for name in names]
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
