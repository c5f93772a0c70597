"""A club player's rules of thumb. It uses only public names, so copy it to start your own bot."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import attrs

from euchre import (
    Action,
    Bid,
    BidAlone,
    Call,
    Card,
    DefendAlone,
    Discard,
    EuchreError,
    Give,
    GoUnder,
    Pass,
    Play,
    Rank,
    Suit,
    ThrowIn,
    View,
)
from euchre.bidding import high_bid
from euchre.knowledge import is_boss, partners, winning
from euchre.ranking import CardOrder, is_trump, usual_order

# The count: trumps by rank (both bowers are jacks), side aces, and suits that can be trumped.
TRUMP_POINTS = {Rank.JOKER: 13, Rank.JACK: 9, Rank.ACE: 8, Rank.KING: 7}
SMALL_TRUMP, RIGHT_BOWER_BONUS, SIDE_ACE, VOID = 6, 3, 4, 2
TO_CALL, TO_GO_ALONE = 22, 32
HARDER = {3: (3, 6), 6: (0, 6)}  # What three or six at the table add to those two.
TO_CALL_WITH_DUMMY = {2: 0, 3: 12}  # By players. A dummy is worth so much that passing seldom pays.
PARTNERS_BEST = 12  # What the best card of a partner adds to a lone hand.
PARTNERS_SHARE = 0.35  # In an auction, of the tricks that a hand cannot count on by itself.
LONE_RISK = 0.5  # The tricks by which a count may fall short of them all, and still go alone.
FAMILIAR = (Pass, Bid, BidAlone, Call, GoUnder, ThrowIn, Discard, Give, DefendAlone, Play)


@attrs.frozen
class HeuristicBot:
    """Counts points to bid, and plays by the maxims: quick, sound and predictable."""

    def __call__(self, view: View, rng: Random) -> Action:
        if not isinstance(view, View):
            raise TypeError(f"view must be a View, not {type(view).__name__}")
        legal = view.legal_actions
        if not legal:
            raise EuchreError(f"seat {view.seat} has nothing to decide: it is not its turn")
        if len(legal) == 1:
            return legal[0]
        if (suggested := suggestion(view)) and suggested in legal:
            return suggested
        cards = [action.card for action in legal if isinstance(action, Play | Discard | Give)]
        if cards and view.contract:
            order = view.variant.card_order(view.contract)
            if any(isinstance(action, Play) for action in legal):
                return Play(follow(view, cards, order) if view.trick else lead(view, cards, order))
            if any(isinstance(action, Discard) for action in legal):
                return Discard(least_useful(cards, view.hand, view.trump, order))
            return Give(max(cards, key=order.strength))  # The best trump, or the highest card.
        if DefendAlone() in legal and Pass() in legal:
            return DefendAlone() if count(view.hand, view.trump) >= TO_GO_ALONE else Pass()
        choice = bid(view) or rescue(view) if view.upcard else auction(view)
        return choice or (Pass() if Pass() in legal else legal[0])


def suggestion(view: View) -> Action | None:
    """What a stage advises, for a decision that is a variant's own."""
    if all(isinstance(action, FAMILIAR) for action in view.legal_actions):
        return None
    for stage in view.variant.stages:
        offered = any(isinstance(action, stage.actions) for action in view.legal_actions)
        if offered and (suggested := stage.suggest(view)):
            return suggested
    return None


def count(hand: Sequence[Card], trump: Suit | None) -> int:
    """What five cards are worth with this trump."""
    if trump is None:
        return sum({Rank.ACE: 8, Rank.KING: 2}.get(card.rank, 0) for card in hand)
    side = [card for card in hand if not is_trump(card, trump)]
    trumps = [card for card in hand if card not in side]
    points = sum(trump_points(card, trump) for card in trumps)
    points += SIDE_ACE * sum(card.rank is Rank.ACE for card in side)
    if len(trumps) >= 2:
        points += VOID * (3 - len({card.suit for card in side}))
    return points


