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
)
from euchre.cards import JOKER, Card, Pile, Rank, Suit, parse_cards
from euchre.contracts import Contract
from euchre.core import Draft, Phase, PublicView, Stage, State, Table, View
from euchre.dealing import Deal, Start
from euchre.errors import EuchreError, UnreadOptionError
from euchre.events import (
    Acted,
    BidMade,
    Called,
    Claimed,
    Dealt,
    DefenceChosen,
    Discarded,
    Event,
    GameEnded,
    HandEnded,
    Moved,
    PartnerCalled,
    PartnerShown,
    Passed,
    Played,
    Resigned,
    Ruled,
    TookDummy,
    TookUpcard,
    TrickWon,
    TrumpSet,
    TurnedDown,
    WentUnder,
)
from euchre.reasons import IllegalActionError, Reason
from euchre.results import Outcome, Result, Trick
from euchre.scoring import Scoring
from euchre.variants import (
    BidEuchre,
    FiveHanded,
    FourHanded,
    SixHanded,
    ThreeHanded,
    TwoMan,
    UpcardGame,
    Variant,
)

__version__ = "0.4.0"

__all__ = [
    "JOKER",
    "Acted",
    "Action",
    "Bid",
    "BidAlone",
    "BidEuchre",
    "BidMade",
    "Call",
    "CallPartner",
    "Called",
    "Card",
    "Claimed",
    "Contract",
    "Deal",
    "Dealt",
    "DefenceChosen",
    "DefendAlone",
    "Discard",
    "Discarded",
    "Draft",
    "EuchreError",
    "Event",
    "FiveHanded",
    "FourHanded",
    "GameEnded",
    "Give",
    "GoUnder",
    "HandEnded",
    "IllegalActionError",
    "Moved",
    "NextHand",
    "Outcome",
    "PartnerCalled",
    "PartnerShown",
    "Pass",
    "Passed",
    "Phase",
    "Pile",
    "Play",
    "Played",
    "PublicView",
    "Rank",
    "Reason",
    "Resigned",
    "Result",
    "Ruled",
    "Scoring",
    "SixHanded",
    "Stage",
    "Start",
    "State",
    "Suit",
    "Table",
    "ThreeHanded",
    "ThrowIn",
    "TookDummy",
    "TookUpcard",
    "Trick",
    "TrickWon",
    "TrumpSet",
    "TurnedDown",
    "TwoMan",
    "UnreadOptionError",
    "UpcardGame",
    "Variant",
    "View",
    "WentUnder",
    "parse_cards",
]
