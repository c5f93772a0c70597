"""Partner's best: a lone maker is given a card."""

from collections.abc import Sequence
from typing import ClassVar

from euchre import alone
from euchre._support.checks import check_int
from euchre.actions import Action, Give
from euchre.cards import Pile
from euchre.core import Draft, Phase, Stage, State, Table, agreed, hand_to_act


class Giving(Stage):
    """A lone maker's partner gives them some `cards`, face down. `Discarding` should come next."""

    actions: ClassVar[tuple[type[Action], ...]] = (Give,)
    phase: ClassVar[Phase] = Phase.GIVING

    cards: int
    """How many are given."""

    def __init__(self, cards: int = 1) -> None:
        self.cards = check_int("cards", cards, 0)

    def _house_rules(self) -> Sequence[tuple[str, object]]:
        return [("moon_cards", self.cards), ("partners_best", self.cards == 1)]

    def begin(self, draft: Draft) -> None:
        state = draft.state
        contract, variant = agreed(state), state.variant
        giver = alone.giver(contract, variant.sides)
        if giver is not None and state.hand_sizes[giver] > variant.hand_size - self.cards:
            draft.ask(giver)

    def legal(self, state: State) -> Sequence[Action]:
        return [Give(card) for card in dict.fromkeys(hand_to_act(state))]

    def apply(self, draft: Draft, action: Give) -> None:
        table = draft.state
        draft.move([action.card], Pile.hand(table.to_act), Pile.hand(agreed(table).maker))
        self.begin(draft)

    def task(self, table: Table) -> str:
        return "give a card"
