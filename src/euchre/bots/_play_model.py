"""How sound players choose a card, as a table that tools/fit_bot.py learns by self-play.

A row of the table is one thing that a player notices about the position, and a column is one thing
about a card. A card's score (`logit`) is the sum of its cells, in 1/16ths of a logit. Everything
is counted against the cards still out, so one table serves any pack. mypyc compiles this module.
"""

from __future__ import annotations

from typing import Final, TypeAlias

from euchre._support.compiler import i64
from euchre.search.alpha_beta import LANE, SUIT, Position, above, boss_cards, count, suit_of
from euchre.search.lanes import Lanes

ZERO: Final = 128  # A cell is one byte.
STEPS: Final = 16.0
Rows: TypeAlias = tuple[i64, i64, i64, i64, i64, i64, i64]
Cells: TypeAlias = tuple[i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64]
MAKER: Final = 0
LONER: Final = 1
PARTNER: Final = 2
BEFORE_THE_MAKER: Final = 3
OTHER_DEFENDER: Final = 4
AGAINST_A_LONER: Final = 5
TRUMP_LANE: Final = 8  # In a set of lanes, which has a bit for each.

_IN_THE_HAND: Final = 3 * 4 * 13
_COLUMNS: Final = _IN_THE_HAND + 3 * 2 * 5 * 4
# A spot has one row of its own, and then a run of rows for each thing that is noticed.
_ROLE: Final = 1
_TRICKS: Final = _ROLE + 6 * 2
_TRUMPS: Final = _TRICKS + 2 * 4 * 4
_TRUMPS_OUT: Final = _TRUMPS + 2 * 12
_SIDE: Final = _TRUMPS_OUT + 6 * 2 * 2
_UPCARD: Final = _SIDE + 2 * 12
_ROWS: Final = _UPCARD + 6 * 4
_LEADS: Final = 6 * 3
_PLAYS: Final = _LEADS + 4 * 2 * 3 * 4
CELLS: Final = (_PLAYS + 6 * 2) * _ROWS * _COLUMNS


def upto(number: i64, most: i64) -> i64:
    return most if number > most else number if number > 0 else 0


def highest(cards: i64) -> i64:
    while cards & (cards - 1):
        cards &= cards - 1
    return cards


def lane_of(cards: i64) -> i64:
    """The lane of some cards of one suit, as a set of lanes."""
    if cards < 1 << 2 * LANE:
        return 1 if cards < 1 << LANE else 2
    return 4 if cards < 1 << 3 * LANE else TRUMP_LANE


def _higher(card: i64, out: i64, twins: i64) -> i64:
    return count(out & suit_of(card) & above(card, twins))


def spot(position: Position, out: i64, role: i64, played: i64, waiting: i64) -> i64:
    """The first row for a kind of turn. `waiting` is 2 for an opponent to come, and 1 a partner."""
    place, led = position.place, position.led
    if led == 0:
        return (role * 3 + upto(played, 2)) * _ROWS
    void: i64 = 0 if place.cards & position.live & led else 1
    kind: i64 = void * 2 + (1 if led & place.trumps else 0)
    kind = kind * 2 + (1 if position.winner.makes == place.makes else 0)
    best: i64 = 2 if position.best & led == 0 else upto(_higher(position.best, out, place.twins), 1)
    return (_LEADS + (kind * 3 + best) * 4 + waiting) * _ROWS


def discarding_spot(role: i64, spare: i64) -> i64:
    return (_PLAYS + role * 2 + upto(spare - 1, 1)) * _ROWS


def trumps_held(hand: i64, out: i64, trumps: i64, twins: i64) -> i64:
    """How many trumps a hand has, and how near the top the best is. It is below 12."""
    held = hand & trumps
    return upto(count(held), 3) * 3 + (upto(_higher(highest(held), out, twins), 2) if held else 0)


def side_cards(hand: i64, out: i64, trumps: i64) -> i64:
    """How many side bosses a hand has, and how many trumps to get them home. It is below 12."""
    return upto(count(boss_cards(hand & ~trumps, out)), 2) * 4 + upto(count(hand & trumps), 3)


