"""Bidding in an auction, by a count of the tricks that the hand should take."""

from collections.abc import Sequence
from random import Random

from euchre import Bid, BidAlone, Call, EuchreError, Pass, Phase, Suit, Table, View
from euchre.bidding import high_bid
from euchre.search import sample_state

from .maxims import Maxim
from .player import Choices, Player, cards_above, gifts, order_if

PARTNERS_SHARE = 0.35  # Of the tricks that a hand cannot count on by itself.
COUNTED_TWICE = 0.17  # With two packs, of a hand's tricks: those that both partners count on.
OVER_PARTNER = 0.5  # The tricks to spare for taking the bid from a partner, which gains nothing.
LONE_RISK = 0.5  # The tricks by which a count may fall short of them all, and still go alone.
MOON_CARD = 0.6  # The tricks that each card from a partner adds to a lone hand.
STRETCH = 1.0  # The tricks by which to overbid, when a pass would hand over the game.


def auction(player: Player) -> Choices:
    view, legal = player.view, player.view.legal_actions
    if calls := [action for action in legal if isinstance(action, Call)]:
        yield Maxim.BEST_CALL, max(calls, key=lambda call: own_tricks(view, call))
    if offers := [action for action in legal if isinstance(action, Bid | BidAlone)]:
        yield from reasons_to_bid(player, offers)
    if offers or view.phase is Phase.AUCTION:
        yield Maxim.LEAVE_PARTNERS_BID if has_the_bid(view) else Maxim.TOO_FEW_TRICKS, Pass()


def reasons_to_bid(player: Player, offers: Sequence[Bid | BidAlone]) -> Choices:
    view, size, high = player.view, player.view.variant.hand_size, high_bid(player.view.bids)
    calls = [offer.call for offer in offers if offer.call] or calls_to_come(view)
    counts = {call: own_tricks(view, call) for call in dict.fromkeys(calls)}
    own = {call: max(count * player.optimism, count - 1) for call, count in counts.items()}
    best = max(own, key=own.__getitem__)
    tricks = {call: alone + partners_share(view) * (size - alone) for call, alone in own.items()}
    bids = [offer for offer in offers if isinstance(offer, Bid)]
    lone = [offer for offer in offers if isinstance(offer, BidAlone) and offer.call in (None, best)]

    def within(limits: dict[Call, float], more: float = 0.0) -> list[Bid]:
        """The bids up to these limits, under the call with the highest limit."""
        fitting = [bid for bid in bids if bid.tricks <= limits.get(bid.call or best, -1) + more]
        call = max((bid.call or best for bid in fitting), key=limits.__getitem__, default=None)
        return [bid for bid in fitting if bid.call in (None, call)]

    if winner_if(view, int(own[best])) == "us":
        yield from ((Maxim.BID_TO_WIN, bid) for bid in within({best: own[best]}))
    lacking = size - LONE_RISK - MOON_CARD * gifts(view.variant) - min(own[best], counts[best])
    if lone and lacking <= 0:
        yield Maxim.BID_ALONE, lone[0]
    losing = winner_if(view, min(round(tricks[best]), size - 1)) == "them"
    if lone and lacking <= STRETCH and losing and may_march(view, best):
        yield Maxim.ALONE_OR_LOSE, lone[0]
    ours = has_the_bid(view)
    sound = possible = within(tricks, -OVER_PARTNER * ours)
    raised = {call: bid + own[call] for call, bid in partners_bids(view).items() if call in own}
    if not ours and (not sound or best in raised):
        yield from ((Maxim.RAISE_PARTNER, bid) for bid in within(raised))
    theirs = high[1].tricks if high and not ours and isinstance(high[1], Bid) else None
    if theirs and winner_if(view, size - theirs) == "them":
        possible = within(tricks, STRETCH)
    # A higher bid scores no more, and is only to shut out those who have yet to speak.
    for bid in possible if view.seat == view.dealer else possible[-2:]:
        yield Maxim.BID_YOUR_TRICKS if bid in sound else Maxim.OVERBID, bid
    if Pass() not in view.legal_actions:
        yield Maxim.STUCK_BID, min(offers, key=lambda offer: offer.call not in (None, best))


