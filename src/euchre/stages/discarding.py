"""Going back down to a hand's size."""

from collections.abc import Sequence
from typing import Any, ClassVar

from euchre._support import words
from euchre._support.compiler import mypyc_attr
from euchre.actions import DISCARDS, Action, Discard
from euchre.cards import Pile
from euchre.core import (
    Draft,
    Phase,
    Stage,
    State,
    Table,
    View,
    not_in_hand,
    one_each,
    seats_at,
    spare_cards,
)
from euchre.reasons import Reason


@mypyc_attr(allow_interpreted_subclasses=True)
class Discarding(Stage):
    """Each seat that holds too many cards discards them one by one, the dealer last."""

    __slots__ = ()

    actions: ClassVar[tuple[type[Action], ...]] = (Discard,)
    phase: ClassVar[Phase] = Phase.DISCARDING
    reads: ClassVar[Sequence[str]] = ("legal_discards",)
    _hook: ClassVar[str] = "legal_discards"

    def begin(self, draft: Draft) -> None:
        state = draft.state
        players = seats_at(state)
        for step in range(1, players + 1):
            seat = (state.dealer + step) % players
            if spare_cards(state, seat) > 0:
                draft.ask(seat)
                return

    def legal(self, state: State) -> Sequence[Action]:
        return one_each(DISCARDS, state.variant.legal_discards(state))

    def apply(self, draft: Draft, action: Discard) -> None:
        seat = draft.state.to_act
        draft.move((action.card,), Pile.hand(seat), Pile.discards(seat))
        stage: Any = self  # A compiled call would refuse an override that returns a value.
        stage.begin(draft)

    def task(self, table: Table) -> str:
        due = table.hand_sizes[table.to_act] - table.variant.hand_size
        return f"discard {words.number(due)} cards" if due > 1 else super().task(table)

    def why_illegal(self, view: View, action: Discard) -> Reason | None:
        if action.card not in view.hand:
            return not_in_hand(view, action)
        if action.card is view.upcard and not view.variant.may_discard_upcard:
            return Reason("must_keep_upcard", "You may not discard the upcard.")
        return None
