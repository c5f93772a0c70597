"""A one-rule variant: nobody may lead trumps until a trump has been played."""

from collections.abc import Sequence

from euchre import Card, FourHanded, State
from euchre.ranking import is_trump


class BreakingTrumps(FourHanded):
    def legal_plays(self, state: State) -> Sequence[Card]:
        cards = super().legal_plays(state)
        broken = any(is_trump(card, state.trump) for _, card in state.plays)
        if state.trick or broken:
            return cards
        return [card for card in cards if not is_trump(card, state.trump)] or cards