def our_side(table: Table) -> Sequence[int]:
    """The seat to act and its partners."""
    return table.variant.sides[table.variant.side_of(table.to_act)]


def has_the_bid(table: Table) -> bool:
    """Whether that side has made the latest bid, which may be a kind of the variant's own."""
    bidders = [seat for seat, bid in table.bids if not isinstance(bid, Pass)]
    return bool(bidders) and bidders[-1] in our_side(table)


def partners_share(table: Table) -> float:
    """Of the tricks that the seat to act cannot count on by itself, the part that its side gets."""
    return PARTNERS_SHARE if len(our_side(table)) > 1 else 0.0


def partners_bids(table: Table) -> dict[Call, float]:
    """For each call that a partner has bid, and this seat has not, the tricks that it promises."""
    named = [(seat, bid) for seat, bid in table.bids if isinstance(bid, Bid)]
    own = {bid.call for seat, bid in named if seat == table.to_act}
    pack = table.variant.pack
    twice = COUNTED_TWICE * table.variant.hand_size if len({*pack}) < len(pack) else 0
    return {
        bid.call: bid.tricks - twice
        for seat, bid in named
        if bid.call and bid.call not in own and seat in our_side(table)
    }


def calls_to_come(view: View) -> Sequence[Call]:
    """The calls that the seat could make, if it won the auction."""
    try:  # The hook takes a state, and any that fits the view will do.
        calls = view.variant.legal_calls(sample_state(view, Random(0)))
    except EuchreError:  # Its rules go by earlier hands, which a view does not hold.
        calls = []
    return [call for call in calls if not call.alone] or [*map(Call, Suit)]


def may_march(view: View, call: Call) -> bool:
    """Whether a loner has no side card too low to win even the last trick, or may swap it."""
    order = order_if(view, call)
    higher = cards_above(view.variant, order)
    side = [card for card in view.hand if order.suit_of(card) is not call.suit]
    losers = sum(len({*higher[card]} - {*view.hand}) > 2 for card in side)
    return losers <= gifts(view.variant)


def winner_if(view: View, tricks: int) -> str | None:
    """Who has won the game, if our side scores this many tricks and the other side the rest."""
    variant, ours = view.variant, view.variant.side_of(view.seat)
    if len(view.score) != 2:
        return None
    score = [
        points + (tricks if side == ours else variant.hand_size - tricks)
        for side, points in enumerate(view.score)
    ]
    if score[0] == score[1] or not variant.ends_the_game(score, view.hands_played + 1):
        return None
    return "us" if score[ours] == max(score) else "them"


def own_tricks(view: View, call: Call) -> float:
    """The tricks that a hand should take by itself, with the lead."""
    order, hand = order_if(view, call), view.hand
    ranked = cards_above(view.variant, order)
    copies = len(view.variant.pack) // len(ranked)
    suits = [order.suit_of(card) for card in hand]
    higher = [sum([copies - hand.count(other) for other in ranked[card]]) for card in hand]
    # Each top trump draws two or more of the others, after which side aces are safe.
    top_trumps = sum([suit is call.suit and not n for suit, n in zip(suits, higher, strict=True)])
    trumps_out = copies * (len(ranked) // 4 + 1) - suits.count(call.suit)
    ace = 1.0 if call.suit is None else 0.95 if 2 * top_trumps >= trumps_out else 0.7
    tricks, pack = 0.0, [order.suit_of(card) for card in view.variant.pack]
    tops = [suit for suit, above in zip(suits, higher, strict=True) if not above]
    for suit, above in zip(suits, higher, strict=True):
        guarded = above < suits.count(suit)
        if call.suit in (suit, None) and tops.count(suit) >= pack.count(suit) - suits.count(suit):
            tricks += 1  # Its top cards draw all the others.
        elif suit is call.suit:
            tricks += 1 if not above else 0.7 if guarded else 0.4
        else:
            tricks += ace if not above else guarded * (0.15 if call.suit else 0.3)
    return tricks
