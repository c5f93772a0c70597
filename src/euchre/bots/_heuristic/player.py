"""How a player sees their cards: what they remember, and which they can best spare."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from euchre import Action, Call, Card, Contract, Phase, Suit, Table, Variant, View
from euchre.knowledge import is_boss
from euchre.ranking import CardOrder
from euchre.stages import Giving

from .maxims import Maxim

Choices: TypeAlias = Iterator[tuple[Maxim, Action]]
"""The maxims that apply, in order. A player heeds the first that they know and may follow."""

BARE_KING = 5  # Before the play, a void is worth discarding a king rather than a nine.


class Player:
    """A seat at its turn. By default it is a club player, who has none of these weaknesses."""

    def __init__(
        self,
        view: View,
        unknown: Container[Maxim] = (),
        optimism: float = 1.0,  # What a doubtful hand seems to be worth, as a share of its count.
        memory: int | None = None,  # The latest tricks whose cards are remembered.
    ) -> None:
        if not isinstance(view, View):
            raise TypeError(f"view must be a View, not {type(view).__name__}")
        self.view, self.unknown, self.optimism, self.memory = view, unknown, optimism, memory
        tricks = () if memory is None else view.tricks[::-1][memory:]
        self.forgotten = [card for trick in tricks for _, card in trick.plays]

    def is_boss(self, card: Card, order: CardOrder) -> bool:
        """Whether a card is the best left in its suit, as far as the player remembers."""
        higher = cards_above(self.view.variant, order)[card] if self.forgotten else ()
        return not any(other in higher for other in self.forgotten) and is_boss(self.view, card)

    def least_useful(
        self, cards: Sequence[Card], trump: Suit | None, order: CardOrder, up: int = 3
    ) -> Card:
        """The card to throw: keep trumps and winners, and go `up` some ranks to empty a suit."""
        view, higher = self.view, cards_above(self.view.variant, order)
        played = [card for _, card in view.plays if card not in self.forgotten]
        copies = len(view.variant.pack) // len(higher)
        gone = {card for card in played if played.count(card) == copies}
        suits = [order.suit_of(card) for card in max(view.hand, cards, key=len)]

        def use(card: Card) -> tuple[bool, bool, int, float]:
            suit, wins = order.suit_of(card), gone.issuperset(higher[card])
            empties = trump is not None and suits.count(suit) == 1  # So that it can be trumped.
            return suit is trump, wins, -len(higher[card]) - up * empties, order.strength(card)

        return min(cards, key=use)


def contract_if(table: Table, call: Call) -> Contract:
    """The contract if the seat to act made this call."""
    variant, seat = table.variant, table.to_act
    if table.phase is not Phase.AUCTION:
        return variant.make_contract(table, call)
    # It is too early to ask the variant, which may go by the winning bid.
    ours = variant.sides[variant.side_of(seat)]
    theirs = [other for other in range(variant.players) if other not in ours]
    return Contract(
        maker=seat, trump=call.suit, low=call.low, alone=False, makers=ours, defenders=theirs
    )


def order_if(table: Table, call: Call) -> CardOrder:
    return table.variant.card_order(contract_if(table, call)).for_pack(table.variant.pack)


def gifts(variant: Variant) -> int:
    """The cards that a lone maker's partner gives."""
    return sum(stage.cards for stage in variant.stages if isinstance(stage, Giving))


def cards_above(variant: Variant, order: CardOrder) -> dict[Card, list[Card]]:
    """For each card of the pack, the different cards above it in its suit."""
    return _cards_above(tuple(variant.pack), order)


@lru_cache(maxsize=64)
def _cards_above(pack: tuple[Card, ...], order: CardOrder) -> dict[Card, list[Card]]:
    cards = dict.fromkeys(pack)
    return {
        card: [c for c in cards if order.suit_of(c) is order.suit_of(card) and order.beats(c, card)]
        for card in cards
    }
