"""What a law is, the questions that it puts to the rules, and how it tells of a fault."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import partial
from random import Random
from typing import TypeAlias

from euchre.actions import (
    ALL_ACTIONS,
    NEXT_HAND,
    Action,
    Discard,
    Give,
    GoUnder,
    Play,
    built_in,
    named_cards,
)
from euchre.cards import Card
from euchre.core import State, replayed, rulebook_of, view_of
from euchre.reasons import Reason
from euchre.variants import Variant

Law: TypeAlias = Callable[[Variant, State, Random], None]


class Fault(AssertionError):
    """A broken law, in words that need no name of an exception before them."""

    def told(self) -> tuple[str, str | None]:
        """The complaint, and any code that fails on it given `variant` and `state`."""
        return str(self), None


class RulesError(Fault):
    """The rules raised an error, whichever law was asking. `code` raises it again."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code

    def told(self) -> tuple[str, str | None]:
        return str(self), self.code


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Fault(complaint)  # Not `assert`, which `python -O` would drop.


@contextmanager
def asking(what: str, code: str, but: type[Exception] | tuple[()] = ()) -> Iterator[None]:
    try:
        yield
    except but:
        raise
    except Exception as error:
        raise RulesError(f"{what} raised {type(error).__name__}: {error}", code) from error


def answer(question: Callable[[], object]) -> object:
    """The answer, or the error in words, so that either can be compared with another."""
    try:
        return question()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


_CARDLESS = [action for action in ALL_ACTIONS if not named_cards(action)]


def parsing(action: Action) -> str:
    """Code that gives the action."""
    reader = "Action.parse" if built_in(type(action)) else "variant.parse_action"
    return f"{reader}({str(action)!r})"


def probes(state: State, rng: Random) -> list[Action]:
    """Every near miss at this stage, and a few actions of any kind."""
    legal, hand = state.variant.legal_actions(state), state.hands[state.to_act]
    near: list[Action] = [
        kind(card) for kind in (Play, Discard, Give) if kind in map(type, legal) for card in hand
    ]
    if len(distinct := [*dict.fromkeys(hand)]) >= 3 and GoUnder in rulebook_of(state.variant).kinds:
        near += [*([] if near else _CARDLESS), GoUnder(rng.sample(distinct, 3))]
    # The variant's own actions, as they were offered a turn ago.
    earlier = state.variant.legal_actions(state.previous) if state.previous else ()
    own = [action for action in earlier if not built_in(type(action))]
    return [*(near or _CARDLESS), *own[:3], rng.choice(_CARDLESS), *rng.sample(ALL_ACTIONS, 2)]


def knowledge(state: State, seat: int | None, tried: list[Action]) -> tuple[object, ...]:
    """All that a seat or a spectator is told: its view, its events and its errors."""
    errors = [state.variant.why_illegal(state, action, seat=seat) for action in tried]
    view = view_of(state, seat)
    return view, state.variant.events(state, seat), errors, view.result and view.result.description


def facts(state: State, seat: int | None, tried: list[Action]) -> dict[str, object]:
    """The same in pieces, each under the code that gives it, so that a report can point to one."""
    variant, view = state.variant, view_of(state, seat)
    seen = "variant.public_view(state)" if seat is None else f"variant.view(state, {seat})"
    told, events = f"variant.events(state, {seat})", variant.events(state, seat)
    found = {f"{seen}.{name}": getattr(view, name) for name in dir(view) if name[0] != "_"}
    found |= {f"{told}[{number}]": event for number, event in enumerate(events)}
    if view.result:  # Results that differ only in their words are equal.
        found[f"{seen}.result.description"] = view.result.description
    for action in tried:
        asked = f"variant.why_illegal(state, {parsing(action)}, seat={seat})"
        found[asked] = variant.why_illegal(state, action, seat=seat)
    return found | {f"len({told})": len(events), seen: view}


def short(value: object) -> str:
    """A value as a player would say it, on one line."""
    match value:
        case Card() | Action() | Enum() | str():
            return str(value)
        case Reason():
            return f'{value.code}: "{value.message}"'
        case tuple() | list() if not hasattr(value, "_fields"):
            gap = " " if all(isinstance(item, Card) for item in value) else ", "
            return f"({gap.join(map(short, value))})"
    return repr(value).replace("Card.parse('", "").replace("')", "")


SAME_ANSWER = "the same call gives the same answer"


def _again(state: State) -> State:
    """An equal state. One that has been asked remembers its legal actions."""
    if state.previous is None:
        return replayed(state.variant, state.start, [])
    return state.variant.apply(state.previous, (state.turns and state.turns[-1][1]) or NEXT_HAND)


def observed(state: State) -> object:
    variant = state.variant
    return variant.legal_actions(state), variant.view(state, state.to_act), state.hands


def same_answer(variant: Variant, state: State, rng: Random) -> None:
    again = _again(state)
    require(again == state, "the same step led to another state")
    require(observed(again) == observed(state), "equal states differ")


def rule_out_chance(state: State, times: int) -> None:
    """Put every question about one position to the rules, over and over."""
    first = dict(_answers(state, state))
    for _ in range(times):
        again = answer(partial(_again, state))
        if not isinstance(again, State):
            raise Fault(f"the last action was accepted once, and then gave {again}")
        for question, said in _answers(again, state):
            if said != (before := first.get(question, said)):
                raise Fault(
                    f"a hook uses chance or keeps state.\n  {question}\n"
                    f"  was once {short(before)}\n  and then {short(said)}"
                )


def _answers(state: State, original: State) -> Iterator[tuple[str, object]]:
    variant, seat = state.variant, state.to_act
    legal = answer(lambda: variant.legal_actions(state))
    yield "variant.legal_actions(state)", legal
    if isinstance(legal, tuple):
        tried = answer(lambda: probes(original, Random(0))[:6])
        known = answer(lambda: facts(state, seat, tried if isinstance(tried, list) else []))
        yield from known.items() if isinstance(known, dict) else [("the view", known)]
        for action in legal:
            after = answer(partial(variant.apply, state, action))
            if isinstance(after, State):
                turn = f"seat {after.to_act}"
                after = after.phase, turn, after.score, after.contract, after.hands
            yield f"the game after {action}", after
