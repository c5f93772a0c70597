"""What a bot is, and the simplest one."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

import attrs

from euchre._support.checks import check_type
from euchre.actions import Action
from euchre.core import View
from euchre.errors import EuchreError

Bot: TypeAlias = Callable[[View, Random], Action]
"""Any `(view, rng) -> Action` callable. It is never asked for `NextHand`."""


def choices(view: View) -> tuple[Action, ...]:
    """The legal actions of a view that a bot has been asked to act on."""
    if not check_type("view", view, View).legal_actions:
        raise EuchreError(f"seat {view.seat} has nothing to decide: it is not its turn")
    return view.legal_actions


@attrs.frozen
class RandomBot:
    """Takes any legal action, each as likely as the next."""

    def __call__(self, view: View, rng: Random) -> Action:
        return rng.choice(choices(view))
