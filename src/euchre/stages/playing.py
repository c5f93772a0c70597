"""The play of the cards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from operator import index
from typing import Any, ClassVar, Final

from euchre import scoring
from euchre._support import words
from euchre._support.compiler import mypyc_attr
from euchre.actions import PLAYS, Action, Play
from euchre.cards import JOKER
from euchre.contracts import HAND_SIZE, Contract
from euchre.core import (
    Draft,
    Phase,
    Stage,
    Table,
    View,
    agreed,
    not_in_hand,
    one_each,
    tricks_taken,
)
from euchre.core.arguments import AnyState
from euchre.errors import bad_hook
from euchre.events import Event, Played, TrickWon
from euchre.reasons import Reason
from euchre.results import Outcome, Result


@mypyc_attr(allow_interpreted_subclasses=True)
class Playing(Stage):
    """Tricks are played until the cards run out, and the hand is scored."""

    __slots__ = ()

    actions: ClassVar[tuple[type[Action], ...]] = (Play,)
    phase: ClassVar[Phase] = Phase.PLAYING
    reads: ClassVar[Sequence[str]] = ("opening_lead", "legal_plays", "points")
    _reminder: ClassVar[str] = "You must play a card."
    _hook: ClassVar[str] = "legal_plays"

    def begin(self, draft: Draft) -> None:
        table = draft.state
        contract = agreed(table)
        leader = table.variant.opening_lead(table, contract)
        if not (leader in contract.makers or leader in contract.defenders + contract.undeclared):
            raise bad_hook(
                table.variant, "opening_lead", f"gave seat {leader}, which is not playing"
            )
        draft.ask(index(leader))

    def legal(self, state: AnyState) -> Sequence[Action]:
        return one_each(PLAYS, state.variant.legal_plays(state))

    def apply(self, draft: Draft, action: Play) -> None:
        if draft.play(action.card):
            stage: Any = self  # A compiled call would miss a method that is patched in.
            draft.end_hand(stage.result(draft.state))

    def result(self, state: AnyState) -> Result:
        """How the hand ends, once its last trick is won."""
        contract = agreed(state)
        taken, tricks = tricks_taken(state, contract.makers), tricks_taken(state, None)
        points = _points(state, contract)
        # Cache only int points: 1.0 and True equal 1, so they would share its entry.
        make = _KEPT_RESULT if all(type(number) is int for number in points) else _result
        result: Result = make(points, taken, tricks, contract.tricks_needed, contract.alone)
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
        following, suit = order.playable(view.hand, led), order.suit_of(led)
        if card in following or suit is None:
            return None
        message = f"You must follow {suit}"
        # Name the left bower, joker or the like, if its suit could have misled the player.
        for odd in (led, card, *following):
            counts_as = order.suit_of(odd)
            disguised = odd is JOKER or odd.suit is not counts_as
            if disguised and (odd is not card or (odd.suit is suit and odd is not JOKER)):
                message += f": the {odd.name} is a {str(counts_as)[:-1]} in this hand."
                suits = filter(None, (suit, counts_as))
                return Reason(
                    "must_follow_suit", message, cards=[odd], suits=suits, detail="odd_card"
                )
        return Reason("must_follow_suit", message + ".", suits=[suit])

    def task(self, table: Table) -> str:
        return "play" if table.trick else "lead"


def _points(table: AnyState, contract: Contract) -> tuple[Any, ...]:
    variant = table.variant
    given: Any = variant.points(table, contract)
    if type(given) is not list and (
        isinstance(given, Mapping | Set) or not isinstance(given, Iterable)
    ):
        fault = f"must give a sequence of points by side, not {type(given).__name__}"
        raise bad_hook(variant, "points", fault)
    points = tuple(given)
    if len(points) != len(variant.sides):
        raise bad_hook(variant, "points", f"gave {points}, not a number for each side")
    return points


def _result(points: Any, taken: int, tricks: int, needed: Any, alone: Any) -> Result:
    outcome, told = scoring.outcome(taken, out_of=tricks, needed=needed), ""
    if tricks != HAND_SIZE and outcome is Outcome.MARCH:
        told = f"{{makers}} took all {words.number(taken)} tricks{' alone' * alone}"
    return Result(points, outcome, told)


_KEPT_RESULT: Final[Any] = lru_cache(1024)(_result)
