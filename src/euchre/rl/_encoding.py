"""A compact encoding of views and actions, for any variant."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum
from itertools import product
from math import prod
from types import MappingProxyType, NoneType, UnionType
from typing import Any, Literal, SupportsIndex, Union, get_args, get_origin, get_type_hints

import attrs
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from euchre._support.caching import per_variant
from euchre._support.checks import check_type
from euchre.actions import (
    ALL_ACTIONS,
    Action,
    Bid,
    BidAlone,
    CallPartner,
    Discard,
    Give,
    NextHand,
    Play,
    field_names,
)
from euchre.cards import JOKER, Card, Rank, Suit
from euchre.core import View, rulebook_of
from euchre.errors import EuchreError
from euchre.rl._actions import NAMED_CALLS, action_number
from euchre.rl._features import MOST, Features, Numbers
from euchre.rl._trials import seen_in
from euchre.variants import Variant

_WITH_A_CARD = (CallPartner, Give, Discard, Play)
_MOST_OF_A_KIND = 128  # Actions that get a number each.
_FEWEST_SPARE = 32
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
        theirs = check_type("view", view, View).variant
        if theirs is not self.variant and theirs != self.variant:
            names = [type(each).__name__ for each in (self.variant, theirs)]
            if type(theirs) is type(self.variant):
                mine, others = (attrs.asdict(each) for each in (self.variant, theirs))
                differing = [name for name in mine if mine[name] != others[name]]
                names = [", ".join(f"{n}={of[n]!r}" for n in differing) for of in (mine, others)]
            raise EuchreError(f"this Encoding is of {names[0]}, and the view of {names[1]}")
        return view


@per_variant(32)
def _features_of(variant: Variant) -> Features:
    rules, seen = rulebook_of(variant), seen_in(variant)
    ranks = sorted({card.rank for card in variant.pack} - {Rank.JOKER}, key=lambda r: r.value)
    cards = [Card(rank, suit) for suit in _suits(Suit.CLUBS) for rank in ranks]
    cards += [JOKER] * (JOKER in variant.pack)
    actions, spare = _actions(variant, cards)
    by_suit = [
        Numbers(
            rules.pack,
            _suits(suit),
            [_relabelled(card, suit) for card in cards],
            [_relabelled(action, suit) for action in actions],
        )
        for suit in Suit
    ]
    spoken = sum(not isinstance(action, _WITH_A_CARD) for action in actions)
    piles = sorted(seen.piles - {"hand", "discards"})
    return Features(variant, rules.pack, by_suit, spoken, spare, piles, seen.secret_teams)


def _suits(first: Suit) -> list[Suit]:
    """This suit, the other of its colour, and the other two."""
    third = {"C": Suit.DIAMONDS, "D": Suit.CLUBS, "H": Suit.SPADES, "S": Suit.HEARTS}[first.value]
    return [first, first.next, third, third.next]


def _relabelled(value: Any, first: Suit) -> Any:
    """A suit, card or action with the suits renamed, so that clubs become `first`."""
    if isinstance(value, Suit):
        return _suits(first)[_suits(Suit.CLUBS).index(value)]
    if isinstance(value, Card):
        return value if value is JOKER else Card(value.rank, _relabelled(value.suit, first))
    if isinstance(value, Action):
        fields = {
            name: _relabelled(getattr(value, name), first) for name in field_names(type(value))
        }
        turned = type(value)(**fields)
        return _BUILT.get(turned, turned)
    return value


def _actions(variant: Variant, cards: list[Card]) -> tuple[list[Action], int]:
    """The actions with numbers of their own, and how many spare numbers any others share."""
    seen, actions, spare = seen_in(variant), list[Action](), 0
    kinds = sorted(
        set(rulebook_of(variant).kinds) - {NextHand},
        key=lambda kind: (kind in _WITH_A_CARD, kind.__name__ != "Pass", kind.__name__),
    )
    for kind in kinds:
        every, complete = _every(kind, variant, cards)
        actions += every
        if not complete:
            spare = max(_FEWEST_SPARE, 2 * seen.widest)
    return actions, spare


def _every(kind: type[Action], variant: Variant, cards: list[Card]) -> tuple[list[Action], bool]:
    """A kind's actions, as far as its fields' types list them, and whether those are all."""
    seen = seen_in(variant)
    if kind in (Bid, BidAlone):
        named = any(getattr(action, "call", None) for action in seen.actions)
        calls = [None, *NAMED_CALLS] if named else [None]
        if kind is BidAlone:
            return [*map(BidAlone, calls)], True
        return [Bid(tricks + 1, call) for tricks in range(seen.tricks) for call in calls], True
    hints, names = get_type_hints(kind), field_names(kind)
    samples = [action for action in seen.actions if isinstance(action, kind)]
    choices, complete = [], True
    for name in names:
        values = _values(hints.get(name), cards)
        if values is None:  # Of such a field, only the numbers and words that were seen.
            taken = {getattr(action, name) for action in samples}
            values, complete = sorted([v for v in taken if type(v) in (int, str)], key=repr), False
        choices.append(values)
    if prod(map(len, choices)) > _MOST_OF_A_KIND:
        return [], False
    actions = []
    for fields in product(*choices):
        with suppress(ValueError, TypeError):  # The class's own checks may refuse some.
            action = kind(**dict(zip(names, fields, strict=True)))
            if all(_relabelled(action, suit) for suit in Suit):
                actions.append(action)
    return actions, complete and {*samples} <= {*actions}


def _values(hint: object, cards: list[Card]) -> Sequence[Any] | None:
    """All that a field of this type can hold, if that can be listed."""
    if get_origin(hint) in (Union, UnionType):
        parts = [_values(part, cards) for part in get_args(hint)]
        return None if None in parts else [value for part in parts for value in part or ()]
    if get_origin(hint) is Literal:
        return get_args(hint)
    listed: dict[type, Sequence[Any]] = {
        Card: cards,
        Suit: _suits(Suit.CLUBS),
        bool: [False, True],
        NoneType: [None],
    }
    if isinstance(hint, type) and hint not in listed and issubclass(hint, Enum):
        return [*hint]
    return listed.get(hint) if isinstance(hint, type) else None
