"""The law that a seat learns nothing from cards that it has not seen."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

import attrs

from euchre.actions import Action, named_cards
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
from euchre.core.source_code import state_code
from euchre.core.what_if import face_down_actions, redealt
from euchre.dealing import Deal
from euchre.reasons import IllegalActionError
from euchre.testing._faults import Fault, facts, knowledge, probes, short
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
    # A card that an action only names, as in calling a partner, could still be anywhere.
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
    layout, view = rulebook_of(state.variant).layout, seen(state, seat)
    piles = layout.piles(state.deal).values()
    swapped = [in_pack_order(change.swap.get(card, card) for card in pile) for pile in piles]
    first = redealt(this_hand(state)[0], layout.deal(swapped), change.seed)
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
            # Everyone sees how many cards move, so only a choice that moves as many is hidden.
            alike = [] if shown else face_down_actions(other, view.moves)
            action = shown or _another(alike, taken, played, change, rng)
            other = state.variant.apply(other, action)
        except IllegalActionError:
            return None
    return other


def _another(
    legal: list[Action], taken: Action, played: set[Card], change: Change, rng: Random | None
) -> Action:
    """A face-down action, but not one that parts with a card which is played later."""
    if played.intersection(named_cards(taken)):
        return taken
    if rng:
        return rng.choice([a for a in legal if played.isdisjoint(named_cards(a))] or [taken])
    cards = {change.swap.get(card, card) for card in named_cards(taken)}
    return next((a for a in legal if cards and cards == {*named_cards(a)}), taken)


def _cards_shown(view: PublicView) -> list[tuple[Card, ...]]:
    return [move.cards for move in view.moves if move.cards]


def unseen_cards_change_nothing(variant: Variant, state: State, rng: Random) -> None:
    for seat in dict.fromkeys([state.to_act, rng.choice([*range(variant.players), None])]):
        tried = [] if seat is None else rng.sample(probes(state, rng), 3)
        mine = knowledge(state, seat, tried)
        for change in changes(state, seat, rng):
            if (theirs := _knowledge_after(change, state, seat, tried)) is not None:
                if mine != theirs:
                    raise _Leak(state, seat, tried, change)
                break


def _knowledge_after(change: Change, state: State, seat: int | None, tried: list[Action]) -> object:
    with suppress(Exception):  # A hook is wrong in the twin, which is for another law to show.
        if other := twin(state, seat, change):
            return knowledge(other, seat, tried)
    return None


class _Leak(Fault):
    def __init__(self, state: State, seat: int | None, tried: list[Action], change: Change) -> None:
        super().__init__("a view, an event or an error depends on unseen cards")
        self.state, self.seat, self.tried, self.change = state, seat, tried, change

    def told(self) -> tuple[str, str | None]:
        state, seat, change = self.state, self.seat, self._least_change()
        if (other := twin(state, seat, change)) is None:
            return super().told()
        here, there = facts(state, seat, self.tried), facts(other, seat, self.tried)
        asked = next(asked for asked in here if here[asked] != there.get(asked, here[asked]))
        lines = [
            f"{'a spectator' if seat is None else f'seat {seat}'} can tell two games apart.",
            f"  {asked}",
            f"  is {short(here[asked])}",
            f"  but would be {short(there[asked])}",
            *(f"  if {difference}" for difference in _differences(state, other, change)),
        ]
        code = f"other = {state_code(other, 'variant')}\n"
        code += f"assert {asked} == {asked.replace('(state', '(other')}"
        return "\n".join(lines), code

    def _least_change(self) -> Change:
        """Undo each part of the change in turn, and keep that if the leak remains."""
        mine, change = knowledge(self.state, self.seat, self.tried), self.change

        def plainer(**parts: object) -> Change:
            less = change._replace(**parts)  # type: ignore[arg-type]
            leaks = _knowledge_after(less, self.state, self.seat, self.tried) not in (None, mine)
            return less if leaks else change

        change = plainer(seed=self.state.start.seed)
        change = plainer(choices=None)
        for card in [*change.swap] * 3:
            if (successor := change.swap[card]) is not card:
                swap = {old: successor if new is card else new for old, new in change.swap.items()}
                change = plainer(swap=swap | {card: card})
        return change


def _differences(state: State, other: State, change: Change) -> Iterator[str]:
    piles = rulebook_of(state.variant).layout.piles(state.deal)

    def placed(card: Card) -> str:
        name, seat = next(pile for pile, cards in piles.items() if card in cards)
        return f"{card} ({f'seat {seat}' if name == 'hand' else f'the {name}'})"

    for old, new in change.swap.items():
        if change.swap[new] is not old:
            yield f"{placed(new)} were dealt in place of {placed(old)}"
        elif str(old) < str(new):
            yield f"{placed(old)} and {placed(new)} were swapped"
    if change.choices is not None:
        for (seat, taken), (_, instead) in zip(state.turns, other.turns, strict=True):
            if taken != instead:
                yield f"seat {seat} had chosen {instead}, not {taken}"
    if change.seed != state.start.seed:
        yield "the game had another seed"
