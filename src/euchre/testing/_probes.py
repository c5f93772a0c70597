"""Questions to put to the rules, and their answers in a few words."""

from enum import Enum
from random import Random

from euchre.actions import (
    ALL_ACTIONS,
    Action,
    Discard,
    Give,
    GoUnder,
    Play,
    Reason,
    built_in,
    named_cards,
)
from euchre.cards import Card
from euchre.core import State, rulebook_of
from euchre.search._sampling import view_of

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
