"""One four-handed position in several guises: other suits, and other seats."""

import re

from euchre import FourHanded
from tests.helpers import make_deal, position

SUITS = ("CDHS", "SHDC", "DCSH", "HSCD")  # Each keeps the suits of a colour together.
TURNS = len(SUITS)


def turned(text, turn):
    """Cards or actions, with the suits changed."""
    suits = dict(zip(SUITS[0], SUITS[turn], strict=True))
    return re.sub(r"[CDHS]\b", lambda suit: suits[suit[0]], text)


def turned_view(case, turn):
    """The view of the seat to act, with the suits changed and everyone moved to the left."""
    hands = [turned(case["hands"][(seat - turn) % 4], turn) for seat in range(4)]
    state = position(
        FourHanded(**case["options"]),
        turned(",".join(case["actions"]), turn),
        make_deal(hands, turned(case["upcard"], turn)),
        dealer=(case["dealer"] + turn) % 4,
        score=case["score"][:: -1 if turn % 2 else 1],
    )
    return state.variant.view(state, state.to_act)
