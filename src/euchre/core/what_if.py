"""Positions with other cards, for tools that put questions to the rules.

The past of such a state may not lead to it.
"""

from collections.abc import Sequence
from itertools import chain, cycle

from euchre._support.seeds import condensed
from euchre.actions import PLAYS
from euchre.cards import Card, in_pack_order
from euchre.contracts import Contract, declare
from euchre.core.engine import dealt
from euchre.core.state import Hand, State
from euchre.core.table import Turn, tricks_taken
from euchre.dealing import Deal
from euchre.results import Result


def holding(state: State, cards: tuple[Card, ...]) -> State:
    """The position with other cards in the hand to act."""
    probe = state._next(state._action, state._turn)
    probe._before, probe._cards, probe._played = state._before, state._cards.copy(), 0
    for seat in range(len(probe._cards.held)):
        probe._cards.held[seat] = state._bits_of(seat)
    probe._cards.held[state._to_act] = state._cards.hand.pack.pick(cards, -1)
    return probe


def redealt(first: State, deal: Deal, seed: int) -> State:
    """A hand's first state, after the same past, but with another deal and another seed."""
    start = (seed, *first._cards.hand.start[1:])
    return dealt(first.variant, start, condensed(seed), first._before, deal)


def with_deals(first: State, deals: tuple[Deal, ...]) -> State:
    """A hand's first state in a game with other deals from this one on. It shares the past."""
    hand = first._cards.hand
    return dealt(first.variant, (*hand.start[:4], deals), hand.key, first._before, None)


def partnered(state: State, makers: Sequence[int]) -> State:
    """The position with the secret partner, if there is one, known to be among these seats."""
    if not state._cards.called or state.contract is None:
        return state
    known = state._next(state._action, state._turn)
    known._before, known._cards = state._before, state._cards.copy()
    holder = next((seat for seat in state.contract.undeclared if seat in makers), None)
    known._common = state._common.copy()
    known._common.contract, known._cards.called = declare(state.contract, holder), 0
    return known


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
    moves[number] = moves[number].of(in_pack_order(cards))
    state._cards.moves = tuple(moves)
    return state


def _among(state: State, place: int, cards: Sequence[Card], fixed: int) -> State:
    supposed, old = state._next(state._action, state._turn), state._cards.hand
    supposed._before, supposed._cards = state._before, state._cards.copy()
    mine, pack = supposed._cards, old.pack
    mine.hand = hand = Hand()
    hand.rules, hand.start, hand.key, hand.number = old.rules, old.start, old.key, old.number
    hand.pack, hand.dealt, hand.deal = pack, old.dealt, None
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


def result_if(state: State, contract: Contract, won: int) -> Result:
    """The result if the hand were played out and the makers ended with `won` tricks."""
    left = max(state.hand_sizes[seat] for seat in contract.makers + contract.defenders)
    won -= tricks_taken(state, contract.makers)
    other = (*contract.defenders, contract.maker)[0]
    return result_after(
        state, contract, [contract.maker if n < won else other for n in range(left)]
    )


def result_after(
    state: State, contract: Contract, winners: Sequence[int], hands: Sequence[Sequence[Card]] = ()
) -> Result:
    """What the stage that plays the cards would score, had these seats won the other tricks.

    Each seat plays its cards in order: its own, or those that `hands` gives it.
    """
    end = state._next(state._action, state._turn)
    end._common, end._cards = state._common.copy(), state._cards.copy()
    end._common.contract, end._cards.called, end._played, end._led = contract, 0, -1, 0
    seats, played = contract.makers + contract.defenders, dict(state.trick)
    # Where a seat would draw more cards, any will do.
    cards = {seat: chain((hands or state.hands)[seat], cycle(state.variant.pack)) for seat in seats}
    for winner in winners:
        for seat in seats:
            if seat not in played:
                end._turn = Turn(end._turn, seat, PLAYS[card := next(cards[seat])])
                end._turn.card = card
        assert end._turn is not None
        end._turn.winner, played = winner, {}
    result: Result = state._cards.step.stage.result(end)
    return result
