"""Euchre for two with the whole pack: four cards in the hand, and four face up on four face down.

Face-up cards are played like those in the hand, and each uncovers the card below it. The non-dealer
may call trump or leave that to the dealer. The maker needs seven of the twelve tricks.
"""

from collections.abc import Sequence

import attrs

from euchre import (
    Action,
    Call,
    Contract,
    Draft,
    Pass,
    Phase,
    Pile,
    Play,
    Stage,
    State,
    Table,
    Variant,
)
from euchre.stages import Playing

STACKS = 8  # Dummy `n` lies on dummy `n + STACKS`, and both are those of seat `n % 2`.


def turn_up(draft: Draft, number: int) -> None:
    dummy = Pile.dummy(number)
    draft.move(draft.state.cards_in(dummy), dummy, Pile.hand(number % 2), face_up=True)


class Calling(Stage):
    actions = (Pass, Call)
    phase = Phase.BIDDING
    reads = ("legal_calls", "make_contract")

    def begin(self, draft: Draft) -> None:
        for number in range(STACKS):
            turn_up(draft, number)
        draft.ask(1 - draft.state.dealer)

    def legal(self, state: State) -> Sequence[Action]:
        calls = state.variant.legal_calls(state)
        return calls if state.to_act == state.dealer else [Pass(), *calls]

    def apply(self, draft: Draft, action: Pass | Call) -> None:
        draft.bid(action)
        if isinstance(action, Call):
            draft.agree(draft.state.variant.make_contract(draft.state, action))
        else:
            draft.ask(draft.state.dealer)


class Uncovering(Playing):
    def apply(self, draft: Draft, action: Play) -> None:
        state = draft.state
        draft.play(action.card)
        for number in range(STACKS):
            if state.deal.dummies[number] == (action.card,):
                turn_up(draft, number + STACKS)
        if not any(state.hand_sizes):
            draft.end_hand(self.result(state))


class TwelveCards(Variant):
    sides = ((0,), (1,))
    hand_size = 4
    tricks_per_hand = 12
    dummy_sizes = (1,) * 2 * STACKS
    has_upcard = False
    stages = (Calling(), Uncovering())

    def make_contract(self, table: Table, call: Call) -> Contract:
        return attrs.evolve(super().make_contract(table, call), tricks_needed=7)
