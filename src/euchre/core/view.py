"""What a spectator or one seat knows. Views are built up from that, never cut down from a state."""

from __future__ import annotations

from typing import Any, final

from euchre._support.pydantic_hook import pydantic_schema, pydantic_serializer
from euchre.actions import Action
from euchre.cards import Card, Pile, format_cards
from euchre.core.state import State
from euchre.core.table import (
    NOBODY,
    PUBLIC_FACTS,
    Move,
    PublicFacts,
    Table,
    Turn,
    in_order,
    known_in,
)


class PublicView(Table):
    """What a spectator knows."""

    __slots__ = ("_moves", "_secrets")

    _moves: tuple[Move, ...]
    _secrets: tuple[Any, ...]

    def _moves_seen(self) -> tuple[Move, ...]:
        return self._moves

    def _secrets_known(self) -> tuple[Any, ...]:
        return self._secrets

    def _facts(self) -> tuple[Any, ...]:
        """All that it holds, as plain values."""
        turns = [(turn.seat, turn.action, turn.card, turn.winner) for turn in in_order(self._turn)]
        moves = [(move.fields, move.seats) for move in self._moves]
        own = (self._seat, self._hand, self._legal_actions) if isinstance(self, View) else None
        shared = self._to_act, self._sizes, self._won, self._secrets
        return self._public.values(), turns, moves, shared, own

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicView):
            return NotImplemented
        return self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash((self.score, self.dealer, self.upcard, self.turns, getattr(self, "hand", ())))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        return pydantic_schema(cls)

    @property
    def __pydantic_serializer__(self) -> Any:
        return pydantic_serializer(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, self._facts()


@final
class View(PublicView):
    """What one seat knows. This is what to hand to a player, a bot or a client."""

    __slots__ = ("_hand", "_legal_actions", "_seat")

    _seat: int
    _hand: tuple[Card, ...]
    _legal_actions: tuple[Action, ...]

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """The seat's cards, sorted for display. Empty while it may not look at them."""
        return self._hand

    @property
    def own_discards(self) -> tuple[Card, ...]:
        """The cards that the seat has discarded in this hand."""
        return known_in(Pile.discards(self._seat), self.moves)

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the seat may do now. Empty when it is not its turn."""
        return self._legal_actions

    def _details(self) -> list[str]:
        return [*super()._details(), f"seat {self._seat} holds [{format_cards(self._hand)}]"]


def _rebuilt(public: Any, turns: Any, moves: Any, shared: Any, own: Any) -> PublicView:
    view = PublicView() if own is None else View()
    view._public, view._turn = PublicFacts(), None
    view._moves = tuple([Move(*move) for move in moves])
    view._to_act, view._sizes, view._won, view._secrets = shared
    if isinstance(view, View):
        view._seat, view._hand, view._legal_actions = own
    for name, value in zip(PUBLIC_FACTS, public, strict=True):
        setattr(view._public, name, value)
    for seat, action, card, winner in turns:
        view._turn = turn = Turn(view._turn, seat, action)
        turn.card, turn.winner = card, winner
    return view


def _fill(view: PublicView, state: State, viewer: int) -> None:
    view._public, view._to_act, view._turn = state._public, state._to_act, state._turn
    view._sizes, view._won = state._sizes, state._won
    view._moves = tuple(move.seen_by(viewer) for move in state._cards.moves)
    view._secrets = ()
    for secret in state._cards.secrets:
        if secret[1] == viewer:
            view._secrets += (secret,)


def spectator_view(state: State) -> PublicView:
    view = PublicView()
    _fill(view, state, NOBODY)
    return view


def seat_view(state: State, seat: int, legal_actions: tuple[Action, ...]) -> View:
    view = View()
    _fill(view, state, seat)
    view._seat = seat
    blind = seat == state._public.blind
    view._hand = () if blind else state._cards.ranks.sorted_hand(state._bits_of(seat))
    view._legal_actions = legal_actions
    return view
