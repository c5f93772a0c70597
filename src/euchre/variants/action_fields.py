"""Reading an action's text by the types of its fields."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import get_type_hints

from euchre._support.hints import values_of
from euchre._support.spelling import plain_words
from euchre.actions import Action, field_names, usual_text
from euchre.cards import Card, card_words

_LONGEST = 200  # characters
_MOST_READINGS = 10_000  # Of a text that a class writes in its own way.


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
            values = [v for v in dict.fromkeys(values_of(hints.get(name), given)) if v is not ...]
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
