"""No ace, no face: a poor hand may be shown and thrown in."""

from collections.abc import Sequence

from euchre import bidding
from euchre.actions import Action, ThrowIn
from euchre.cards import JOKER, Card
from euchre.core.draft import Draft
from euchre.core.phase import Phase
from euchre.core.stage import Stage
from euchre.core.state import State
from euchre.core.table import Table
from euchre.core.view import View
from euchre.piles import Pile
from euchre.reason import Reason
from euchre.results import Outcome, Result


class ThrowingIn(Stage):
    """On their turn in round one, a player with a poor hand may show it and have it thrown in."""

    actions = (ThrowIn,)
    during = Phase.BIDDING

    def __init__(self, rule: bidding.ThrowInRule) -> None:
        self.rule = rule

    def legal(self, state: State) -> Sequence[Action]:
        return () if self._objection(state, state.hands[state.to_act]) else (ThrowIn(),)

    def apply(self, draft: Draft, action: ThrowIn) -> None:
        state = draft.state
        hand = Pile.hand(state.to_act)
        draft.move(state.cards_in(hand), hand, hand, face_up=True)
        draft.end_hand(Result((0,) * len(state.score), Outcome.THROWN_IN, "The hand was thrown in"))

    def why_illegal(self, view: View, action: ThrowIn) -> Reason | None:
        message = self._objection(view, view.hand)
        return Reason("may_not_throw_in", message) if message else None

    def _objection(self, table: Table, hand: Sequence[Card]) -> str | None:
        if table.bidding_round == 2:
            return "You may throw a hand in only in round one."
        if table.upcard is JOKER:
            return "You may not throw a hand in when the joker is turned up."
        if not bidding.may_throw_in(hand, self.rule):
            but = ", but for one ace" if self.rule == "ace_no_face" else ""
            return f"To throw your hand in you must hold nothing above a ten{but}."
        return None
