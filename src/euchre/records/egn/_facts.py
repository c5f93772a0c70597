"""What a record shows about where the cards were dealt."""

from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias

from euchre.actions import Discard, Play
from euchre.cards import Card
from euchre.errors import RecordError
from euchre.ranking import effective_suit
from euchre.records.egn._script import Script, Step

KITTY: Final = 4  # The pile after the four seats'.


class Holds(NamedTuple):
    """A pile has a card. If it was played after an unrecorded `discard`, it was not that."""

    place: str
    pile: int
    card: Card
    discard: Step | None = None


class Lacks(NamedTuple):
    """A pile has none of these cards, but for one that may have been the unrecorded `discard`."""

    place: str
    pile: int
    cards: frozenset[Card]
    discard: Step | None = None
    rule: str = ""


Fact: TypeAlias = Holds | Lacks


def shown_by(script: Script) -> list[Fact]:
    """What a line's own actions show. Voids come last, so that a renege is blamed on its trick."""
    return sorted(_shown(script), key=lambda fact: isinstance(fact, Lacks))


def _shown(script: Script) -> Iterator[Fact]:
    end = script.state
    gone = {} if end.bidding_round == 1 else {end.upcard: "was turned down"}
    unrecorded = None
    for index, step in enumerate(script.steps):
        table, action, seat = step.before, step.action, step.before.to_act
        if action is None:
            unrecorded = step
        if not isinstance(action, Discard | Play):
            continue
        card = action.card
        if card in gone:
            raise RecordError(f"{step.place}: the {card.name} {gone[card]}")
        gone[card] = "was discarded"
        if isinstance(action, Play):
            gone[card] = f"was already played in trick {len(table.tricks) + 1}"
        if index < script.branch:
            continue
        discard = unrecorded if seat == table.dealer else None
        yield Holds(step.place, seat, card, discard)
        suit = effective_suit(table.trick[0][1] if table.trick else card, table.trump)
        if effective_suit(card, table.trump) is not suit:
            cards = {c for c in table.variant.pack if effective_suit(c, table.trump) is suit}
            rule = f"must follow {suit}, but plays the {card.name}"
            yield Lacks(step.place, seat, frozenset(cards - gone.keys()), discard, rule)