def rows(
    first: i64, role: i64, tricks: i64, trumps: i64, trumps_out: i64, side: i64, upcard: i64
) -> Rows:
    """Where each row begins, given a `spot` and what is noticed there."""
    return (
        first * _COLUMNS,
        (first + _ROLE + role) * _COLUMNS,
        (first + _TRICKS + tricks) * _COLUMNS,
        (first + _TRUMPS + trumps) * _COLUMNS,
        (first + _TRUMPS_OUT + trumps_out) * _COLUMNS,
        (first + _SIDE + side) * _COLUMNS,
        (first + _UPCARD + upcard) * _COLUMNS,
    )


def cells(
    at: Rows,
    card: i64,
    position: Position,
    out: i64,
    their_voids: i64,
    our_voids: i64,
) -> Cells:
    """A card's cells. One column is its place in the hand, and the other the state of its suit."""
    place, suit = position.place, suit_of(card)
    kind: i64 = 2 if card & place.trumps else 0
    if position.led and card & position.beating():
        kind = 1
    higher, others = _higher(card, out, place.twins), (place.cards & position.live & suit) ^ card
    company: i64 = 0
    if others:
        company = (1 if others & (others - 1) else 0) * 2 + (1 if others & (card - 1) else 0)
        company = 1 + company * 3 + upto(_higher(highest(others), out, place.twins), 2)
    held = (kind * 4 + upto(higher, 3)) * 13 + company
    lane = lane_of(card)
    voids: i64 = (2 if their_voids & lane else 0) + (1 if our_voids & lane else 0)
    state = (
        _IN_THE_HAND + ((kind * 2 + upto(higher, 1)) * 5 + upto(count(out & suit), 4)) * 4 + voids
    )
    return (
        at[0] + held,
        at[1] + held,
        at[2] + held,
        at[3] + held,
        at[4] + held,
        at[5] + held,
        at[6] + held,
        at[0] + state,
        at[1] + state,
        at[2] + state,
        at[4] + state,
    )


def logit(table: bytes, at: Cells, shift: i64 = 0) -> i64:
    """The sum of these cells, or of those that lie `shift` places after them."""
    total: i64 = table[at[0] + shift] + table[at[1] + shift] + table[at[2] + shift]
    total += table[at[3] + shift] + table[at[4] + shift] + table[at[5] + shift]
    total += table[at[6] + shift] + table[at[7] + shift] + table[at[8] + shift]
    return total + table[at[9] + shift] + table[at[10] + shift] - 11 * ZERO


def lowest_of_each_suit(cards: i64) -> i64:
    lowest: i64 = 0
    while cards:
        card = cards & -cards
        lowest |= card
        cards &= ~suit_of(card)
    return lowest


def lowest(cards: i64) -> i64:
    return cards & -cards


def least_useful(cards: i64, out: i64, trumps: i64) -> i64:
    """The card to throw away: keep trumps and bosses, and empty a suit if you can."""
    best = boss_cards(cards, out)
    worst = lowest(cards)
    least: i64 = 1000
    lane: i64 = 0
    while lane < 4 * LANE:
        suit = (cards & ~trumps) >> lane & SUIT
        if suit:
            card = lowest(suit) << lane
            # A card is worth less for each one still out that beats it.
            use = (20 if card & best else 0) - 2 * count(out & -card & SUIT << lane)
            if suit & (suit - 1):
                use += 5 if cards & trumps else 1
            if use < least:
                worst, least = card, use
        lane += LANE
    return worst


def trimmed(hand: i64, lanes: Lanes) -> i64:
    """A hand once it has discarded."""
    out = lanes.pack & ~hand
    while count(hand) > lanes.hand_size:
        hand ^= least_useful(hand, out, lanes.trumps)
    return hand


def best_card(hand: i64, lanes: Lanes) -> i64:
    """What a lone maker's partner gives: the top trump, or else the card fewest can beat."""
    if hand & lanes.trumps:
        return highest(hand)
    best: i64 = 0
    least: i64 = LANE
    while hand:
        card = lowest(hand)
        hand ^= card
        higher = count(lanes.pack & suit_of(card) & -card)
        if higher < least:
            best, least = card, higher
    return best
