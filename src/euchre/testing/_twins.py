"""Games that differ only in cards that one seat has not seen."""

from collections import defaultdict
from collections.abc import Callable
from random import Random

from euchre.actions import Discard, IllegalActionError
from euchre.cards import Card
from euchre.dealing import Deal
from euchre.ranking import effective_suit
from euchre.state import State
from euchre.variants._engine import deal_hand


def this_hand(state: State) -> list[State]:
    """The states from this hand's deal to now."""
    states = []
    for earlier in state._past():
        states.append(earlier)
        if not earlier.bids:
            break
    return states[::-1]


def twin(state: State, seat: int | None, rng: Random) -> State | None:
    """The game with the cards unseen by a seat or a spectator moved about, if that is legal."""
    # Cards that keep to their suits cannot turn an earlier play into a revoke.
    return _reshuffled(state, seat, rng, lambda card: None) or _reshuffled(
        state, seat, rng, lambda card: effective_suit(card, state.trump)
    )


def _reshuffled(
    state: State, seat: int | None, rng: Random, kind: Callable[[Card], object]
) -> State | None:
    variant, deal = state.variant, state.deal
    played = {card for _, card in state.plays}
    seen = {deal.upcard, *played}
    if seat is not None:
        seen.update(state.hands[seat], state.discards[seat])
    unseen = defaultdict(list)
    for card in variant.pack:
        if card not in seen:
            unseen[kind(card)].append(card)
    swap: dict[Card, Card] = {}
    for cards in unseen.values():
        swap.update(zip(cards, rng.sample(cards, len(cards)), strict=True))
    hands, dummies = (
        [[swap.get(card, card) for card in pile] for pile in piles]
        for piles in (deal.hands, deal.dummies)
    )

    first, *later = this_hand(state)
    deals = (Deal(hands, deal.upcard, dummies),) * (first._hand_number + 1)
    key = rng.getrandbits(32)  # The seed is a secret too.
    other = deal_hand(variant, first._start._replace(seed=key, key=key, deals=deals), first._before)
    for step in later:
        action = step._action
        if isinstance(action, Discard) and other.to_act != seat:
            legal = variant.legal_actions(other)
            action = rng.choice(
                [a for a in legal if getattr(a, "card", None) not in played] or [action]
            )
        try:
            other = variant.apply(other, action) if action else other
        except IllegalActionError:
            return None
    return other
