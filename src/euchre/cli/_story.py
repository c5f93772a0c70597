"""Following what has happened at a real table, told in the players' words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from euchre._support.checks import brief
from euchre.actions import PASS, Action, Call
from euchre.cards import card_words
from euchre.cli._table_talk import only_alone, read_choice
from euchre.core import Phase, View
from euchre.errors import EuchreError
from euchre.search._story import Story, parts_of, view_from
from euchre.variants import Variant

DEALER = 0
"""So that every other seat's number is its place from the dealer's left."""

_LONGEST = 12  # words to a choice
_EXAMPLES = {
    Phase.BIDDING: "pass, order it up, or a suit: the bidding comes before the cards",
    Phase.AUCTION: "pass, a number or alone: the suit is named once the auction is over",
    Phase.DEFENDING: "pass or defend alone",
    **dict.fromkeys([Phase.DISCARDING, Phase.GIVING, Phase.PLAYING], "a card, such as JH"),
}


def view_after(story: str, variant: Variant, received: str, **known: Any) -> View:
    """The view at the end of a story. With no story, the earlier seats have passed."""
    said: list[str] = []
    actions: list[Action] = []

    def so_far() -> View:  # Unlike `view_from`, it allows that more cards are yet to be received.
        return Story(variant, dealer=DEALER, **known).told(actions, received)

    with _in_the_tellers_words(said):
        view = so_far()
        for part in parts_of(re.sub(r"\.\s", ";", story)):
            words = [*map(str, card_words(part))]
            while words:
                said.append(part)
                try:
                    action, length = _first_choice(words, view)
                except EuchreError as error:
                    raise EuchreError(f"actions[{len(actions)}]: {error}") from None
                if length < len(words):
                    said[-1], part = " ".join(words[:length]), " ".join(words[length:])
                # "Order it up, alone" is one call. A defender must say "defend alone".
                if actions and isinstance(call := actions[-1], Call) and only_alone(said[-1]):
                    said[-2:], action = [", ".join(said[-2:])], Call(call.suit, True, low=call.low)
                    actions.pop()
                actions.append(action)
                view, words = so_far(), words[length:]
        if not said:
            while view.to_act not in (view.seat, DEALER):
                said.append("pass")
                actions.append(PASS)
                view = so_far()
        return view_from(variant, dealer=DEALER, actions=actions, received=received, **known)


def _first_choice(words: list[str], view: View) -> tuple[Action, int]:
    """Passes and cards may be told without commas, so the longest start that reads is taken."""
    if view.result:
        raise EuchreError("the hand is already over")
    failure = None
    for length in range(min(len(words), _LONGEST), 0, -1):
        try:
            return read_choice(" ".join(words[:length]), view), length
        except EuchreError as error:
            failure = failure or error
    raise EuchreError(f"{failure} (say {_EXAMPLES.get(view.phase, 'one choice at a time')})")


@contextmanager
def _in_the_tellers_words(said: list[str]) -> Iterator[None]:
    def step(found: re.Match[str]) -> str:
        return f"step {int(found[1]) + 1} of the story, {brief(said[int(found[1])])}"

    try:
        yield
    except EuchreError as error:
        message = re.sub(rf"\bseat {DEALER}\b", "the dealer", str(error))
        message = re.sub(r"\breceived(?=:| lists| must)", "--received", message)
        raise EuchreError(re.sub(r"actions\[(\d+)\](?=:)", step, message, count=1)) from None
