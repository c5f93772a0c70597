"""What everyone at the table knows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, ForwardRef, final

from euchre.actions import Action
from euchre.cards import Card, Suit
from euchre.contracts import Contract
from euchre.core.log import NOBODY, Move, Turn, in_order
from euchre.core.phase import Phase
from euchre.events import Moved
from euchre.results import Result, Trick
from euchre.scoring import leader

if TYPE_CHECKING:
    from euchre.variants import Variant as Variant

# It cannot be imported yet, so this tells `typing.get_type_hints` where to find it later.
globals()["Variant"] = ForwardRef("variants.Variant", module="euchre")


@final
class Common:
    """The common knowledge that playing a card leaves alone, so that many states can share it."""

    __slots__ = (
        "bidding_round",
        "bids",
        "blind",
        "contract",
        "dealer",
        "hands_played",
        "phase",
        "result",
        "score",
        "stage",
        "upcard",
        "variant",
    )

    variant: Variant
    dealer: int
    upcard: Card | None
    hands_played: int
    score: tuple[int, ...]
    phase: Phase
    stage: int
    bidding_round: int
    bids: tuple[Any, ...]
    contract: Contract | None
    result: Result | None
    blind: tuple[int, ...]  # The seats that have not yet looked at their cards.

    def copy(self) -> Common:
        copy = Common()
        copy.variant = self.variant
        copy.dealer = self.dealer
        copy.upcard = self.upcard
        copy.hands_played = self.hands_played
        copy.score = self.score
        copy.phase = self.phase
        copy.stage = self.stage
        copy.bidding_round = self.bidding_round
        copy.bids = self.bids
        copy.contract = self.contract
        copy.result = self.result
        copy.blind = self.blind
        return copy


# Its slots again, since a compiled class does not list them.
COMMON: Final = (
    "variant",
    "dealer",
    "upcard",
    "hands_played",
    "score",
    "phase",
    "stage",
    "bidding_round",
    "bids",
    "contract",
    "result",
    "blind",
)


class Table:
    """What everyone knows: the base of `State`, `PublicView` and `View`. Never built by hand."""

    __slots__ = ("_common", "_to_act", "_turn")

    _common: Common
    _to_act: int
    _turn: Turn | None  # The latest.

    def _moves_seen(self) -> tuple[Move, ...]:
        raise NotImplementedError

    def _secrets_known(self) -> tuple[Any, ...]:
        """`(turn, seat, action)` for each face-down action that this table's owner knows."""
        raise NotImplementedError

    @property
    def variant(self) -> Variant:
        """The rules being played."""
        return self._common.variant

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return self._common.dealer

    @property
    def upcard(self) -> Card | None:
        """The card that was turned up in this hand, wherever it is now. `None` if there is none."""
        return self._common.upcard

    @property
    def hands_played(self) -> int:
        """The number of hands finished. Thrown-in hands are not counted."""
        return self._common.hands_played

    @property
    def score(self) -> tuple[int, ...]:
        """Points by side."""
        return self._common.score

    @property
    def phase(self) -> Phase:
        """What the table is waiting for."""
        return self._common.phase

    @property
    def to_act(self) -> int:
        """Whose turn it is. Once a hand or the game is over, the seat that would deal next."""
        return self._to_act

    @property
    def bidding_round(self) -> int:
        """1 or 2. It stays at the round in which trump was called."""
        return self._common.bidding_round

    @property
    def bids(self) -> tuple[tuple[int, Action], ...]:
        """This hand's passes, bids and call for trump, as `(seat, action)` pairs."""
        return self._common.bids

    @property
    def contract(self) -> Contract | None:
        """What was called and who plays, or `None` until trump is called."""
        return self._common.contract

    @property
    def trump(self) -> Suit | None:
        """The contract's trump: `None` before the call, and at no trump."""
        return None if self._common.contract is None else self._common.contract.trump

    @property
    def trick(self) -> tuple[tuple[int, Card], ...]:
        """The `(seat, card)` pairs on the table, the lead first."""
        return () if self._turn is None else self._turn.trick()

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        return () if self._turn is None else self._turn.tricks()

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """This hand's tricks, counted by side."""
        return tuple([tricks_taken(self, side) for side in self._common.variant.sides])

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Every card played in this hand so far, as `(seat, card)` pairs in order."""
        return tuple([(turn.seat, turn.card) for turn in in_order(self._turn) if turn.card])

    @property
    def turns(self) -> tuple[tuple[int, Action | None], ...]:
        """This hand's `(seat, action)` pairs. In a view, another's face-down action is `None`."""
        turns = [(turn.seat, turn.action) for turn in in_order(self._turn)]
        for index, seat, action in self._secrets_known():
            turns[index] = (seat, action)
        return tuple(turns)

    @property
    def moves(self) -> tuple[Moved, ...]:
        """This hand's movements of cards, but for `plays`. A view has only the cards it saw."""
        return tuple([move.event() for move in self._moves_seen()])

    @property
    def result(self) -> Result | None:
        """The hand's points and outcome, or `None` until it ends."""
        return self._common.result

    @property
    def winner(self) -> int | None:
        """The side that won the game. `None` until it is over, and after a tie."""
        return leader(self._common.score) if self._common.phase is Phase.GAME_OVER else None

    def _details(self) -> list[str]:
        details = [f"score {self._common.score}", f"dealer {self._common.dealer}"]
        if self._common.upcard:
            details.append(f"upcard {self._common.upcard}")
        if contract := self._common.contract:
            trump, alone = contract.trump or ("low" if contract.low else "no trump"), contract.alone
            details.append(f"seat {contract.maker} called {trump}{' alone' * alone}")
            details.append(f"tricks {self.tricks_won}")
        if self.trick:
            details.append("trick " + " ".join([str(card) for _, card in self.trick]))
        return [*details, f"seat {self._to_act} to act"]

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # For Hypothesis and IPython.

    def _repr_html_(self) -> str:
        from euchre._support.drawing import table_html  # Only a notebook needs it.

        html: str = table_html(self)
        return html

    def __repr__(self) -> str:
        heading = f"{type(self).__name__} of {type(self.variant).__name__}, {self.phase.name}"
        return f"<{heading}: {', '.join(self._details())}>"


def tricks_taken(table: Table, seats: tuple[int, ...] | None) -> int:
    """How many of this hand's tricks these seats have won, or with `None`, anyone."""
    taken, turn = 0, table._turn
    while turn is not None:
        if turn.winner != NOBODY and (seats is None or turn.winner in seats):
            taken += 1
        turn = turn.earlier
    return taken


def play_turns(table: Table) -> list[int]:
    """The place in `turns` of each of the `plays`."""
    return [turn.number - 1 for turn in in_order(table._turn) if turn.card]
