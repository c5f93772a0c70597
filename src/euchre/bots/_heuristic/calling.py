"""Calling trump from an upcard, by a count of points for the hand."""

from collections.abc import Sequence
from math import inf

from euchre import Call, Card, GoUnder, Pass, Phase, Suit, ThrowIn, View
from euchre.ranking import CardOrder

from .maxims import Maxim
from .player import BARE_KING, Choices, Player, cards_above, gifts, order_if

# The count: the top four trumps in order, other trumps, side aces, and suits that can be trumped.
TOP_TRUMPS, SMALL_TRUMP, SIDE_ACE, VOID = (12, 9, 8, 7), 6, 4, 2
TO_CALL, TO_GO_ALONE = 22, 32
PLAINLY_GOOD = 29  # Such as the top three trumps. Not even a beginner thinks too little of it.
# At a table of four, what the seat and the round are worth.
AGAINST_DEALER, SECOND_ROUND, NEXT, OPENING_LEAD = -2, 3, 4, 2
HARDER = {3: (3, 6), 5: (-2, 4), 6: (0, 6)}  # By players: added to TO_CALL and TO_GO_ALONE.
TO_CALL_WITH_DUMMY = {2: 0, 3: 12}  # By players. A dummy is worth so much that passing seldom pays.
NOTHING_TO_LOSE = 2  # When a euchre would cost the game, but so would the other side's call.
ONLY_ALONE = 4  # How far short of a loner a hand may be, if it has no other call.
PARTNERS_BEST = 12  # What the best card of a partner adds to a lone hand.


def calling(player: Player) -> Choices:
    view = player.view
    if calls := [action for action in view.legal_actions if isinstance(action, Call)]:
        yield from reasons_to_call(player, calls)
    if swaps := [action for action in view.legal_actions if isinstance(action, GoUnder)]:
        trump = view.upcard.suit if view.upcard else None
        kept = {swap: [card for card in view.hand if card not in swap.cards] for swap in swaps}
        yield Maxim.GO_UNDER, max(swaps, key=lambda swap: count_in(view, kept[swap], trump))
    yield Maxim.THROW_IN, ThrowIn()
    if view.contract is None and view.phase is Phase.BIDDING:
        yield Maxim.TOO_WEAK_TO_CALL, Pass()


def reasons_to_call(player: Player, calls: Sequence[Call]) -> Choices:
    view, variant = player.view, player.view.variant
    counts = {suit: worth_of_call(player, suit) for suit in dict.fromkeys(c.suit for c in calls)}
    suit = max(counts, key=lambda suit: counts[suit] + worth_of_seat(player, suit))
    worth, worth_alone = counts[suit] * player.optimism, counts[suit] * min(player.optimism, 1)
    if worth < counts[suit] and count_in(view, view.hand, suit) >= PLAINLY_GOOD:
        worth = counts[suit]
    ways = sorted((call for call in calls if call.suit is suit), key=lambda call: call.alone)
    call, lone, may_pass = ways[0], ways[-1], Pass() in view.legal_actions

    first_seat = variant.players == 4 and view.seat == (view.dealer + 1) % 4
    to_call, to_go_alone = HARDER.get(variant.players, (0, 0))
    to_call += TO_CALL - worth_of_seat(player, suit)
    to_go_alone += TO_GO_ALONE - PARTNERS_BEST * bool(gifts(variant)) - OPENING_LEAD * first_seat
    scoring, needed, side = variant.scoring, view.points_needed, variant.side_of(view.seat)

    if may_pass and first_seat and view.bidding_round == 1 and suit and view.hand:
        if lone.alone and should_block(view, suit):
            yield Maxim.BLOCK, call
        if to_call <= counts[suit] <= count_in(view, view.hand, suit.next):
            yield Maxim.WAIT_FOR_NEXT, Pass()
    if lone.alone and worth_alone >= to_go_alone:
        # Going alone risks the hand, so it must offer points that the side still needs.
        if min(scoring.lone_march, needed[side] if needed else inf) > scoring.march:
            yield Maxim.GO_ALONE, lone
        elif not call.alone:
            yield Maxim.NO_NEED_TO_GO_ALONE, call
    if call.alone and worth_alone >= to_go_alone - ONLY_ALONE:
        yield Maxim.ALONE_OR_NOT_AT_ALL, call
    if not call.alone and view.hand:
        if to_call <= worth < to_call + NEXT and worth_of_seat(player, suit) > SECOND_ROUND:
            yield Maxim.CALL_NEXT, call
        if worth >= to_call:
            yield Maxim.ENOUGH_TO_CALL, call
        if variant.dummy_sizes and worth >= TO_CALL_WITH_DUMMY.get(variant.players, 0):
            yield Maxim.COUNT_ON_THE_DUMMY, call
        last_chance = needed and variant.players == 4 and needed[1 - side] <= scoring.made
        if last_chance and worth >= to_call - NOTHING_TO_LOSE:
            yield Maxim.NOTHING_TO_LOSE, call
    if not may_pass:
        yield Maxim.STUCK if view.hand else Maxim.CALL_BLIND, call


