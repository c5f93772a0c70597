"""Why an action is illegal."""

import re

import attrs

from euchre._fields import _Field
from euchre.cards import ALL_CARDS, Card, Suit

_NAMED = {card.name: card for card in ALL_CARDS} | {str(suit)[:-1]: suit for suit in Suit}


@attrs.frozen
class Reason(_Field):
    """Why an action is illegal: a stable `code` for programs, a `message` for the player."""

    code: str
    message: str

    # These two are read from the message, so that they cannot disagree with it, and so that a
    # variant's own reasons have them too.
    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the message names, in its order, for putting it into another language."""
        return tuple(thing for thing in self._named() if isinstance(thing, Card))

    @property
    def suits(self) -> tuple[Suit, ...]:
        """Likewise the suits, apart from those in the names of cards."""
        return tuple(thing for thing in self._named() if isinstance(thing, Suit))

    def _named(self) -> list[Card | Suit]:
        names = re.findall(rf"\b({'|'.join(_NAMED)})s?\b", self.message.lower())
        return [_NAMED[name] for name in names]
