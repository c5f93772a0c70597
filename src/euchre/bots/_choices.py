"""Setting out a turn to bid for the model, from what the variant says may be bid."""

from collections.abc import Sequence
from typing import Any

from euchre._support.caching import memoized
from euchre.actions import PASS, Action, Bid, BidAlone, Call
from euchre.bots import _bid_model
from euchre.bots._bid_model import Bidder, CallingTurn, Choice, Namer, Offer
from euchre.bots._heuristic.auction import (
    LONE_RISK,
    MOON_CARD,
    OVER_PARTNER,
    has_the_bid,
    partners_bids,
    partners_share,
)
from euchre.bots._heuristic.player import contract_if, gifts
from euchre.cards import JOKER, Rank, Suit
from euchre.core import State, rulebook_of
from euchre.ranking import is_trump
from euchre.search.lanes import Lanes, lanes_of

_MOST_PLAYERS = 6  # The bidding table's limit.
_PROMISED = 0.5  # Of the tricks that a partner's bid promises: what it adds to any partner's share.


def choice_among(
    state: State, legal: Sequence[Action], calls: bytes, sharpness: float
) -> Choice | None:
    """How a sound player chooses among these bids or calls, if the model can say."""
    if bids := [action for action in legal if isinstance(action, Bid | BidAlone)]:
        return _bidder(state, bids, PASS in legal)
    offered = [action for action in legal if isinstance(action, Call)]
    if not state.upcard or state.variant.players > _MOST_PLAYERS:
        return _namer(state, [call for call in offered if not call.alone], PASS in legal)
    plain = [*dict.fromkeys(Call(call.suit, low=call.low) for call in offered)]
    offers = [offer for call in plain if (offer := _offer(state, call, offered))]
    if not plain or len(offers) < len(plain):
        return None
    actions = [Call(call.suit, alone, low=call.low) for call in plain for alone in (False, True)]
    # The legal actions are found at once if they are the very same objects.
    same: dict[Action, Action] = {action: action for action in legal}
    listed = [same.get(action, action) for action in (*actions, PASS)]
    return CallingTurn(listed, offers, PASS in legal, calls, sharpness)


def _lanes(state: State, call: Call) -> Lanes | None:
    return lanes_of(state.variant, contract_if(state, call))


def _namer(state: State, calls: Sequence[Call], may_pass: bool) -> Namer | None:
    layouts = [lanes for call in calls if (lanes := _lanes(state, call))]
    known = calls and len(layouts) == len(calls)
    return Namer([*calls, *[PASS] * may_pass], layouts) if known else None


def _bidder(state: State, bids: list[Bid | BidAlone], may_pass: bool) -> Bidder | None:
    variant, size = state.variant, rulebook_of(state.variant).hand_size
    named = [bid.call for bid in bids if bid.call] or variant.legal_calls(state)
    calls = [*dict.fromkeys(call for call in named if not call.alone)]
    if (namer := _namer(state, calls, False)) is None:
        return None
    share, promised, spare = partners_share(state), partners_bids(state), has_the_bid(state)
    support: dict[Call | None, float] = {call: _PROMISED * promised.get(call, 0) for call in calls}
    namer.support = [*support.values()]

    def enough(bid: Bid | BidAlone) -> float:
        if isinstance(bid, BidAlone):
            return size - LONE_RISK - MOON_CARD * gifts(variant) + support.get(bid.call, 0)
        return (bid.tricks + OVER_PARTNER * spare - share * size) / (1 - share)

    bids.sort(key=lambda bid: bid.tricks if isinstance(bid, Bid) else size + 1)
    names = [calls.index(bid.call) if bid.call else -1 for bid in bids]
    lone = sum(isinstance(bid, Bid) for bid in bids)
    return Bidder([*bids, *[PASS] * may_pass], namer, [*map(enough, bids)], names, lone)


def _offer(state: State, call: Call, legal: Sequence[Call]) -> Offer | None:
    variant, upcard, suit = state.variant, state.upcard, call.suit
    first_round = state.bidding_round == 1
    if upcard is None or (lanes := _lanes(state, call)) is None:
        return None
    if suit is None:
        kind = _bid_model.NO_TRUMP
    elif upcard is JOKER or (suit is upcard.suit and not first_round):
        kind = _bid_model.UPCARDS_SUIT
    else:
        kind = _bid_model.NEXT if suit is upcard.suit.next else _bid_model.PLAIN_SUIT
    turn = (state.to_act - state.dealer - 1) % variant.players + variant.players * (not first_round)
    takes_it = variant.upcard_taker(state, variant.make_contract(state, call)) == state.to_act
    pack: Any = rulebook_of(variant).pack
    offer = Offer(lanes, turn, kind, pack.copies[upcard], takes_it)
    offer.with_partner, offer.alone = (
        Call(suit, lone, low=call.low) in legal for lone in (False, True)
    )
    if suit:
        offer.next_suit, offer.jacks = _for_other_suits(lanes, suit)
    return offer


@memoized
def _for_other_suits(lanes: Lanes, suit: Suit) -> tuple[int, int]:
    """The cards that would be trumps in next, and the jacks of the other colour."""
    jacks = [card for card in lanes.bits if card.rank is Rank.JACK and not is_trump(card, suit)]
    return lanes.mask([card for card in lanes.bits if is_trump(card, suit.next)]), lanes.mask(jacks)
