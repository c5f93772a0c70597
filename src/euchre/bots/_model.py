"""How sound players bid and play, as odds: for reading their cards and foreseeing their calls.

Worlds are those of `search._hidden`. mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

from math import exp, pow
from typing import TYPE_CHECKING, Final

from euchre.bots._board import Board, highest, least_useful, lowest
from euchre.search._solver import LANE, SUIT, TRUMP_LANE, TRUMPS, count, masters, suit_of

if TYPE_CHECKING:
    from mypy_extensions import i64

# Nobody is so predictable that a surprise should rule a world out.
SURPRISE: Final = 0.02
ODD_DISCARD: Final = 0.06
AGAINST_THE_RULES: Final = 1e-30  # Not 0, in case a handful of samples holds no other world.


class Layout:
    """Turns a world's masks into the solver's, for one trump."""

    def __init__(self, bits: list[int]) -> None:
        self.bytes = [0] * (5 * 256)
        for index in range(len(bits)):
            for byte in range(256):
                if byte >> index % 8 & 1:
                    self.bytes[index // 8 * 256 + byte] += bits[index]

    def of(self, pile: i64) -> i64:
        cards: i64 = 0
        row: i64 = 0
        while pile:
            part: i64 = self.bytes[row + (pile & 255)]
            cards |= part
            pile >>= 8
            row += 256
        return cards


def down_to_five(hand: i64, keep: i64, pack: i64) -> i64:
    out = pack & ~hand
    while count(hand) > 5:
        hand ^= least_useful(hand & ~keep, out)
    return hand


def best_card(hand: i64, pack: i64) -> i64:
    """What a lone maker's partner gives: the top trump, or else the card that fewest can beat."""
    if hand & TRUMPS:
        return highest(hand)
    best: i64 = 0
    least: i64 = LANE
    while hand:
        card = lowest(hand)
        hand ^= card
        above = count(pack & suit_of(card) & -card)
        if above < least:
            best, least = card, above
    return best


def strength(hand: i64, pack: i64, weights: list[float]) -> float:
    """A hand's worth. The weights are for the top four trumps, any other, a boss and a void."""
    total = 0.0
    trumps, place = pack >> TRUMP_LANE * LANE, 0
    card: i64 = 1 << LANE - 2
    while card:
        if trumps & card:
            if hand >> TRUMP_LANE * LANE & card:
                total += weights[place]
            place = min(place + 1, 4)
        card >>= 1
    bosses = masters(hand & ~TRUMPS, pack & ~hand)
    # With no trumps about, a boss is as sure as a high trump.
    total += float(count(bosses)) * weights[5 if trumps else 2]
    lane: i64 = 0
    while lane < TRUMP_LANE * LANE and count(hand & TRUMPS) >= 2:
        if pack >> lane & SUIT and hand >> lane & SUIT == 0:
            total += weights[6]
        lane += LANE
    return total


class Offer:
    """A suit that a seat could call, and how much the seat's place and the upcard add to it."""

    def __init__(self, layout: Layout, pack: i64, needs: i64, upcard: i64, bias: float) -> None:
        self.layout = layout
        self.pack = layout.of(pack)
        self.needs = needs  # The caller must hold one of these cards.
        self.upcard = upcard  # If the caller would take it.
        self.bias = bias

    def strength(self, five: i64, weights: list[float]) -> float:
        hand = down_to_five(self.layout.of(five | self.upcard), 0, self.pack)
        return strength(hand, self.pack, weights)


class Turn:
    """One seat's turn to bid."""

    def __init__(
        self, seat: int, offers: list[Offer], may_pass: bool, weights: list[float], alone: float
    ) -> None:
        self.seat = seat
        self.offers = offers
        self.may_pass = may_pass
        self.weights = weights
        self.alone = alone  # The strength at which half of callers go alone.

    def odds(self, five: i64) -> list[float]:
        """The chances of each offer with a partner and alone in turn, and last that of a pass."""
        odds: list[float] = []
        total = passing = 1.0 if self.may_pass else 0.0
        for offer in self.offers:
            worth = offer.strength(five, self.weights)
            call = exp(worth + offer.bias) if five & offer.needs else 0.0
            alone = 1.0 / (1.0 + exp(self.alone - worth))
            odds.append(call * (1.0 - alone))
            odds.append(call * alone)
            total += call
        odds.append(passing)
        return [chance / total for chance in odds]

    def choice(self, five: i64, luck: float) -> int:
        odds = self.odds(five)
        for index in range(len(odds)):
            luck -= odds[index]
            if luck < 0.0:
                return index
        return odds.index(max(odds))


