"""Positions with other cards, for tools that put questions to the rules.

The past of such a state may not lead to it.
"""

from collections.abc import Sequence

from euchre._support.seeds import condensed
from euchre.actions import Action
from euchre.cards import Card, Pile, in_pack_order
from euchre.contracts import declare
from euchre.core.engine import dealt, take
from euchre.core.state import Hand, State
from euchre.dealing import Deal
from euchre.events import Moved


def copy_of(state: State) -> State:
    """The same position, which the caller may change."""
    copy = state._next(state._action, state._turn)
    copy._before = state._before
    return copy


def holding(state: State, cards: tuple[Card, ...]) -> State:
    """The position with other cards in the hand to act."""
    probe = copy_of(state)
    probe._played, probe._cards.held = 0, [*map(state._bits_of, range(len(state._cards.held)))]
    probe._cards.held[state._to_act] = state._cards.hand.pack.pick(cards, -1)
    probe._sizes += len(cards) - state.hand_sizes[state._to_act] << 8 * state._to_act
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
    known = copy_of(state)
    holder = next((seat for seat in state.contract.undeclared if seat in makers), None)
    known._public.contract, known._cards.called = declare(state.contract, holder), 0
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
    supposed, old = copy_of(state), state._cards.hand
    mine, pack = supposed._cards, old.pack
    mine.hand = hand = Hand()
    hand.rules, hand.start, hand.key, hand.number = old.rules, old.start, old.key, old.number
    hand.pack, hand.dealt, hand.deal = pack, old.dealt, None
    missing = []
    for card in cards:
        if (there := pack.pick((card,), place)) < 0:
            missing.append(card)
        else:
            place, fixed = place ^ there, fixed | there
    for card in missing:
        if (wanted := pack.pick((card,), ~fixed)) < 0 or not place:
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


def face_down_actions(state: State, moves: Sequence[Moved]) -> list[Action]:
    """The legal ones that would look, to a seat that sees no card, as these `moves` say."""

    def looks(log: Sequence[Moved]) -> list[tuple[Pile, Pile, int]]:
        return [(m.source, m.target, m.count) for m in log if m.turn == len(state.turns) + 1]

    unseen = [action for action in state.variant.legal_actions(state) if action.face_down]
    return [action for action in unseen if looks(take(state, action).moves) == looks(moves)]