def trump_points(card: Card, trump: Suit | None) -> int:
    right_bower = card.rank is Rank.JACK and card.suit is trump
    return TRUMP_POINTS.get(card.rank, SMALL_TRUMP) + RIGHT_BOWER_BONUS * right_bower


def bid(view: View) -> Action | None:
    """A call, if the hand is worth one or must make one."""
    calls = [action for action in view.legal_actions if isinstance(action, Call)]
    if not calls:
        return None
    worth = {suit: worth_of_call(view, suit) for suit in dict.fromkeys(c.suit for c in calls)}
    suit = max(worth, key=lambda suit: worth[suit])
    # Going alone risks the hand, so it must offer points that the side still needs.
    scoring, needed = view.variant.scoring, view.points_needed
    gain = min(
        scoring.lone_march,
        needed[view.variant.side_of(view.seat)] if needed else scoring.lone_march,
    )
    help_coming = PARTNERS_BEST * getattr(view.variant, "partners_best", False)
    to_call, to_go_alone = HARDER.get(view.variant.players, (0, 0))
    to_go_alone += TO_GO_ALONE - help_coming
    alone = worth[suit] >= to_go_alone and gain > scoring.march
    call = min((call for call in calls if call.suit is suit), key=lambda call: call.alone != alone)
    enough = TO_CALL + to_call
    if view.variant.dummy_sizes:
        enough = TO_CALL_WITH_DUMMY.get(view.variant.players, 0)
    if call.alone:
        enough = to_go_alone - 4
    return None if worth[suit] < enough and Pass() in view.legal_actions else call


def rescue(view: View) -> Action | None:
    """For a hand that is not worth a call: swap its worst cards, or else throw it in."""
    if swaps := [action for action in view.legal_actions if isinstance(action, GoUnder)]:
        trump = view.upcard.suit
        return max(
            swaps, key=lambda swap: count([c for c in view.hand if c not in swap.cards], trump)
        )
    return ThrowIn() if ThrowIn() in view.legal_actions else None


def worth_of_call(view: View, suit: Suit | None) -> int:
    hand = list(view.hand)
    if view.bidding_round == 2 or not hand:
        return count(hand, suit)
    if view.seat == view.dealer:
        hand.append(view.upcard)
        hand.remove(least_useful(hand, hand, suit, usual_order(suit)))
        return count(hand, suit)
    # Ordering up gives the dealer a trump: a help from a partner, a threat from an opponent.
    gift = trump_points(view.upcard, suit) // 2
    partner_deals = view.variant.side_of(view.dealer) == view.variant.side_of(view.seat)
    return count(hand, suit) + (gift - 1 if partner_deals else -gift)


def auction(view: View) -> Action | None:
    """Bid what the best call should take with a partner's help, and make that call."""
    variant, size, legal = view.variant, view.variant.hand_size, view.legal_actions
    if calls := [action for action in legal if isinstance(action, Call)]:
        return max(calls, key=lambda call: own_tricks(view, call))
    calls = [*map(Call, Suit), *[Call(None)] * variant.no_trump]
    calls += [Call(None, low=True)] * getattr(variant, "low_no_trump", False)
    own = max(own_tricks(view, call) for call in calls)
    if BidAlone() in legal and own >= size - LONE_RISK - 0.6 * getattr(variant, "moon_cards", 0):
        return BidAlone()
    tricks, high = own + PARTNERS_SHARE * (size - own), high_bid(view.bids)
    if high and variant.side_of(high[0]) == variant.side_of(view.seat):
        tricks -= 0.5  # Taking the bid from a partner only raises the stakes.
    bids = [action for action in legal if isinstance(action, Bid) and action.tricks <= tricks]
    # A higher bid scores no more, and is only to shut others out.
    return (bids[0] if view.seat == view.dealer else bids[-2:][0]) if bids else None


