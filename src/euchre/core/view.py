"""What a spectator or one seat knows. Views are built up from that, never cut down from a state."""

from __future__ import annotations

from typing import Any, final

from euchre import scoring
from euchre._support.pydantic_hook import pydantic_schema, pydantic_serializer
from euchre.actions import Action
from euchre.cards import Card, Pile, format_cards
from euchre.core.state import State
from euchre.core.table import (
    COMMON,
    NOBODY,
    Common,
    Move,
    Table,
    Turn,
    in_order,
    known_in,
    same_turns,
)
from euchre.results import Trick


class PublicView(Table):
    """What a spectator knows."""

    __slots__ = ("_hand_sizes", "_moves", "_secrets")

    _hand_sizes: tuple[int, ...]
    _moves: tuple[Move, ...]
    _secrets: tuple[Any, ...]

    def _moves_seen(self) -> tuple[Move, ...]:
        return self._moves

    def _secrets_known(self) -> tuple[Any, ...]:
        return self._secrets

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._hand_sizes

    @property
    def last_trick(self) -> Trick | None:
        """The latest finished trick of this hand."""
        return self.tricks[-1] if self.tricks else None

    @property
    def points_needed(self) -> tuple[int, ...] | None:
        """The points that each side needs to win, or `None` under `hand_limit`."""
        if self._common.variant.hand_limit is not None:
            return None
        return scoring.points_needed(
            self._common.score, self._common.variant.target, self._common.variant.win_by
        )

    def _facts(self) -> tuple[Any, ...]:
        """All that it holds, as plain values."""
        return (
            dict(zip(COMMON, self._common.facts(), strict=True)),
            [(turn.seat, turn.action, turn.card, turn.winner) for turn in in_order(self._turn)],
            [move.facts() for move in self._moves],
            {name: getattr(self, name) for name in _OWN if hasattr(self, name)},
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicView):
            return NotImplemented
        return same_view(self, other)

    def __hash__(self) -> int:
        return hash((self.score, self.dealer, self.upcard, self.turns, getattr(self, "hand", ())))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        return pydantic_schema(cls)

    @property
    def __pydantic_serializer__(self) -> Any:
        return pydantic_serializer(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (type(self), *self._facts())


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


# Compiled classes do not list their slots.
_OWN = ("_to_act", "_hand_sizes", "_secrets", "_seat", "_hand", "_legal_actions")


def same_view(one: PublicView, other: PublicView) -> bool:
    """Whether two views hold the same `_facts`. The sampler asks this of every sample."""
    if isinstance(one, View) and isinstance(other, View):
        ours, theirs = (
            (one._seat, one._hand, one._legal_actions),
            (other._seat, other._hand, other._legal_actions),
        )
        if ours != theirs:
            return False
    elif isinstance(one, View) or isinstance(other, View):
        return False
    return (
        one._to_act == other._to_act
        and one._hand_sizes == other._hand_sizes
        and one._secrets == other._secrets
        and one._common.facts() == other._common.facts()
        and same_turns(one._turn, other._turn)
        and [move.facts() for move in one._moves] == [move.facts() for move in other._moves]
    )


def _rebuilt(kind: type[PublicView], common: Any, turns: Any, moves: Any, own: Any) -> PublicView:
    view = kind()
    view._common, view._turn = Common(), None
    view._moves = tuple([Move(*move) for move in moves])
    for holder, slots in ((view._common, common), (view, own)):
        for name, value in slots.items():
            setattr(holder, name, value)
    for seat, action, card, winner in turns:
        view._turn = turn = Turn(view._turn, seat, action)
        turn.card, turn.winner = card, winner
    return view


def _fill(view: PublicView, state: State, viewer: int) -> None:
    view._common, view._to_act, view._turn = state._common, state._to_act, state._turn
    view._hand_sizes = state.hand_sizes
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
    blind = seat in state._common.blind
    view._hand = () if blind else state._cards.ranks.sorted_hand(state._bits_of(seat))
    view._legal_actions = legal_actions
    return view
