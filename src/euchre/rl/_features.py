"""Writing a view as `Encoding`'s features. mypyc compiles this module.

Each function writes into a row of zeros: `out` is a flat memoryview, and the row begins `at`.
"""

from __future__ import annotations

from typing import Any, Final, final

from euchre._support.compiler import i64
from euchre.actions import PASS, Play
from euchre.cards import JOKER, Card, Suit
from euchre.core import NOBODY, Pack, Phase, State, Table, Turn, View, held, last_turn
from euchre.errors import EuchreError
from euchre.variants.action_numbers import LIST_THEM

MOST: Final = 4.0
"""No feature is further from 0."""

_ON: Final[Any] = 1.0
_PLAY: Final[Any] = Play
_PHASES: Final[dict[Any, int]] = {phase: number for number, phase in enumerate(Phase)}
_SUITS: Final[dict[Any, int]] = {suit: number for number, suit in enumerate(Suit)}


@final
class Numbers:
    """Indexes of the suits, cards and actions, with one suit put first."""

    def __init__(self, pack: Pack, suits: list[Any], cards: list[Card], actions: list[Any]) -> None:
        self.first: i64 = _SUITS[suits[0]]
        self.suits: dict[Any, int] = {suit: number for number, suit in enumerate(suits)}
        self.cards: dict[Card, int] = {card: number for number, card in enumerate(cards)}
        self.by_place = [self.cards[card] for card in pack.cards]
        self.actions: dict[Any, int] = {action: number for number, action in enumerate(actions)}
        self.listed, self.passing = actions, self.actions.get(PASS, -1)

    def of(self, action: Any) -> int:
        """-1 if it has no number of its own."""
        return self.passing if action is PASS else self.actions.get(action, -1)


def _place(bits: int) -> int:
    return bits.bit_length() - 1


