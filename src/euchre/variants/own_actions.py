"""Reading the text of a variant's own actions, however their classes write it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from itertools import islice, product
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from euchre.actions import Action, field_names
from euchre.cards import Card, card_words

_LONGEST = 200  # characters
_GUESSES = 10_000


def read_action(text: str, kinds: Iterable[type[Action]]) -> Action | None:
    """Fill each kind's fields from the text, until one gives that same text back."""
    if len(text) > _LONGEST:
        return None
    words = card_words(text)
    for kind in kinds:
        hints, names = get_type_hints(kind), field_names(kind)
        guesses = product(*(dict.fromkeys(_values(hints.get(name), words)) for name in names))
        for values in islice(guesses, _GUESSES):
            with suppress(ValueError, TypeError):  # The class's own checks may refuse a guess.
                action = kind(**dict(zip(names, values, strict=True)))
                if card_words(str(action)) == words:
                    return action
    return None


def _values(hint: object, words: Sequence[Card | str]) -> Iterator[object]:
    """What a field of this type could hold."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        yield from (value for part in parts for value in _values(part, words))
    elif origin is Literal:
        yield from parts
    elif origin is tuple:
        yield tuple(_values(parts[0], words))
    elif hint is Card or hint is str:
        yield from (word for word in words if isinstance(word, hint))
    elif hint is int:
        yield from (int(w) for w in map(str, words) if w.removeprefix("-").isdecimal())
    elif hint is bool:
        yield from (False, True)
    elif hint is NoneType:
        yield None
    elif isinstance(hint, type) and issubclass(hint, Enum):
        yield from hint
