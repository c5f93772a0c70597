"""No ace, no face: a poor hand may be shown and thrown in."""

from collections.abc import Sequence

from euchre import bidding
from euchre.actions import Action, Reason, ThrowIn
from euchre.cards import JOKER, Card, Pile
from euchre.core import Draft, Phase, Stage, State, Table, View
from euchre.results import Outcome, Result


class ThrowingIn(Stage):
    """On their turn in round one, a player with a poor hand may show it and have it thrown in."""

    actions = (ThrowIn,)
    during = Phase.BIDDING
    reads = ("throw_in",)

    def __init__(self, rule: str) -> None:
        self.rule = rule

    def legal(self, state: State) -> Sequence[Action]:
        return () if self._refusal(state, state.hands[state.to_act]) else (ThrowIn(),)

    def apply(self, draft: Draft, action: ThrowIn) -> None:
        state = draft.state
        hand = Pile.hand(state.to_act)
        draft.move(state.cards_in(hand), hand, hand, face_up=True)
        draft.end_hand(Result((0,) * len(state.score), Outcome.THROWN_IN, "The hand was thrown in"))

    def why_illegal(self, view: View, action: ThrowIn) -> Reason | None:
        return self._refusal(view, view.hand)

    def _refusal(self, table: Table, hand: Sequence[Card]) -> Reason | None:
        if table.bidding_round == 2:
            return Reason("may_not_throw_in", "You may throw a hand in only in round one.")
        if table.upcard is JOKER:
            message = "You may not throw a hand in when the joker is turned up."
            return Reason("may_not_throw_in", message, cards=[JOKER])
        if not bidding.may_throw_in(hand, self.rule):
            but = ", but for one ace" if self.rule == "ace_no_face" else ""
            message = f"To throw your hand in you must hold nothing above a ten{but}."
            return Reason("may_not_throw_in", message)
        return None
