"""What a spectator or one seat knows. Views are built up from that, never cut down from a state."""

from operator import attrgetter
from typing import Any, final

import attrs

from euchre import scoring
from euchre.actions import Action
from euchre.cards import Card, format_cards
from euchre.ranking import sort_hand
from euchre.state import State
from euchre.table import Table
from euchre.tricks import Trick


@attrs.define(unsafe_hash=True, repr=False, weakref_slot=False, match_args=False)
class PublicView(Table):
    """What a spectator knows."""

    _hand_sizes: tuple[int, ...]

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._hand_sizes

    @property
    def last_trick(self) -> Trick | None:
        """The latest finished trick of this hand."""
        return self._tricks[-1] if self._tricks else None

    @property
    def points_needed(self) -> tuple[int, ...] | None:
        """The points that each side needs to win, or `None` under `hand_limit`."""
        if self._variant.hand_limit is not None:
            return None
        return scoring.points_needed(self._score, self._variant.target, self._variant.win_by)


@final
@attrs.define(unsafe_hash=True, repr=False, weakref_slot=False, match_args=False)
class View(PublicView):
    """What one seat knows. This is what to hand to a player, a bot or a client."""

    _seat: int
    _hand: tuple[Card, ...]
    _own_discards: tuple[Card, ...]
    _legal_actions: tuple[Action, ...]

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """The seat's cards, sorted for display, with the bowers among the trumps."""
        return self._hand

    @property
    def own_discards(self) -> tuple[Card, ...]:
        """The cards that the seat has discarded in this hand."""
        return self._own_discards

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the seat may do now. Empty when it is not its turn."""
        return self._legal_actions

    def _details(self) -> list[str]:
        return [*super()._details(), f"seat {self._seat} holds [{format_cards(self._hand)}]"]


_common_knowledge = attrgetter(*(field.name for field in attrs.fields(Table)))


def spectator_view(state: State) -> PublicView:
    fields: tuple[Any, ...] = (*_common_knowledge(state), tuple(map(len, state.hands)))
    return PublicView(*fields)


def seat_view(state: State, seat: int, legal_actions: tuple[Action, ...]) -> View:
    fields: tuple[Any, ...] = (
        *_common_knowledge(state),
        tuple(map(len, state.hands)),
        seat,
        sort_hand(state.hands[seat], state.trump),
        state.discards[seat],
        legal_actions,
    )
    return View(*fields)
