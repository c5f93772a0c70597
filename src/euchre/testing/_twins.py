"""The same game with some of its hidden cards elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import NamedTuple

import attrs

from euchre.actions import Action, IllegalActionError, named_cards
from euchre.cards import Card, in_pack_order
from euchre.core import (
    PublicView,
    State,
    replayed,
    rulebook_of,
    seat_view,
    spectator_view,
    this_hand,
)
from euchre.core.what_if import redealt
from euchre.dealing import Deal
from euchre.variants import Variant


def restarted(first: State, variant: Variant, deal: Deal) -> State:
    """A hand's first state with this deal, in a game that has been the same until then."""
    earlier = [hand[0].deal for hand in first.variant.replay_hands(first)[:-1]]
    start = attrs.evolve(first.start, deals=(*earlier, deal))
    return replayed(variant, start, [action for _, action in first.history])


def seen(state: State, seat: int | None) -> PublicView:
    """What the engine shows, whatever the variant's own `view` does."""
    return spectator_view(state) if seat is None else seat_view(state, seat, ())


def cards_seen(view: PublicView) -> set[Card]:
    cards = {view.upcard, *getattr(view, "hand", ()), *(card for _, card in view.plays)}
    cards.update(card for move in view.moves for card in move.cards or ())
    cards.update(card for _, action in view.turns if action for card in named_cards(action))
    return set(filter(None, cards))


class Change(NamedTuple):
    """How a twin differs, in what one seat cannot see."""

    swap: Mapping[Card, Card]
    """Each card, and the one that is dealt in its place."""
    seed: int
    choices: int | None
    """Seeds the others' face-down actions. Without it, each names the cards that it did."""


def changes(state: State, seat: int | None, rng: Random) -> Iterator[Change]:
    """Shuffles of the unseen cards: any, and then one that is more likely to be legal."""
    # Cards that keep to their suits cannot turn an earlier play into a revoke.
    order = state.contract and state.variant.card_order(state.contract)
    kinds: list[Callable[[Card], object]] = [bool, order.suit_of if order else lambda c: c.suit]
    known = cards_seen(seen(state, seat))
    for kind in kinds:
        unseen = defaultdict(list)
        for card, copies in Counter(rulebook_of(state.variant).layout.pack).items():
            if card not in known:
                unseen[kind(card), copies].append(card)
        swap: dict[Card, Card] = {}
        for cards in unseen.values():
            swap.update(zip(cards, rng.sample(cards, len(cards)), strict=True))
        yield Change(swap, rng.getrandbits(32), rng.getrandbits(32))  # The seed is a secret too.


def twin(state: State, seat: int | None, change: Change) -> State | None:
    """The game after a change that a seat or a spectator cannot see, if that is legal."""
    deal, view = state.deal, seen(state, seat)
    piles = [*deal.hands, *deal.dummies, (deal.upcard,) if deal.upcard else ()]
    swapped = [in_pack_order(change.swap.get(card, card) for card in pile) for pile in piles]
    first = redealt(
        this_hand(state)[0], rulebook_of(state.variant).layout.deal(swapped), change.seed
    )
    other = played_again(state, view, first, change)
    # A seat that is handed other cards is right to notice.
    return other if other and _cards_shown(seen(other, seat)) == _cards_shown(view) else None


def played_again(state: State, view: PublicView, other: State, change: Change) -> State | None:
    """This hand's actions, after another deal. Those that the view does not show may be others."""
    played = {card for _, card in state.plays}
    rng = None if change.choices is None else Random(change.choices)
    for (_, shown), (_, taken) in zip(view.turns, state.turns, strict=True):
        assert taken is not None
        try:
            other = state.variant.apply(other, shown or _another(other, taken, played, change, rng))
        except IllegalActionError:
            return None
    return other


def _another(
    state: State, taken: Action, played: set[Card], change: Change, rng: Random | None
) -> Action:
    """A face-down action, but not one that parts with a card which is played later."""
    if played.intersection(named_cards(taken)):
        return taken
    legal = [action for action in state.variant.legal_actions(state) if action.face_down]
    if rng:
        return rng.choice([a for a in legal if played.isdisjoint(named_cards(a))] or [taken])
    cards = {change.swap.get(card, card) for card in named_cards(taken)}
    return next((a for a in legal if cards and cards == {*named_cards(a)}), taken)


def _cards_shown(view: PublicView) -> list[tuple[Card, ...]]:
    return [move.cards for move in view.moves if move.cards]
