"""States as the fast solver takes them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from euchre.cards import Card
from euchre.core.play import held, usual_order
from euchre.core.state import State
from euchre.search._masks import Lanes, lanes_of
from euchre.search._solver import Position, Ring, count

if TYPE_CHECKING:
    pass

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
    usual = usual_order(state)
    if usual is None:
        return None
    lanes: Lanes = lanes_of(usual[0], usual[1])
    return Problem(state, lanes, positions) if lanes.fits else None
