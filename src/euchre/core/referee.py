"""The methods of `Variant` that every turn goes through. They are here to be compiled."""

from __future__ import annotations

from typing import Any

from euchre._support.checks import check_int
from euchre._support.compiler import mypyc_attr
from euchre.actions import Action, IllegalActionError
from euchre.core.arguments import AnyState, Number
from euchre.core.engine import check_state, offered, take
from euchre.core.refusals import HOUSE_RULE
from euchre.core.state import State
from euchre.core.view import View, seat_view


@mypyc_attr(allow_interpreted_subclasses=True)
class _Referee:
    __slots__ = ("_rulebook",)  # Not an option, so attrs does not compare, show or pickle it.

    _rulebook: Any

    def legal_actions(self, state: AnyState) -> tuple[Action, ...]:
        """What the seat to act may do, in a fixed order. Empty exactly when the game is over.

        An override may filter the actions, and must return a tuple; `apply` and `view` honour it.
        """
        return offered(check_state(self, state))

    def apply(self, state: AnyState, action: Action, *, seat: Number | None = None) -> AnyState:
        """The next state, or an `IllegalActionError`. With `seat`, it must be that seat's turn."""
        variant: Any = self
        now = check_state(variant, state)
        if _among(action, _legal(variant, now)) and (
            seat is None or check_seat(variant, seat) == now._to_act
        ):
            return take(now, action)
        raise IllegalActionError(action, variant.why_illegal(now, action, seat=seat) or HOUSE_RULE)

    def view(self, state: AnyState, seat: Number) -> View:
        """What one seat knows."""
        now = check_state(self, state)
        viewer = seat if type(seat) is int and seat == now._to_act else check_seat(self, seat)
        return seat_view(now, viewer, tuple(_legal(self, now)) if viewer == now._to_act else ())


def _legal(variant: Any, state: State) -> Any:
    """The variant's `legal_actions`, with no call if they have been found to be the usual plays."""
    return state._legal if state._usual else variant.legal_actions(state)


def _among(action: Action, legal: Any) -> bool:
    if type(legal) is tuple:
        listed: tuple[Any, ...] = legal
        for each in listed:  # Comparing actions by value is slow, and seldom needed.
            if each is action:
                return True
    return action in legal


def check_seat(variant: Any, seat: object) -> int:
    return check_int("seat", seat, 0, variant.players - 1)
