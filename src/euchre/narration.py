"""The game in plain sentences, with cards spelled out so that a screen reader can speak them.

`names` lists the players by seat. Call the listener `"You"` and the grammar follows.
"""

from collections.abc import Iterable, Sequence

from euchre import events
from euchre._checks import check_items, check_type, wrong_type
from euchre.actions import Action, Call, Discard, NextHand, Play
from euchre.bidding import Contract
from euchre.cards import Card, Suit
from euchre.errors import EuchreError
from euchre.events import Event
from euchre.scoring import Outcome
from euchre.table import Phase, Table
from euchre.view import PublicView, View

__all__ = [
    "bids",
    "describe",
    "describe_action",
    "hand",
    "last_trick",
    "points_needed",
    "score",
    "this_trick",
    "tricks_won",
    "upcard_or_trump",
    "whose_turn",
]

_YOU = "You"
_TASKS = {
    Phase.BIDDING: "bid",
    Phase.DISCARDING: "discard",
    Phase.DEFENDING: "choose whether to defend alone",
    Phase.PLAYING: "play",
    Phase.HAND_OVER: "deal",
}


def describe(event: Event, names: Sequence[str]) -> str:
    """An event in words.

    >>> describe(events.Played(1, Card.parse("JH")), ["Ann", "Bo"])
    'Bo played the jack of hearts.'
    """
    match event:
        case events.Dealt(dealer, upcard, cards):
            dealt = f"{_name(names, dealer)} dealt and turned up the {upcard.name}."
            return f"{dealt} You hold {_cards(cards)}." if cards else dealt
        case events.Passed(seat):
            deed = "passed"
        case events.TurnedDown(seat, card):
            deed = f"turned down the {card.name}"
        case events.Called(seat, trump, alone):
            deed = f"called {_call(trump, alone)}"
        case events.TookUpcard(seat, card):
            deed = f"picked up the {card.name}"
        case events.TookDummy(seat, cards):
            deed = f"took the dummy: {_cards(cards)}" if cards else "took the dummy"
        case events.Discarded(seat, discard):
            deed = f"discarded the {discard.name}" if discard else "discarded"
        case events.DefenceChosen(seat, alone):
            deed = "chose to defend alone" if alone else "chose not to defend alone"
        case events.Played(seat, card):
            deed = f"played the {card.name}"
        case events.TrickWon(seat, card):
            deed = f"won the trick with the {card.name}"
        case events.HandEnded():
            return f"{_hand_ended(event, names)} {_score(event.score, event.sides, names)}"
        case events.GameEnded(winner, _, sides):
            if winner is None:
                return "The game ended in a tie."
            return f"{_team(names, sides[winner])} won the game."
        case _:
            raise wrong_type("event", "an Event", event)
    return f"{_name(names, seat)} {deed}."


def describe_action(action: Action) -> str:
    """An action as a label for a menu or a button, such as `"call hearts alone"`."""
    match action:
        case Call(suit, alone):
            return f"call {_call(suit, alone)}"
        case Discard(card):
            return f"discard the {card.name}"
        case Play(card):
            return f"play the {card.name}"
        case NextHand():
            return "deal the next hand"
        case Action():
            return str(action)
    raise wrong_type("action", "an Action", action)


def hand(view: View) -> str:
    """The cards that the seat holds."""
    return f"You hold {_cards(check_type('view', view, View).hand) or 'no cards'}."


def whose_turn(view: Table, names: Sequence[str]) -> str:
    """Whose turn it is, and to do what."""
    if view.phase is Phase.GAME_OVER:
        return "The game is over."
    name = _name(names, view.to_act)
    whose = "your" if name == _YOU else f"{name}'s"
    task = "lead" if view.phase is Phase.PLAYING and not view.trick else _TASKS[view.phase]
    return f"It is {whose} turn to {task}."


def upcard_or_trump(view: Table, names: Sequence[str]) -> str:
    """The upcard until trump is called, and after that trump and who called it."""
    if contract := view.contract:
        trump = f"Trump is {contract.trump}" if contract.trump else "There is no trump"
        call = f"called {'alone ' if contract.alone else ''}by"
        sentence = f"{trump}, {call} {_name(names, contract.maker, opens=False)}"
        if contract.lone_defender is not None:
            sentence += (
                f", with {_name(names, contract.lone_defender, opens=False)} defending alone"
            )
        return sentence + "."
    if view.bidding_round == 1:
        return f"The upcard is the {view.upcard.name}."
    return f"The {view.upcard.name} was turned down."


