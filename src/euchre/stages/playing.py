"""The play of the cards."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from euchre import _words, scoring
from euchre._mypyc import mypyc_attr
from euchre.actions import Action, Play
from euchre.cards import JOKER
from euchre.contracts import HAND_SIZE
from euchre.core import hooks
from euchre.core.draft import Draft
from euchre.core.phase import Phase
from euchre.core.reasons import not_in_hand
from euchre.core.stage import Stage
from euchre.core.state import State
from euchre.core.table import Table
from euchre.core.view import View
from euchre.events import Event, Played, TrickWon
from euchre.reason import Reason
from euchre.results import Outcome, Result


@mypyc_attr(allow_interpreted_subclasses=True)
class Playing(Stage):
    """Tricks are played until the cards run out, and the hand is scored."""

    actions: ClassVar[tuple[type[Action], ...]] = (Play,)
    phase: ClassVar = Phase.PLAYING
    _reminder: ClassVar = "You must play a card."
    _hook: ClassVar = "legal_plays"
    _only_plays_cards: ClassVar = True  # So the engine need not call `legal` or `apply`.

    def begin(self, draft: Draft) -> None:
        draft.ask(hooks.opening_lead(draft.state))

    def legal(self, state: State) -> Sequence[Action]:
        return hooks.plays(state)

    def apply(self, draft: Draft, action: Play) -> None:
        if draft.play(action.card):
            draft.end_hand(self.result(draft.state))

    def result(self, state: State) -> Result:
        """How the hand ends, once its last trick is won."""
        result: Result = hooks.result(state, _scored)
        return result

    def events(self, before: Table, action: Play, after: Table) -> Iterator[Event]:
        yield Played(before.to_act, action.card)
        if not after.trick:
            trick = after.tricks[-1]
            yield TrickWon(trick.winner, dict(trick.plays)[trick.winner])

    def why_illegal(self, view: View, action: Play) -> Reason | None:
        card = action.card
        if card not in view.hand or not (view.trick and view.contract):
            return not_in_hand(view, action)
        order, (_, led) = view.variant.card_order(view.contract), view.trick[0]
        following, suit = order._following(view.hand, led), order.suit_of(led)
        if card in following:
            return None
        message = f"You must follow {suit}"
        # Name a card that is not of the suit it shows, if that could have misled the player.
        for odd in (led, card, *following):
            counts_as = order.suit_of(odd)
            disguised = odd is JOKER or odd.suit is not counts_as
            if disguised and (odd is not card or (odd.suit is suit and odd is not JOKER)):
                message += f": the {odd.name} is a {str(counts_as)[:-1]} in this hand"
                break
        return Reason("must_follow_suit", message + ".")

    def task(self, table: Table) -> str:
        return "play" if table.trick else "lead"


def _scored(state: State, taken: int) -> Result:
    contract, tricks = hooks.agreed(state), len(state.tricks)
    outcome, words = scoring.ending(taken, contract.tricks_needed, tricks), ""
    if tricks != HAND_SIZE and outcome is Outcome.MARCH:
        words = f"{{makers}} took all {_words.number(taken)} tricks{' alone' * contract.alone}"
    return Result(hooks.points(state), outcome, words)
