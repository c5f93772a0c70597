"""A compact encoding of views and actions, for any variant."""

from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from euchre._support.checks import check_int, check_type, wrong_type
from euchre.actions import ALL_ACTIONS, Action, CallPartner, renamed
from euchre.core import View, differences, has_own_stages, rulebook_of
from euchre.errors import EuchreError
from euchre.rl._features import MOST, Features, Numbers
from euchre.variants import Variant
from euchre.variants.action_numbers import SUITS_FROM, WITH_A_CARD, every_action, every_card

_BUILT = {action: action for action in ALL_ACTIONS}  # The engine finds these very objects at once.


class Encoding:
    """A variant's views as short arrays, and its actions as numbers.

    Seats are counted from the observer. Suits are ordered so trump, or else the upcard's suit,
    comes first, so the action that a number stands for depends on the view.

    >>> from euchre import FourHanded
    >>> game = FourHanded()
    >>> encoding, view = Encoding(game), game.view(game.new_game(seed=7, dealer=0), 1)
    >>> [str(encoding.action(view, n)) for n in encoding.mask(view).nonzero()[0]]
    ['pass', 'call D', 'call D alone']
    """

    variant: Variant
    observation_space: spaces.Space[NDArray[np.float32]]
    """What `observation` gives."""
    action_space: "spaces.Discrete[np.int64]"
    """The numbers of the actions."""
    blocks: Mapping[str, slice]
    """Where each group of features lies in an observation."""

    def __init__(self, variant: Variant) -> None:
        self.variant = check_type("variant", variant, Variant)
        self._features = features = _features_of(variant)
        self.observation_space = spaces.Box(-MOST, MOST, (features.size,), np.float32)
        self.action_space = spaces.Discrete(features.actions)
        self.blocks = MappingProxyType(features.blocks)

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoding, (self.variant,)

    def observation(self, view: View) -> NDArray[np.float32]:
        """What the seat knows, as a flat array."""
        out = np.zeros(self._features.size, np.float32)
        self._features.write(self._checked(view), out.data, 0)
        return out

    def mask(self, view: View) -> NDArray[np.bool_]:
        """A flag for each number: whether that action is legal. None is, between hands."""
        out = np.zeros(self.action_space.n, np.bool_)
        self._features.mask(self._checked(view), out.data, 0)
        return out

    def action(self, view: View, number: SupportsIndex) -> Action:
        """The action that a number stands for in this view."""
        number = action_number(number, int(self.action_space.n))
        action: Action = self._features.action(self._checked(view), number)
        return action

    def _checked(self, view: View) -> View:
        theirs, ours = check_type("view", view, View).variant, self.variant
        if theirs is not ours and theirs != ours:
            names = differences(ours, theirs), differences(theirs, ours)
            raise EuchreError(f"this Encoding is of {names[0]}, and the view of {names[1]}")
        return view


def _features_of(variant: Variant) -> Features:
    rules, cards = rulebook_of(variant), every_card(variant)
    actions, spare = every_action(variant)
    by_suit = [
        Numbers(
            rules.pack,
            [*suits.values()],
            [renamed(card, suits) for card in cards],
            [_BUILT.get(each, each) for each in renamed(tuple(actions), suits)],
        )
        for suits in SUITS_FROM.values()
    ]
    spoken = sum(not isinstance(action, WITH_A_CARD) for action in actions)
    piles = sorted({name for stage in rules.stages for name in stage.pile_names})
    secret_teams = CallPartner in rules.kinds or has_own_stages(variant)
    return Features(variant, rules.pack, by_suit, spoken, spare, piles, secret_teams)


def action_number(number: SupportsIndex, count: int) -> int:
    name = "an action's number"
    return check_int(name, plain_int(name, number), 0, count - 1)


def plain_int(name: str, value: SupportsIndex) -> int:
    """The int in a Python or NumPy integer."""
    if not isinstance(value, bool | np.bool_):  # Early NumPy 2 takes its own for an index.
        with suppress(AttributeError, TypeError):
            return value.__index__()
    raise wrong_type(name, "an integer", value)
