"""Euchre: the rules of the game, as immutable states and variants that act on them.

>>> variant = FourHanded()
>>> state = variant.new_game(seed=7)
>>> while actions := variant.legal_actions(state):
...     state = variant.apply(state, actions[0])
>>> state.phase
Phase.GAME_OVER
"""

from euchre.actions import (
    Action,
    Call,
    DefendAlone,
    Discard,
    IllegalActionError,
    NextHand,
    Pass,
    Play,
)
from euchre.bidding import Contract
from euchre.cards import JOKER, Card, Rank, Suit, parse_cards
from euchre.dealing import Deal
from euchre.errors import EuchreError, Reason
from euchre.events import (
    Called,
    Dealt,
    DefenceChosen,
    Discarded,
    Event,
    GameEnded,
    HandEnded,
    Passed,
    Played,
    TookDummy,
    TookUpcard,
    TrickWon,
    TurnedDown,
)
from euchre.scoring import Outcome, Result, Scoring
from euchre.state import State
from euchre.table import Phase, Table
from euchre.tricks import Trick
from euchre.variants import FourHanded, TwoMan, Variant
from euchre.view import PublicView, View

__version__ = "0.1.0"

__all__ = [
    "JOKER",
    "Action",
    "Call",
    "Called",
    "Card",
    "Contract",
    "Deal",
    "Dealt",
    "DefenceChosen",
    "DefendAlone",
    "Discard",
    "Discarded",
    "EuchreError",
    "Event",
    "FourHanded",
    "GameEnded",
    "HandEnded",
    "IllegalActionError",
    "NextHand",
    "Outcome",
    "Pass",
    "Passed",
    "Phase",
    "Play",
    "Played",
    "PublicView",
    "Rank",
    "Reason",
    "Result",
    "Scoring",
    "State",
    "Suit",
    "Table",
    "TookDummy",
    "TookUpcard",
    "Trick",
    "TrickWon",
    "TurnedDown",
    "TwoMan",
    "Variant",
    "View",
    "parse_cards",
]
