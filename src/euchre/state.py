"""A whole game, with every secret in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, final

import attrs

from euchre.actions import Action
from euchre.cards import Card, format_cards
from euchre.dealing import Deal
from euchre.table import Table

if TYPE_CHECKING:
    from euchre.variants import Variant


class Start(NamedTuple):
    """The arguments of `new_game`. With the variant and the actions, they fix the whole game."""

    seed: int
    dealer: int
    score: tuple[int, ...]
    hands_played: int
    deals: tuple[Deal, ...]
    key: int  # The seed, condensed.

    def again(self, variant: Variant) -> State:
        return variant.new_game(
            seed=self.seed,
            dealer=self.dealer,
            score=self.score,
            hands_played=self.hands_played,
            deals=self.deals,
        )


@final
@attrs.define(init=False, eq=False, repr=False, weakref_slot=False, match_args=False)
class State(Table):  # type: ignore[override]  # attrs' unused initialisers differ.
    """An immutable game: every hand, the seed and all that has happened. Keep it from players.

    Two states are equal when their variants, starting conditions, deals and actions are.
    """

    _start: Start
    _hand_number: int  # From 0, counting thrown-in hands: it picks the deal.
    _deal: Deal
    _hands: tuple[tuple[Card, ...], ...]
    _discards: tuple[tuple[Card, ...], ...]
    # The past is a chain of states, shared by every state that came from it.
    _before: State | None
    _action: Action | None
    # Worked out when first asked for. Threads that race to fill these write the same values.
    _legal: tuple[Action, ...] | None
    _event_count: int | None

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat holds now, in the pack's order."""
        return self._hands

    @property
    def discards(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat has discarded in this hand."""
        return self._discards

    @property
    def deal(self) -> Deal:
        """This hand as it was dealt."""
        return self._deal

    @property
    def undealt(self) -> tuple[Card, ...]:
        """The kitty, with any upcard or dummy that nobody has taken."""
        taken = {card for pile in self._hands + self._discards for card in pile}
        taken.update(card for _, card in self.plays)
        return tuple(card for card in self._variant.pack if card not in taken)

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """The whole game's `(seat, action)` pairs."""
        steps = [(s._before._to_act, s._action) for s in self._past() if s._before and s._action]
        return tuple(reversed(steps))

    def _past(self) -> Iterator[State]:
        """This state, then each earlier one."""
        state: State | None = self
        while state is not None:
            yield state
            state = state._before

    def _draft(self, action: Action) -> State:
        """A copy for the engine to turn into the next state, before anyone else sees it."""
        # Spelled out, because this is the hottest code in the library.
        state = State()
        state._variant = self._variant
        state._dealer = self._dealer
        state._upcard = self._upcard
        state._hands_played = self._hands_played
        state._score = self._score
        state._phase = self._phase
        state._to_act = self._to_act
        state._stage = self._stage
        state._bids = self._bids
        state._contract = self._contract
        state._trick = self._trick
        state._tricks = self._tricks
        state._result = self._result
        state._start = self._start
        state._hand_number = self._hand_number
        state._deal = self._deal
        state._hands = self._hands
        state._discards = self._discards
        state._before, state._action = self, action
        state._legal = state._event_count = None
        return state

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        # Only a first state has no action, so games of different lengths differ in this loop.
        for mine, theirs in zip(self._past(), other._past(), strict=True):
            if mine is theirs:
                return True
            if mine._action != theirs._action:
                return False
        return self._variant == other._variant and self._start == other._start

    def __hash__(self) -> int:
        this_hand = self._bids, self._hands, self._trick, self._tricks, self._to_act
        return hash((self._hand_number, self._score, this_hand))

    def __reduce__(self) -> tuple[Callable[..., State], tuple[object, ...]]:
        # Flat, because pickling the chain itself would recurse once for every action.
        return _restore, (self._variant, self._start, [action for _, action in self.history])

    def __copy__(self) -> State:
        return self

    def __deepcopy__(self, memo: object) -> State:
        return self

    def _details(self) -> list[str]:
        hands = " | ".join(map(format_cards, self._hands))
        return [*super()._details(), f"hands [{hands}]"]


def _restore(variant: Variant, start: Start, actions: list[Action]) -> State:
    state = start.again(variant)
    for action in actions:
        state = variant.apply(state, action)
    return state
