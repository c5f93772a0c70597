"""A seat's legal actions, sorted into cards to press and buttons. No stage is known by name."""

import re
from collections.abc import Mapping

import attrs

from euchre import Action, Bid, BidAlone, Call, CallPartner, Card, Suit, View

from .messages import Message

_LONGEST_LABEL = 24


def _cards_in(action: Action, view: View) -> list[Card]:
    words = str(action).split()
    return [card for card in dict.fromkeys(view.variant.pack) if str(card) in words]


def _card_of(action: Action, view: View) -> Card | None:
    """The card in the hand that stands for an action, if it names that card and no other."""
    named = _cards_in(action, view)
    held = len(named) == 1 and named[0] in view.hand
    return named[0] if held and not isinstance(action, CallPartner) else None  # That is another's.


def buttons(view: View) -> list[Action]:
    """The actions that no card stands for. The table deals by itself, so that is not one."""
    found = [] if view.result else [a for a in view.legal_actions if not _card_of(a, view)]
    return sorted(found, key=lambda a: -a.card.rank.value if isinstance(a, CallPartner) else 0)


def uses(view: View) -> dict[Card, list[Action]]:
    """The actions that each card stands for, if it stands for any."""
    found: dict[Card, list[Action]] = {}
    for action in view.legal_actions:
        if card := _card_of(action, view):
            found.setdefault(card, []).append(action)
    return found


def attempt(card: Card, uses: Mapping[Card, list[Action]]) -> str:
    """What pressing a card asks for. It may be illegal, and then the refusal says why."""
    if not uses:
        return f"play {card}"
    like = card if card in uses else next(iter(uses))
    return str(uses[like][0]).replace(str(like), str(card))


def calls(view: View, *, alone: bool) -> list[Action]:
    """What a call key does. If no such call is legal it tries one, so that the refusal says why."""
    legal = view.legal_actions
    lone = [action for action in legal if "alone" in str(action).split()]
    called = [action for action in legal if isinstance(action, Call)]
    suit = called[0].suit if called else view.upcard.suit if view.upcard else Suit.CLUBS
    return (lone if alone else [a for a in called if a not in lone]) or [Call(suit, alone)]


def offer(action: Action, view: View) -> Message:
    """Where buttons would not fit, one for the `group` opens a menu of `short` labels or cards."""
    label, group, short = action.describe(), "", ""
    if isinstance(action, Bid | BidAlone) and action.call:
        group = attrs.evolve(action, call=None).describe()
        short = label.removeprefix(group).removeprefix(" in").strip()
    elif isinstance(action, CallPartner):
        group = f"ask for {action.card.suit}"
    elif any(
        len(a.describe()) > _LONGEST_LABEL for a in view.legal_actions if type(a) is type(action)
    ):
        group = re.sub("(?<=.)(?=[A-Z])", " ", type(action).__name__)
    return {
        "action": str(action),
        "label": label.capitalize(),
        "group": group.capitalize(),
        "short": short.capitalize(),
        "cards": [] if _card_of(action, view) else [*map(str, _cards_in(action, view))],
    }
