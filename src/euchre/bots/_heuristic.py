"""A club player's rules of thumb. It uses only public names, so copy it to start your own bot."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from random import Random

import attrs

from euchre import (
    Action,
    Bid,
    BidAlone,
    Call,
    Card,
    Contract,
    DefendAlone,
    Discard,
    EuchreError,
    Give,
    GoUnder,
    Pass,
    Phase,
    Play,
    Rank,
    Suit,
    Table,
    ThrowIn,
    Variant,
    View,
)
from euchre.bidding import high_bid
from euchre.knowledge import is_boss, partners, unseen, voids, winning
from euchre.ranking import CardOrder
from euchre.search import sample_state
from euchre.stages import Giving

# The count: the top four trumps in order, other trumps, side aces, and suits that can be trumped.
TOP_TRUMPS, SMALL_TRUMP, SIDE_ACE, VOID = (12, 9, 8, 7), 6, 4, 2
TO_CALL, TO_GO_ALONE = 22, 32
# At a table of four, what the seat and the round are worth.
AGAINST_DEALER, SECOND_ROUND, NEXT, OPENING_LEAD = -2, 3, 4, 2
HARDER = {3: (3, 6), 5: (-2, 4), 6: (0, 6)}  # By players: added to TO_CALL and TO_GO_ALONE.
TO_CALL_WITH_DUMMY = {2: 0, 3: 12}  # By players. A dummy is worth so much that passing seldom pays.
NOTHING_TO_LOSE = 2  # When a euchre would cost the game, but so would the other side's call.
BARE_KING = 5  # Before the play, a void is worth discarding a king rather than a nine.
PARTNERS_BEST = 12  # What the best card of a partner adds to a lone hand.
PARTNERS_SHARE = 0.35  # In an auction, of the tricks that a hand cannot count on by itself.
LONE_RISK = 0.5  # The tricks by which a count may fall short of them all, and still go alone.
MOON_CARD = 0.6  # The tricks that each card from a partner adds to a lone hand.
STRETCH = 1.0  # The tricks by which to overbid, when a pass would hand over the game.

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
        order = view.contract and view.variant.card_order(view.contract).for_pack(view.variant.pack)
        if cards and order:
            if any(isinstance(action, Play) for action in legal):
                return Play(follow(view, cards, order) if view.trick else lead(view, cards, order))
            if any(isinstance(action, Discard) for action in legal):
                return Discard(least_useful(cards, view.hand, view.trump, order, BARE_KING))
            return Give(max(cards, key=order.strength))  # The best trump, or the highest card.
        if DefendAlone() in legal and Pass() in legal and order:
            strong = count(view, view.hand, view.trump, order)
            return DefendAlone() if strong >= TO_GO_ALONE else Pass()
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


def contract_if(table: Table, call: Call) -> Contract:
    """The contract if the seat to act made this call."""
    variant, seat = table.variant, table.to_act
    if table.phase is not Phase.AUCTION:
        return variant.make_contract(table, call)
    # It is too early to ask the variant, which may go by the winning bid.
    ours = variant.sides[variant.side_of(seat)]
    theirs = [other for other in range(variant.players) if other not in ours]
    return Contract(
        maker=seat, trump=call.suit, low=call.low, alone=False, makers=ours, defenders=theirs
    )


def order_if(table: Table, call: Call) -> CardOrder:
    return table.variant.card_order(contract_if(table, call)).for_pack(table.variant.pack)


def gifts(variant: Variant) -> int:
    """The cards that a lone maker's partner gives."""
    return sum(stage.cards for stage in variant.stages if isinstance(stage, Giving))


def count(view: View, hand: Sequence[Card], trump: Suit | None, order: CardOrder) -> int:
    """What five cards are worth with this trump."""
    _, higher = ranked_pack(tuple(view.variant.pack), order)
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


def bid(view: View) -> Action | None:
    """A call, if the hand is worth one or must make one. A pass, if it is worth waiting with."""
    variant, legal = view.variant, view.legal_actions
    calls = [action for action in legal if isinstance(action, Call)]
    if not calls:
        return None
    worth = {suit: worth_of_call(view, suit) for suit in dict.fromkeys(c.suit for c in calls)}
    suit = max(worth, key=lambda suit: worth[suit] + worth_of_seat(view, suit))
    first_seat = variant.players == 4 and view.seat == (view.dealer + 1) % 4
    # Going alone risks the hand, so it must offer points that the side still needs.
    scoring, needed = variant.scoring, view.points_needed
    gain = min(scoring.lone_march, needed[variant.side_of(view.seat)] if needed else inf)
    help_coming = PARTNERS_BEST * bool(gifts(variant))
    to_call, to_go_alone = HARDER.get(variant.players, (0, 0))
    to_go_alone += TO_GO_ALONE - help_coming - OPENING_LEAD * first_seat
    alone = worth[suit] >= to_go_alone and gain > scoring.march
    call = min((call for call in calls if call.suit is suit), key=lambda call: call.alone != alone)
    enough = TO_CALL + to_call - worth_of_seat(view, suit)
    if variant.dummy_sizes:
        enough = TO_CALL_WITH_DUMMY.get(variant.players, 0)
    if needed and variant.players == 4 and needed[1 - variant.side_of(view.seat)] <= scoring.made:
        enough -= NOTHING_TO_LOSE
    if call.alone:
        enough = to_go_alone - 4
    if Pass() not in legal:
        return call
    if first_seat and view.bidding_round == 1 and suit and view.hand:
        if any(call.alone for call in calls) and should_block(view, suit):
            return call
        # Wait with a hand that is as good in next: euchre the dealer, or call next first.
        if enough <= worth[suit] <= count_in(view, view.hand, suit.next):
            return Pass()
    return call if worth[suit] >= enough else None


