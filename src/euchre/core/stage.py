"""One part of a hand, with the rules of its actions."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, cast

from euchre._support.checks import check_type
from euchre._support.compiler import mypyc_attr
from euchre._support.words import listed
from euchre.actions import Action, verb
from euchre.cards import Card
from euchre.core.draft import Draft
from euchre.core.phase import Phase
from euchre.core.state import State
from euchre.core.table import Table, Variant
from euchre.core.view import View
from euchre.events import Acted, Event
from euchre.reasons import Reason


@mypyc_attr(allow_interpreted_subclasses=True)
class Stage:
    """One part of a hand. `Variant.stages` lists them in order.

    A stage lasts for as long as `begin` and `apply` ask a seat to act. It keeps no state of its
    own: what has happened is in the table's `turns` and `moves`.
    """

    __slots__ = ()

    actions: ClassVar[tuple[type[Action], ...]] = ()
    """The kinds of action that it handles."""
    phase: ClassVar[Phase] = Phase.OTHER
    """The table's phase while it lasts."""
    during: ClassVar[Phase | None] = None
    """If set, it takes no turn of its own, and adds its actions to each stage of this phase."""
    reads: ClassVar[Sequence[str]] = ()
    """The variant's hooks that it asks, and the house rules that it carries out, by name.

    A variant that overrides a hook, or turns on a house rule, must have a stage that reads it.
    """

    pile_names: ClassVar[Sequence[str]] = ()
    """The piles that it moves cards to, besides hands and discards. `rl` gives each a place."""

    _reminder: ClassVar[str] = ""  # For a seat that tries another stage's action.
    _hook: ClassVar[str] = ""  # The variant's hook that is to blame if nothing is legal.

    def _house_rules(self) -> Sequence[tuple[str, object]]:
        """Each option and value that a built-in stage carries out, as it was made."""
        return ()

    def _unmet_requirement(self, variant: Any) -> str:
        """Why a built-in stage cannot serve this variant, if it cannot."""
        return ""

    def begin(self, draft: Draft) -> None:
        """Ask the first seat to act. If none is asked, the hand goes on to the next stage."""

    def legal(self, state: State) -> Sequence[Action]:
        """What the seat to act may do. It may depend on that seat's cards, and on no others."""
        raise NotImplementedError(f"{type(self).__name__} must define legal(state)")

    def apply(self, draft: Draft, action: Any) -> None:
        """Carry out a legal action, and ask the next seat unless the stage is over.

        With `during`, asking nobody leaves the turn where it is, unless a contract was agreed.
        """
        raise NotImplementedError(f"{type(self).__name__} must define apply(draft, action)")

    def why_illegal(self, view: View, action: Any) -> Reason | None:
        """Why one of its actions is not legal now. `None` gives the usual reason."""
        return None

    def events(self, before: Table, action: Any, after: Table) -> Iterable[Event]:
        """What everyone sees of an action that is not face down. Card moves add their own."""
        return [Acted(before.to_act, action)]

    def suggest(self, view: View) -> Action | None:
        """A sensible legal action, for a bot that does not know this stage."""
        return None

    def every_action(self, variant: Variant) -> Iterable[Action]:
        """For `rl` to number: all its actions of a kind that holds a number, word or tuple."""
        return ()

    def task(self, table: Table) -> str:
        """What the seat to act must do, in words that follow "It is your turn to"."""
        return listed(map(verb, cast(Any, self).actions), "or")  # A list will do for a tuple.


def one_each(actions: dict[Card, Any], cards: Iterable[Card]) -> tuple[Action, ...]:
    """The action for each different card."""
    found: list[Any] = []
    for card in cards:
        if (action := actions.get(card)) is None:
            check_type("each card that a hook gives", card, Card)
        if not any(other is action for other in found):
            found.append(action)
    return tuple(found)
