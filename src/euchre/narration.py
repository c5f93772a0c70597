"""The game in plain sentences, with cards spelled out so that a screen reader can speak them.

`names` lists the players by seat. Call the listener `"You"`, in any case, and the grammar follows.
"""

from collections.abc import Sequence

from euchre._support import words
from euchre._support.checks import check_type, has_own_hook
from euchre.actions import Action, Bid, BidAlone, Call, Pass
from euchre.cards import Card
from euchre.contracts import Contract
from euchre.core import Phase, Table, View, game_ended, task_of
from euchre.events import Event, PartnerShown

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


def describe(event: Event, names: Sequence[str]) -> str:
    """An event in words.

    >>> from euchre import Played
    >>> describe(Played(1, Card.parse("JH")), ["Ann", "Bo"])
    'Bo played the jack of hearts.'
    """
    return check_type("event", event, Event).describe(names)


def describe_action(action: Action) -> str:
    """An action as a label for a menu or a button, such as `"call hearts alone"`."""
    return check_type("action", action, Action).describe()


def hand(view: View) -> str:
    """The cards that the seat holds."""
    if not check_type("view", view, View).hand and view.hand_sizes[view.seat]:
        return "You have not looked at your cards."
    return f"You hold {words.cards(view.hand) or 'no cards'}."


def whose_turn(view: Table, names: Sequence[str]) -> str:
    """Whose turn it is, and to do what."""
    if view.phase is Phase.GAME_OVER:
        return "The game is over."
    return f"It is {words.whose(names, view.to_act)} turn to {task_of(view)}."


def upcard_or_trump(view: Table, names: Sequence[str]) -> str:
    """The upcard until trump is called, and after that trump and who called it."""
    offers = [(seat, bid) for seat, bid in view.bids if not isinstance(bid, Pass | Call)]
    high = offers[-1] if offers else None  # It may be a bid of the variant's own.
    if contract := view.contract:
        sentence = words.trump(contract.trump, contract.low)
        if view.bids:  # A variant may fix trump with no call.
            maker = words.name(names, contract.maker, opens=False)
            sentence += (
                f", called {'alone ' if contract.alone and not contract.called else ''}by {maker}"
            )
        if high and not contract.alone:
            sentence += f", who {high[1].describe()}"
        if contract.lone_defender is not None:
            sentence += (
                f", with {words.name(names, contract.lone_defender, opens=False)} defending alone"
            )
        return f"{sentence}.{_partnership(view, contract, names)}"
    if view.upcard is None:
        leading = f" {words.name(names, high[0])} {high[1].describe()}." if high else ""
        return f"Trump has not been called.{leading}"
    if view.bidding_round == 1:
        return f"The upcard is the {view.upcard.name}."
    return f"The {view.upcard.name} was turned down."


def this_trick(view: Table, names: Sequence[str]) -> str:
    """The cards on the table."""
    return f"{_plays(view.trick, names)}." if view.trick else "No card is on the table."


def last_trick(view: Table, names: Sequence[str]) -> str:
    """The latest finished trick, and who won it."""
    if not (trick := view.last_trick):
        return "No trick has been finished in this hand."
    return f"{words.name(names, trick.winner)} won the last trick: {_plays(trick.plays, names)}."


def bids(view: Table, names: Sequence[str]) -> str:
    """Who bid, called or passed in this hand."""
    said = [
        f"{words.name(names, seat, opens=not turn)} " + _said(bid)
        for turn, (seat, bid) in enumerate(view.bids)
    ]
    return f"{words.listed(said) or 'Nobody has bid yet'}."


def score(view: Table, names: Sequence[str]) -> str:
    """The score."""
    return words.score(view.score, view.variant.sides, names)


def tricks_won(view: Table, names: Sequence[str]) -> str:
    """The tricks that each side has taken in this hand."""
    return f"In this hand, {words.totals(view.tricks_won, 'trick', view.variant.sides, names)}."


def points_needed(view: Table, names: Sequence[str]) -> str:
    """The points that each side needs to win, or under `hand_limit` the hands left."""
    if check_type("view", view, Table).phase is Phase.GAME_OVER:
        return describe(game_ended(view), names)
    variant, needed = view.variant, view.points_needed
    if needed is None and has_own_hook(variant, "ends_the_game"):
        return "Under this game's own ending, the points needed are not known."
    if needed is None:
        left = words.count((variant.hand_limit or 0) - view.hands_played, "hand")
        return f"The highest score wins, with {left} left to finish."
    needs = words.totals(needed, "point", variant.sides, names, ("needs", "need"))

    def sinks(side: int, points: int) -> bool:
        score = (*view.score[:side], points, *view.score[side + 1 :])
        return variant.ends_the_game(score, view.hands_played + 1)

    floor = -variant.target
    if all(sinks(side, floor) and not sinks(side, floor + 1) for side in range(len(needed))):
        return f"To win, {needs}. A side that falls to minus {variant.target} loses."
    return f"To win, {needs}."


def _partnership(view: Table, contract: Contract, names: Sequence[str]) -> str:
    if contract.called is None:
        return ""
    if not contract.undeclared:
        partner = next((seat for seat in contract.makers if seat != contract.maker), None)
        return " " + PartnerShown(contract.maker, partner).describe(names)
    if isinstance(view, View) and view.seat in contract.undeclared and contract.called in view.hand:
        return f" You hold the {contract.called.name}, so you are the secret partner."
    own = view.hand + view.own_discards if isinstance(view, View) else ()
    if contract.called in own or (contract.called is view.upcard and view.bidding_round == 2):
        return f" The {contract.called.name} was named, so the maker has no partner."
    return f" Whoever holds the {contract.called.name} is the partner."


def _said(bid: Action) -> str:
    match bid:
        case Call(suit, alone, low=low):
            return f"called {words.call(suit, alone, low)}"
        case Pass():
            return "passed"
        case Bid() | BidAlone():
            return bid.describe()
    return f"chose to {bid.describe()}"


def _plays(plays: Sequence[tuple[int, Card]], names: Sequence[str]) -> str:
    return words.listed(
        f"{words.name(names, seat, opens=not turn)} {'played' if turn else 'led'} the {card.name}"
        for turn, (seat, card) in enumerate(plays)
    )
