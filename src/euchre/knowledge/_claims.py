"""Whether a seat is sure of all the tricks that are left."""

from collections.abc import Sequence
from random import Random

from euchre._support.checks import check_type
from euchre.actions import Play
from euchre.cards import Card, in_pack_order
from euchre.core import Phase, View, rulebook_of
from euchre.dealing import from_left_of
from euchre.knowledge._counting import count_of
from euchre.ranking import CardOrder
from euchre.search import sample_state


def has_the_rest(view: View) -> bool:
    """Whether the seat can take every trick that is left, however the cards lie.

    It must be sure to win the trick that is under way or about to be led. Then it takes the rest
    by leading its trumps and then its other suits, each from the top.
    """
    contract = check_type("view", view, View).contract
    if view.phase is not Phase.PLAYING or contract is None or view.seat in contract.sitting_out:
        return False
    order, hand = view.variant.card_order(contract), view.hand
    on_lead = view.to_act == view.seat and not view.trick
    steps = [step for step in rulebook_of(view.variant).steps if step.stage.phase is Phase.PLAYING]
    if not all(step.usual_play(view.variant) and not step.extras for step in steps):
        return _sure_under_any_rules(view, order, on_lead)
    if on_lead:
        return _runs(view, order, hand)
    if mine := dict(view.trick).get(view.seat):
        return _wins(view, order, view.trick[0][1], mine) and _runs(view, order, hand)

    def answers(lead: Card) -> bool:
        return any(
            _wins(view, order, lead, card) and _runs(view, order, _without(hand, card))
            for card in order.playable(hand, lead)
        )

    leads = [view.trick[0][1]] if view.trick else count_of(view).may_hold(view.to_act)
    return all(map(answers, {order.suit_of(lead): lead for lead in leads}.values()))


def _without(hand: Sequence[Card], card: Card) -> list[Card]:
    rest = [*hand]
    rest.remove(card)
    return rest


def _wins(view: View, order: CardOrder, lead: Card, card: Card) -> bool:
    """Whether the seat's card is sure to take this trick, to a lead of that card's suit."""
    count, played = count_of(view), dict(view.trick)
    takers = (order.suit_of(lead), view.trump) if view.trump else (order.suit_of(lead),)
    leader = view.trick[0][0] if view.trick else view.to_act
    seats = from_left_of(leader - 1, view.variant.players)
    for seat in set(count.others):
        earlier = seats.index(seat) < seats.index(view.seat)
        for other in [played[seat]] if seat in played else count.may_hold(seat):
            # Of two equal cards, the first wins.
            beaten = not order.beats(card, other) if earlier else order.beats(other, card)
            if beaten and order.suit_of(other) in takers:
                return False
    return order.suit_of(card) in takers


def _threats(view: View, order: CardOrder, hand: Sequence[Card]) -> set[Card]:
    count = count_of(view)
    hidden = count.unseen + [card for card, _ in count.seen]
    return {card for card in hidden if any(order.beats(card, mine) for mine in hand)}


def _runs(view: View, order: CardOrder, hand: Sequence[Card]) -> bool:
    """Whether these cards all win, once the seat has the lead."""
    count = count_of(view)
    for card in in_pack_order(_threats(view, order, hand)):
        # It falls under the seat's own top cards, unless it has a guard for each.
        suit = [c for c in view.variant.pack if order.suit_of(c) is order.suit_of(card)]
        tops = sum([mine in suit and not order.beats(card, mine) for mine in hand])
        if any(count.could_hold(seat, [[card], *[suit] * tops]) for seat in count.others):
            return False
    return True


def _sure_under_any_rules(view: View, order: CardOrder, on_lead: bool) -> bool:
    """A variant's own rules may bring any card back, or deal the seat more."""
    mine = dict(view.trick).get(view.seat)
    cards = [*view.hand, *filter(None, [mine])]
    if _threats(view, order, cards):
        return False
    if not on_lead:
        count = count_of(view)
        others = [*count.unseen, *(card for card, _ in count.seen)]
        others += [card for seat, card in view.trick if seat != view.seat]
        if not all(order.beats(card, other) for card in cards for other in others):
            return False
    state = sample_state(view, Random(0))
    while plays := [a for a in view.variant.legal_actions(state) if isinstance(a, Play)]:
        state = view.variant.apply(state, plays[0])
    return len(state.tricks) == len(view.tricks) + len(cards)
