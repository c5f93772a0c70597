"""What one seat can be sure of: the card counting that every bot needs, worked out from a view."""

from euchre.knowledge._claims import has_the_rest
from euchre.knowledge._counting import is_boss, partners, unseen, voids, winning
from euchre.knowledge._keys import Key, key

__all__ = ["Key", "has_the_rest", "is_boss", "key", "partners", "unseen", "voids", "winning"]
