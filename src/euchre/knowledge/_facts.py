"""The questions that a player asks during a hand."""

from euchre._support.caching import memoized
from euchre._support.checks import check_type
from euchre.cards import ALL_CARDS, Card, Suit, in_pack_order
from euchre.core import Phase, PublicView, View, rulebook_of, usual_play
from euchre.errors import EuchreError
from euchre.knowledge._count import count_of
from euchre.ranking import CardOrder


def unseen(view: PublicView) -> tuple[Card, ...]:
    """The cards that the seat has not seen, which could be anywhere hidden, in the pack's order.

    The upcard is never among them, though it may still be played: `is_boss` allows for that.
    """
    return in_pack_order(count_of(check_type("view", view, PublicView)).unseen)


def voids(view: PublicView) -> tuple[frozenset[Suit], ...]:
    """By seat, the suits that it has shown to be out of. The left bower is a trump."""
    shown: list[set[Suit]] = [set() for _ in check_type("view", view, PublicView).hand_sizes]
    for seat, cards, _ in count_of(view).voids:
        suit_of = _order(view).suit_of
        # A variant's own rule of play may have excused some cards from following.
        possible = {suit_of(card) for card in view.variant.pack if card not in cards}
        shown[seat].update(suit for suit in map(suit_of, cards) if suit and suit not in possible)
    return tuple(map(frozenset, shown))


def partners(view: View) -> tuple[int, ...]:
    """The other seats that play for this seat in this hand. Before the call, those of its side."""
    seat, contract = check_type("view", view, View).seat, view.contract
    if contract and seat not in contract.sitting_out:
        team = contract.makers if seat in contract.makers else contract.defenders
        return tuple(sorted([other for other in team if other != seat]))
    out = contract.sitting_out if contract else (seat,)
    return tuple(sorted(set(view.variant.sides[view.variant.side_of(seat)]).difference(out)))


def winning(view: PublicView) -> int | None:
    """The seat that is winning the trick on the table, or `None` if no card has been led."""
    trick = check_type("view", view, PublicView).trick
    return _order(view).trick_winner(trick) if trick else None


def is_boss(view: PublicView, card: Card) -> bool:
    """Whether no other seat in the hand can still play a higher card of this card's suit.

    A boss can still be trumped. Before trump is called there is no answer, and it is an error.
    """
    order = _order(check_type("view", view, PublicView))
    if not (higher := _higher(order, check_type("card", card, Card))):
        return True
    count = count_of(view)
    if not higher.isdisjoint(count.out):
        return False
    return usual_play(view) or higher.isdisjoint(count.in_play(count.voids))


def has_the_rest(view: View) -> bool:
    """Whether the seat is on lead, and can take every trick that is left however the cards lie.

    It takes them by leading its trumps and then its other suits, each from the top.
    """
    check_type("view", view, View)
    if view.phase is not Phase.PLAYING or view.to_act != view.seat or view.trick:
        return False
    order, count, rules = _order(view), count_of(view), rulebook_of(view.variant)
    steps = [step for step in rules.steps if step.stage.phase is Phase.PLAYING]
    hidden = count.unseen + [card for card, _ in count.seen]
    threats = {card for card in hidden if any(order.beats(card, mine) for mine in view.hand)}
    if not all(step.usual_play(view.variant) and not step.extras for step in steps):
        return not threats  # A variant's own rules may bring any card back.
    for card in in_pack_order(threats):
        # It falls under the seat's own top cards, unless it has a guard for each.
        suit = [c for c in view.variant.pack if order.suit_of(c) is order.suit_of(card)]
        tops = sum([mine in suit and not order.beats(card, mine) for mine in view.hand])
        wanted = [[card], *[suit] * tops]
        if any(count.could_hold(seat, wanted) for seat in count.others):
            return False
    return True


def _order(view: PublicView) -> CardOrder:
    if view.contract is None:
        raise EuchreError("trump has not been called yet, so the cards have no order")
    return view.variant.card_order(view.contract)


@memoized
def _higher(order: CardOrder, card: Card) -> frozenset[Card]:
    suit = order.suit_of(card)
    return frozenset([c for c in ALL_CARDS if order.suit_of(c) is suit and order.beats(c, card)])
