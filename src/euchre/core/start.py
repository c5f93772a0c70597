"""How a game began."""

import attrs

from euchre.dealing import Deal


@attrs.frozen(kw_only=True)
class Start:
    """The arguments of `new_game`. With the variant and the actions, they fix the whole game."""

    seed: int
    dealer: int
    score: tuple[int, ...]
    hands_played: int
    deals: tuple[Deal, ...]
