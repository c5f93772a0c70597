"""Which variants SearchBot has a model of."""

import attrs

from euchre.variants import BUILT_IN, Variant

# Everything by which a subclass could make the game differ from the one that the model plays.
_RULES = {name for name in dir(Variant) if name[0] != "_"} - attrs.fields_dict(Variant).keys()


def modelled(variant: Variant) -> bool:
    """Whether the rules are those of a built-in game."""
    for game in BUILT_IN.values():
        if isinstance(variant, game):
            others = [base for base in type(variant).__mro__ if base not in game.__mro__]
            same_teams = [*map(len, variant.sides)] == [*map(len, game.sides)]
            return same_teams and all(_RULES.isdisjoint(vars(base)) for base in others)
    return False


def fitted(variant: Variant) -> bool:
    """Whether `_fitted` tells how the hands end. If so, SearchBot plays to the score."""
    return variant.has_upcard and modelled(variant)
