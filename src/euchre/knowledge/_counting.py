"""Counting the cards, and the questions that a player then asks during a hand."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property

from euchre._support.caching import latest, memoized
from euchre._support.checks import check_type
from euchre.actions import Give
from euchre.cards import ALL_CARDS, Card, Pile, Suit, in_pack_order
from euchre.core import Phase, PublicView, View, rulebook_of, usual_play
from euchre.dealing import Layout
from euchre.errors import EuchreError
from euchre.ranking import CardOrder
from euchre.search.hidden import Void, shown_voids
from euchre.search.sampling import voids_in

_dealt = memoized(Layout.sizes)


class Count:
    """The cards that are neither played nor in the viewer's hand.

    A card may be listed for a pile that it cannot be in, but is never left out of the one it is in.
    The sampler's `Hidden` is exact, and too slow to ask at every turn.
    """

    def __init__(self, view: PublicView) -> None:
        rules = rulebook_of(view.variant)
        self.view = view
        self.unseen = list(rules.layout.pack)
        self.seen: list[tuple[Card, set[Pile]]] = []  # Each with the piles that it may be in.
        self.sizes = _dealt(rules.layout).copy()
        if view.upcard:
            self.unseen.remove(view.upcard)
            self.seen.append((view.upcard, {Pile.upcard()}))
        for move in view.moves:
            source, target = move.source, move.target
            if move.cards:
                for card in move.cards:
                    self._take(card, source)
                self.seen += [(card, {target}) for card in move.cards]
            else:
                for _, piles in self.seen:
                    if source in piles:
                        if move.count == self.sizes[source]:
                            piles.remove(source)
                        piles.add(target)
            self.sizes[source] -= move.count
            self.sizes[target] = self.sizes.get(target, 0) + move.count

        hands = [*map(Pile.hand, range(rules.players))]
        self.sizes.update(zip(hands, view.hand_sizes, strict=True))
        shown, own = view.plays, None
        if isinstance(view, View):
            own = view.seat
            shown += tuple([(own, card) for card in view.hand])
            self.sizes[hands[own]] -= len(view.hand)
        followed = [card for card, _ in self.seen]
        for seat, card in shown:
            if card in followed:
                self._take(card, hands[seat])
            else:
                self.unseen.remove(card)

        # Before the play, a seat that will sit out may still give a card to one that will not.
        giving = view.phase is not Phase.PLAYING and Give in rules.kinds
        out = view.contract.sitting_out if view.contract and not giving else ()
        self.others = [seat for seat in range(rules.players) if seat != own and seat not in out]
        self.out = self.in_play(shown_voids(view))  # If everyone has had to follow suit.

    @cached_property
    def voids(self) -> list[Void]:
        """Those that the variant's rule of play bears out. Asking a rule of its own is slow."""
        return voids_in(self.view)

    def _take(self, card: Card, pile: Pile) -> None:
        """A card is seen to leave a pile."""
        copies = [entry for entry in self.seen if entry[0] is card and pile in entry[1]]
        if not copies:
            self.unseen.remove(card)
            return
        self.seen.remove(copies[0])
        for _, piles in copies[1:]:  # Either copy may be the one that is left.
            piles |= copies[0][1]

    def in_play(self, voids: Iterable[Void]) -> set[Card]:
        """The cards that another seat may yet play."""
        held = {seat: self._may_be_in(Pile.hand(seat)) for seat in self.others}
        for seat, cards, _ in voids:
            if seat in held:
                held[seat].difference_update(cards)
        return set().union(*held.values())

    def may_hold(self, seat: int) -> set[Card]:
        barred = [void.cards for void in self.voids if void.seat == seat]
        return self._may_be_in(Pile.hand(seat)).difference(*barred)

    def _may_be_in(self, pile: Pile) -> set[Card]:
        cards, room = set(), self.sizes[pile]
        if room:
            for card, piles in self.seen:
                if pile in piles:
                    cards.add(card)
                    room -= len(piles) == 1
        return cards.union(self.unseen) if room else cards

    def could_hold(self, seat: int, wanted: Sequence[Container[Card]]) -> bool:
        """Whether a seat can hold a card from each of `wanted`, and every other pile be filled."""
        cards = [(card, set(self.sizes)) for card in self.unseen] + self.seen
        places: list[list[int]] = []  # For each place in each pile, the cards that could fill it.
        for pile, size in self.sizes.items():
            barred = {
                card for void in self.voids if Pile.hand(void.seat) == pile for card in void.cards
            }
            fit = [
                n for n, (card, piles) in enumerate(cards) if pile in piles and card not in barred
            ]
            if pile == Pile.hand(seat):
                places += [[n for n in fit if cards[n][0] in choice] for choice in wanted]
                size -= len(wanted)
            places += [fit] * size
        return _can_fill(places)


def _can_fill(places: list[list[int]]) -> bool:
    """Whether each place can have a different one of its cards: a bipartite matching."""
    filled: dict[int, list[int]] = {}

    def fill(place: list[int], tried: set[int]) -> bool:
        for card in sorted(place, key=filled.__contains__):
            if card not in tried:
                tried.add(card)
                if card not in filled or fill(filled[card], tried):
                    filled[card] = place
                    return True
        return False

    return all(fill(place, set()) for place in places)


count_of = latest(Count)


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
    """The other seats that are sure to play for this one. Before the call, those of its side."""
    seat, contract = check_type("view", view, View).seat, view.contract
    if contract is None or seat in contract.sitting_out:
        out = contract.sitting_out if contract else (seat,)
        return tuple(sorted(set(view.variant.sides[view.variant.side_of(seat)]).difference(out)))
    team = contract.makers if seat in contract.makers else contract.defenders
    if seat in contract.undeclared and (contract.called is None or contract.called in view.hand):
        team = contract.makers if contract.called else ()
    elif contract.called and contract.undeclared and seat not in contract.makers:
        count = count_of(view)
        team += tuple(s for s in contract.undeclared if contract.called not in count.may_hold(s))
    return tuple(sorted({*team} - {seat}))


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


def _order(view: PublicView) -> CardOrder:
    if view.contract is None:
        raise EuchreError("trump has not been called yet, so the cards have no order")
    return view.variant.card_order(view.contract)


@memoized
def _higher(order: CardOrder, card: Card) -> frozenset[Card]:
    suit = order.suit_of(card)
    return frozenset([c for c in ALL_CARDS if order.suit_of(c) is suit and order.beats(c, card)])
