"""Games that differ only in cards that one seat has not seen."""

from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random

from euchre.actions import Action, IllegalActionError, named_cards
from euchre.cards import Card, in_pack_order
from euchre.core.engine import redealt
from euchre.core.rulebook import rulebook
from euchre.core.state import State
from euchre.core.view import PublicView, seat_view, spectator_view


def this_hand(state: State) -> list[State]:
    """The states from this hand's deal to now."""
    states = [state]
    while (earlier := states[-1].previous) and earlier.hand_number == state.hand_number:
        states.append(earlier)
    return states[::-1]


def twin(state: State, seat: int | None, rng: Random) -> State | None:
    """The game with the cards unseen by a seat or a spectator moved about, if that is legal."""
    if other := _reshuffled(state, seat, rng, lambda card: None):
        return other
    # Cards that keep to their suits cannot turn an earlier play into a revoke.
    order = state.contract and state.variant.card_order(state.contract)
    return _reshuffled(state, seat, rng, order.suit_of if order else lambda card: card.suit)


def _seen(state: State, seat: int | None) -> PublicView:
    """What the engine shows, whatever the variant's own `view` does."""
    return spectator_view(state) if seat is None else seat_view(state, seat, ())


def _reshuffled(
    state: State, seat: int | None, rng: Random, kind: Callable[[Card], object]
) -> State | None:
    view, layout = _seen(state, seat), rulebook(state.variant).layout
    seen = {state.upcard, *getattr(view, "hand", ()), *(card for _, card in state.plays)}
    seen.update(card for move in view.moves for card in move.cards or ())
    seen.update(card for _, action in view.turns if action for card in named_cards(action))
    unseen = defaultdict(list)
    for card, copies in Counter(layout.pack).items():
        if card not in seen:
            unseen[kind(card), copies].append(card)
    swap: dict[Card, Card] = {}
    for cards in unseen.values():
        swap.update(zip(cards, rng.sample(cards, len(cards)), strict=True))

    first, deal = this_hand(state)[0], state.deal
    piles = [*deal.hands, *deal.dummies, (deal.upcard,) if deal.upcard else ()]
    swapped = layout.deal([in_pack_order(swap.get(card, card) for card in pile) for pile in piles])
    other = redealt(first, swapped, rng.getrandbits(32))  # The seed is a secret too.
    played = {card for _, card in state.plays}
    for (_, shown), (_, taken) in zip(view.turns, state.turns, strict=True):
        action = shown or _another(other, taken, played, rng)
        try:
            other = state.variant.apply(other, action) if action else other
        except IllegalActionError:
            return None
    # A seat that is handed other cards is right to notice.
    return other if _cards_shown(_seen(other, seat)) == _cards_shown(view) else None


def _another(state: State, taken: Action | None, played: set[Card], rng: Random) -> Action | None:
    """Any face-down action, but not one that parts with a card which is played later."""
    legal = [action for action in state.variant.legal_actions(state) if action.face_down]
    if taken and played.intersection(named_cards(taken)):
        return taken
    return rng.choice([a for a in legal if played.isdisjoint(named_cards(a))] or [taken])


def _cards_shown(view: PublicView) -> list[tuple[Card, ...]]:
    return [move.cards for move in view.moves if move.cards]
