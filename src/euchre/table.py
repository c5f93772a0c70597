"""What everyone at the table knows."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Any

import attrs

from euchre.actions import Action
from euchre.bidding import Contract, Stage
from euchre.cards import Card, Suit
from euchre.scoring import Result, leader
from euchre.tricks import Trick, taken_by

if TYPE_CHECKING:
    from euchre.variants import Variant


class Phase(Enum):
    """What the table is waiting for. `DEFENDING` is asking who defends alone."""

    BIDDING = "bidding"
    DISCARDING = "discarding"
    DEFENDING = "defending"
    PLAYING = "playing"
    HAND_OVER = "hand_over"
    GAME_OVER = "game_over"

    __hash__ = object.__hash__  # Enum's own hash is slow, and every action looks its phase up.

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


# Private slots behind read-only properties are several times quicker to fill than frozen fields.
@attrs.define(init=False, unsafe_hash=True, repr=False, weakref_slot=False, match_args=False)
class Table:
    """What everyone knows: the base of `State`, `PublicView` and `View`. Never built by hand."""

    _variant: Variant
    _dealer: int
    _upcard: Card
    _hands_played: int
    _score: tuple[int, ...]
    _phase: Phase
    _to_act: int
    _stage: Stage  # Three facts in one slot, since every action copies every slot.
    _bids: tuple[tuple[int, Action], ...]
    _contract: Contract | None
    _trick: tuple[tuple[int, Card], ...]
    _tricks: tuple[Trick, ...]
    _result: Result | None

    @property
    def variant(self) -> Variant:
        """The rules being played."""
        return self._variant

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return self._dealer

    @property
    def upcard(self) -> Card:
        """The card that was turned up in this hand, wherever it is now."""
        return self._upcard

    @property
    def hands_played(self) -> int:
        """The number of hands finished. Thrown-in hands are not counted."""
        return self._hands_played

    @property
    def score(self) -> tuple[int, ...]:
        """Points by side."""
        return self._score

    @property
    def phase(self) -> Phase:
        """What the table is waiting for."""
        return self._phase

    @property
    def to_act(self) -> int:
        """Whose turn it is. Once a hand or the game is over, the seat that would deal next."""
        return self._to_act

    @property
    def bidding_round(self) -> int:
        """1 or 2. It stays at the round in which trump was called."""
        return self._stage.round

    @property
    def bids(self) -> tuple[tuple[int, Action], ...]:
        """This hand's passes and its call for trump, as `(seat, action)` pairs."""
        return self._bids

    @property
    def contract(self) -> Contract | None:
        """What was called and who plays, or `None` until trump is called."""
        return self._contract

    @property
    def trump(self) -> Suit | None:
        """The contract's trump: `None` before the call, and at no trump."""
        return None if self._contract is None else self._contract.trump

    @property
    def trick(self) -> tuple[tuple[int, Card], ...]:
        """The `(seat, card)` pairs on the table, the lead first."""
        return self._trick

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        return self._tricks

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """This hand's tricks, counted by side."""
        return tuple(taken_by(side, self._tricks) for side in self._variant.sides)

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Every card played in this hand so far, as `(seat, card)` pairs in order."""
        return (*[play for trick in self._tricks for play in trick.plays], *self._trick)

    @property
    def result(self) -> Result | None:
        """The hand's points and outcome, or `None` until it ends."""
        return self._result

    @property
    def winner(self) -> int | None:
        """The side that won the game. `None` until it is over, and after a tie."""
        return leader(self._score) if self._phase is Phase.GAME_OVER else None

    def _details(self) -> list[str]:
        details = [f"score {self._score}", f"dealer {self._dealer}", f"upcard {self._upcard}"]
        if self._contract:
            alone = " alone" if self._contract.alone else ""
            details.append(f"seat {self._contract.maker} called {self.trump or 'no trump'}{alone}")
            details.append(f"tricks {self.tricks_won}")
        if self._trick:
            details.append("trick " + " ".join(str(card) for _, card in self._trick))
        return [*details, f"seat {self._to_act} to act"]

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Or Hypothesis and IPython would print the private fields, with every earlier state inside.
        printer.text(repr(self))

    def __repr__(self) -> str:
        heading = f"{type(self).__name__} of {type(self._variant).__name__}, {self._phase.name}"
        return f"<{heading}: {', '.join(self._details())}>"
