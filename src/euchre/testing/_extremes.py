"""Extreme hands, which a shuffle seldom deals and a rule's author seldom thinks of."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import Final, TypeAlias

from euchre.cards import ALL_CARDS, Card, Pile, Rank, Suit, in_pack_order
from euchre.core import Phase, State, rulebook_of, this_hand, usual_play
from euchre.dealing import dealt_to
from euchre.ranking import is_trump, strength
from euchre.testing._twins import Change, cards_seen, played_again, restarted, seen

Hand: TypeAlias = tuple[Card, ...]


def _tastes() -> Iterator[Callable[[Card], int]]:
    yield lambda card: card.rank.value  # All low.
    yield lambda card: -card.rank.value  # All high.
    yield lambda card: card.rank is not Rank.JACK
    for suit in Suit:
        yield from _tastes_in(suit)


def _tastes_in(suit: Suit) -> Iterator[Callable[[Card], int]]:
    yield lambda card: card.suit is not suit or card.rank is Rank.JOKER  # One suit, as printed.
    yield lambda card: -strength(card, suit)  # All trumps, from the top.
    yield lambda card: is_trump(card, suit)  # None.


EXTREMES: Final = [{card: taste(card) for card in ALL_CARDS}.__getitem__ for taste in _tastes()]
"""Sort keys, each of which brings the cards of one kind of hand to the front."""


def extreme_hands(state: State, rng: Random) -> list[Hand]:
    """Hands that the seat to act might hold instead, as far as the cards on show allow."""
    hand, public = state.hands[state.to_act], seen(state, None)
    shown = cards_seen(public).difference(card for _, card in state.plays)
    pool = Counter(rulebook_of(state.variant).layout.pack) - Counter(
        card for _, card in state.plays
    )
    free = [card for card in pool.elements() if card not in shown]
    rng.shuffle(free)
    kept = [card for card in hand if card in shown]
    hands = ([*kept, *sorted(free, key=taste)[: len(hand) - len(kept)]] for taste in EXTREMES)
    return list(dict.fromkeys(map(in_pack_order, hands)))


def dealt_instead(state: State, hand: Hand) -> State | None:
    """The same position by legal play, from a deal that gives the seat to act this hand there."""
    layout, own = rulebook_of(state.variant).layout, Pile.hand(state.to_act)
    piles = {pile: [*dealt_to(pile, state.deal, layout.pack)] for pile in layout.sizes()}
    held, wanted = Counter(state.cards_in(own)), Counter(hand)
    swap: dict[Card, Card] = {}
    for old, new in zip((held - wanted).elements(), (wanted - held).elements(), strict=True):
        # With equal cards, the copy that leaves is the seat's own and the one that comes is not.
        here = max(piles, key=lambda pile: (old in piles[pile], pile == own))
        there = max(piles, key=lambda pile: (new in piles[pile], pile != own))
        piles[here][piles[here].index(old)], piles[there][piles[there].index(new)] = new, old
        swap |= {old: new, new: old}
    deal = layout.deal([in_pack_order(cards) for cards in piles.values()])
    with suppress(Exception):  # A hook fails on the way, where these hands are tried too.
        first = restarted(this_hand(state)[0], state.variant, deal)
        return played_again(state, seen(state, None), first, Change(swap, state.start.seed, None))
    return None


def only_plays_cards(state: State) -> bool:
    """Whether the seat to act can only play a card by the usual rule, which no hand can break."""
    extras = any(
        step.extras for step in rulebook_of(state.variant).steps if step.stage.phase is state.phase
    )
    return state.phase is Phase.PLAYING and usual_play(state) and not extras
