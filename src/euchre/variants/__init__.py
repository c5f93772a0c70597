"""The rules of each game, as values."""

from euchre.variants.bid_euchre import BidEuchre
from euchre.variants.five_handed import FiveHanded
from euchre.variants.four_handed import FourHanded
from euchre.variants.six_handed import SixHanded
from euchre.variants.three_handed import ThreeHanded
from euchre.variants.two_man import TwoMan
from euchre.variants.variant import UpcardGame, Variant

__all__ = [
    "BUILT_IN",
    "BidEuchre",
    "FiveHanded",
    "FourHanded",
    "SixHanded",
    "ThreeHanded",
    "TwoMan",
    "UpcardGame",
    "Variant",
]

BUILT_IN: dict[str, type[Variant]] = {
    kind.__name__: kind
    for kind in (FourHanded, TwoMan, ThreeHanded, FiveHanded, SixHanded, BidEuchre)
}
