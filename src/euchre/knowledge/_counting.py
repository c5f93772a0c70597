"""Counting the cards, and the questions that a player then asks during a hand."""

from collections import Counter
from collections.abc import Iterable

from euchre._support.caching import latest
from euchre._support.checks import check_type
from euchre.actions import Give
from euchre.cards import Card, Suit
from euchre.core import Phase, PublicView, Ranks, View, cards_may_move, ranks_of, rulebook_of
from euchre.errors import EuchreError
from euchre.search.hidden import Void, hidden_in
from euchre.search.voids import shown_voids, voids_in


def others_in(view: PublicView) -> list[int]:
    """The other seats whose cards may yet be played."""
    rules, own = rulebook_of(view.variant), view.seat if isinstance(view, View) else None
    # Before the play, a seat that will sit out may still give a card to one that will not.
    giving = view.phase is not Phase.PLAYING and Give in rules.kinds
    out = view.contract.sitting_out if view.contract and not giving else ()
    return [seat for seat in range(rules.players) if seat != own and seat not in out]


def may_hold(view: PublicView, seat: int) -> tuple[Card, ...]:
    """It may list a card that the seat cannot hold, but never leaves out one that it does."""
    cards = hidden_in(view).may_hold([seat], voids_in(view))
    return rulebook_of(view.variant).pack.cards_in(cards)


def _in_play(view: PublicView, voids: Iterable[Void]) -> int:
    return hidden_in(view).may_hold(others_in(view), voids)


@latest
def _surely_in_play(view: PublicView) -> int:
    return _in_play(view, shown_voids(view))


def unseen(view: PublicView) -> tuple[Card, ...]:
    """The cards that the seat has not seen, which could be anywhere hidden, in the pack's order.

    The upcard is never among them, though it may still be played: `is_boss` allows for that.
    """
    cards = hidden_in(check_type("view", view, PublicView)).unseen()
    return rulebook_of(view.variant).pack.cards_in(cards)


def voids(view: PublicView) -> tuple[frozenset[Suit], ...]:
    """By seat, the suits that it has shown to be out of. The left bower is a trump."""
    shown: list[set[Suit]] = [set() for _ in check_type("view", view, PublicView).hand_sizes]
    for seat, cards, _ in voids_in(view):
        ranks = _ranks(view)
        for card in ranks.pack.cards_in(cards):
            # A variant's own rule of play may have excused some of the suit from following.
            if not ranks.suit_of(card) & ~cards and (suit := ranks.order.suit_of(card)):
                shown[seat].add(suit)
    return tuple(map(frozenset, shown))


def partners(view: View) -> tuple[int, ...]:
    """The other seats that are known to be on this one's team now. Before the call, its side."""
    seat, contract = check_type("view", view, View).seat, view.contract
    if contract is None or seat in contract.sitting_out:
        out = contract.sitting_out if contract else (seat,)
        return tuple(sorted(set(view.variant.sides[view.variant.side_of(seat)]).difference(out)))
    team = contract.makers if seat in contract.makers else contract.defenders
    if seat in contract.undeclared and (contract.called is None or contract.called in view.hand):
        team = contract.makers if contract.called else ()
    elif contract.called and contract.undeclared and seat not in contract.makers:
        team += tuple(s for s in contract.undeclared if contract.called not in may_hold(view, s))
    return tuple(sorted({*team} - {seat}))


def winning(view: PublicView) -> int | None:
    """The seat that is winning the trick on the table, or `None` if no card has been led."""
    trick = check_type("view", view, PublicView).trick
    return _ranks(view).order.trick_winner(trick) if trick else None


def is_boss(view: PublicView, card: Card) -> bool:
    """Whether no other seat in the hand can still play a higher card of this card's suit.

    A boss can still be trumped. Before trump is called there is no answer, and it is an error.
    """
    ranks = _ranks(check_type("view", view, PublicView))
    if check_type("card", card, Card) not in ranks.pack.copies:
        raise EuchreError(f"the {card.name} is not in this game's pack")
    higher = ranks.suit_of(card) & ranks.beaten_by(card)
    if cards_may_move(view):
        own = view.hand if isinstance(view, View) else ()
        out = Counter(ranks.pack.cards) - Counter([*own, *(card for _, card in view.plays)])
        return not higher & ranks.pack.every(out)
    # Proving the voids can be slow, so it is left until they would decide the answer.
    return not higher or not (
        higher & _surely_in_play(view) or higher & _in_play(view, voids_in(view))
    )


def _ranks(view: PublicView) -> Ranks:
    if view.contract is None:
        raise EuchreError("trump has not been called yet, so the cards have no order")
    return ranks_of(view.variant, view.contract)
