"""What a bot is, and the simplest one."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

import attrs

from euchre._support.checks import check_type, wrong_type
from euchre.actions import Action
from euchre.core import View
from euchre.errors import EuchreError

Bot: TypeAlias = Callable[[View, Random], Action]
"""Any `(view, rng) -> Action` callable. It is never asked for `NextHand`."""


def check_callable(bot: Bot) -> Bot:
    if isinstance(bot, type):
        raise TypeError(f"a bot must be an instance: write {bot.__name__}(), not {bot.__name__}")
    if not callable(bot):
        raise wrong_type("a bot", "a callable that takes (view, rng)", bot)
    return bot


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
