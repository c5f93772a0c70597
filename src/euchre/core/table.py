"""What everyone at the table knows, with the hand's two logs: of its turns, and of its moves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, ForwardRef, final

from euchre.actions import Action
from euchre.cards import Card, Pile, Suit
from euchre.contracts import Contract
from euchre.core.phase import Phase
from euchre.events import Moved
from euchre.results import Result, Trick
from euchre.rulings import Claim, Resign
from euchre.scoring import leader

NOBODY: Final = -1
_CLAIM: Final[Any] = Claim
_RESIGN: Final[Any] = Resign


@final
class Turn:
    """What everyone saw of an action, after those `earlier`. Adding one copies nothing."""

    __slots__ = ("_trick", "_tricks", "action", "card", "earlier", "number", "seat", "winner")

    def __init__(self, earlier: Turn | None, seat: int, action: Action | None) -> None:
        self.earlier: Turn | None = earlier
        self.number: int = 1 if earlier is None else earlier.number + 1
        self.seat: int = seat
        self.action: Action | None = action  # `None` if it was face down.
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


def same_turns(one: Turn | None, other: Turn | None) -> bool:
    while one is not None and other is not None:
        if one.seat != other.seat or one.winner != other.winner or one.card is not other.card:
            return False
        if one.action is not other.action and one.action != other.action:
            return False
        one, other = one.earlier, other.earlier
    return one is other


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

    source: Pile
    target: Pile
    giver: int
    taker: int
    face_up: bool
    turn: int
    count: int
    cards: tuple[Card, ...] | None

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

    def facts(self) -> tuple[Any, ...]:
        """The arguments that make it."""
        return (
            self.source,
            self.target,
            self.giver,
            self.taker,
            self.face_up,
            self.turn,
            self.count,
            self.cards,
        )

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


if TYPE_CHECKING:
    from euchre.variants import Variant as Variant

# It cannot be imported yet, so this tells `typing.get_type_hints` where to find it later.
globals()["Variant"] = ForwardRef("variants.Variant", module="euchre")


@final
class Common:
    """Public data that playing a card does not change, so many states can share it."""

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

    def facts(self) -> tuple[Any, ...]:
        """Its values, in the order of `COMMON`."""
        return (
            self.variant,
            self.dealer,
            self.upcard,
            self.hands_played,
            self.score,
            self.phase,
            self.stage,
            self.bidding_round,
            self.bids,
            self.contract,
            self.result,
            self.blind,
        )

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
        """This hand's tricks, counted by side, with any that were claimed."""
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
        """This hand's movements of cards, except `plays`. A view has only the cards it saw."""
        return tuple([move.event() for move in self._moves_seen()])

    @property
    def result(self) -> Result | None:
        """The hand's points and outcome, or `None` until it ends."""
        return self._common.result

    @property
    def winner(self) -> int | None:
        """The side that won the game. `None` until it is over, and after a tie."""
        over = self._common.phase is Phase.GAME_OVER
        return leader(self._common.score, resigned_side(self)) if over else None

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
        if type(turn.action) is _CLAIM and (seats is None or turn.seat in seats):
            claim: Any = turn.action
            taken += claim.tricks
        if turn.winner != NOBODY and (seats is None or turn.winner in seats):
            taken += 1
        turn = turn.earlier
    return taken


def resigned_side(table: Table) -> int | None:
    turn = table._turn
    if turn is None or type(turn.action) is not _RESIGN:
        return None
    side: int = table._common.variant.side_of(turn.seat)
    return side


def play_turns(table: Table) -> list[int]:
    """The place in `turns` of each of the `plays`."""
    return [turn.number - 1 for turn in in_order(table._turn) if turn.card]


def logs_of(table: Table) -> tuple[Turn | None, tuple[Move, ...]]:
    """The latest turn, which leads back to the others, and the moves, as this table knows them."""
    return table._turn, table._moves_seen()
