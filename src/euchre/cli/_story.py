"""Following what has happened at a real table, told in the players' words."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from euchre._checks import brief
from euchre.actions import Action
from euchre.cards import parse_cards
from euchre.cli._table_talk import read_choice
from euchre.core.phase import Phase
from euchre.core.view import View
from euchre.errors import EuchreError
from euchre.search._story import Story, view_from
from euchre.variants import Variant

DEALER = 0
"""So that every other seat's number is its place from the dealer's left."""


def view_after(story: str, variant: Variant, received: str, **known: Any) -> View:
    """The view at the end of a story. With no story, the earlier seats have passed."""
    said: list[str] = []
    actions: list[Action] = []

    def so_far() -> View:  # Unlike `view_from`, it allows that more cards are yet to be received.
        return Story(variant, dealer=DEALER, **known).told(actions, received)

    with _in_the_tellers_words(said):
        view = so_far()

        def hear(words: str) -> View:
            said.append(words)
            try:
                if view.result:
                    raise EuchreError("the hand is already over")
                actions.append(read_choice(words, view))
            except EuchreError as error:
                raise EuchreError(f"actions[{len(actions)}]: {error}") from None
            return so_far()

        for part in filter(None, map(str.strip, re.split("[,;\n]", story))):
            for words in _card_by_card(part, view):
                view = hear(words)
        if not said:
            while view.to_act not in (view.seat, DEALER):
                view = hear("pass")
        return view_from(variant, dealer=DEALER, actions=actions, received=received, **known)


def _card_by_card(part: str, view: View) -> list[str]:
    """A trick, or several discards, may be told without commas."""
    if view.phase in (Phase.PLAYING, Phase.DISCARDING, Phase.GIVING):
        with suppress(EuchreError):
            if len(cards := parse_cards(part)) > 1:
                return [*map(str, cards)]
    return [part]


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
