"""The rules of each game, as values."""

from euchre.variants.base import Variant
from euchre.variants.four_handed import FourHanded
from euchre.variants.two_man import TwoMan

__all__ = ["FourHanded", "TwoMan", "Variant"]
