"""A hand's two logs: of its turns, and of its movements of cards."""

from __future__ import annotations

from typing import Any, Final, final

from euchre.actions import Action
from euchre.cards import Card, Pile
from euchre.events import Moved
from euchre.results import Trick

NOBODY: Final = -1


@final
class Turn:
    """What everyone saw of an action, after those `earlier`. Adding one copies nothing."""

    __slots__ = ("_trick", "_tricks", "action", "card", "earlier", "number", "seat", "winner")

    def __init__(self, earlier: Turn | None, seat: int, action: Action | None) -> None:
        self.earlier = earlier
        self.number: int = 1 if earlier is None else earlier.number + 1
        self.seat = seat
        self.action = action  # `None` if it was face down.
        self.card: Card | None = None  # The card that it played to the trick, if any.
        self.winner: int = NOBODY  # Of the trick that the card finished, if it did.
        # Worked out when first asked for. Threads that race to fill these write the same values.
        self._trick: tuple[Any, ...] = ()
        self._tricks: tuple[Trick, ...] | None = None

    def tricks(self) -> tuple[Trick, ...]:
        since: list[Turn] = []
        known: Turn | None = self
        while known is not None and known._tricks is None:
            since.append(known)
            known = known.earlier
        tricks = () if known is None else known._tricks or ()
        trick = () if known is None else known._trick
        for turn in reversed(since):
            if turn.card is not None:
                trick += ((turn.seat, turn.card),)
            if turn.winner != NOBODY:
                tricks, trick = (*tricks, Trick(trick, turn.winner)), ()
            turn._trick = trick
            turn._tricks = tricks
        return tricks

    def trick(self) -> tuple[Any, ...]:
        if self._tricks is None:
            self.tricks()
        return self._trick


def in_order(latest: Turn | None) -> list[Turn]:
    turns = []
    while latest is not None:
        turns.append(latest)
        latest = latest.earlier
    turns.reverse()
    return turns


@final
class Move:
    """Cards that went from one pile to another. `giver` and `taker` are seats, for hands."""

    def __init__(
        self,
        source: Pile,
        target: Pile,
        giver: int,
        taker: int,
        face_up: bool,
        turn: int,
        count: int,
        cards: tuple[Card, ...] | None,
    ) -> None:
        self.source, self.target, self.giver, self.taker = source, target, giver, taker
        self.face_up, self.turn, self.count, self.cards = face_up, turn, count, cards
        self._unseen: Move | None = None
        self._event: Moved | None = None

    def of(self, cards: tuple[Card, ...] | None) -> Move:
        """The same move of other cards."""
        return Move(
            self.source,
            self.target,
            self.giver,
            self.taker,
            self.face_up,
            self.turn,
            self.count,
            cards,
        )

    def seen_by(self, viewer: int) -> Move:
        """Cards that move face down are seen only by the seats whose hands they leave or enter."""
        if self.face_up or (viewer != NOBODY and viewer in (self.giver, self.taker)):
            return self
        if self._unseen is None:
            self._unseen = self.of(None)
        return self._unseen

    def event(self) -> Moved:
        if self._event is None:
            self._event = Moved(
                self.source, self.target, self.count, self.cards, self.face_up, self.turn
            )
        return self._event


def known_in(pile: Pile, moves: tuple[Moved, ...]) -> tuple[Card, ...]:
    """The cards that are known to have come to a pile and stayed, in the order that they came."""
    held: list[Card] = []
    for move in moves:
        if move.source == pile:
            if move.cards is None:
                held.clear()  # Any of them could be gone.
            for card in move.cards or ():
                if card in held:
                    held.remove(card)
        if move.target == pile and move.cards:
            held.extend(move.cards)
    return tuple(held)
