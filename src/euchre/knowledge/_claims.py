"""Whether a seat is sure of all the tricks that are left."""

from collections.abc import Sequence

from euchre._support.checks import check_type
from euchre.cards import Card
from euchre.core import Phase, Ranks, View, cards_may_move, ranks_of, usual_play
from euchre.dealing import from_left_of
from euchre.knowledge._counting import may_hold, others_in
from euchre.ranking import CardOrder
from euchre.search.hidden import hidden_in
from euchre.search.lanes import tricks_left
from euchre.search.voids import voids_in


def has_the_rest(view: View) -> bool:
    """Whether the seat can take every trick that is left, however the cards lie.

    It must be sure to win the trick that is under way or about to be led. Then it takes the rest
    by leading its trumps and then its other suits, each from the top.
    """
    contract = check_type("view", view, View).contract
    if view.phase is not Phase.PLAYING or contract is None or view.seat in contract.sitting_out:
        return False
    ranks, hand = ranks_of(view.variant, contract), view.hand
    order, played = ranks.order, dict(view.trick)
    if cards_may_move(view) or tricks_left(view, contract) < 0:
        return False
    on_lead = view.to_act == view.seat and not view.trick
    if not usual_play(view):
        return _sure_whatever_is_played(view, order, on_lead)
    if on_lead:
        return _runs(view, ranks, hand)
    if mine := played.get(view.seat):
        return _wins(view, order, view.trick[0][1], mine) and _runs(view, ranks, hand)

    def answers(lead: Card) -> bool:
        return any(
            _wins(view, order, lead, card) and _runs(view, ranks, _without(hand, card))
            for card in order.playable(hand, lead)
        )

    leads = [view.trick[0][1]] if view.trick else may_hold(view, view.to_act)
    return all(map(answers, {order.suit_of(lead): lead for lead in leads}.values()))


def _without(hand: Sequence[Card], card: Card) -> list[Card]:
    rest = [*hand]
    rest.remove(card)
    return rest


def _wins(view: View, order: CardOrder, lead: Card, card: Card) -> bool:
    """Whether the seat's card is sure to take this trick, to a lead of that card's suit."""
    played = dict(view.trick)
    takers = (order.suit_of(lead), view.trump) if view.trump else (order.suit_of(lead),)
    leader = view.trick[0][0] if view.trick else view.to_act
    seats = from_left_of(leader - 1, view.variant.players)
    for seat in others_in(view):
        earlier = seats.index(seat) < seats.index(view.seat)
        for other in [played[seat]] if seat in played else may_hold(view, seat):
            # Of two equal cards, the first wins.
            beaten = not order.beats(card, other) if earlier else order.beats(other, card)
            if beaten and order.suit_of(other) in takers:
                return False
    return order.suit_of(card) in takers


def _runs(view: View, ranks: Ranks, hand: Sequence[Card]) -> bool:
    """Whether these cards all win, once the seat has the lead."""
    hidden, copies, beats = hidden_in(view), ranks.pack.copies, ranks.order.beats
    for seat in others_in(view):
        for card in may_hold(view, seat):
            if any(beats(card, mine) for mine in hand):
                # It falls under the seat's own top cards, unless it has a guard for each.
                suit = ranks.suit_of(card)
                tops = sum(bool(copies[mine] & suit) and not beats(card, mine) for mine in hand)
                if hidden.could_hold(seat, copies[card], suit, 1 + tops, voids_in(view)):
                    return False
    return True


def _sure_whatever_is_played(view: View, order: CardOrder, on_lead: bool) -> bool:
    """A variant's own rule may let any card be played to any trick, or forbid any lead."""
    ours = [*view.hand, *(card for seat, card in view.trick if seat == view.seat)]
    theirs = [card for seat in others_in(view) for card in may_hold(view, seat)]
    theirs += [card for seat, card in view.trick if seat != view.seat]
    if on_lead:
        return not any(order.beats(other, card) for card in ours for other in theirs)
    return all(order.beats(card, other) for card in ours for other in theirs)
