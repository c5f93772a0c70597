"""The numbers of cards and actions."""

from itertools import combinations
from typing import Final, SupportsIndex

import numpy as np

from euchre._support.checks import check_int, check_type, wrong_type
from euchre.actions import (
    Action,
    Bid,
    BidAlone,
    Call,
    DefendAlone,
    Discard,
    Give,
    GoUnder,
    NextHand,
    Pass,
    Play,
    ThrowIn,
    built_in,
)
from euchre.cards import JOKER, Card, Suit
from euchre.core import rulebook_of
from euchre.errors import EuchreError
from euchre.variants import Variant

# Trained policies depend on these orders. They are spelled out, and not taken from the enums or
# from the library's list of actions, so that a new member of those moves nothing here.
TRUMPS: Final = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES, None)
CARDS: Final = (*(Card.parse(rank + suit) for suit in "CDHS" for rank in "789TJQKA"), JOKER)
BIDS: Final = (Pass(), *(Call(trump, alone) for alone in (False, True) for trump in TRUMPS))
_LOW = [Card.parse(rank + suit) for suit in "CDHS" for rank in "9T"]
_ALWAYS = (*BIDS, DefendAlone(), *map(Discard, CARDS), *map(Play, CARDS))
MOST_TRICKS: Final = 12
AUCTION_BIDS: Final = (BidAlone(), *map(Bid, range(1, MOST_TRICKS + 1)))
ACTIONS: Final = (
    *_ALWAYS,
    *(ThrowIn(), *map(Give, CARDS), *map(GoUnder, combinations(_LOW, 3))),
    *(Call(None, low=True), *AUCTION_BIDS),
)

_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}
_ENDS = {type(action): number + 1 for number, action in enumerate(ACTIONS)}
_ENDS[Call] = len(BIDS)  # Low is called only after an auction.


def action_count(variant: Variant) -> int:
    """The numbers that a variant uses run from 0 to just below this."""
    kinds = [kind for kind in rulebook_of(variant).kinds if kind is not NextHand]
    for kind in kinds:
        if kind not in _ENDS:
            game = type(variant).__name__
            raise EuchreError(f"euchre.rl has no number for {kind.__name__}, an action of {game}")
    return max(len(_ALWAYS), *map(_ENDS.__getitem__, kinds))


def encode_action(action: Action) -> int:
    """An action's number. `NextHand` has none, since the environment deals by itself.

    >>> encode_action(Action.parse("call H alone"))
    8
    """
    if check_type("action", action, Action) not in _NUMBERS:
        why = (
            "an agent is never asked for it" if built_in(type(action)) else "it is a variant's own"
        )
        raise EuchreError(f"'{action}' has no number: {why}")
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
    if not isinstance(value, bool | np.bool_):  # Early NumPy 2 takes its own for an index.
        try:
            return value.__index__()
        except (AttributeError, TypeError):
            pass
    raise wrong_type(name, "an integer", value)