def this_trick(view: Table, names: Sequence[str]) -> str:
    """The cards on the table."""
    return f"{_plays(view.trick, names)}." if view.trick else "No card is on the table."


def last_trick(view: Table, names: Sequence[str]) -> str:
    """The latest finished trick, and who won it."""
    if not view.tricks:
        return "No trick has been finished in this hand."
    trick = view.tricks[-1]
    return f"{_name(names, trick.winner)} won the last trick: {_plays(trick.plays, names)}."


def bids(view: Table, names: Sequence[str]) -> str:
    """Who called or passed in this hand."""
    said = [
        f"{_name(names, seat, opens=not turn)} "
        + (f"called {_call(bid.suit, bid.alone)}" if isinstance(bid, Call) else "passed")
        for turn, (seat, bid) in enumerate(view.bids)
    ]
    return f"{_listed(said) or 'Nobody has bid yet'}."


def score(view: Table, names: Sequence[str]) -> str:
    """The score."""
    return _score(view.score, view.variant.sides, names)


def tricks_won(view: Table, names: Sequence[str]) -> str:
    """The tricks that each side has taken in this hand."""
    return f"Tricks taken: {_totals(view.tricks_won, view.variant.sides, names)}."


def points_needed(view: PublicView, names: Sequence[str]) -> str:
    """The points that each side needs to win, or under `hand_limit` the hands left."""
    if check_type("view", view, PublicView).phase is Phase.GAME_OVER:
        return describe(events.GameEnded(view.winner, view.score, view.variant.sides), names)
    if view.points_needed is None:
        left = (view.variant.hand_limit or 0) - view.hands_played
        return f"The highest score wins, with {_count(left, 'hand')} left to finish."
    needs = []
    for side, points in zip(view.variant.sides, view.points_needed, strict=True):
        team = _team(names, side, opens=False)
        verb = "need" if len(side) > 1 or team == _YOU.lower() else "needs"
        needs.append(f"{team} {verb} {_count(points, 'point')}")
    return f"To win, {'; '.join(needs)}."


def _hand_ended(event: events.HandEnded, names: Sequence[str]) -> str:
    if event.contract is None:
        return "Everyone passed, so the hand was thrown in."
    gains = [
        f"{_count(abs(points), 'point')} {'to' if points > 0 else 'taken from'} "
        + _team(names, side, opens=False)
        for side, points in zip(event.sides, event.result.points, strict=True)
        if points
    ]
    how = _outcome(event.contract, event.result.outcome, names)
    return f"{how}: {_listed(gains) or 'no points'}."


def _outcome(contract: Contract, outcome: Outcome, names: Sequence[str]) -> str:
    makers = _team(names, contract.makers)
    deeds = {Outcome.MADE: "made it", Outcome.MARCH: "took all five tricks"}
    return f"{makers} {deeds.get(outcome, 'got euchred')}{' alone' if contract.alone else ''}"


def _score(points: Sequence[int], sides: Sequence[Sequence[int]], names: Sequence[str]) -> str:
    return f"The score is {_totals(points, sides, names)}."


def _totals(points: Sequence[int], sides: Sequence[Sequence[int]], names: Sequence[str]) -> str:
    totals = (
        f"{_team(names, side, opens=False)} {'minus ' if n < 0 else ''}{abs(n)}"
        for side, n in zip(sides, points, strict=True)
    )
    return ", ".join(totals)


def _plays(plays: Sequence[tuple[int, Card]], names: Sequence[str]) -> str:
    return _listed(
        f"{_name(names, seat, opens=not turn)} {'played' if turn else 'led'} the {card.name}"
        for turn, (seat, card) in enumerate(plays)
    )


def _name(names: Sequence[str], seat: int, *, opens: bool = True) -> str:
    """A player's name, as it is written where it opens a sentence or where it does not."""
    if seat >= len(check_items("names", names, "names by seat")):
        raise EuchreError(f"names has no entry for seat {seat}")
    return _YOU.lower() if names[seat] == _YOU and not opens else names[seat]


def _team(names: Sequence[str], seats: Sequence[int], *, opens: bool = True) -> str:
    you_first = sorted(seats, key=lambda seat: _name(names, seat) != _YOU)
    return _listed(_name(names, seat, opens=opens) for seat in you_first)


def _call(suit: Suit | None, alone: bool) -> str:
    return f"{suit or 'no trump'}{' alone' if alone else ''}"


def _cards(cards: Iterable[Card]) -> str:
    return _listed(f"the {card.name}" for card in cards)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _listed(items: Iterable[str]) -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} and {last}" if most else last