def own_tricks(view: View, call: Call) -> float:
    """The tricks that a hand should take by itself, with the lead."""
    order, hand = usual_order(call.suit, low=call.low), view.hand
    copies, ranked = ranked_pack(tuple(view.variant.pack), call.suit, call.low)
    suits = [order.suit_of(card) for card in hand]
    higher = [sum([copies - hand.count(other) for other in ranked[card]]) for card in hand]
    # Each top trump draws two or more of the others, after which side aces are safe.
    top_trumps = sum([suit is call.suit and not n for suit, n in zip(suits, higher, strict=True)])
    trumps_out = copies * (len(ranked) // 4 + 1) - suits.count(call.suit)
    ace = 1.0 if call.suit is None else 0.95 if 2 * top_trumps >= trumps_out else 0.7
    tricks = 0.0
    for suit, above in zip(suits, higher, strict=True):
        guarded = above < suits.count(suit)
        if suit is call.suit:
            tricks += 1 if not above else 0.7 if guarded else 0.4
        else:
            tricks += ace if not above else guarded * (0.15 if call.suit else 0.3)
    return tricks


@lru_cache(maxsize=64)
def ranked_pack(
    pack: tuple[Card, ...], trump: Suit | None, low: bool
) -> tuple[int, dict[Card, list[Card]]]:
    """How many of each card there are, and for each the different cards above it in its suit."""
    order, cards = usual_order(trump, low=low), dict.fromkeys(pack)
    return len(pack) // len(cards), {
        card: [c for c in cards if order.suit_of(c) is order.suit_of(card) and order.beats(c, card)]
        for card in cards
    }


def least_useful(
    cards: Sequence[Card], hand: Sequence[Card], trump: Suit | None, order: CardOrder
) -> Card:
    """The card to throw away: keep trumps and aces, and empty a suit if you can."""
    suits = [order.suit_of(card) for card in hand]

    def use(card: Card) -> tuple[bool, bool, int]:
        suit, power = order.suit_of(card), order.strength(card)
        return suit is trump, power >= Rank.ACE.value, power + 3 * (suits.count(suit) > 1)

    return min(cards, key=use)


def lead(view: View, cards: Sequence[Card], order: CardOrder) -> Card:
    trump, contract = view.trump, view.contract
    assert contract is not None
    cards = sorted(cards, key=order.strength)
    trumps = [card for card in cards if order.suit_of(card) is trump]
    side = [card for card in cards if card not in trumps]
    if not side or (trumps and is_boss(view, trumps[-1])):
        return trumps[-1]
    # The makers lead one round of trumps, to clear the way for their aces.
    drawn = any(order.suit_of(trick.plays[0][1]) is trump for trick in view.tricks)
    strong = view.seat != contract.maker or len(contract.makers) == 1 < len(contract.defenders)
    if trumps and view.seat in contract.makers and (strong or len(trumps) >= 3) and not drawn:
        return trumps[-1]
    if bosses := [card for card in side if is_boss(view, card)]:
        return bosses[-1]
    return side[-1] if view.seat == contract.maker else least_useful(side, view.hand, trump, order)


def follow(view: View, cards: Sequence[Card], order: CardOrder) -> Card:
    trump, contract, trick = view.trump, view.contract, view.trick
    team, played, ahead = (view.seat, *partners(view)), dict(trick), winning(view)
    assert contract is not None
    assert ahead is not None
    last = all(seat in played or seat in team for seat in contract.makers + contract.defenders)
    best, ours = played[ahead], ahead in team
    winners = sorted((card for card in cards if order.beats(card, best)), key=order.strength)
    if not winners or (ours and (last or is_boss(view, best))):
        return least_useful(
            [c for c in cards if c not in winners] or cards, view.hand, trump, order
        )
    trumping = order.suit_of(winners[0]) is not order.suit_of(trick[0][1])
    if last or trumping:
        return winners[0]
    if bosses := [card for card in winners if is_boss(view, card)]:
        return bosses[0]
    return least_useful(cards, view.hand, trump, order) if ours else winners[0]
