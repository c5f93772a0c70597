"""A seat's legal actions, sorted into cards to press and buttons. No stage is known by name."""

import re
from collections.abc import Mapping

from euchre import Action, Call, CallPartner, Card, Suit, View, narration

from .messages import Message

_LONGEST_LABEL, _MOST_BUTTONS = 24, 12


def _card_of(action: Action, view: View) -> Card | None:
    """The card in the hand that stands for an action, if it names that card and no other."""
    if isinstance(action, CallPartner):  # It is meant for a card that someone else holds.
        return None
    words = str(action).split()
    named = {card for card in view.variant.pack if str(card) in words}
    return named.pop() if len(named) == 1 and named <= {*view.hand} else None


def buttons(view: View) -> list[Action]:
    """The actions that no card stands for. The table deals by itself, so that is not one."""
    return [] if view.result else [a for a in view.legal_actions if not _card_of(a, view)]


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


def group(action: Action, view: View) -> str | None:
    """One name for an action and its like, if they would not fit as buttons: "go under"."""
    alike = [narration.describe_action(a) for a in view.legal_actions if type(a) is type(action)]
    if len(alike) > _MOST_BUTTONS or any(len(label) > _LONGEST_LABEL for label in alike):
        return re.sub("(?<=.)(?=[A-Z])", " ", type(action).__name__).lower()
    return None


def offer(action: Action, view: View) -> Message:
    return {
        "action": str(action),
        "label": narration.describe_action(action).capitalize(),
        "group": (group(action, view) or "").capitalize(),
    }
