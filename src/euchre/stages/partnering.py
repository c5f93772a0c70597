"""Calling a partner by naming a card."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from euchre._support.caching import memoized
from euchre.actions import Action, CallPartner
from euchre.cards import Suit
from euchre.contracts import undeclare
from euchre.core import Draft, Phase, Ranks, Stage, State, Table, View, agreed, ranks_of
from euchre.events import Event, PartnerCalled
from euchre.reasons import Reason


class Partnering(Stage):
    """A maker who is not alone names any card but a trump, and its holder is their secret partner.

    Everyone learns the teams when that card is played or the hand ends. Put it before `Playing`,
    in a game where each seat is a side.
    """

    actions: ClassVar[tuple[type[Action], ...]] = (CallPartner,)
    phase: ClassVar[Phase] = Phase.PARTNERING

    def _unmet_requirement(self, variant: Any) -> str:
        if any(len(side) > 1 for side in variant.sides):
            return "each seat to be a side of its own, since any two may be partners"
        return "" if 1 in Counter(variant.pack).values() else "a card that is in the pack once"

    def begin(self, draft: Draft) -> None:
        contract = agreed(draft.state)
        if not contract.alone:
            if not contract.undeclared:
                draft.agree(undeclare(contract))
            draft.ask(contract.maker)

    def legal(self, state: State) -> Sequence[Action]:
        contract = agreed(state)
        return _calls(ranks_of(state.variant, contract), contract.trump)

    def apply(self, draft: Draft, action: CallPartner) -> None:
        draft.agree(undeclare(agreed(draft.state), action.card))

    def events(self, before: Table, action: CallPartner, after: Table) -> Iterable[Event]:
        return [PartnerCalled(before.to_act, action.card)]

    def why_illegal(self, view: View, action: CallPartner) -> Reason | None:
        card, contract = action.card, view.contract
        if view.variant.pack.count(card) != 1:
            twice = card in view.variant.pack
            fault = "is in the pack twice" if twice else "is not in the pack"
            detail = "in_pack_twice" if twice else "not_in_pack"
        elif contract and view.variant.card_order(contract).suit_of(card) is contract.trump:
            fault, detail = "is a trump", "is_trump"
        else:
            return None
        message = f"The {card.name} {fault}: name another."
        return Reason("may_not_call_card", message, cards=[card], detail=detail)

    def task(self, table: Table) -> str:
        return "name a card for a partner"


@memoized
def _calls(ranks: Ranks, trump: Suit | None) -> tuple[Action, ...]:
    pack = ranks.pack.layout.pack
    plain = [card for card in pack if ranks.order.suit_of(card) is not trump]
    return tuple(CallPartner(card) for card in plain if pack.count(card) == 1)