class Plan:
    """A contract, actual or possible, and what each number of the makers' tricks is worth to us."""

    def __init__(
        self,
        layout: Layout,
        pack: i64,
        seats: list[int],
        leader: i64,
        upcard: i64,
        keep_upcard: bool,
        takes_upcard: int,
        takes_dummy: int,
        giver: int,
        payoffs: list[float],
        face_up: float,
    ) -> None:
        self.layout = layout
        self.pack = layout.of(pack)
        self.seats = seats  # By place, from the maker's; -1 where there is nobody.
        self.leader = leader  # A place.
        self.upcard = upcard
        self.keep = layout.of(upcard) if keep_upcard else 0
        self.out = self.pack if takes_upcard >= 0 else self.pack & ~layout.of(upcard)
        self.takes_upcard = takes_upcard
        self.takes_dummy = takes_dummy
        self.giver = giver  # The seat that has yet to give the maker a card, or -1.
        self.payoffs = payoffs
        self.face_up = face_up

    def board(self, hands: list[int]) -> Board:
        """The opening lead, given what each seat holds before it has finished discarding."""
        makers = self._five(self.seats[0], hands)
        if self.giver >= 0:
            makers |= best_card(self._five(self.giver, hands), self.pack)
            makers = down_to_five(makers, self.keep, self.pack)
        seats = self.seats
        board = Board(
            makers,
            self._five(seats[1], hands),
            self._five(seats[2], hands),
            self._five(seats[3], hands),
            self.out,
        )
        board.turn(self.leader)
        return board

    def _five(self, seat: int, hands: list[int]) -> i64:
        return 0 if seat < 0 else down_to_five(self.layout.of(hands[seat]), self.keep, self.pack)

    def value(self, board: Board) -> float:
        """Face-up play knows too much and rules of thumb too little, so both have a say."""
        solved = self.payoffs[board.solved()]
        return self.face_up * solved + (1.0 - self.face_up) * self.payoffs[board.play_out()]

    def value_if_called(self, world: list[int], players: int) -> float:
        hands = world[:players]
        if self.takes_upcard >= 0:
            hands[self.takes_upcard] |= self.upcard
        if self.takes_dummy >= 0:
            hands[self.takes_dummy] |= world[2 * players + self.takes_dummy]
        return self.value(self.board(hands))


class Reader:
    """How likely the other seats were to bid, discard and play as they did, in a given world."""

    def __init__(
        self,
        seat: int,
        bids: list[tuple[Turn, int]],
        plan: Plan | None,
        played: list[int],
        plays: list[int],
        bid_on: list[list[int]],
        gifts: list[tuple[int, int]],
        by_the_book: float,
    ) -> None:
        self.seat = seat
        self.bids = bids  # The others' turns, each with its place in `Turn.odds`.
        self.plan = plan
        self.played = played  # By seat, as in a world.
        self.plays = plays  # In order, as in the solver.
        # These two give places in a world: by seat, of what makes up the hand that it bid on,
        self.bid_on = bid_on
        self.gifts = gifts  # and of each card given, with its giver.
        self.by_the_book = by_the_book

    def hands(self, world: list[int]) -> list[int]:
        """Each seat's cards before the opening lead."""
        return [world[seat] | self.played[seat] for seat in range(len(self.played))]

    def board(self, world: list[int]) -> Board:
        """The play so far."""
        assert self.plan is not None
        board = self.plan.board(self.hands(world))
        for card in self.plays:
            board.play(card)
        return board

    def likelihood(self, world: list[int]) -> float:
        plan, chance = self.plan, 1.0
        if plan is not None:
            hands = self.hands(world)
            if self.plays:
                chance *= self._played(plan, hands)
            for giver, place in self.gifts:
                hands[giver] |= world[place]
                best = best_card(plan.layout.of(hands[giver]), plan.pack)
                if giver != self.seat and best != plan.layout.of(world[place]):
                    chance *= ODD_DISCARD
            for seat in range(len(hands)):
                discards: i64 = world[len(hands) + seat]
                if seat != self.seat and discards:
                    chance *= self._discarded(plan, hands[seat], discards)
        for turn, index in self.bids:
            five: i64 = 0
            for place in self.bid_on[turn.seat]:
                cards: i64 = world[place]
                five ^= cards
            odds = turn.odds(five)[index]
            chance *= odds + SURPRISE if odds else AGAINST_THE_RULES
        return chance

    def _discarded(self, plan: Plan, hand: i64, discards: i64) -> float:
        kept = down_to_five(plan.layout.of(hand | discards), plan.keep, plan.pack)
        odd = kept & plan.layout.of(discards)
        # Hardly anyone throws a trump away by choice.
        return pow(ODD_DISCARD, float(count(odd) + count(odd & TRUMPS)))

    def _played(self, plan: Plan, hands: list[int]) -> float:
        board, chance = plan.board(hands), 1.0
        for played in self.plays:
            card: i64 = played
            if plan.seats[board.place] != self.seat:
                any_card = (1.0 - self.by_the_book) / float(count(board.legal()))
                chance *= any_card + (self.by_the_book if card == board.choice() else 0.0)
            board.play(card)
        return chance
