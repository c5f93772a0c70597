"""A hand's two logs: of its turns, and of its movements of cards."""

from __future__ import annotations

from typing import Any, Final, TypeAlias, final

from euchre.actions import Action
from euchre.cards import Card
from euchre.piles import Pile
from euchre.tricks import Trick

NOBODY: Final = -1


@final
class Turn:
    """What everyone saw of an action, after those `earlier`. Adding one copies nothing."""

    __slots__ = ("_trick", "_tricks", "action", "card", "earlier", "seat", "winner")

    earlier: Turn | None
    seat: int
    action: Action | Any  # `None` if it was face down.
    card: Card | Any  # The card that it played to the trick, if any.
    winner: int  # Of the trick that the card finished, if it did.
    # Worked out when first asked for. Threads that race to fill these write the same values.
    _trick: tuple[Any, ...]
    _tricks: tuple[Trick, ...] | None

    def tricks(self) -> tuple[Trick, ...]:
        tricks = self._tricks
        if tricks is None:
            earlier = self.earlier
            tricks = () if earlier is None else earlier.tricks()
            trick = () if earlier is None else earlier._trick
            if self.card is not None:
                trick += ((self.seat, self.card),)
            if self.winner != NOBODY:
                tricks, trick = (*tricks, Trick(trick, self.winner)), ()
            self._trick = trick
            self._tricks = tricks
        return tricks

    def trick(self) -> tuple[Any, ...]:
        self.tricks()
        return self._trick


def turn_after(earlier: Turn | None, seat: int, action: Action | Any) -> Turn:
    turn = Turn()
    turn.earlier, turn.seat, turn.action = earlier, seat, action
    turn.card, turn.winner, turn._tricks = None, NOBODY, None
    return turn


def in_order(latest: Turn | None) -> list[Turn]:
    turns = []
    while latest is not None:
        turns.append(latest)
        latest = latest.earlier
    turns.reverse()
    return turns


def count(latest: Turn | None) -> int:
    turns = 0
    while latest is not None:
        turns, latest = turns + 1, latest.earlier
    return turns


Moves: TypeAlias = tuple[Any, ...]
"""Plain tuples with the fields of `Moved`, which are several times quicker to make."""


def seen_by(moves: Moves, viewer: int | None) -> Moves:
    """Cards that move face down are seen only by the seats whose hands they leave or enter."""
    if not moves:
        return moves
    hand: Any = ("hand", viewer)
    seen = []
    for move in moves:
        source, target, number, _, face_up, turn = move
        shown = face_up or source == hand or target == hand
        seen.append(move if shown else (source, target, number, None, face_up, turn))
    return tuple(seen)


def known_in(pile: Pile, moves: Moves) -> tuple[Card, ...]:
    """The cards that are known to have come to a pile and stayed, in the order that they came."""
    held: list[Card] = []
    for source, target, _, cards, _, _ in moves:
        if source == pile:
            if cards is None:
                held.clear()  # Any of them could be gone.
            for card in cards or ():
                if card in held:
                    held.remove(card)
        if target == pile and cards:
            held.extend(cards)
    return tuple(held)
