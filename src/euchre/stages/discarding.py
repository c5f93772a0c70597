"""Going back down to a hand's size."""

from collections.abc import Sequence
from typing import ClassVar

from euchre import _words
from euchre._mypyc import mypyc_attr
from euchre._seats import from_left_of
from euchre.actions import Action, Discard
from euchre.core import hooks
from euchre.core.draft import Draft
from euchre.core.phase import Phase
from euchre.core.reasons import not_in_hand
from euchre.core.stage import Stage
from euchre.core.state import State
from euchre.core.table import Table
from euchre.core.view import PublicView, View
from euchre.piles import Pile
from euchre.reason import Reason


@mypyc_attr(allow_interpreted_subclasses=True)
class Discarding(Stage):
    """Each seat that holds too many cards discards them one by one, the dealer last."""

    actions: ClassVar[tuple[type[Action], ...]] = (Discard,)
    phase: ClassVar = Phase.DISCARDING
    _hook: ClassVar = "legal_discards"

    def begin(self, draft: Draft) -> None:
        state = draft.state
        for seat in from_left_of(state.dealer, state.variant.players):
            if hooks.over_hand_size(state, seat):
                draft.ask(seat)
                return

    def legal(self, state: State) -> Sequence[Action]:
        return hooks.discards(state)

    def apply(self, draft: Draft, action: Discard) -> None:
        seat = draft.state.to_act
        draft.move((action.card,), Pile.hand(seat), Pile.discards(seat))
        self.begin(draft)

    def task(self, table: Table) -> str:
        held = table.hand_sizes[table.to_act] if isinstance(table, State | PublicView) else 0
        due = held - table.variant.hand_size
        return f"discard {_words.number(due)} cards" if due > 1 else super().task(table)

    def why_illegal(self, view: View, action: Discard) -> Reason | None:
        if action.card not in view.hand:
            return not_in_hand(view, action)
        if action.card is view.upcard and not view.variant.may_discard_upcard:
            return Reason("must_keep_upcard", "You may not discard the upcard.")
        return None