def should_block(view: View, trump: Suit) -> bool:
    """Whether to order up and be euchred, as at 9-6 or 9-7, rather than lose to a loner."""
    scoring, needed, side_of = view.variant.scoring, view.points_needed, view.variant.side_of
    if not needed or needed[side_of(view.seat)] > scoring.made:
        return False
    if not max(scoring.march, scoring.euchre) < needed[side_of(view.dealer)] <= scoring.lone_march:
        return False
    # A guarded trump stops a loner. A side ace may, but is not enough against a bower.
    order = order_if(view, Call(trump))
    _, higher = ranked_pack(tuple(view.variant.pack), order)
    trumps = [card for card in view.hand if order.suit_of(card) is trump]
    if any(len(higher[card]) < len(trumps) for card in trumps):
        return False
    aces = [card for card in view.hand if not higher[card]]
    return not aces or bool(view.upcard and len(higher[view.upcard]) < 2)


def rescue(view: View) -> Action | None:
    """For a hand that is not worth a call: swap its worst cards, or else throw it in."""
    if swaps := [action for action in view.legal_actions if isinstance(action, GoUnder)]:
        trump = view.upcard.suit if view.upcard else None
        kept = {swap: [card for card in view.hand if card not in swap.cards] for swap in swaps}
        return max(swaps, key=lambda swap: count_in(view, kept[swap], trump))
    return ThrowIn() if ThrowIn() in view.legal_actions else None


def worth_of_call(view: View, suit: Suit | None) -> int:
    hand, order = list(view.hand), order_if(view, Call(suit))
    if view.bidding_round == 2 or not hand or view.upcard is None:
        return count(view, hand, suit, order)
    if view.seat == view.dealer:
        hand.append(view.upcard)
        hand.remove(least_useful(hand, hand, suit, order, BARE_KING))
        return count(view, hand, suit, order)
    # Ordering up gives the dealer a trump: a help from a partner, a threat from an opponent.
    _, higher = ranked_pack(tuple(view.variant.pack), order)
    gift = trump_points(len(higher[view.upcard])) // 2
    return count(view, hand, suit, order) + (gift - 1 if on_dealers_side(view) else -gift)


def worth_of_seat(view: View, suit: Suit | None) -> int:
    """What the passes so far say about the help that a partner will give."""
    if view.variant.players != 4:
        return 0
    if view.bidding_round == 1:
        return 0 if on_dealers_side(view) else AGAINST_DEALER
    # A side that turns a suit down seldom has its bowers: so call next against it, or cross.
    if suit and view.upcard and suit.next is view.upcard.suit:
        return SECOND_ROUND + (-NEXT if on_dealers_side(view) else NEXT)
    return SECOND_ROUND


def on_dealers_side(view: View) -> bool:
    return view.variant.side_of(view.seat) == view.variant.side_of(view.dealer)


def auction(view: View) -> Action | None:
    """Bid what the best call should take with a partner's help, and make that call."""
    variant, size, legal = view.variant, view.variant.hand_size, view.legal_actions
    if calls := [action for action in legal if isinstance(action, Call)]:
        return max(calls, key=lambda call: own_tricks(view, call))
    best = max(calls_to_come(view), key=lambda call: own_tricks(view, call))
    own = own_tricks(view, best)
    offers = [a for a in legal if isinstance(a, Bid | BidAlone) and a.call in (None, best)]
    lone = [action for action in offers if isinstance(action, BidAlone)]
    bids = [action for action in offers if isinstance(action, Bid)]
    tricks, high = own + PARTNERS_SHARE * (size - own), high_bid(view.bids)
    if bids and bids[0].tricks <= own and winner_if(view, int(own)) == "us":
        return bids[0]  # Nothing more is needed.
    risk = LONE_RISK + MOON_CARD * gifts(variant)
    if winner_if(view, min(round(tricks), size - 1)) == "them" and may_march(view, best):
        risk += STRETCH  # Even a bid that is made would leave them enough.
    if lone and own >= size - risk:
        return lone[0]
    if high and variant.side_of(high[0]) == variant.side_of(view.seat):
        tricks -= 0.5  # Taking the bid from a partner only raises the stakes.
    elif high and isinstance(high[1], Bid) and winner_if(view, size - high[1].tricks) == "them":
        tricks += STRETCH  # A pass would hand them the game.
    if not (bids := [action for action in bids if action.tricks <= tricks]):
        return None if Pass() in legal or not offers else offers[0]
    # A higher bid scores no more, and is only to shut others out.
    return bids[0] if view.seat == view.dealer else bids[-2:][0]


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
    _, higher = ranked_pack(tuple(view.variant.pack), order)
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
    copies, ranked = ranked_pack(tuple(view.variant.pack), order)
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


