"""Table customs: going under, and throwing in a poor hand."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from euchre import bidding
from euchre._support.checks import check_choice
from euchre.actions import Action, GoUnder, ThrowIn
from euchre.cards import JOKER, Card, Pile
from euchre.core import HOUSE_RULE, Draft, Phase, Stage, State, Table, View, layout_of, not_in_hand
from euchre.events import Event, WentUnder
from euchre.reasons import Reason
from euchre.results import Outcome, Result


class GoingUnder(Stage):
    """On their turn in round one, the first who wishes may show three low cards and swap them.

    `rule` is a value of the house rule `going_under`. The kitty must have three cards.
    """

    actions: ClassVar[tuple[type[Action], ...]] = (GoUnder,)
    during: ClassVar[Phase | None] = Phase.BIDDING
    pile_names: ClassVar[Sequence[str]] = ("kitty",)

    def __init__(self, rule: bidding.GoingUnderRule) -> None:
        check_choice("rule", rule, bidding.GOING_UNDER_RULES)
        self._rule = rule

    def _house_rules(self) -> Sequence[tuple[str, object]]:
        return [("going_under", self._rule)]

    def _unmet_requirement(self, variant: Any) -> str:
        kitty = layout_of(variant).sizes()[Pile.kitty()]
        return "" if kitty == 3 or self._rule == "never" else f"a kitty of 3 cards, not {kitty}"

    def legal(self, state: State) -> Sequence[Action]:
        if self._rule == "never" or _too_late(state):
            return ()
        return [*map(GoUnder, bidding.ways_to_go_under(state.hands[state.to_act], self._rule))]

    def apply(self, draft: Draft, action: GoUnder) -> None:
        seat = draft.state.to_act
        # The kitty goes first, so that the log shows that none of the three came back.
        draft.move(draft.state.cards_in(Pile.kitty()), Pile.kitty(), Pile.hand(seat))
        draft.move(action.cards, Pile.hand(seat), Pile.kitty(), face_up=True)

    def events(self, before: Table, action: GoUnder, after: Table) -> Iterable[Event]:
        return [WentUnder(before.to_act)]

    def why_illegal(self, view: View, action: GoUnder) -> Reason | None:
        if self._rule == "never":
            return HOUSE_RULE
        if reason := _too_late(view):
            return reason
        if not bidding.ways_to_go_under(action.cards, self._rule):
            cards = "nines and tens" if self._rule == "nines_and_tens" else "nines or three tens"
            message = f"To go under you must show three {cards}."
            return Reason("may_not_go_under", message, detail=self._rule)
        return not_in_hand(view, action)


def _too_late(table: Table) -> Reason | None:
    if table.bidding_round == 2:
        return Reason("may_not_go_under", "You may go under only in round one.", detail="round_two")
    if any(isinstance(action, GoUnder) for _, action in table.turns):
        return Reason("may_not_go_under", "The kitty has already been taken.", detail="kitty_taken")
    return None


class ThrowingIn(Stage):
    """On their turn in round one, a player with a poor hand may show it and have it thrown in.

    `rule` is a value of the house rule `throw_in`.
    """

    actions: ClassVar[tuple[type[Action], ...]] = (ThrowIn,)
    during: ClassVar[Phase | None] = Phase.BIDDING

    def __init__(self, rule: bidding.ThrowInRule) -> None:
        check_choice("rule", rule, bidding.THROW_IN_RULES)
        self._rule = rule

    def _house_rules(self) -> Sequence[tuple[str, object]]:
        return [("throw_in", self._rule)]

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
        if self._rule == "never":
            return HOUSE_RULE
        if table.bidding_round == 2:
            message = "You may throw a hand in only in round one."
            return Reason("may_not_throw_in", message, detail="round_two")
        if table.upcard is JOKER:
            message = "You may not throw a hand in when the joker is turned up."
            return Reason("may_not_throw_in", message, cards=[JOKER], detail="joker_up")
        if not bidding.may_throw_in(hand, self._rule):
            but = ", but for one ace" if self._rule == "ace_no_face" else ""
            message = f"To throw your hand in you must hold nothing above a ten{but}."
            return Reason("may_not_throw_in", message, detail=self._rule)
        return None
