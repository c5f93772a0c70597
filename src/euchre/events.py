"""What happened, as one seat or a spectator saw it."""

from collections.abc import Iterator

import attrs

from euchre._seats import from_left_of
from euchre.actions import Call, DefendAlone, Discard, Pass, Play
from euchre.bidding import Contract
from euchre.cards import Card, Suit
from euchre.ranking import sort_hand
from euchre.scoring import Result
from euchre.state import State
from euchre.table import Phase


@attrs.frozen
class Event:
    """The base of all events. Every seat gets the same events, with `None` for unseen cards."""


@attrs.frozen
class Dealt(Event):
    """A hand was dealt. `hand` is the viewer's own, or `None` for a spectator."""

    dealer: int
    upcard: Card
    hand: tuple[Card, ...] | None


@attrs.frozen
class Passed(Event):
    """A seat passed in the bidding."""

    seat: int


@attrs.frozen
class TurnedDown(Event):
    """Everyone passed in round one, and the dealer turned the upcard down."""

    seat: int
    card: Card


@attrs.frozen
class Called(Event):
    """A seat called trump."""

    seat: int
    trump: Suit | None
    alone: bool


@attrs.frozen
class TookDummy(Event):
    """A seat took its dummy. Only that seat sees the `cards`."""

    seat: int
    cards: tuple[Card, ...] | None


@attrs.frozen
class TookUpcard(Event):
    """A seat took the upcard."""

    seat: int
    card: Card


@attrs.frozen
class Discarded(Event):
    """A seat discarded. Only that seat sees the `card`."""

    seat: int
    card: Card | None


@attrs.frozen
class DefenceChosen(Event):
    """A defender said whether it defends `alone`."""

    seat: int
    alone: bool


@attrs.frozen
class Played(Event):
    """A seat played a card."""

    seat: int
    card: Card


@attrs.frozen
class TrickWon(Event):
    """A seat won the trick, with this card."""

    seat: int
    card: Card


@attrs.frozen
class HandEnded(Event):
    """A hand was scored or thrown in. `sides` lists the seats behind each entry of `score`."""

    result: Result
    contract: Contract | None
    score: tuple[int, ...]
    sides: tuple[tuple[int, ...], ...]


@attrs.frozen
class GameEnded(Event):
    """The game is over. `winner` is a side, or `None` for a tie."""

    winner: int | None
    score: tuple[int, ...]
    sides: tuple[tuple[int, ...], ...]


def events_since(state: State, viewer: int | None, since: int) -> tuple[Event, ...]:
    # Each state remembers how many events led up to it, so a client that asks only for the news
    # pays only for the news, however long the game has run.
    untold, first = [], 0
    for earlier in state._past():
        if earlier._event_count is not None and earlier._event_count <= since:
            first = earlier._event_count
            break
        untold.append(earlier)
    events: list[Event] = []
    for step in reversed(untold):
        events += _leading_to(step, viewer)
        step._event_count = first + len(events)
    return tuple(events[since - first :])


def _leading_to(state: State, viewer: int | None) -> Iterator[Event]:
    """The events between the state before and this one."""
    before = state._before
    if before is None or before.phase is Phase.HAND_OVER:
        hand = None if viewer is None else sort_hand(state.hands[viewer], None)
        yield Dealt(state.dealer, state.upcard, hand)
        return
    seat = before.to_act
    match state._action:
        case Pass() | DefendAlone() as answer if before.phase is Phase.DEFENDING:
            yield DefenceChosen(seat, isinstance(answer, DefendAlone))
        case Pass():
            yield Passed(seat)
            if state.bidding_round != before.bidding_round:
                yield TurnedDown(state.dealer, state.upcard)
        case Call(suit, alone):
            yield Called(seat, suit, alone)
            yield from _cards_taken(state, viewer)
        case Discard(card):
            yield Discarded(seat, card if seat == viewer else None)
        case Play(card):
            yield Played(seat, card)
            if not state.trick:
                trick = state.tricks[-1]
                yield TrickWon(trick.winner, dict(trick.plays)[trick.winner])
    if state.result:
        yield HandEnded(state.result, state.contract, state.score, state.variant.sides)
    if state.phase is Phase.GAME_OVER:
        yield GameEnded(state.winner, state.score, state.variant.sides)


def _cards_taken(state: State, viewer: int | None) -> Iterator[Event]:
    for seat in from_left_of(state.dealer, state.variant.players):
        hand = state.hands[seat]
        if state.upcard in hand:
            yield TookUpcard(seat, state.upcard)
        if state.deal.dummies and state.deal.dummies[seat][0] in hand:
            yield TookDummy(seat, state.deal.dummies[seat] if seat == viewer else None)
