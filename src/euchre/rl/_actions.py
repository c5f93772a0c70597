"""The numbers of cards and actions."""

from typing import Final, SupportsIndex

from euchre._checks import check_int, check_type, wrong_type
from euchre.actions import Action, Call, DefendAlone, Discard, Pass, Play
from euchre.cards import JOKER, Card, Suit
from euchre.errors import EuchreError

# Trained policies depend on these orders. They are spelled out, and not taken from the enums or
# from the library's list of actions, so that a new member of those moves nothing here.
TRUMPS: Final = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES, None)
CARDS: Final = (*(Card.parse(rank + suit) for suit in "CDHS" for rank in "789TJQKA"), JOKER)
BIDS: Final = (Pass(), *(Call(trump, alone) for alone in (False, True) for trump in TRUMPS))
ACTIONS: Final = (*BIDS, DefendAlone(), *map(Discard, CARDS), *map(Play, CARDS))

_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}


def encode_action(action: Action) -> int:
    """An action's number. `NextHand` has none, since the environment deals by itself.

    >>> encode_action(Action.parse("call H alone"))
    8
    """
    if check_type("action", action, Action) not in _NUMBERS:
        raise EuchreError(f"'{action}' has no number: an agent is never asked for it")
    return _NUMBERS[action]


def decode_action(number: SupportsIndex) -> Action:
    """The action that a Python or NumPy integer stands for.

    >>> str(decode_action(65))
    'play JH'
    """
    name = "an action's number"
    return ACTIONS[check_int(name, plain_int(name, number), 0, len(ACTIONS) - 1)]


def plain_int(name: str, value: SupportsIndex) -> int:
    """The int in a Python or NumPy integer."""
    if not isinstance(value, bool):
        try:
            return value.__index__()
        except (AttributeError, TypeError):
            pass
    raise wrong_type(name, "an integer", value)