@final
class Features:
    """Where each block begins, for one variant."""

    def __init__(
        self,
        variant: Any,
        pack: Pack,
        by_suit: list[Numbers],
        spoken: int,
        spare: int,
        piles: list[str],
        secret_teams: bool,
    ) -> None:
        self.variant, self.pack, self.by_suit = variant, pack, by_suit
        self.spoken: i64 = spoken
        self.actions: i64 = len(by_suit[0].listed) + spare
        self.seats: i64 = variant.players
        self.cards: i64 = len(by_suit[0].cards)
        self.sides: list[int] = [variant.side_of(seat) for seat in range(variant.players)]
        self.target, self.hand_size = float(variant.target), float(variant.hand_size)
        self.hand_limit: int = variant.hand_limit or 0
        self.share = 1.0 / max([pack.cards.count(card) for card in pack.cards])
        self.whole = (1 << len(pack.cards)) - 1
        self.piles = {name: number for number, name in enumerate(piles)}
        self.size: i64 = 0
        self.blocks: dict[str, slice] = {}
        seats, cards = self.seats, self.cards
        self.hand = self._block("hand", cards)
        self.winners = self._block("winners", cards)
        self.unseen = self._block("unseen", cards)
        self.upcard = self._block("upcard", cards)
        self.trick = self._block("trick", cards)
        self.played = self._block("played", seats * cards)
        self.known = self._block("known", seats * cards)
        self.in_piles = self._block("piles", (len(piles) + 1) * cards)
        self.secret_teams = secret_teams
        self.called = self._block("called", cards if secret_teams else 0)
        self.voids = self._block("voids", seats * 4)
        self.said = self._block("said", seats * (spoken + 1))
        self.roles = self._block("roles", 9 * seats)
        self.counts = self._block("counts", 3 * seats + 2)
        self.phase = self._block("phase", len(_PHASES))
        self.suit = self._block("suit", 4)
        self.led = self._block("led", 4)
        self.flags = self._block("flags", 4)

    def _block(self, name: str, size: i64) -> i64:
        start = self.size
        self.size += size
        self.blocks[name] = slice(start, self.size)
        return start

    def numbers(self, view: Table) -> Numbers:
        suit: Any = view.trump
        upcard = view.upcard
        if suit is None and upcard is not None and upcard is not JOKER:
            suit = upcard.suit
        return self.by_suit[_SUITS.get(suit, 0)]

    def action(self, table: Table, number: int) -> Any:
        """What a number stands for, in a view or for a state's seat to act."""
        numbers = self.numbers(table)
        if number < len(numbers.listed):
            return numbers.listed[number]
        of_state = self.variant.legal_actions
        legal = table.legal_actions if isinstance(table, View) else of_state(table)
        others = [action for action in legal if action not in numbers.actions]
        if number - len(numbers.listed) >= len(others):
            raise EuchreError(f"action {number} is not legal: it stands for nothing at this turn")
        return others[number - len(numbers.listed)]

    def mask(self, view: View, out: Any, at: i64) -> None:
        if view.result is not None:
            return
        numbers = self.numbers(view)
        spare = len(numbers.listed)
        for action in view.legal_actions:
            number = numbers.of(action)
            if number < 0:
                number, spare = spare, spare + 1
                if number >= self.actions:
                    raise EuchreError(f"no number is left for '{action}': {LIST_THEM}")
            out[at + number] = True

    def hands(self, states: tuple[State, ...], out: Any) -> None:
        """A row for each game: every seat's cards, from the seat to act."""
        at: i64 = 0
        for state in states:
            numbers = self.numbers(state)
            for seat in range(self.seats):
                self._add_all(out, at, numbers, held(state, (state.to_act + seat) % self.seats))
                at += self.cards

    def observe(self, states: tuple[State, ...], seen: Any, masks: Any) -> list[int]:
        """A row for each game, from the view of the seat to act. It gives those seats."""
        seats: list[int] = []
        view_of = self.variant.view
        for state in states:
            view: View = view_of(state, state.to_act)
            self.write(view, seen, len(seats) * self.size)
            self.mask(view, masks, len(seats) * self.actions)
            seats.append(view.seat)
        return seats

    def take(self, states: tuple[State, ...], numbers: list[int], taken: list[State]) -> None:
        """Add each game's next state to `taken`."""
        apply = self.variant.apply
        for state in states:
            taken.append(apply(state, self.action(state, numbers[len(taken)])))

    def _add(self, out: Any, place: i64) -> None:
        if self.share == 1.0:
            out[place] = _ON
        else:
            out[place] = min(out[place] + self.share, 1.0)

    def _add_all(self, out: Any, at: i64, numbers: Numbers, cards: int) -> None:
        while cards:
            self._add(out, at + numbers.by_place[_place(cards & -cards)])
            cards &= cards - 1

    def _row(self, view: View, seat: i64) -> i64:
        """A seat's place from the observer's left."""
        row: i64 = seat - view.seat
        return row + self.seats if row < 0 else row

    def write(self, view: View, out: Any, at: i64) -> None:
        numbers = self.numbers(view)
        self._write_cards(view, numbers, out, at)
        self._write_table(view, numbers, out, at)
        if view.contract is not None:
            self._write_contract(view, numbers, out, at)
            self._write_tricks(view, numbers, out, at)

    def _pile(self, view: View, pile: Any) -> i64:
        name: str = pile[0]
        if name == "hand" or name == "discards":
            return self.known + self._row(view, pile[1]) * self.cards
        return self.in_piles + self.piles.get(name, len(self.piles)) * self.cards

    def _write_cards(self, view: View, numbers: Numbers, out: Any, at: i64) -> None:
        """Follow each card that has been seen, and note what each seat has said."""
        copies, cards, upcard, unseen = self.pack.copies, numbers.cards, view.upcard, self.whole
        turn, moves = last_turn(view), view.moves
        known: list[int] = []  # The features of cards that were seen to go somewhere.
        if upcard is not None:
            out[at + self.upcard + cards[upcard]] = _ON
            unseen ^= copies[upcard]
        for move in moves:
            for moved in move.cards or ():
                source = self._pile(view, move.source) + cards[moved]
                unseen = _found(known, source, unseen, copies[moved])
                known.append(self._pile(view, move.target) + cards[moved])
        while turn is not None:
            card, row = turn.card, self._row(view, turn.seat)
            if card is not None:
                bits = copies[card]
                row = row * self.cards + numbers.by_place[_place(bits)]
                unseen = _found(known, self.known + row, unseen, bits)
                self._add(out, at + self.played + row)
            if turn.action is not None and type(turn.action) is not _PLAY:
                number: i64 = numbers.of(turn.action)
                if number < self.spoken:  # What is done with cards is in their own blocks.
                    row = self._row(view, turn.seat) * (self.spoken + 1)
                    out[at + self.said + row + (self.spoken if number < 0 else number)] = _ON
            turn = turn.earlier
        for own in view.hand:
            bits = copies[own]
            number = numbers.by_place[_place(bits)]
            unseen = _found(known, self.known + number, unseen, bits)
            self._add(out, at + self.hand + number)
        for feature in known:
            self._add(out, at + feature)
        self._add_all(out, at + self.unseen, numbers, unseen)

    def _write_table(self, view: View, numbers: Numbers, out: Any, at: i64) -> None:
        seats, score, sizes = self.seats, view.score, view.hand_sizes
        for seat in range(seats):
            row = self._row(view, seat)
            if self.sides[seat] == self.sides[view.seat]:
                out[at + self.roles + row] = _ON
            if points := score[self.sides[seat]]:
                out[at + self.counts + row] = _clipped(points, self.target)
            out[at + self.counts + seats + row] = _clipped(sizes[seat], self.hand_size)
        out[at + self.roles + seats + self._row(view, view.dealer)] = _ON
        out[at + self.roles + 2 * seats + self._row(view, view.to_act)] = _ON
        if self.hand_limit and view.hands_played:
            out[at + self.counts + 3 * seats] = _clipped(view.hands_played, float(self.hand_limit))
        out[at + self.phase + _PHASES[view.phase]] = _ON
        out[at + self.suit + numbers.first] = _ON
        if view.bidding_round == 2:
            out[at + self.flags] = _ON

    def _write_contract(self, view: View, numbers: Numbers, out: Any, at: i64) -> None:
        contract: Any = view.contract
        seats, roles = self.seats, at + self.roles
        out[roles + 3 * seats + self._row(view, contract.maker)] = _ON
        self._flag_seats(view, contract.makers, out, roles + 4 * seats)
        self._flag_seats(view, contract.sitting_out, out, roles + 5 * seats)
        self._flag_seats(view, contract.undeclared, out, roles + 6 * seats)
        if self.secret_teams and contract.called in numbers.cards:
            out[at + self.called + numbers.cards[contract.called]] = _ON
        out[at + self.counts + 3 * seats + 1] = _clipped(contract.tricks_needed, self.hand_size)
        if contract.alone:
            out[at + self.flags + 1] = _ON
        if contract.trump is None:
            out[at + self.flags + 2] = _ON
        if contract.low:
            out[at + self.flags + 3] = _ON

    def _flag_seats(self, view: View, seats: tuple[Any, ...], out: Any, at: i64) -> None:
        for seat in seats:
            out[at + self._row(view, seat)] = _ON

    def _write_tricks(self, view: View, numbers: Numbers, out: Any, at: i64) -> None:
        plays: list[Turn] = []
        turn = last_turn(view)
        while turn is not None:
            if turn.card is not None:
                plays.append(turn)
            turn = turn.earlier
        if not plays:
            return
        pack, seats, ranks = self.pack, self.seats, self.pack.ranks(self.variant, view.contract)
        order, won = ranks.order, [0] * seats
        trick: list[Turn] = []
        following, beating, ahead = 0, -1, 0
        for play in reversed(plays):
            card: Any = play.card
            bits = pack.copies[card]
            if not trick:
                following, beating = ranks.suits[_place(bits)], -1
            trick.append(play)
            if bits & beating:
                ahead, beating = play.seat, ranks.beating[_place(bits)]
            if not bits & following:
                voids = at + self.voids + 4 * self._row(view, play.seat)
                self._flag_suit(numbers, order, trick[0], out, voids)
            if play.winner != NOBODY:
                won[play.winner] += 1
                trick.clear()
        for seat in range(seats):
            if won[seat]:
                place = self.counts + 2 * seats + self._row(view, seat)
                out[at + place] = _clipped(won[seat], self.hand_size)
        if trick:
            self._flag_suit(numbers, order, trick[0], out, at + self.led)
            out[at + self.roles + 7 * seats + self._row(view, trick[0].seat)] = _ON
            out[at + self.roles + 8 * seats + self._row(view, ahead)] = _ON
            for play in trick:
                card = play.card
                self._add(out, at + self.trick + numbers.cards[card])
            for own in view.hand:
                if pack.copies[own] & beating:
                    out[at + self.winners + numbers.cards[own]] = _ON

    def _flag_suit(self, numbers: Numbers, order: Any, lead: Turn, out: Any, at: i64) -> None:
        suit = numbers.suits.get(order.suit_of(lead.card), -1)
        if suit >= 0:
            out[at + suit] = _ON


def _found(known: list[int], feature: int, unseen: int, copies: int) -> int:
    """A card comes out of a pile. Unless it was `known` to be there, one copy is now seen."""
    for index in range(len(known)):
        if known[index] == feature:
            known.pop(index)
            return unseen
    left = unseen & copies
    return unseen ^ left & -left


def _clipped(count: Any, unit: float) -> float:
    share: float = float(count) / unit
    return MOST if share > MOST else -MOST if share < -MOST else share
