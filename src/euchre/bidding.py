"""The bidding: who speaks, who may pass, and what may be called."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Literal, TypeAlias, get_args

from euchre._support.caching import interned, memoized
from euchre._support.checks import check_flags, check_int, check_type
from euchre.actions import CALLS, LONE_CALLS, Action, Bid, BidAlone, Call
from euchre.alone import go_alone
from euchre.cards import JOKER, Card, Rank, Suit
from euchre.contracts import Contract, majority
from euchre.dealing import left_of

__all__ = ["first_bidder", "high_bid", "may_pass", "suits_on_offer"]

GoingUnderRule: TypeAlias = Literal["never", "nines_and_tens", "three_of_a_kind"]
ThrowInRule: TypeAlias = Literal["never", "no_ace_no_face", "ace_no_face"]
GOING_UNDER_RULES = get_args(GoingUnderRule)
THROW_IN_RULES = get_args(ThrowInRule)

_SUITS = tuple(Suit)
_OTHER_SUITS = {suit: tuple(other for other in Suit if other is not suit) for suit in Suit}


@memoized
def first_bidder(dealer: int, upcard: Card, players: int) -> int:
    """The seat that speaks first: left of the dealer, or the dealer if the joker is turned up."""
    check_type("upcard", upcard, Card)
    check_int("dealer", dealer, 0, check_int("players", players, 2) - 1)
    return dealer if upcard is JOKER else left_of(dealer, players)


@memoized
def may_pass(
    upcard: Card,
    bidding_round: int,
    is_dealer: bool,
    stick_the_dealer: bool = True,
    stick_the_non_dealer: bool = False,
) -> bool:
    """Whether a player may pass, rather than being stuck with the call."""
    _check_round(upcard, bidding_round)
    check_flags(
        is_dealer=is_dealer,
        stick_the_dealer=stick_the_dealer,
        stick_the_non_dealer=stick_the_non_dealer,
    )
    if bidding_round == 1:
        return upcard is not JOKER
    return not (stick_the_dealer if is_dealer else stick_the_non_dealer)


def suits_on_offer(
    upcard: Card,
    bidding_round: int,
    *,
    allow_turned_down_suit: bool = False,
    no_trump: bool = False,
) -> tuple[Suit | None, ...]:
    """The suits that may be called in a round, with `None` for no trump.

    >>> suits_on_offer(Card.parse("QH"), 2)
    (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES)
    """
    _check_round(upcard, bidding_round)
    check_flags(allow_turned_down_suit=allow_turned_down_suit, no_trump=no_trump)
    if upcard is JOKER:
        return _SUITS
    if bidding_round == 1:
        return (upcard.suit,)
    suits = _SUITS if allow_turned_down_suit else _OTHER_SUITS[upcard.suit]
    return (*suits, None) if no_trump else suits


@interned
def calls_on_offer(
    upcard: Card | None,
    bidding_round: int,
    allow_turned_down_suit: bool,
    no_trump: bool,
    loners: bool,
) -> tuple[Call, ...]:
    """A call for each suit on offer, and with `loners` the same alone. With no upcard, all are."""
    suits: Sequence[Suit | None] = (*Suit, None) if no_trump else (*Suit,)
    if upcard is not None:
        suits = suits_on_offer(
            upcard, bidding_round, allow_turned_down_suit=allow_turned_down_suit, no_trump=no_trump
        )
    kinds = (CALLS, LONE_CALLS) if loners else (CALLS,)
    return tuple(calls[suit] for suit in suits for calls in kinds)


def _check_round(upcard: Card, bidding_round: int) -> None:
    check_type("upcard", upcard, Card)
    check_int("bidding_round", bidding_round, 1, 2)


@interned
def partnership_contract(
    sides: tuple[tuple[int, ...], ...],
    maker: int,
    trump: Suit | None,
    alone: bool,
    low: bool,
    hand_size: int,
) -> Contract:
    """The maker's side, or the maker alone, against everyone else."""
    makers = next(side for side in sides if maker in side)
    contract = Contract(
        maker=maker,
        trump=trump,
        low=low,
        alone=False,
        makers=makers,
        defenders=sorted(seat for side in sides if side != makers for seat in side),
        tricks_needed=majority(hand_size),
    )
    return go_alone(contract) if alone else contract


def holds_suit(hand: Iterable[Card], suit: Suit) -> bool:
    """Whether a hand has a card printed with the suit, as `must_hold_trump` asks."""
    return any(card.suit is suit and card is not JOKER for card in hand)


def ways_to_go_under(hand: Sequence[Card], rule: GoingUnderRule) -> list[tuple[Card, ...]]:
    """Each three cards that a farmer's hand may swap for the kitty."""
    low = [card for card in hand if card.rank in (Rank.NINE, Rank.TEN)]
    return [
        three
        for three in combinations(low, 3)
        if rule == "nines_and_tens" or len({card.rank for card in three}) == 1
    ]


def may_throw_in(hand: Iterable[Card], rule: str) -> bool:
    """Whether a hand is poor enough to be thrown in."""
    high = [card.rank for card in hand if card.rank.value > Rank.TEN.value]
    return not high or (rule == "ace_no_face" and high == [Rank.ACE])


def high_bid(bids: Iterable[tuple[int, Action]]) -> tuple[int, Bid | BidAlone] | None:
    """The `(seat, bid)` that is winning an auction, if anyone has bid."""
    high = None
    for seat, bid in bids:
        if isinstance(bid, (Bid, BidAlone)):
            high = seat, bid
    return high


def lowest_bid(high: Bid | BidAlone | None, min_bid: int | None, hand_size: int) -> int:
    """The fewest tricks that may be bid over the high bid so far."""
    return high.tricks + 1 if isinstance(high, Bid) else min_bid or max(1, hand_size // 2)


@memoized
def bids_from(
    lowest: int, hand_size: int, calls: tuple[Call | None, ...]
) -> tuple[Bid | BidAlone, ...]:
    """Every bid from the lowest up to going alone, with each of these calls."""
    numbers = range(lowest, hand_size + 1)
    return (*(Bid(tricks, call) for tricks in numbers for call in calls), *map(BidAlone, calls))
