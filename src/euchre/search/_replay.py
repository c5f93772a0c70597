"""Playing a view's hand again in a world. mypyc compiles this module."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeAlias, cast, final

from euchre._support.clock import check_time
from euchre.actions import DISCARDS, Action, named_cards
from euchre.cards import Card, Pile, in_pack_order
from euchre.core import (
    Pack,
    PublicView,
    State,
    View,
    cards_moved,
    dealt,
    rulebook_of,
    take_off_turn,
    view_of,
)
from euchre.errors import EuchreError
from euchre.reasons import IllegalActionError
from euchre.results import Outcome
from euchre.rulings import OffTurn
from euchre.search.hidden import Void, hidden_in

TRIES: Final = 10_000

Apply: TypeAlias = Callable[[State, Action], State]


@final
class Sampler:
    """Draws the worlds that fit a view and these `voids`, and turns them into states."""

    def __init__(self, view: PublicView, voids: list[Void]) -> None:
        self.view, self.seat = view, view.seat if isinstance(view, View) else None
        self.hidden = hidden = hidden_in(view)
        self.worlds = hidden.worlds(voids)
        result, self.variant = view.result, view.variant
        points = result.points if result else [0] * len(view.score)
        score = tuple([total - gained for total, gained in zip(view.score, points, strict=True)])
        played = view.hands_played - int(bool(result and result.outcome is not Outcome.THROWN_IN))
        self.start: tuple[Any, ...] = (view.dealer, score, played)
        self.pack: Pack = rulebook_of(view.variant).pack
        self.dealt: list[int] = [hidden.dealt(pile) for pile in self.pack.places]
        self.seats: list[int] = [seat for seat, _ in view.turns]
        self.actions: list[Action | None] = [action for _, action in view.turns]
        self.in_turn: int = len([a for a in self.actions if not isinstance(a, OffTurn)])
        # Each move that a world has cards for, with where it has them. And by turn, the same for
        # the cards that then left the hand of the seat that acted.
        self.moves: list[tuple[int, int]] = []
        self.parted_with: list[list[int]] = [[] for _ in self.seats]
        for number, move in enumerate(view.moves):
            if move.cards or move.source != move.target:
                self.moves.append((number, hidden.moved(number)))
                if move.turn and move.source == Pile.hand(self.seats[move.turn - 1]):
                    self.parted_with[move.turn - 1].append(hidden.moved(number))

    def sample(self, rng: Any) -> State:
        for _ in range(TRIES):
            if (state := self.state(self.worlds.draw(rng.random), rng)) is not None:
                return state
        raise EuchreError(
            f"none of {TRIES:,} random deals gave this view: the rules of "
            f"{type(self.variant).__name__} allow too few, or depend on earlier hands, "
            "which a view does not hold"
        )

    def state(self, world: list[int], rng: Any, apply: Apply | None = None) -> State | None:
        """The world as a game, if it gives this view.

        Voids and the cards seen to move are built into the worlds. Whatever else the rules demand,
        such as a trump in the caller's hand, is met by replaying each and rejecting it if it fails.
        """
        check_time()
        state = self.replayed(world, rng, apply or self.variant.apply)
        return state if state is not None and view_of(state, self.seat) == self.view else None

    def replayed(self, world: list[int], rng: Any, apply: Apply) -> State | None:
        """The hand as far as the view, with a fresh seed, or `None` if the rules forbid it."""
        seed, piles = rng.getrandbits(128), [world[place] for place in self.dealt]
        start = (seed, *self.start, (self.pack.deal_of(piles),))
        state = dealt(self.variant, start, seed, None, None, piles)
        for turn in range(len(self.seats)):
            action = self.actions[turn]
            if turn >= self.in_turn:
                state = take_off_turn(state, cast(Any, action))
                continue
            if state.result is not None or state.to_act != self.seats[turn]:
                return None
            if action is None:
                cards = 0
                for place in self.parted_with[turn]:
                    cards |= world[place]
                action = _face_down_action(state, self.pack.cards_in(cards), rng)
            if action is None:
                return None
            try:
                state = apply(state, action)
            except IllegalActionError:
                return None
        # Reject a replay that moved other cards, or some deals would be drawn too often.
        for number, place in self.moves:
            if cards_moved(state, number) != self.pack.cards_in(world[place]):
                return None
        return state


def _face_down_action(state: State, cards: tuple[Card, ...], rng: Any) -> Any:
    """One that names these cards if there is one, or else any."""
    legal = state.variant.legal_actions(state)
    if len(cards) == 1 and DISCARDS[cards[0]] in legal:
        return DISCARDS[cards[0]]
    unseen = [action for action in legal if action.face_down]
    fitting = [action for action in unseen if in_pack_order(named_cards(action)) == cards] or unseen
    return rng.choice(fitting) if fitting else None
