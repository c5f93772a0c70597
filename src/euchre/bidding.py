"""The bidding: who speaks, who may pass, and what may be called."""

from collections.abc import Iterable

import attrs

from euchre._checks import check_flags, check_int, check_type
from euchre._memo import memoized
from euchre._seats import left_of
from euchre.cards import JOKER, Card, Suit

__all__ = ["first_bidder", "may_pass", "suits_on_offer"]

_SUITS = tuple(Suit)
_OTHER_SUITS = {suit: tuple(other for other in Suit if other is not suit) for suit in Suit}


@attrs.frozen(kw_only=True)
class Contract:
    """What was called and who plays. Each seat is in one of the three tuples of seats."""

    maker: int
    """The seat that called trump."""
    trump: Suit | None
    """The suit called, or `None` at no trump."""
    alone: bool
    """Whether the maker goes alone."""
    makers: tuple[int, ...]
    """The maker, and any partner who is in the hand."""
    defenders: tuple[int, ...]
    """Their opponents who are in the hand."""
    sitting_out: tuple[int, ...] = ()
    """The partners of those who play alone."""
    lone_defender: int | None = None
    """The seat that chose to defend alone, if any."""


@attrs.frozen
class Stage:
    """How far the bidding got: its round and, once trump is called, who took cards for it."""

    round: int
    upcard_taker: int | None = None
    dummy_takers: tuple[int, ...] = ()


ROUND_ONE, ROUND_TWO = Stage(1), Stage(2)


@memoized
def called(bidding_round: int, upcard_taker: int | None, dummy_takers: tuple[int, ...]) -> Stage:
    return Stage(bidding_round, upcard_taker, dummy_takers)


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
    *,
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


@memoized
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


def _check_round(upcard: Card, bidding_round: int) -> None:
    check_type("upcard", upcard, Card)
    check_int("bidding_round", bidding_round, 1, 2)


@memoized
def partnership_contract(
    sides: tuple[tuple[int, ...], ...], maker: int, trump: Suit | None
) -> Contract:
    """The maker's side against everyone else."""
    makers = next(side for side in sides if maker in side)
    defenders = tuple(sorted(seat for side in sides if side != makers for seat in side))
    return Contract(maker=maker, trump=trump, alone=False, makers=makers, defenders=defenders)


def holds_suit(hand: Iterable[Card], suit: Suit) -> bool:
    """Whether a hand has a card printed with the suit, as `must_hold_trump` asks."""
    return any(card.suit is suit and card is not JOKER for card in hand)
