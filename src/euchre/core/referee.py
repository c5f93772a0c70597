"""The two methods of `Variant` that every action goes through, here so that they are compiled."""

from __future__ import annotations

from typing import Any, Final

import attrs

from euchre._checks import check_type
from euchre._mypyc import mypyc_attr
from euchre.actions import NEXT_HAND, Action, IllegalActionError
from euchre.core import unchecked
from euchre.core.engine import take
from euchre.core.phase import Phase
from euchre.core.play import following_suit
from euchre.core.reasons import HOUSE_RULE
from euchre.core.state import State
from euchre.errors import DeadEndError, EuchreError, bad_hook

_GAME_OVER: Final = Phase.GAME_OVER


@mypyc_attr(allow_interpreted_subclasses=True)
class _Referee:
    __slots__ = ()

    def legal_actions(self, state: unchecked.State) -> tuple[Action, ...]:
        """What the seat to act may do, in a fixed order. Empty exactly when the game is over.

        An override may filter the actions, and must return a tuple; `apply` and `view` honour it.
        """
        ours = isinstance(state, State) and state._common.variant is self
        now: State = state if ours else check_state(self, state)
        legal = now._legal
        if legal is None:
            step = now._cards.step
            if step.quick_list and now._common.result is None:
                legal = following_suit(now) or _offered(now)
            else:
                legal = _offered(now)
            now._legal = legal
        return legal

    def apply(
        self, state: unchecked.State, action: Action, *, seat: unchecked.OptionalSeat = None
    ) -> unchecked.State:
        """The next state, or an `IllegalActionError`. With `seat`, it must be that seat's turn."""
        if seat is None and isinstance(state, State) and state._common.variant is self:
            known = state._legal
            if known is not None and not state._cards.hand.rules.filters:
                for each in known:
                    if each is action:
                        return take(state, action)
        variant: Any = self
        legal = variant.legal_actions(state)
        if action in legal and (seat is None or variant._check_seat(seat) == state.to_act):
            return take(state, action)
        raise IllegalActionError(
            action, variant.why_illegal(state, action, seat=seat) or HOUSE_RULE
        )


def _offered(state: State) -> tuple[Action, ...]:
    common, step = state._common, state._cards.step
    if common.result is not None:
        return () if common.phase is _GAME_OVER else (NEXT_HAND,)
    legal = tuple(step.legal(state))
    for extra in step.extras:
        legal += tuple(extra.legal(state))
    if not legal:
        fault, hook = f"left seat {state._to_act} no legal action", step.stage._hook
        raise bad_hook(common.variant if hook else step.stage, hook or "legal", fault, DeadEndError)
    return legal


def check_state(variant: Any, given: object) -> State:
    """The state, if it is one of this variant's."""
    state: State = given if isinstance(given, State) else check_type("state", given, State)
    theirs = state._common.variant
    if theirs is variant or theirs == variant:
        return state
    if type(theirs) is type(variant):
        names = [field.name for field in attrs.fields(type(variant))]
        differences = [n for n in names if getattr(theirs, n) != getattr(variant, n)]
        which = "one with " + ", ".join(f"{n}={getattr(theirs, n)!r}" for n in differences)
    else:
        which = f"{type(theirs).__name__}, not {type(variant).__name__}"
    raise EuchreError(f"this state is from another variant: {which}")
