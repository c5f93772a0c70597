"""Positions as the solver takes them. What the bits mean comes from `euchre.ranking`."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from euchre._memo import memoized
from euchre.cards import ALL_CARDS, Card, Suit
from euchre.contracts import Contract
from euchre.core.rulebook import rulebook
from euchre.core.state import State
from euchre.ranking import effective_suit, is_trump, strength, trick_winner
from euchre.search._solver import LANE, TRUMP_LANE
from euchre.variants import Variant

NOBODY: Final = -1


def _bits(trump: Suit | None) -> dict[Card, int]:
    lanes: dict[int, list[Card]] = {}
    for card in sorted(ALL_CARDS, key=lambda card: strength(card, trump)):
        lane = (
            TRUMP_LANE
            if is_trump(card, trump)
            else [*Suit].index(effective_suit(card, trump) or card.suit)
        )
        lanes.setdefault(lane, []).append(card)
    # The top card of each suit has the top bit, so that a bit means the same in every lane.
    return {
        card: 1 << (lane + 1) * LANE - 2 - depth
        for lane, cards in lanes.items()
        for depth, card in enumerate(reversed(cards))
    }


BITS: Final = {trump: _bits(trump) for trump in (*Suit, None)}


def mask(cards: Iterable[Card], bits: dict[Card, int]) -> int:
    total = 0
    for card in cards:
        total += bits[card]
    return total


def keeps(variant: Variant, *names: str) -> bool:
    """Whether a variant has these methods and settings just as the library gives them."""
    return rulebook(variant).overridden.isdisjoint(names)


@memoized
def places(
    makers: tuple[int, ...], defenders: tuple[int, ...], first: int
) -> tuple[int, ...] | None:
    """The seats in the solver's four places, clockwise from `first`, if they fit."""
    seats = sorted(makers + defenders, key=lambda seat: (seat < first, seat))
    placed: list[int] = []
    for seat in seats:
        if ((seat in makers) == (first in makers)) != (len(placed) % 2 == 0):
            placed.append(NOBODY)
        placed.append(seat)
    return (*placed, *[NOBODY] * (4 - len(placed))) if len(placed) <= 4 else None


class Progress(NamedTuple):
    """How far the play has gone: the solver's arguments after the hands."""

    left: int
    played: int = 0
    lead: int = 0
    best: int = 0
    ago: int = 0


def progress(state: State, contract: Contract, seats: tuple[int, ...]) -> Progress:
    left, trick, bits = len(state.hands[state.to_act]), state.trick, BITS[contract.trump]
    if not trick:
        return Progress(left)
    (leader, lead), winner = trick[0], trick_winner(trick, contract.trump)
    best = dict(trick)[winner]
    return Progress(left, 4 - seats.index(leader), bits[lead], bits[best], 4 - seats.index(winner))
