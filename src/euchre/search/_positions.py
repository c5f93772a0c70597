"""States as the fast solver takes them."""

from __future__ import annotations

from typing import Final, final

from euchre.cards import Card
from euchre.core import State, held, rulebook_of, usual_play
from euchre.search._masks import Lanes, lanes_of
from euchre.search._solver import Position, Ring, count

_SHORT: Final = 6  # Tricks that are solved quickest with no memory.


@final
class Problem:
    """A state in the play of the cards. It must be closed."""

    def __init__(self, state: State, lanes: Lanes, positions: int) -> None:
        contract, trick, to_act = state.contract, state.trick, state.to_act
        assert contract is not None
        out: tuple[int, ...] = tuple(contract.sitting_out)
        seats = [seat for seat in range(state.variant.players) if seat not in out]
        self.lanes = lanes
        self.ring = ring = Ring(seats, list(contract.makers), lanes.trumps, lanes.twins)
        for place in ring.places:
            place.cards = lanes.of(held(state, place.seat))
        left = count(ring.at(to_act).cards)
        self.position = Position(ring.at(trick[0][0] if trick else to_act), ring.dealt(), left)
        for _, card in trick:
            self.position.play(lanes.bit(card, self.position.live))
        for finished in state.tricks:
            self.position.won += 1 if finished.winner in contract.makers else 0
        if left > _SHORT:
            ring.remember(positions)

    def solved(self, card: Card | None) -> int:
        """The tricks that the makers end with, after this card if there is one."""
        position = self.position.copy()
        if card is not None:
            position.play(self.lanes.bit(card, ~position.place.cards))
        return position.solved()


def problem(state: State, positions: int) -> Problem | None:
    """`None` if the fast solver does not model these rules or these cards."""
    contract, played = state.contract, [seat for seat, _ in state.trick]
    if contract is None or not usual_play(state):
        return None
    sizes = state.hand_sizes
    tricks_left = {sizes[seat] + (seat in played) for seat in contract.makers + contract.defenders}
    lanes: Lanes = lanes_of(state.variant.card_order(contract), rulebook_of(state.variant).pack)
    return Problem(state, lanes, positions) if lanes.fits and len(tricks_left) == 1 else None
