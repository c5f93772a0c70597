"""The British rule for a turned-up joker."""

from euchre.cards import JOKER
from euchre.core import Draft, Stage


class BlindJoker(Stage):
    """A dealer who turns up the joker calls trump before looking at their cards."""

    reads = ("blind_joker",)
    _at_the_deal = True

    def begin(self, draft: Draft) -> None:
        if draft.state.upcard is JOKER:
            draft._blindfold(draft.state.dealer)