def count(view: View, hand: Sequence[Card], trump: Suit | None, order: CardOrder) -> int:
    """What five cards are worth with this trump."""
    higher = cards_above(view.variant, order)
    if trump is None:
        return sum({0: 8, 1: 2}.get(len(higher[card]), 0) for card in hand)
    side = [card for card in hand if order.suit_of(card) is not trump]
    trumps = [card for card in hand if card not in side]
    points = sum(trump_points(len(higher[card])) for card in trumps)
    points += SIDE_ACE * sum(not higher[card] for card in side)
    if len(trumps) >= 2:
        points += VOID * (3 - len({order.suit_of(card) for card in side}))
    return points


def count_in(view: View, hand: Sequence[Card], suit: Suit | None) -> int:
    return count(view, hand, suit, order_if(view, Call(suit)))


def trump_points(place: int) -> int:
    """A trump counts by its place from the top, so a joker in the pack demotes the rest."""
    return TOP_TRUMPS[place] if place < len(TOP_TRUMPS) else SMALL_TRUMP


def worth_of_call(player: Player, suit: Suit | None) -> int:
    view = player.view
    hand, order = list(view.hand), order_if(view, Call(suit))
    if view.bidding_round == 2 or not hand or view.upcard is None:
        return count(view, hand, suit, order)
    if view.seat == view.dealer:
        hand.append(view.upcard)
        hand.remove(player.least_useful(hand, suit, order, BARE_KING))
        return count(view, hand, suit, order)
    # Ordering up gives the dealer a trump: a help from a partner, a threat from an opponent.
    gift = trump_points(len(cards_above(view.variant, order)[view.upcard])) // 2
    return count(view, hand, suit, order) + (gift - 1 if on_dealers_side(view) else -gift)


def worth_of_seat(player: Player, suit: Suit | None) -> int:
    """What the passes so far say about the help that a partner will give."""
    view = player.view
    if view.variant.players != 4 or Maxim.CALL_NEXT in player.unknown:
        return 0
    if view.bidding_round == 1:
        return 0 if on_dealers_side(view) else AGAINST_DEALER
    # A side that turns a suit down seldom has its bowers: so call next against it, or cross.
    if suit and view.upcard and suit.next is view.upcard.suit:
        return SECOND_ROUND + (-NEXT if on_dealers_side(view) else NEXT)
    return SECOND_ROUND


def on_dealers_side(view: View) -> bool:
    return view.variant.side_of(view.seat) == view.variant.side_of(view.dealer)


def should_block(view: View, trump: Suit) -> bool:
    """Whether to order up and be euchred, as at 9-6 or 9-7, rather than lose to a loner."""
    scoring, needed, side_of = view.variant.scoring, view.points_needed, view.variant.side_of
    if not needed or needed[side_of(view.seat)] > scoring.made:
        return False
    if not max(scoring.march, scoring.euchre) < needed[side_of(view.dealer)] <= scoring.lone_march:
        return False
    # A guarded trump stops a loner. A side ace may, but is not enough against a bower.
    order = order_if(view, Call(trump))
    higher = cards_above(view.variant, order)
    trumps = [card for card in view.hand if order.suit_of(card) is trump]
    if any(len(higher[card]) < len(trumps) for card in trumps):
        return False
    aces = [card for card in view.hand if not higher[card]]
    return not aces or bool(view.upcard and len(higher[view.upcard]) < 2)
