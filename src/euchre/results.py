"""How a trick ends, and how a hand does."""

import re
from enum import Enum

import attrs

from euchre._support.checks import check_type
from euchre.cards import Card

_FILLED_IN = {"{makers}": "the makers", "{was}": "were"}
_BLANK = re.compile(r"(\{makers\}|\{was\})")
_FILLED = re.compile("(?P<makers>[Tt]he makers)|(?P<was>[Ww]ere)")


@attrs.frozen
class Trick:
    """A finished trick: its `plays` as `(seat, card)` pairs in order, and the `winner`'s seat."""

    plays: tuple[tuple[int, Card], ...]
    winner: int

    def _repr_html_(self) -> str:
        from euchre._support.drawing import trick_html  # Only a notebook needs it.

        return trick_html(self.plays, self.winner)


class Outcome(Enum):
    """How a hand ended. `OTHER` is an ending of a variant's own."""

    MADE = "made"
    MARCH = "march"
    EUCHRE = "euchre"
    THROWN_IN = "thrown_in"
    OTHER = "other"

    def __repr__(self) -> str:
        return f"Outcome.{self.name}"


@attrs.frozen
class Result:
    """A finished hand: the `points` by side, and the `outcome` that earned them."""

    points: tuple[int, ...]
    outcome: Outcome
    description: str = attrs.field(default="", eq=False, repr=False)
    """Words for it, if not the usual ones.

    In the text that you give, `{makers}` stands for their names, and `{was}` for "was" or "were"
    to agree with them. Here they read "the makers" and "were", and narration puts the names in.
    """
    mentions: tuple[int, ...] = attrs.field(default=(), eq=False, repr=False, kw_only=True)
    """Where in `description` each of those begins. It is worked out for you."""

    def __attrs_post_init__(self) -> None:
        if not (self.description or self.mentions):
            return
        text, starts = "", {*self.mentions}
        for part in _BLANK.split(check_type("description", self.description, str)):
            if part in _FILLED_IN:
                starts.add(len(text))
                opens = not text or text.endswith((". ", "! ", "? "))
                part = _FILLED_IN[part].capitalize() if opens else _FILLED_IN[part]
            text += part
        mentions = [found.start() for found in _FILLED.finditer(text) if found.start() in starts]
        object.__setattr__(self, "description", text)
        object.__setattr__(self, "mentions", tuple(mentions))


def with_blanks(result: Result) -> str:
    """A result's description as it was given."""

    def blank(found: re.Match[str]) -> str:
        return f"{{{found.lastgroup}}}" if found.start() in result.mentions else found[0]

    return _FILLED.sub(blank, result.description)
