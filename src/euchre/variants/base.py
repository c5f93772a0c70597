"""Playing a game under a variant's rules."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import ClassVar

import attrs

from euchre._checks import check_int, check_type
from euchre.actions import Action, built_in, verb
from euchre.core import reasons
from euchre.core.phase import Phase
from euchre.core.referee import check_state
from euchre.core.rulebook import rulebook
from euchre.core.starting import new_game
from euchre.core.state import State
from euchre.core.story import events_since
from euchre.core.view import PublicView, View, seat_view, spectator_view
from euchre.dealing import Deal
from euchre.errors import EuchreError
from euchre.events import Event
from euchre.reason import Reason
from euchre.variants._hooks import _Hooks
from euchre.variants._own_actions import read_action


@attrs.frozen(kw_only=True)
class Variant(_Hooks):
    """A set of rules. Use a built-in game, or subclass one or this.

    The options are described in the table of house rules in docs/rules.md.

    A subclass changes the rules by overriding the members marked as hooks. A hook that is given a
    `Table` decides something that everyone sees, so it must use public knowledge only.
    """

    # The engine knows what these hooks go by, and keeps their answers.
    _known_to_the_engine: ClassVar[bool] = True

    def new_game(
        self,
        *,
        seed: int | None = None,
        dealer: int | None = None,
        score: Sequence[int] | None = None,
        hands_played: int = 0,
        deals: Iterable[Deal] = (),
    ) -> State:
        """A game with its first hand dealt.

        `deals` fixes the first hands. Later ones come from `seed`, as does a `dealer` that is not
        given. With no seed, 128 bits are drawn from the operating system.
        """
        return new_game(self, seed, dealer, score, hands_played, deals)

    def why_illegal(
        self, state: State, action: Action, *, seat: int | None = None
    ) -> Reason | None:
        """Why `apply` would refuse the action, or `None` if it would not."""
        legal = self.legal_actions(state)
        check_type("action (see Action.parse)", action, Action)
        on_turn = seat is None or self._check_seat(seat) == state.to_act
        if state.phase is Phase.GAME_OVER:
            return reasons.GAME_OVER
        if not on_turn:
            return reasons.NOT_YOUR_TURN
        if action in legal:
            return None
        return reasons.explain(state, tuple(legal), action)

    def view(self, state: State, seat: int) -> View:
        """What one seat knows."""
        check_state(self, state)
        on_turn = self._check_seat(seat) == state.to_act
        return seat_view(state, seat, tuple(self.legal_actions(state)) if on_turn else ())

    def public_view(self, state: State) -> PublicView:
        """What a spectator knows."""
        return spectator_view(check_state(self, state))

    def events(self, state: State, seat: int | None, since: int = 0) -> tuple[Event, ...]:
        """The game so far as a seat saw it, or a spectator if `seat` is `None`.

        Events are only ever appended, so a client can pass the number it has seen as `since`.
        """
        viewer = None if seat is None else self._check_seat(seat)
        return events_since(check_state(self, state), viewer, check_int("since", since, 0))

    def replay(self, state: State) -> tuple[State, ...]:
        """Every state from the first deal to this one."""
        states = [check_state(self, state)]
        while (earlier := states[-1].previous) is not None:
            states.append(earlier)
        return tuple(reversed(states))

    def replay_hands(self, state: State) -> tuple[tuple[State, ...], ...]:
        """The same states, split into hands: each runs from its deal to its result, or to now."""
        hands = groupby(self.replay(state), attrgetter("hand_number"))
        return tuple(tuple(states) for _, states in hands)

    def side_of(self, seat: int) -> int:
        """The side that a seat is on: an index into `score`."""
        self._check_seat(seat)
        return next(side for side, seats in enumerate(self.sides) if seat in seats)

    def parse_action(self, text: str) -> Action:
        """Read an action's text as `Action.parse` does, this variant's own actions included."""
        own = [kind for kind in rulebook(self).kinds if not built_in(kind)]
        if own and (action := read_action(check_type("text", text, str), own)) is not None:
            return action
        try:
            return Action.parse(text)
        except EuchreError as error:
            if not own:
                raise
            raise EuchreError(
                f"{error} (this game also has: {', '.join(map(verb, own))})"
            ) from None

    def _check_seat(self, seat: int) -> int:
        return check_int("seat", seat, 0, self.players - 1)
