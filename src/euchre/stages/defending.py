"""Asking the defenders whether one will defend alone."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from euchre import alone
from euchre._support.compiler import mypyc_attr
from euchre.actions import DEFEND_ALONE, PASS, Action, DefendAlone, Pass
from euchre.core import Draft, Phase, Stage, State, Table, agreed
from euchre.events import DefenceChosen, Event


@mypyc_attr(allow_interpreted_subclasses=True)
class Defending(Stage):
    """The seats that `asked_to_defend` names are asked in turn, until one defends alone."""

    __slots__ = ()

    actions: ClassVar[tuple[type[Action], ...]] = (Pass, DefendAlone)
    phase: ClassVar[Phase] = Phase.DEFENDING
    reads: ClassVar[Sequence[str]] = ("asked_to_defend",)
    _reminder: ClassVar[str] = "You must first defend alone or pass."

    def begin(self, draft: Draft) -> None:
        table = draft.state
        if asked := _asked(table):
            draft.ask(asked[0])

    def legal(self, state: State) -> Sequence[Action]:
        return PASS, DEFEND_ALONE

    def apply(self, draft: Draft, action: Pass | DefendAlone) -> None:
        table = draft.state
        if isinstance(action, DefendAlone):
            draft.agree(alone.defend_alone(agreed(table), table.to_act, table.variant.sides))
            return
        asked = _asked(table)
        if still_to_ask := asked[asked.index(table.to_act) + 1 :]:
            draft.ask(still_to_ask[0])

    def events(self, before: Table, action: Pass | DefendAlone, after: Table) -> Iterable[Event]:
        return [DefenceChosen(before.to_act, isinstance(action, DefendAlone))]

    def task(self, table: Table) -> str:
        return "choose whether to defend alone"


def _asked(state: State) -> tuple[Any, ...]:
    return tuple(state.variant.asked_to_defend(state, agreed(state)) or ())
