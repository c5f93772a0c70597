"""Asking a rule with only what is known.

The rule is given a table with blanks, and reading a blank stops it. A rule is a pure function, so
an answer that comes back holds whatever the blanks would have been.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

from euchre.actions import PASS, Action
from euchre.contracts import Contract
from euchre.core.phase import Phase
from euchre.core.rulebook import rulebook_of
from euchre.core.state import State
from euchre.core.table import Table
from euchre.core.view import spectator_view
from euchre.errors import EuchreError
from euchre.results import Result

T = TypeVar("T")

Facts: TypeAlias = dict[str, Any]
"""What is known of a table, by the names of its attributes.

A list stands for a tuple, and a dict for an object that has blanks too.
"""

# Two facts that only the library's own hooks read: a seat's cards, and those that follow suit.
CARDS_OF, FOLLOWING = "_cards_of", "_cards_that_follow"
_FROM_THE_DEAL = ("variant", "dealer", "upcard", "score", "hands_played")
_BEFORE_THE_PLAY = (*_FROM_THE_DEAL, "bidding_round", "bids", "stuck")


class BlankError(EuchreError):
    """A rule gave no answer. `fact` is the blank that it read, or empty if it just failed."""

    def __init__(self, fact: str) -> None:
        super().__init__(fact)
        self.fact = fact


class _Blanks:
    """It stands for a table, or for a part of one, and notes each blank that is read."""

    def __init__(self, facts: Facts, read: list[str]) -> None:
        self.contents = facts, read

    def __getattribute__(self, name: str) -> Any:
        facts, read = object.__getattribute__(self, "contents")
        if name not in facts:
            read.append(name)
            raise BlankError(name)
        if type(items := facts[name]) is list:
            return tuple(_Blanks(item, read) if type(item) is dict else item for item in items)
        return _Blanks(items, read) if type(items) is dict else items

    def _as_a_whole(self, *_: object) -> Any:
        return self.everything

    __bool__ = __eq__ = __getitem__ = __hash__ = __iter__ = __len__ = __repr__ = _as_a_whole


def ask(rule: Callable[[Any], T], facts: Facts) -> T:
    """The rule's answer at any table that has these facts, or else a `BlankError`."""
    read: list[str] = []
    try:
        answer = rule(_Blanks(facts, read))
    except Exception as error:
        raise BlankError(read[0] if read else "") from error
    if read:  # The rule caught the error itself.
        raise BlankError(read[0])
    return answer


def so_far(table: Table, *more: str) -> Facts:
    """The facts of a table that the play of the cards leaves as they are, and any `more`."""
    return {name: getattr(table, name) for name in (*_BEFORE_THE_PLAY, *more)}


def plainly_stuck(state: State, in_fact: bool) -> bool:
    """Whether a user's rules forbid a pass, as far as all can tell without the seat's cards."""
    variant, step = state.variant, state._cards.step
    by_the_hook = "may_pass" in step.stage.reads and not variant.may_pass(state)
    if not (in_fact or by_the_hook):  # It would come to the same, but slowly.
        return False
    view = spectator_view(state)
    public = so_far(view, *(name for name in dir(Table) if name[0] != "_")) | {"_view": view}
    public |= {"hand_number": state.hand_number, "_stages": (step.stage, *step.extras)}
    public["hands"] = [{}] * variant.players  # A rule may take a hand, and never look at it.
    for offer in (variant.legal_actions, step.stage.legal):
        with suppress(BlankError):
            return PASS not in ask(lambda table: tuple(offer(table)), public)  # noqa: B023
    return by_the_hook


def has_blanks(table: object) -> bool:
    return type(table) is _Blanks


def offered_at(table: Any) -> tuple[Action, ...]:
    """What the running stages offer at a table with blanks."""
    return tuple(action for stage in table._stages for action in stage.legal(table))


def result_if(facts: Facts, contract: Contract, tricks: Mapping[tuple[int, ...], int]) -> Result:
    """How a hand ends if its `tricks` go to these seats or teams, or else a `BlankError`."""

    def taken(seats: tuple[int, ...]) -> int | None:
        teams = [team for team, won in tricks.items() if won and not {*team}.isdisjoint(seats)]
        split = any(seat not in seats for team in teams for seat in team)
        return None if split else sum(tricks[team] for team in teams)

    variant, counts = facts["variant"], {contract.makers: taken(contract.makers)}
    end = facts | {"contract": contract, "true_contract": contract, "trump": contract.trump}
    end |= {"phase": Phase.PLAYING, "trick": (), "result": None, "winner": None}
    end["_tricks_taken"] = (counts | {None: sum(tricks.values())}).__getitem__
    if None not in (by_side := tuple(map(taken, variant.sides))):
        end["tricks_won"] = by_side
    result: Result = ask(lambda table: rulebook_of(variant).steps[-1].stage.result(table), end)
    return result
