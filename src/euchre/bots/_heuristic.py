"""A club player's rules of thumb. It uses only public names, so copy it to start your own bot."""

from collections.abc import Sequence
from random import Random

import attrs

from euchre import (
    Action,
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
from euchre.ranking import effective_suit, is_trump, strength, trick_winner

# The count: trumps by rank (both bowers are jacks), side aces, and suits that can be trumped.
TRUMP_POINTS = {Rank.JOKER: 13, Rank.JACK: 9, Rank.ACE: 8, Rank.KING: 7}
SMALL_TRUMP, RIGHT_BOWER_BONUS, SIDE_ACE, VOID = 6, 3, 4, 2
TO_CALL, TO_GO_ALONE = 22, 32
TO_CALL_WITH_DUMMY = 0  # The dummy is worth so much that passing it up seldom pays.
PARTNERS_BEST = 12  # What the best card of a partner adds to a lone hand.
FAMILIAR = (Pass, Call, GoUnder, ThrowIn, Discard, Give, DefendAlone, Play)


@attrs.frozen
class HeuristicBot:
    """Counts points to bid, and plays by the maxims: quick, sound and predictable."""

    def __call__(self, view: View, rng: Random) -> Action:
        legal = view.legal_actions
        if not legal:
            raise EuchreError(f"seat {view.seat} has nothing to decide: it is not its turn")
        if len(legal) == 1:
            return legal[0]
        if (suggested := suggestion(view)) and suggested in legal:
            return suggested
        cards = [action.card for action in legal if isinstance(action, Play | Discard | Give)]
        if any(isinstance(action, Play) for action in legal):
            return Play(follow(view, cards) if view.trick else lead(view, cards))
        if any(isinstance(action, Discard) for action in legal):
            return Discard(least_useful(cards, view.hand, view.trump))
        if any(isinstance(action, Give) for action in legal):
            return Give(most_useful(cards, view.trump))
        if DefendAlone() in legal and Pass() in legal:
            return DefendAlone() if count(view.hand, view.trump) >= TO_GO_ALONE else Pass()
        return bid(view) or rescue(view) or (Pass() if Pass() in legal else legal[0])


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
    alone = worth[suit] + help_coming >= TO_GO_ALONE and gain > scoring.march
    call = min((call for call in calls if call.suit is suit), key=lambda call: call.alone != alone)
    enough = TO_CALL_WITH_DUMMY if view.variant.dummy_sizes else TO_CALL
    if call.alone:
        enough = TO_GO_ALONE - 4 - help_coming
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
    if view.bidding_round == 2 or not (view.upcard and hand):
        return count(hand, suit)
    if view.seat == view.dealer:
        hand.append(view.upcard)
        hand.remove(least_useful(hand, hand, suit))
        return count(hand, suit)
    # Ordering up gives the dealer a trump: a help from a partner, a threat from an opponent.
    gift = trump_points(view.upcard, suit) // 2
    partner_deals = view.variant.side_of(view.dealer) == view.variant.side_of(view.seat)
    return count(hand, suit) + (gift - 1 if partner_deals else -gift)


def least_useful(cards: Sequence[Card], hand: Sequence[Card], trump: Suit | None) -> Card:
    """The card to throw away: keep trumps and aces, and empty a suit if you can."""
    suits = [effective_suit(card, trump) for card in hand]

    def use(card: Card) -> tuple[bool, bool, int]:
        guarded = suits.count(effective_suit(card, trump)) > 1
        return is_trump(card, trump), card.rank is Rank.ACE, strength(card, trump) + 3 * guarded

    return min(cards, key=use)


def most_useful(cards: Sequence[Card], trump: Suit | None) -> Card:
    """The card for a partner who goes alone: the best trump, or else the highest card."""
    return max(cards, key=lambda card: strength(card, trump))


def lead(view: View, cards: Sequence[Card]) -> Card:
    trump, contract = view.trump, view.contract
    assert contract is not None
    cards = sorted(cards, key=lambda card: strength(card, trump))
    trumps = [card for card in cards if is_trump(card, trump)]
    side = [card for card in cards if card not in trumps]
    out = still_out(view)
    if not side or (trumps and is_boss(trumps[-1], out, trump)):
        return trumps[-1]
    # The makers lead one round of trumps, to clear the way for their aces.
    drawn = any(is_trump(trick.plays[0][1], trump) for trick in view.tricks)
    strong = view.seat != contract.maker or contract.alone or len(trumps) >= 3
    if trumps and view.seat in contract.makers and strong and not drawn:
        return trumps[-1]
    if bosses := [card for card in side if is_boss(card, out, trump)]:
        return bosses[-1]
    return side[-1] if view.seat == contract.maker else least_useful(side, view.hand, trump)


def follow(view: View, cards: Sequence[Card]) -> Card:
    trump, contract, trick = view.trump, view.contract, view.trick
    assert contract is not None
    team = contract.makers if view.seat in contract.makers else contract.defenders
    played = dict(trick)
    last = all(seat in played or seat in team for seat in contract.makers + contract.defenders)
    winning, out = trick_winner(trick, trump), still_out(view)
    winners = [c for c in cards if trick_winner([*trick, (view.seat, c)], trump) == view.seat]
    winners.sort(key=lambda card: strength(card, trump))
    partner_has_it = winning in team and (last or is_boss(played[winning], out, trump))
    if partner_has_it or not winners:
        return least_useful([c for c in cards if c not in winners] or cards, view.hand, trump)
    trumping = effective_suit(winners[0], trump) is not effective_suit(trick[0][1], trump)
    if last or trumping:
        return winners[0]
    if bosses := [card for card in winners if is_boss(card, out, trump)]:
        return bosses[0]
    return least_useful(cards, view.hand, trump) if winning in team else winners[0]


def still_out(view: View) -> set[Card]:
    """The cards that someone else might yet play."""
    seen = {*view.hand, *view.own_discards, *(card for _, card in view.plays)}
    if view.bidding_round == 2:
        seen.add(view.upcard)
    return set(view.variant.pack) - seen


def is_boss(card: Card, out: set[Card], trump: Suit | None) -> bool:
    """Whether no card still out is higher in the same suit."""
    suit, power = effective_suit(card, trump), strength(card, trump)
    return not any(effective_suit(c, trump) is suit and strength(c, trump) > power for c in out)
