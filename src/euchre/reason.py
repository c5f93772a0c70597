"""Why an action is illegal."""

import attrs

from euchre._fields import _Field
from euchre.cards import Card, Suit


@attrs.frozen
class Reason(_Field):
    """Why an action is illegal: a stable `code` for programs, a `message` for the player."""

    code: str
    message: str
    cards: tuple[Card, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)
    """The cards that the message names, in its order, for putting it into another language."""
    suits: tuple[Suit, ...] = attrs.field(default=(), kw_only=True, eq=False, repr=False)
    """Likewise the suits, apart from those in the names of cards."""
