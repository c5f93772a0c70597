"""A variant's rules, checked and laid out once for all of its games."""

from __future__ import annotations

from inspect import ismethoddescriptor
from typing import TYPE_CHECKING, Any, Final, final

from euchre._order import CardOrder
from euchre._seats import left_of
from euchre.actions import NextHand
from euchre.contracts import Contract
from euchre.core.course import steps_of
from euchre.core.pack import Ranks, pack_of
from euchre.dealing import Deal, Layout
from euchre.errors import EuchreError, bad_hook
from euchre.piles import Pile
from euchre.ranking import ORDERS

if TYPE_CHECKING:
    from euchre.core.table import Variant

_MOST_KEPT: Final = 64
_HOOKS: Final = (
    *("may_pass", "legal_calls", "make_contract", "card_order", "upcard_taker", "dummy_takers"),
    *("asked_to_defend", "opening_lead", "points", "ends_the_game"),
)


@final
class Terms:
    """What follows from a contract."""

    def __init__(self, order: CardOrder, ranks: Ranks, players: int, sitting_out: Any) -> None:
        self.order = order
        self.ranks = ranks
        self.next_seat: list[int] = [left_of(seat, players, sitting_out) for seat in range(players)]
        self.kept: dict[object, Any] = {}


@final
class Rulebook:
    """Only states lead to it, since what it keeps would show a view's owner other cards."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.players: int = variant.players
        self.sides = len(variant.sides)
        self.hand_size: int = variant.hand_size
        self.layout: Layout = variant._layout()
        sizes = self.layout.sizes()
        self.places: dict[Pile, int] = {pile: place for place, pile in enumerate(sizes)}
        self.upcard_place = self.places.get(Pile.upcard(), -1)
        self.pack = pack_of(self.layout.pack, tuple(sizes.values()))
        self.overridden: frozenset[str] = overridden(type(variant))
        self.filters = "legal_actions" in self.overridden
        self.any_discard: bool = (
            variant.may_discard_upcard and "legal_discards" not in self.overridden
        )
        # The built-in hooks go by a few public facts, so `hooks` keeps their answers.
        self.steady: bool = self.overridden.isdisjoint(_HOOKS)
        self.kept: dict[object, Any] = {}
        self.kept_terms: dict[int, Terms] = {}  # By identity, for the contracts that `kept` holds.
        self.no_contract = self._terms(ORDERS[None], ())
        stages: list[Any] = list(variant.stages)
        self.steps = steps_of(variant, stages, "legal_plays" in self.overridden)
        self.at_the_deal = [stage for stage in stages if stage._at_the_deal]
        self.kinds = (NextHand, *[kind for stage in stages for kind in stage.actions])

    def terms(self, contract: Contract) -> Terms:
        terms = self.kept_terms.get(id(contract))
        if terms is None and self.steady:
            teams = (contract.makers, contract.defenders, contract.sitting_out)
            if {type(seats) for seats in teams} != {tuple}:
                raise EuchreError(f"a contract's seats must be in tuples, unlike {teams}")
            terms = self.kept.get(contract)
        if terms is None:
            order: Any = self.variant.card_order(contract)
            if not isinstance(order, CardOrder):
                fault = f"must give a CardOrder, not {type(order).__name__}"
                raise bad_hook(self.variant, "card_order", fault)
            if set(contract.sitting_out).issuperset(range(self.players)):
                raise EuchreError(f"every seat sits out in {contract}")
            terms = self._terms(order, contract.sitting_out)
            if self.steady:
                self.kept[contract] = self.kept_terms[id(contract)] = terms
        return terms

    def _terms(self, order: CardOrder, sitting_out: Any) -> Terms:
        return Terms(order, self.pack.ranks(order), self.players, sitting_out)

    def deal_of(self, dealt: list[int]) -> Deal:
        return self.layout.deal([self.pack.cards_in(pile) for pile in dealt[:-1]])

    def piles_of(self, deal: Deal) -> list[int]:
        rest, piles = (1 << len(self.pack.cards)) - 1, []
        for cards in (*deal.hands, *deal.dummies, *([(deal.upcard,)] if deal.upcard else [])):
            piles.append(self.pack.pick(cards, rest))
            rest ^= piles[-1]
        return [*piles, rest]


def overridden(kind: type) -> frozenset[str]:
    """The names that a variant's class defines beyond the classes that the engine knows."""
    known = next(base for base in kind.__mro__ if "_known_to_the_engine" in vars(base)).__mro__
    return frozenset(
        [
            name
            for base in kind.__mro__[:-1]
            for name, value in vars(base).items()
            if base not in known or _patched_in(value)
        ]
    )


def _patched_in(value: Any) -> bool:
    """Whether something on one of the library's classes was put there from outside."""
    if not callable(value) or ismethoddescriptor(value):
        return False
    return not (getattr(value, "__module__", None) or "").startswith("euchre.")


# By identity, since hashing a variant costs as much as a trick. Each book keeps its variant alive.
_BOOKS: Final[dict[int, Rulebook]] = {}


def rulebook(variant: Variant) -> Rulebook:
    book = _BOOKS.get(id(variant))
    if book is None:
        if len(_BOOKS) >= _MOST_KEPT:
            _BOOKS.clear()
        book = _BOOKS[id(variant)] = Rulebook(variant)
    return book
