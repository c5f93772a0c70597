"""What everyone at the table knows, with the hand's two logs: of its turns, and of its moves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, ForwardRef, final

from euchre._support.compiler import i64
from euchre.actions import Action
from euchre.cards import Card, Pile, Suit
from euchre.contracts import Contract
from euchre.core.game_end import points_needed
from euchre.core.phase import Phase
from euchre.events import Moved
from euchre.results import Result, Trick
from euchre.rulings import Resign
from euchre.scoring import leader

NOBODY: Final = -1
_RESIGN: Final[Any] = Resign


@final
class Turn:
    """What everyone saw of an action, after those `earlier`. Adding one copies nothing."""

    __slots__ = ("_trick", "_tricks", "action", "card", "earlier", "number", "seat", "winner")

    def __init__(self, earlier: Turn | None, seat: i64, action: Action | None) -> None:
        self.earlier: Turn | None = earlier
        self.number: i64 = 1 if earlier is None else earlier.number + 1
        self.seat: i64 = seat
        self.action: Action | None = action  # `None` if it was face down.
        self.card: Card | None = None  # The card that it played to the trick, if any.
        self.winner: i64 = NOBODY  # Of the trick that the card finished, if it did.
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
    """A `Moved` event, which is slow to build, until it is asked for."""

    def __init__(self, fields: tuple[Any, ...], seats: int) -> None:
        self.fields = fields
        self.seats = seats  # A bit for each seat that sees its cards, or -1 for everyone.
        self._unseen: Move | None = None
        self._event: Moved | None = None

    def of(self, cards: tuple[Card, ...] | None) -> Move:
        """The same move of other cards."""
        source, target, count, _, face_up, turn = self.fields
        return Move((source, target, count, cards, face_up, turn), self.seats)

    def seen_by(self, viewer: int) -> Move:
        if self.seats < 0 or (viewer != NOBODY and self.seats >> viewer & 1):
            return self
        if self._unseen is None:
            self._unseen = self.of(None)
        return self._unseen

    def event(self) -> Moved:
        if self._event is None:
            self._event = Moved(*self.fields)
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


PUBLIC_FACTS: Final = (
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
    "stuck",
)


@final
class PublicFacts:
    """What everyone knows and playing a card does not change, so many states can share it."""

    __slots__ = PUBLIC_FACTS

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
    blind: int  # The seat that may not yet look at its cards, or `NOBODY`.
    stuck: int  # The seat that made the latest call or bid if it could not pass, or `NOBODY`.

    def values(self) -> list[Any]:
        return [getattr(self, name) for name in PUBLIC_FACTS]

    def copy(self) -> PublicFacts:
        copy = PublicFacts()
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
        copy.stuck = self.stuck
        return copy


class Table:
    """What everyone knows: the base of `State`, `PublicView` and `View`. Never built by hand."""

    __slots__ = ("_public", "_sizes", "_to_act", "_turn", "_won")

    _public: PublicFacts
    _sizes: int  # A byte for each seat's number of cards,
    _won: int  # and for its tricks.
    _to_act: i64
    _turn: Turn | None  # The latest.

    def _moves_seen(self) -> tuple[Move, ...]:
        raise NotImplementedError

    def _secrets_known(self) -> tuple[Any, ...]:
        """`(turn, seat, action)` for each face-down action that this table's owner knows."""
        raise NotImplementedError

    def _tricks_taken(self, seats: tuple[int, ...] | None) -> int:
        taken = self._won % 255 if seats is None else 0  # The sum of its bytes.
        for seat in seats or ():
            taken += self._won >> 8 * seat & 255
        return taken

    @property
    def variant(self) -> Variant:
        """The rules being played."""
        return self._public.variant

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand."""
        return self._public.dealer

    @property
    def upcard(self) -> Card | None:
        """The card that was turned up in this hand, wherever it is now. `None` if there is none."""
        return self._public.upcard

    @property
    def hands_played(self) -> int:
        """The number of hands finished. Thrown-in hands are not counted."""
        return self._public.hands_played

    @property
    def score(self) -> tuple[int, ...]:
        """Points by side."""
        return self._public.score

    @property
    def phase(self) -> Phase:
        """What the table is waiting for."""
        return self._public.phase

    @property
    def to_act(self) -> int:
        """Whose turn it is. Once a hand or the game is over, the seat that would deal next."""
        return self._to_act

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        seats: int = self._public.variant.players
        return tuple([self._sizes >> 8 * seat & 255 for seat in range(seats)])

    @property
    def bidding_round(self) -> int:
        """1 or 2. It stays at the round in which trump was called."""
        return self._public.bidding_round

    @property
    def bids(self) -> tuple[tuple[int, Action], ...]:
        """This hand's passes, bids and call for trump, as `(seat, action)` pairs."""
        return self._public.bids

    @property
    def contract(self) -> Contract | None:
        """What was called and who plays, or `None` until trump is called."""
        return self._public.contract

    @property
    def stuck(self) -> bool:
        """Whether the maker called, or bid, because they could not pass.

        Until there is a contract, it is about the latest call or bid.
        """
        seat, contract = self._public.stuck, self._public.contract
        return seat != NOBODY and (contract is None or contract.maker == seat)

    @property
    def trump(self) -> Suit | None:
        """The contract's trump: `None` before the call, and at no trump."""
        return None if self._public.contract is None else self._public.contract.trump

    @property
    def trick(self) -> tuple[tuple[int, Card], ...]:
        """The `(seat, card)` pairs on the table, the lead first."""
        return () if self._turn is None else self._turn.trick()

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        return () if self._turn is None else self._turn.tricks()

    @property
    def last_trick(self) -> Trick | None:
        """The latest finished trick of this hand."""
        return self.tricks[-1] if self.tricks else None

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """This hand's tricks, counted by side, with any that were claimed."""
        return tuple([self._tricks_taken(side) for side in self._public.variant.sides])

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
        return self._public.result

    @property
    def points_needed(self) -> tuple[int, ...] | None:
        """The points that each side needs to win, if no other scores, by `ends_the_game`.

        It is `None` under a `hand_limit`. With an ending of your own, it is `None` if some side
        could not win in this hand even with 1,000 points more than it takes to lead.
        """
        needed: tuple[int, ...] | None = points_needed(self)
        return needed

    @property
    def winner(self) -> int | None:
        """The side that won the game. `None` until it is over, and after a tie."""
        over = self._public.phase is Phase.GAME_OVER
        return leader(self._public.score, resigned_side(self)) if over else None

    def _details(self) -> list[str]:
        details = [f"score {self._public.score}", f"dealer {self._public.dealer}"]
        if self._public.upcard:
            details.append(f"upcard {self._public.upcard}")
        if contract := self._public.contract:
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


def resigned_side(table: Table) -> int | None:
    turn = table._turn
    if turn is None or type(turn.action) is not _RESIGN:
        return None
    side: int = table._public.variant.side_of(turn.seat)
    return side


def play_turns(table: Table) -> list[int]:
    """The place in `turns` of each of the `plays`."""
    return [turn.number - 1 for turn in in_order(table._turn) if turn.card]


def last_turn(table: Table) -> Turn | None:
    """The latest turn, which leads back to the others."""
    return table._turn
