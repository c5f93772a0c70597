"""The format's small parts: objects, text, cards and calls."""

import re
from typing import Any, Final, TypeVar

from euchre._support.checks import brief
from euchre.actions import PASS, Action, Call
from euchre.cards import JOKER, SUIT_WORDS, Card
from euchre.errors import RecordError
from euchre.records.reading import at, expect

T = TypeVar("T")

GAME_TYPE: Final = "Euchre Game Notation"
MATCH_TYPE: Final = "Euchre Match Notation"
BIDDING: Final = "EUCHRE_BIDDING"
PLAY: Final = "TRICK_PLAY"
DISCARD_KEY: Final = 16

OLD_KEYS = {
    "gameId": "matchId",
    "callAnnotations": "calls_annotations",
    "playAnnotations": "tricks_annotations",
    "playersOverride": "players",
}


def plain(word: str) -> str:
    """A key or keyword without the case and separators that people and versions vary."""
    return re.sub(r"[\s_-]", "", word).lower()


def whole(value: object) -> int:
    """A whole number, which a spreadsheet or a form may have turned into 2.0 or "2"."""
    if isinstance(value, float | str) and re.fullmatch(r"-?[0-9]{1,9}(\.0)?", str(value).strip()):
        return int(float(value))
    return expect(value, int)


class Fields:
    """A JSON object. Keys match in any case, and a null is as good as absent."""

    def __init__(self, data: object) -> None:
        self.written: dict[str, Any] = expect(data, dict)
        self.given: dict[str, Any] = {
            key: value for key, value in self.written.items() if value is not None
        }
        self._spellings: dict[str, list[str]] = {}
        for key in self.given:
            self._spellings.setdefault(plain(key), []).append(key)

    def raw(self, key: str) -> object:
        found = self._spellings.get(plain(key), [])
        if not found and key in OLD_KEYS:
            return self.raw(OLD_KEYS[key])
        if len(found) > 1:
            raise RecordError(f"{key} is given twice, as {brief(found[0])} and {brief(found[1])}")
        return self.given[found[0]] if found else None

    def maybe(self, key: str, kind: type[T]) -> T | None:
        value = self.raw(key)
        with at(key):
            return None if value is None else expect(whole(value) if kind is int else value, kind)

    def get(self, key: str, default: T) -> T:
        value = self.maybe(key, type(default))
        return default if value is None else value

    def need(self, key: str, kind: type[T]) -> T:
        if (value := self.maybe(key, kind)) is None:
            raise RecordError(f"{key} is missing")
        return value

    def items(self, key: str, most: int | None = None) -> list[Any]:
        items = self.maybe(key, list) or []
        if most is not None and len(items) > most:
            raise RecordError(f"{key}: there are {len(items)}, and the format allows {most}")
        return items

    def text(self, key: str, most: int) -> str:
        value = self.get(key, "")
        with at(key):
            return read_text(value, most)


def read_text(value: object, most: int) -> str:
    text = expect(value, str)
    if len(text) > most:
        raise RecordError(f"{brief(text)} has {len(text)} characters, and the format allows {most}")
    return text


def read_card(value: object, pack: tuple[Card, ...]) -> Card:
    written = expect(value, str)
    text = written.strip().lower()
    if re.fullmatch(r"x[a-z]?|(10|[7-9ntjqka])x", text):
        raise RecordError(f"{brief(written)} is an unknown card, which is not supported")
    if re.fullmatch(r"[rl]|(10|[7-9ntjqka])[tng]", text):
        raise RecordError(f"{brief(written)} is named relative to trump, which is not supported")
    card = JOKER if text == "b" else Card.parse(re.sub(r"^n(?=.$)", "9", text))
    if card not in pack:
        raise RecordError(f"the {card.name} is not in this ruleset's pack")
    return card


def is_recorded(card: object) -> bool:
    """Whether a dealt or discarded card is given. Files put a blank or `Xx` for one that is not."""
    return card.strip().lower() not in ("", "xx") if isinstance(card, str) else card is not None


def read_cards(values: object, pack: tuple[Card, ...]) -> list[Card]:
    """The recorded cards of a hand or the kitty."""
    listed = [] if values is None else expect(values, list)
    return [read_card(value, pack) for value in listed if is_recorded(value)]


def write_card(card: Card) -> str:
    return "B" if card is JOKER else str(card).capitalize()


def read_call(value: object, upcard: Card, alone: bool) -> Action:
    word = plain(expect(value, str))
    if word in ("pass", "p"):
        return PASS
    if word in ("order", "o"):
        return Call(upcard.suit, alone)
    if word in SUIT_WORDS or word == "n":
        return Call(SUIT_WORDS.get(word), alone)
    if word == "x":
        raise RecordError(f"{brief(value)} is an unknown call, which is not supported")
    raise RecordError(f"cannot read {brief(value)} as a call: write Pass, Order, s, h, d, c or n")


def write_call(action: Action, bidding_round: int) -> str:
    if not isinstance(action, Call):
        return "Pass"
    if bidding_round == 1:
        return "Order"
    return action.suit.value.lower() if action.suit else "n"