@lru_cache(maxsize=64)
def ranked_pack(pack: tuple[Card, ...], order: CardOrder) -> tuple[int, dict[Card, list[Card]]]:
    """How many of each card there are, and for each the different cards above it in its suit."""
    cards = dict.fromkeys(pack)
    return len(pack) // len(cards), {
        card: [c for c in cards if order.suit_of(c) is order.suit_of(card) and order.beats(c, card)]
        for card in cards
    }


def least_useful(
    cards: Sequence[Card], hand: Sequence[Card], trump: Suit | None, order: CardOrder, up: int = 3
) -> Card:
    """The card to throw away: keep trumps and aces, and go `up` some ranks to empty a suit."""
    suits = [order.suit_of(card) for card in hand]

    def use(card: Card) -> tuple[bool, bool, float]:
        suit, power = order.suit_of(card), order.strength(card)
        return suit is trump, power >= Rank.ACE.value, power + up * (suits.count(suit) > 1)

    return min(cards, key=use)


def is_good(view: View, card: Card, order: CardOrder) -> bool:
    """Whether a card is a boss, or of a suit that the opponents can neither follow nor trump."""
    if is_boss(view, card):
        return True
    if not (view.tricks and view.contract):
        return False
    friends = (view.seat, *partners(view), *view.contract.sitting_out)
    shown = [suits for seat, suits in enumerate(voids(view)) if seat not in friends]
    if not all(order.suit_of(card) in suits for suits in shown):
        return False
    trumps_out = any(order.suit_of(other) is view.trump for other in unseen(view))
    return not trumps_out or all(view.trump in suits for suits in shown)


def lead(view: View, cards: Sequence[Card], order: CardOrder) -> Card:
    trump, contract = view.trump, view.contract
    assert contract is not None
    cards = sorted(cards, key=order.strength)
    trumps = [card for card in cards if order.suit_of(card) is trump]
    side = [card for card in cards if card not in trumps]
    if not side:
        return trumps[-1]
    making = contract.maker in (view.seat, *partners(view))
    bosses = [card for card in side if is_good(view, card, order)]
    # A defender draws trumps only to run its hand, since its partner needs them too.
    may_draw = making or not partners(view) or sum(not is_boss(view, c) for c in cards) <= 1
    if trumps and may_draw and is_boss(view, trumps[-1]):
        return trumps[-1]
    # The makers lead one round of trumps, to clear the way for their aces.
    led = [[order.suit_of(card) for _, card in trick.plays] for trick in view.tricks]
    rounds = [suits for suits in led if suits[0] is trump]
    if trumps and making and not rounds:
        lone = len(contract.makers) == 1 < len(contract.defenders)
        needs = 2 if bosses and partners(view) else 3
        if view.seat != contract.maker or lone or len(trumps) >= needs:
            return trumps[-1]
    # A loner with a trump to spare keeps on for as long as anyone follows.
    elif len(trumps) >= 2 and making and contract.alone and rounds[-1].count(trump) > 1:
        return trumps[-1]
    if bosses:
        return bosses[-1]
    return side[-1] if view.seat == contract.maker else least_useful(side, view.hand, trump, order)


def follow(view: View, cards: Sequence[Card], order: CardOrder) -> Card:
    trump, contract, trick = view.trump, view.contract, view.trick
    team, played, ahead = (view.seat, *partners(view)), dict(trick), winning(view)
    assert contract is not None
    assert ahead is not None
    to_play = [
        s
        for s in range(view.variant.players)
        if s not in (view.seat, *played, *contract.sitting_out)
    ]
    last = all(seat in team for seat in to_play)
    if contract.undeclared and contract.maker not in team:  # Most of the unknown seats defend too.
        team += contract.undeclared
    best, ours = played[ahead], ahead in team
    winners = sorted((card for card in cards if order.beats(card, best)), key=order.strength)
    losers = [card for card in cards if card not in winners]
    if not winners or (ours and (last or is_good(view, best, order))):
        return least_useful(losers or cards, view.hand, trump, order)
    if order.suit_of(winners[0]) is not order.suit_of(trick[0][1]):
        # Boss trumps will win later anyway, so duck and give a partner the chance of this trick.
        beatable = not ours and order.suit_of(best) is not trump and not is_boss(view, best)
        spare = [card for card in losers if not is_boss(view, card)]
        if beatable and spare and set(team) & set(to_play) and is_boss(view, winners[0]):
            return least_useful(spare, view.hand, trump, order)
        # A loner keeps its best two to draw trumps, and trumps with the next, to be safe.
        alone = contract.alone and view.seat == contract.maker
        return winners[-3:][0] if alone and not last else winners[0]
    if last:
        return winners[0]
    if bosses := [card for card in winners if is_boss(view, card)]:
        return bosses[0]
    return least_useful(cards, view.hand, trump, order) if ours else winners[0]
