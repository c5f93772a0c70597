"""A whole game, with every secret in it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, final

import attrs

from euchre._support.checks import check_type
from euchre._support.compiler import i64
from euchre.actions import Action
from euchre.cards import Card, Pile, format_cards
from euchre.contracts import Contract, declare
from euchre.core.pack import Pack, Ranks
from euchre.core.table import Move, PublicFacts, Table, Turn, known_in
from euchre.dealing import Deal, Start
from euchre.errors import bad_hook

if TYPE_CHECKING:
    from euchre.core.rulebook import Rulebook, Step
    from euchre.core.table import Variant


@final
class Hand:
    """What is fixed for a whole hand."""

    rules: Rulebook
    pack: Pack
    start: Any  # The fields of a `Start`.
    key: int  # The seed, condensed.
    number: int
    dealt: list[int]  # The piles, as `Layout.sizes` lists them.
    deal: Deal | None  # The same as cards, or `None` until it is asked for.


@final
class Cards:
    """Hidden data that playing a card does not change, so many states can share it."""

    hand: Hand
    step: Step  # The stage that is running.
    ranks: Ranks
    sitting_out: i64  # A bit for each seat.
    called: int  # The card that will show who the partner is, until it does.
    held: list[int]  # By seat, with the cards that it has played. Copy it to change it.
    moves: tuple[Move, ...]
    moved: tuple[int, ...]  # The bits of each move.
    secrets: tuple[Any, ...]

    def copy(self) -> Cards:
        copy = Cards()
        copy.hand, copy.step, copy.held = self.hand, self.step, self.held
        copy.ranks, copy.sitting_out, copy.called = self.ranks, self.sitting_out, self.called
        copy.moves, copy.moved, copy.secrets = self.moves, self.moved, self.secrets
        return copy

    def left_of(self, seat: i64) -> i64:
        """The next seat that is in the hand."""
        while True:
            seat = seat + 1 if seat + 1 < len(self.held) else 0
            if not self.sitting_out >> seat & 1:
                return seat


@final
class State(Table):
    """An immutable game: every hand, the seed and all that has happened. Keep it from players.

    Two states are equal when their variants, starting conditions, deals and actions are. A game
    that was read from a record with no seed is given a new one, which is not compared.
    """

    __slots__ = (
        "_action",
        "_beating",
        "_before",
        "_cards",
        "_event_count",
        "_hands",
        "_leader",
        "_led",
        "_legal",
        "_played",
        "_told",
        "_usual",
        "_winner",
    )

    def __init__(self, public: PublicFacts, cards: Cards, before: State | None) -> None:
        """A copy for the engine to turn into the next state, before anyone else sees it."""
        self._public, self._cards = public, cards
        # The past is a chain of states, shared by every state that came from it.
        self._before = before
        self._action: Action | Any = None
        self._turn = None
        self._played: int = 0 if before is None else before._played
        self._to_act = 0 if before is None else before._to_act
        self._sizes = 0 if before is None else before._sizes
        self._won = 0 if before is None else before._won
        # Of the trick on the table: the suit led, or 0 if none is, and the cards that would win.
        self._led: int = 0 if before is None else before._led
        self._beating: int = 0 if before is None else before._beating
        self._leader: i64 = 0 if before is None else before._leader
        self._winner: i64 = 0 if before is None else before._winner
        # Worked out when first asked for. Threads that race to fill these write the same values.
        self._hands: tuple[Any, ...] | None = None
        self._legal: tuple[Action, ...] | None = None
        self._usual: int = 0  # The cards of `_legal`, if it was found to be the usual play.
        self._event_count: int | None = None
        self._told: Any = None  # By viewer, a digest of the events so far.

    def _next(self, action: Action | Any, turn: Turn | None) -> State:
        """A copy with its own facts, for a `Draft` to change."""
        state = State(self._public.copy(), self._cards.copy(), self)
        state._action, state._turn = action, turn
        return state

    def _moves_seen(self) -> tuple[Move, ...]:
        return self._cards.moves

    def _secrets_known(self) -> tuple[Any, ...]:
        return self._cards.secrets

    def _bits_of(self, seat: i64) -> int:
        return self._cards.held[seat] & ~self._played

    def _cards_of(self, seat: int) -> tuple[Card, ...]:
        return self._cards.hand.pack.cards_in(self._bits_of(seat))

    def _following_suit(self) -> int:
        """The cards of the suit led that the seat to act holds, or else all that it holds."""
        hand = self._bits_of(self._to_act)
        return hand & self._led or hand

    def _cards_that_follow(self) -> tuple[Card, ...]:
        return self._cards.hand.pack.cards_in(self._following_suit())

    def _bits_in(self, pile: Pile) -> int:
        cards = self._cards
        place = cards.hand.pack.places.get(pile, -1)
        if 0 <= place < len(cards.held):
            return self._bits_of(place)
        bits = 0 if place < 0 else cards.hand.dealt[place]
        for index, move in enumerate(cards.moves):
            if (move.fields[0] == pile) != (move.fields[1] == pile):
                bits ^= cards.moved[index]
        return bits

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat holds now, in the pack's order."""
        hands = self._hands
        if hands is None:
            hands = tuple([self._cards_of(seat) for seat in range(len(self._cards.held))])
            self._hands = hands
        return hands

    @property
    def true_contract(self) -> Contract | None:
        """The contract with every seat on its real team, once a partner has been called."""
        cards, public = self._cards, self._public.contract
        if public is None or not cards.called:
            return public
        holder: int | None = None
        for seat in range(len(cards.held)):
            if cards.held[seat] & cards.called:
                holder = seat
        contract: Contract = declare(public, holder)
        return contract

    @property
    def discards(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat has discarded in this hand."""
        seats = range(len(self._cards.held))
        return tuple([known_in(Pile.discards(seat), self.moves) for seat in seats])

    @property
    def deal(self) -> Deal:
        """This hand as it was dealt."""
        hand = self._cards.hand
        if hand.deal is None:
            hand.deal = hand.pack.deal_of(hand.dealt)
        return hand.deal

    @property
    def undealt(self) -> tuple[Card, ...]:
        """The kitty, with any upcard or dummy that nobody has taken."""
        taken = Counter([card for pile in self.hands + self.discards for card in pile])
        taken.update([card for _, card in self.plays])
        return tuple((Counter(self._cards.hand.pack.layout.pack) - taken).elements())

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """The whole game's `(seat, action)` pairs, with any claims, rulings and resignations."""
        steps, state = [], self
        while (before := state._before) is not None:
            seat = before._to_act if state._turn is None else state._turn.seat
            steps.append((seat, state._action))
            state = before
        return tuple(reversed(steps))

    @property
    def hand_number(self) -> int:
        """Which deal of the game this is, from 0. Thrown-in hands are counted."""
        return self._cards.hand.number

    @property
    def start(self) -> Start:
        """How the game began."""
        seed, dealer, score, hands_played, deals = self._cards.hand.start
        return Start(seed=seed, dealer=dealer, score=score, hands_played=hands_played, deals=deals)

    @property
    def previous(self) -> State | None:
        """The state before the last action, or `None` if there has been none."""
        before = self._before
        if before is not None and before._cards.hand.start[4] is not self._cards.hand.start[4]:
            # `_before` is shared with a game that has other later deals.
            return replayed(self.variant, self.start, [action for _, action in before.history])
        return before

    def cards_in(self, pile: Pile) -> tuple[Card, ...]:
        """The cards in a pile now, in the pack's order."""
        if type(pile) is not Pile:
            check_type("pile", pile, Pile)
        return self._cards.hand.pack.cards_in(self._bits_in(pile))

    def after(self, *actions: Action | str) -> State:
        """The state after these actions, which may be text, each taken by the seat to act."""
        state, variant = self, self._public.variant
        for action in actions:
            parsed = variant.parse_action(action) if isinstance(action, str) else action
            state = variant.apply(state, parsed)
        return state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        ours, others = self._cards.hand.start, other._cards.hand.start
        recorded = _is_recorded(ours[4]) and _is_recorded(others[4])
        mine: State | None = self
        theirs: State | None = other
        # Only a first state has no action, so games of different lengths differ in this loop.
        while mine is not None and theirs is not None:
            if mine is theirs:
                break
            if mine._action != theirs._action:
                return False
            mine, theirs = mine._before, theirs._before
        # The seed counts once it has dealt a hand.
        first = 1 if recorded and self._cards.hand.number < len(ours[4]) else 0
        return bool(
            self._public.variant == other._public.variant and ours[first:] == others[first:]
        )

    def __hash__(self) -> int:
        this_hand = (self._public.bids, self.hands, self.trick, self.tricks, self._to_act)
        return hash((self._cards.hand.number, self._public.score, this_hand))

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, because pickling the chain itself would recurse once for every action.
        return replayed, (self._public.variant, self.start, [action for _, action in self.history])

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        from euchre.core.source_code import pretty  # Only a failing test needs it.

        if type(printer).__module__.startswith("hypothesis"):
            pretty(self, printer)
        else:
            printer.text(repr(self))

    def _details(self) -> list[str]:
        hands = " | ".join([format_cards(hand) for hand in self.hands])
        return [*super()._details(), f"hands [{hands}]"]


def _is_recorded(deals: Any) -> bool:
    return bool(deals) and deals[0]._made_up is not None


def replayed(variant: Variant, start: Start, actions: list[Action]) -> State:
    from euchre.core.off_turn import advance  # It is built on this module.

    state: State = variant.new_game(**attrs.asdict(start, recurse=False))
    for action in actions:
        state = advance(state, action)
    return state


def held(state: State, seat: int) -> int:
    """A seat's cards, as bits of the `Pack`."""
    return state._bits_of(seat)


def spare_cards(state: State, seat: int) -> int:
    """How many more cards a seat holds than it was dealt."""
    return (state._sizes >> 8 * seat & 255) - state._cards.hand.rules.hand_size


def seats_at(state: State) -> int:
    return len(state._cards.held)


def cards_moved(state: State, number: int) -> tuple[Card, ...] | None:
    """The cards of one of its `moves`, if it has that many."""
    moves = state._cards.moves
    return moves[number].fields[3] if number < len(moves) else None


def cards_played(state: State) -> int:
    """As bits of the `Pack`."""
    return state._played


# These take a real table, or one with blanks.


def tricks_taken(table: Any, seats: tuple[int, ...] | None) -> int:
    """How many tricks these seats have won, or with `None`, anyone."""
    if type(table) is State:  # Compiled, this is the same call made directly.
        return table._tricks_taken(seats)
    taken: int = table._tricks_taken(seats)
    return taken


def hand_to_act(state: Any) -> tuple[Card, ...]:
    """The cards of the seat to act, which are all that a rule may look at."""
    if type(state) is State:  # Compiled, this is the same call made directly.
        return state._cards_of(state._to_act)
    cards: tuple[Card, ...] = state._cards_of(state.to_act)
    return cards


def following_suit(state: Any) -> tuple[Card, ...]:
    """What the seat to act may play by the usual rule: the suit led, or else any card."""
    cards: tuple[Card, ...] = state._cards_that_follow()
    return cards


def agreed(state: Any) -> Contract:
    """The contract, for a stage that needs one."""
    contract: Contract | None = state.contract
    if contract is None:
        name = type(state._cards.step.stage).__name__
        raise bad_hook(state.variant, "stages", f"came to {name}, and none had agreed a contract")
    return contract
