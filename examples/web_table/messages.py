"""Reading what a client sends. Nothing in a message is trusted."""

import json
import unicodedata
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Message: TypeAlias = dict[str, Any]

_KINDS = {str: "text", int: "a whole number", dict: "an object"}
_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Refusal(Exception):
    """A request that cannot be met, in words for the player who made it."""


def read(data: object, most: int) -> Message:
    if not isinstance(data, str):
        raise Refusal("Messages must be text.")
    if len(data.encode()) > most:
        raise Refusal(f"Messages may be at most {most} bytes.")
    try:
        message = json.loads(data)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal("Messages must be JSON objects.")
    return message


def field(message: Message, key: str, kind: type[T]) -> T:
    value = message.get(key)
    if type(value) is not kind:
        raise Refusal(f"This message needs {key}, as {_KINDS[kind]}.")
    return value


def line(message: Message, key: str, what: str, most: int) -> str:
    """A name or a line of chat: one line, with nothing that could disguise the text around it."""
    # Direction marks come unseen with pasted text, so they are dropped rather than refused.
    kept = [c for c in field(message, key, str) if unicodedata.bidirectional(c) not in _DIRECTIONS]
    text = " ".join("".join(kept).split())
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in text):
        raise Refusal(f"{what} may not hold control characters.")
    if not 1 <= len(text) <= most or not plain(text):
        raise Refusal(f"{what} must be from 1 to {most} characters long.")
    return text


def plain(text: str) -> str:
    """The text without the differences that cannot be heard: case, width and invisible marks."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
