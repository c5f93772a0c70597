"""The built-in parts of a hand, for a variant's `stages` to list, reorder or subclass."""

from euchre.stages.auction import Auction, Naming
from euchre.stages.bidding import Bidding
from euchre.stages.customs import GoingUnder, ThrowingIn
from euchre.stages.defending import Defending
from euchre.stages.discarding import Discarding
from euchre.stages.giving import Giving
from euchre.stages.partnering import Partnering
from euchre.stages.playing import Playing
from euchre.stages.suggesting import suggestion

__all__ = [
    "Auction",
    "Bidding",
    "Defending",
    "Discarding",
    "Giving",
    "GoingUnder",
    "Naming",
    "Partnering",
    "Playing",
    "ThrowingIn",
    "suggestion",
]
