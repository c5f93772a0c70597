"""The past of a state: its events, which are worked out when asked for, and its earlier states."""

from collections.abc import Iterator, Mapping, Set
from hashlib import blake2b

from euchre.actions import Action, Call, fields_of
from euchre.cards import Pile
from euchre.core.phase import Phase
from euchre.core.state import State
from euchre.core.table import NOBODY, Table, resigned_side
from euchre.errors import EuchreError
from euchre.events import (
    Acted,
    Claimed,
    Dealt,
    Discarded,
    Event,
    GameEnded,
    HandEnded,
    Moved,
    PartnerShown,
    Resigned,
    Ruled,
    TookDummy,
    TookUpcard,
    TrumpSet,
)
from euchre.ranking import sort_hand
from euchre.rulings import Claim, OffTurn, Resign
from euchre.scoring import leader


def events_since(state: State, viewer: int | None, since: int) -> tuple[Event, ...]:
    # Each state remembers how many events led up to it, so a client that asks only for the news
    # pays only for the news, however long the game has run.
    untold, first = [], 0
    earlier: State | None = state
    while earlier is not None:
        if earlier._event_count is not None and earlier._event_count <= since:
            first = earlier._event_count
            break
        untold.append(earlier)
        earlier = earlier._before
    events: list[Event] = []
    for step in reversed(untold):
        events += _leading_to(step, viewer)
        step._event_count = first + len(events)
    if since > first + len(events):
        raise EuchreError(
            f"since is {since}, but the game has had only {first + len(events)} events: "
            "after an undo, count them again, or use hosting.catch_up"
        )
    return tuple(events[since - first :])


def event_digest(state: State | None, viewer: int | None) -> tuple[int, str]:
    """The number of events up to a state, and a digest of them as this viewer saw them."""
    untold, told = [], (0, "0" * 16)
    while state is not None:
        if state._told and viewer in state._told:
            told = state._told[viewer]
            break
        untold.append(state)
        state = state._before
    for step in reversed(untold):
        for event in _leading_to(step, viewer):
            text = ascii((told, _in_full(event)))
            told = (told[0] + 1, blake2b(text.encode(), digest_size=8).hexdigest())
        step._told, step._event_count = (step._told or {}) | {viewer: told}, told[0]
    return told


def _in_full(value: object) -> object:
    """Every class and field in a value, in a form that prints the same in any process."""
    if isinstance(value, Mapping | Set):
        items = value.items() if isinstance(value, Mapping) else value
        return sorted(ascii(_in_full(item)) for item in items)
    if isinstance(value, tuple | list):
        return [*map(_in_full, value)]
    if fields := fields_of(value):
        return type(value).__name__, _in_full([*fields.values()])
    if isinstance(value, Action):
        return type(value).__name__, str(value)
    if type(value).__repr__ is object.__repr__:  # It would print its address.
        return type(value).__name__, _in_full(getattr(value, "__dict__", {}))
    return value


def at_event_count(state: State, count: int) -> State | None:
    """The latest state up to this one with at most `count` events. Call `event_digest` first."""
    earlier: State | None = state
    while earlier is not None and (earlier._event_count or 0) > count:
        earlier = earlier._before
    return earlier


def _leading_to(state: State, viewer: int | None) -> Iterator[Event]:
    """The events between the state before and this one."""
    before = state._before if state._turn else None
    news = state._cards.moves[len(before._cards.moves) :] if before else state._cards.moves
    moves = [move.seen_by(NOBODY if viewer is None else viewer).event() for move in news]
    if before is None:
        hand = None
        if viewer is not None and viewer != state._public.blind:
            hand = sort_hand(state.deal.hands[viewer], None)
        yield Dealt(state.dealer, state.upcard, hand)
    elif isinstance(action := state._action, OffTurn):
        if isinstance(action, Resign):
            yield from (Resigned(action.seat), game_ended(state))
            return
        yield Claimed(action.seat, action.tricks) if isinstance(action, Claim) else Ruled()
    elif not state._action.face_down:
        stage = before._cards.step.handler(state._action)
        yield from stage.events(before, state._action, state)
    elif not any(move.source == Pile.hand(before.to_act) for move in moves):
        yield Acted(before.to_act, state._action if viewer == before.to_act else None)
    if (contract := state.contract) and not isinstance(state._action, Call):
        earlier = before and before.contract
        if not earlier or (earlier.trump, earlier.low) != (contract.trump, contract.low):
            yield TrumpSet(contract.trump, contract.low)
    secret = before.contract.undeclared if before and before.contract else ()
    if secret and contract and contract.called and not contract.undeclared:
        yield PartnerShown(contract.maker, next((s for s in secret if s in contract.makers), None))
    for move in moves:
        yield from _told(move, state)
    if state.result:
        yield HandEnded(state.result, state.contract, state.score, state.variant.sides)
    if state.phase is Phase.GAME_OVER:
        yield game_ended(state)


def game_ended(table: Table) -> GameEnded:
    variant, score, resigned = table.variant, table.score, resigned_side(table)
    afloat = tuple(max(points, 0) for points in score)
    sank = resigned is None and not variant.ends_the_game(afloat, table.hands_played)
    sunk = score.index(min(score)) if sank else None
    return GameEnded(leader(score, resigned), score, variant.sides, sunk=sunk, resigned=resigned)


def _told(move: Moved, state: State) -> Iterator[Event]:
    """A move as specific events, such as `Discarded`."""
    match move.source, move.target:
        case Pile("upcard"), Pile("hand", int(seat)) if move.face_up and move.cards:
            yield from (TookUpcard(seat, card) for card in move.cards)
        case Pile("dummy"), Pile("hand", int(seat)) if not state.cards_in(move.source):
            yield move if move.face_up else TookDummy(seat, move.cards)
        case Pile("hand", int(seat)), Pile("discards", owner) if owner == seat and not move.face_up:
            yield from (Discarded(seat, card) for card in move.cards or [None] * move.count)
        case _:
            yield move


def this_hand(state: State) -> list[State]:
    """Every state from this hand's deal to this one."""
    states = [state]
    while states[-1]._turn and (before := states[-1]._before):
        states.append(before)
    return states[::-1]


def last_action(state: State) -> Action:
    """The action that led to a state that is not a game's first."""
    action: Action = state._action
    return action


def shares_earlier_hands(one: State, other: State) -> bool:
    """Whether two states' hands follow on from the very same state."""
    return this_hand(one)[0]._before is this_hand(other)[0]._before
