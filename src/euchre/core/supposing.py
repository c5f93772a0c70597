"""Changing one's mind about hidden cards, in a game that is followed from one seat.

The states that come of it are true only to that seat's view: their past may not lead to them.
"""

from collections.abc import Sequence

from euchre.cards import Card, in_pack_order
from euchre.core.state import Hand, State


class NoCopyError(Exception):
    """Every copy of the card is already accounted for."""

    def __init__(self, card: Card) -> None:
        self.card = card


def seen_bits(state: State, seat: int | None) -> int:
    """The cards that have been played, or that the seat holds."""
    return state._played | (0 if seat is None else state._bits_of(seat))


def in_hand(state: State, cards: Sequence[Card], fixed: int) -> State:
    """The position with these cards in the hand to act, and none of the `fixed` ones moved."""
    return _among(state, state._bits_of(state._to_act), cards, fixed)


def as_moved(state: State, number: int, cards: Sequence[Card], fixed: int) -> State:
    """The position if one of its moves had been of these cards."""
    state = _among(state, state._cards.moved[number], cards, fixed)
    moves = list(state._cards.moves)
    moves[number] = (*moves[number][:3], in_pack_order(cards), *moves[number][4:])
    state._cards.moves = tuple(moves)
    return state


def _among(state: State, place: int, cards: Sequence[Card], fixed: int) -> State:
    supposed, old = state._next(state._action, state._turn), state._cards.hand
    supposed._before, supposed._cards = state._before, state._cards.copy()
    mine, pack = supposed._cards, old.rules.pack
    mine.hand = hand = Hand()
    hand.rules, hand.start, hand.key, hand.number = old.rules, old.start, old.key, old.number
    hand.dealt, hand.deal = old.dealt, None
    missing = []
    for card in cards:
        if (there := pack.pick([card], place)) < 0:
            missing.append(card)
        else:
            place, fixed = place ^ there, fixed | there
    for card in missing:
        if (wanted := pack.pick([card], ~fixed)) < 0 or not place:
            raise NoCopyError(card)
        spare = place & -place
        hand.dealt, mine.held = (
            _swapped(piles, wanted | spare) for piles in (hand.dealt, mine.held)
        )
        mine.moved = tuple(_swapped(mine.moved, wanted | spare))
        place, fixed = place ^ spare, fixed | wanted
    return supposed


def _swapped(piles: Sequence[int], pair: int) -> list[int]:
    return [pile ^ pair if pile & pair not in (0, pair) else pile for pile in piles]
