"""Playing a card: nine actions in ten, so it is written for speed."""

from __future__ import annotations

from euchre._order import CardOrder
from euchre.actions import Action
from euchre.core.log import Turn
from euchre.core.pack import Pack
from euchre.core.state import State
from euchre.errors import EuchreError


def following_suit(state: State) -> tuple[Action, ...]:
    """The plays that `legal_plays` gives unless it is overridden, each listed once."""
    cards = state._cards
    hand = cards.held[state._to_act] & ~state._played
    return cards.hand.rules.pack.plays(hand & state._led or hand)


def play(state: State, turn: Turn, copies: int) -> bool:
    """Play one of a card's `copies`, and pass the turn round the table or to the trick's winner.

    The answer is whether that was the last card of the last trick.
    """
    cards, seat = state._cards, state._to_act
    terms, hand = cards.terms, cards.held[seat] & ~state._played
    ranks = terms.ranks
    bit = hand & copies
    if not bit:
        raise EuchreError(f"seat {seat} cannot play a card that it does not hold")
    bit &= -bit
    place = bit.bit_length() - 1
    state._played |= bit
    turn.card = cards.hand.rules.pack.cards[place]
    if not state._led:
        state._leader, state._led, state._beating = seat, ranks.suits[place], bit
    if bit & state._beating:
        state._winner, state._beating = seat, ranks.beating[place]
    seat = terms.next_seat[seat]
    if seat != state._leader:
        state._to_act = seat
        return False
    state._to_act = turn.winner = state._winner
    state._led = 0
    return hand == bit


def usual_order(state: State) -> tuple[CardOrder, Pack] | None:
    """The order of the cards and the pack, if the rest of the hand is played by the usual rules."""
    cards = state._cards
    rules = cards.hand.rules
    usual = cards.step.quick_list and not rules.filters and "apply" not in rules.overridden
    return (cards.terms.order, rules.pack) if usual else None


def held(state: State, seat: int) -> int:
    """A seat's cards, as bits of the `Pack`."""
    return state._bits_of(seat)
