"""The farmer's hand: three low cards for the kitty."""

from collections.abc import Iterable, Sequence

from euchre import bidding
from euchre.actions import Action, GoUnder, Reason
from euchre.cards import Pile
from euchre.core import Draft, Phase, Stage, State, Table, View, not_in_hand
from euchre.events import Event, WentUnder


class GoingUnder(Stage):
    """On their turn in round one, the first who wishes may show three low cards and swap them."""

    actions = (GoUnder,)
    during = Phase.BIDDING
    reads = ("going_under",)

    def __init__(self, rule: bidding.GoingUnderRule) -> None:
        self.rule = rule

    def legal(self, state: State) -> Sequence[Action]:
        if _too_late(state):
            return ()
        return [*map(GoUnder, bidding.ways_to_go_under(state.hands[state.to_act], self.rule))]

    def apply(self, draft: Draft, action: GoUnder) -> None:
        seat = draft.state.to_act
        # The kitty goes first, so that the log shows that none of the three came back.
        draft.move(draft.state.cards_in(Pile.kitty()), Pile.kitty(), Pile.hand(seat))
        draft.move(action.cards, Pile.hand(seat), Pile.kitty(), face_up=True)

    def events(self, before: Table, action: GoUnder, after: Table) -> Iterable[Event]:
        return [WentUnder(before.to_act)]

    def why_illegal(self, view: View, action: GoUnder) -> Reason | None:
        if message := _too_late(view):
            return Reason("may_not_go_under", message)
        if not bidding.ways_to_go_under(action.cards, self.rule):
            cards = "nines and tens" if self.rule == "nines_and_tens" else "nines or three tens"
            return Reason("may_not_go_under", f"To go under you must show three {cards}.")
        return not_in_hand(view, action)


def _too_late(table: Table) -> str | None:
    if table.bidding_round == 2:
        return "You may go under only in round one."
    if any(isinstance(action, GoUnder) for _, action in table.turns):
        return "The kitty has already been taken."
    return None
