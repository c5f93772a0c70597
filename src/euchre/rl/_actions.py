"""The PettingZoo environment's numbers of cards and actions."""

from itertools import combinations
from typing import Final, SupportsIndex

import attrs
import numpy as np

from euchre._support.caching import per_variant
from euchre._support.checks import check_int, check_type, wrong_type
from euchre.actions import (
    Action,
    Bid,
    BidAlone,
    Call,
    CallPartner,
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
from euchre.rl._trials import seen_in
from euchre.variants import Variant

# Trained policies depend on these orders. They are spelled out, and not taken from the enums or
# from the library's list of actions, so that a new member of those moves nothing here.
TRUMPS: Final = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES, None)
CARDS: Final = (*(Card.parse(rank + suit) for suit in "CDHS" for rank in "789TJQKA"), JOKER)
BIDS: Final = (Pass(), *(Call(trump, alone) for alone in (False, True) for trump in TRUMPS))
_LOW = [Card.parse(rank + suit) for suit in "CDHS" for rank in "9T"]
_ALWAYS = (*BIDS, DefendAlone(), *map(Discard, CARDS), *map(Play, CARDS))
MOST_TRICKS: Final = 12
AUCTION_BIDS: Final[tuple[Bid | BidAlone, ...]] = (BidAlone(), *map(Bid, range(1, MOST_TRICKS + 1)))
NAMED_CALLS: Final = (*map(Call, TRUMPS), Call(None, low=True))
ACTIONS: Final = (
    *_ALWAYS,
    *(ThrowIn(), *map(Give, CARDS), *map(GoUnder, combinations(_LOW, 3))),
    *(Call(None, low=True), *AUCTION_BIDS),
    *map(CallPartner, CARDS),
    *(attrs.evolve(bid, call=call) for bid in AUCTION_BIDS for call in NAMED_CALLS),
    Call(None, True, low=True),
)

NUMBERS: Final = {action: number for number, action in enumerate(ACTIONS)}
# Where each kind's usual numbers end. A variant gets the later ones if it is seen to need them.
_ENDS = {type(a): n + 1 for n, a in enumerate(ACTIONS) if getattr(a, "call", None) is None}
_ENDS[Call] = len(BIDS)


@per_variant(32)
def action_count(variant: Variant) -> int:
    """The numbers that a variant uses run from 0 to just below this."""
    kinds = [kind for kind in rulebook_of(variant).kinds if kind is not NextHand]
    for kind in kinds:
        if kind not in _ENDS:
            game = type(variant).__name__
            raise EuchreError(
                f"rl.env has no number for {kind.__name__}, an action of {game}: use rl.VectorEnv"
            )
    seen = seen_in(variant).actions
    for action in sorted(seen - NUMBERS.keys(), key=str):
        raise EuchreError(
            f"euchre.rl has no number for '{action}', an action of {type(variant).__name__}"
        )
    return max(len(_ALWAYS), *map(_ENDS.__getitem__, kinds), *(NUMBERS[a] + 1 for a in seen))


def encode_action(action: Action) -> int:
    """An action's number. `NextHand` has none, since the environment deals by itself.

    >>> encode_action(Action.parse("call H alone"))
    8
    """
    if check_type("action", action, Action) not in NUMBERS:
        why = (
            "an agent is never asked for it" if built_in(type(action)) else "it is a variant's own"
        )
        raise EuchreError(f"'{action}' has no number: {why}")
    return NUMBERS[action]


def decode_action(number: SupportsIndex) -> Action:
    """The action that a Python or NumPy integer stands for.

    >>> str(decode_action(65))
    'play JH'
    """
    return ACTIONS[action_number(number, len(ACTIONS))]


def action_number(number: SupportsIndex, count: int) -> int:
    name = "an action's number"
    return check_int(name, plain_int(name, number), 0, count - 1)


def plain_int(name: str, value: SupportsIndex) -> int:
    """The int in a Python or NumPy integer."""
    if not isinstance(value, bool | np.bool_):  # Early NumPy 2 takes its own for an index.
        try:
            return value.__index__()
        except (AttributeError, TypeError):
            pass
    raise wrong_type(name, "an integer", value)
