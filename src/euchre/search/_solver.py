"""Open-handed play on bit masks. mypyc compiles this module where there is a C compiler.

Each suit has a lane of bits, with stronger cards higher and trumps in the top lane. There are four
places round the table, on alternate sides, and one that is not in the hand holds no cards. Hands
are passed clockwise from the one to play. Nothing is cached, so any number of threads may solve.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

LANE: Final = 11  # Up to ten cards, and a fence that keeps sums from carrying into the next suit.
SUIT: Final = (1 << LANE - 1) - 1
TRUMP_LANE: Final = 4  # At no trump it is empty, and the four below it are all in use.
TRUMPS: Final = SUIT << TRUMP_LANE * LANE
FENCES: Final = (SUIT + 1) * (1 + (1 << LANE) + (1 << 2 * LANE) + (1 << 3 * LANE))


def suit_of(card: i64) -> i64:
    """The lane that a card is in."""
    if card < 1 << 2 * LANE:
        return SUIT if card < 1 << LANE else SUIT << LANE
    if card < 1 << 3 * LANE:
        return SUIT << 2 * LANE
    return SUIT << 3 * LANE if card < 1 << 4 * LANE else TRUMPS


def distinct(cards: i64, others: i64) -> i64:
    """The lowest of each run of cards with none of the others between: the rest play the same."""
    return cards & ((others | FENCES) - cards)


def masters(cards: i64, others: i64) -> i64:
    """The cards that none of the others can beat in their own suit."""
    others |= others >> 1 & ~FENCES
    others |= others >> 2 & ~(FENCES | FENCES >> 1)
    others |= others >> 4 & ~(FENCES | FENCES >> 1 | FENCES >> 2 | FENCES >> 3)
    others |= others >> 2 & ~(FENCES | FENCES >> 1)
    return cards & ~others


def count(cards: i64) -> i64:
    total: i64 = 0
    while cards:
        cards &= cards - 1
        total += 1
    return total


def _sure_trumps(hand: i64, against: i64) -> i64:
    """Tricks that a hand's trumps must take, since each higher trump can stop only one."""
    sure: i64 = 0
    hand &= TRUMPS
    while hand:
        card = hand & -hand
        hand ^= card
        against &= -card
        if against:
            against &= against - 1
        else:
            sure += 1
    return sure


def _leads(a: i64, b: i64, c: i64, d: i64, need: i64, left: i64) -> bool:
    """Whether the side of `a`, which leads, can take `need` of the `left` tricks."""
    if need <= 0 or need > left:
        return need <= 0
    ours, theirs = a | c, b | d
    if left == 1:
        live = suit_of(a) | TRUMPS
        return ours & live > theirs & live
    if _sure_trumps(a, theirs) >= need or _sure_trumps(c, theirs) >= need:
        return True
    if _sure_trumps(b, ours) > left - need or _sure_trumps(d, ours) > left - need:
        return False
    leads = distinct(a, c | theirs)
    first = masters(leads, theirs)
    if theirs & TRUMPS == 0 and count(masters(a, c | theirs)) >= need:
        return True
    rest = leads ^ first
    while first or rest:
        if first == 0:
            first, rest = rest, 0
        card = first & -first
        if first & TRUMPS:
            card = first & TRUMPS & -(first & TRUMPS)
        first ^= card
        if not _follows(b, c, d, a ^ card, left - need + 1, left, 1, suit_of(card), card, 1):
            return True
    return False


def _follows(
    a: i64, b: i64, c: i64, d: i64, need: i64, left: i64, played: i64, led: i64, best: i64, ago: i64
) -> bool:
    """The same in mid-trick. The `best` card so far was played `ago` places before `a`."""
    if played == 4:
        if ago == 4:
            return _leads(a, b, c, d, need - 1, left - 1)
        if ago == 2:
            return _leads(c, d, a, b, need - 1, left - 1)
        if ago == 3:
            return not _leads(b, c, d, a, left - need, left - 1)
        return not _leads(d, a, b, c, left - need, left - 1)
    they_need = left - need + 1
    if a == 0:
        return not _follows(b, c, d, a, they_need, left, played + 1, led, best, ago + 1)
    cards = distinct(a & led or a, b | c | d | best)
    beating = (led | TRUMPS) & -best
    # Cheap winners first, unless partner has the trick.
    first = cards & ~beating if ago == 2 else cards & beating
    rest = cards ^ first
    while first or rest:
        if first == 0:
            first, rest = rest, 0
        card = first & -first
        first ^= card
        if card & beating:
            lost = _follows(b, c, d, a ^ card, they_need, left, played + 1, led, card, 1)
        else:
            lost = _follows(b, c, d, a ^ card, they_need, left, played + 1, led, best, ago + 1)
        if not lost:
            return True
    return False


def tricks(
    a: i64, b: i64, c: i64, d: i64, left: i64, played: i64, lead: i64, best: i64, ago: i64
) -> i64:
    """How many of the `left` tricks the side of `a` takes, `played` places into this one."""
    low: i64 = 0
    high = left
    need = (left + 1) >> 1
    while low < high:
        if played:
            made = _follows(a, b, c, d, need, left, played, suit_of(lead), best, ago)
        else:
            made = _leads(a, b, c, d, need, left)
        if made:
            low, need = need, need + 1
        else:
            high, need = need - 1, need - 1
    return low


def tricks_after(
    card: i64,
    a: i64,
    b: i64,
    c: i64,
    d: i64,
    left: i64,
    played: i64,
    lead: i64,
    best: i64,
    ago: i64,
) -> i64:
    """The same, once `a` has played this card."""
    if played == 0:
        lead = card
    if played == 0 or card & (suit_of(lead) | TRUMPS) & -best:
        best, ago = card, 0
    return left - tricks(b, c, d, a ^ card, left, played + 1, lead, best, ago + 1)
