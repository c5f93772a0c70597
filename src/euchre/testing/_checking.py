"""The checks of one variant, and of a bot."""

import re
from collections.abc import Iterator
from random import Random

from euchre._support.checks import check_type
from euchre.actions import Action
from euchre.arena._games import check_callable
from euchre.bots import Bot
from euchre.core import State
from euchre.core.what_if import holding
from euchre.testing._extremes import Hand, dealt_instead, extreme_hands, only_plays_cards
from euchre.testing._faults import answer, require
from euchre.testing._laws import LAWS
from euchre.testing._searching import Search
from euchre.variants import Variant

_ODDS_OF_A_DETOUR = 20


def check_variant(
    variant: Variant, *, hands: int = 120, seed: int = 0, at: State | None = None
) -> None:
    """Check the laws that any variant must keep, at every step of about this many `hands`.

    A failure is an `AssertionError` that names the law, with a short game to paste into a test.
    To look harder, raise `hands` or change `seed`. With `at`, only that position is checked.
    """
    Search(check_type("variant", variant, Variant), LAWS, detours=_detours).run(hands, seed, at)


def check_bot(
    bot: Bot, variant: Variant, *, hands: int = 30, seed: int = 0, at: State | None = None
) -> None:
    """Check that a bot always acts legally, and repeats itself given the same view and `rng`.

    It is asked at every step of about this many `hands`. All else is as in `check_variant`.
    """
    check_callable(bot)

    def legal(variant: Variant, state: State, rng: Random) -> None:
        if not state.result:
            key = rng.getrandbits(32)
            action = bot(variant.view(state, state.to_act), Random(key))
            require(
                action in variant.legal_actions(state), f"it chose {action!r} with Random({key})"
            )

    def repeatable(variant: Variant, state: State, rng: Random) -> None:
        if not state.result:
            key = rng.getrandbits(32)
            first, second = (bot(variant.view(state, state.to_act), Random(key)) for _ in range(2))
            require(first == second, f"with Random({key}) it chose {first} and then {second}")

    laws = {"a bot acts legally": legal, "a bot repeats itself given the same rng": repeatable}
    call, names = f"check_bot({_bot_code(bot)}, variant", [bot, type(bot)]
    Search(check_type("variant", variant, Variant), laws, call, names).run(hands, seed, at)


def _bot_code(bot: Bot) -> str:
    if name := getattr(bot, "__name__", None):
        return str(name) if name.isidentifier() else "bot"
    return repr(bot) if re.fullmatch(r"\w+\([^<]*\)", repr(bot)) else f"{type(bot).__name__}()"


def _detours(state: State, rng: Random) -> Iterator[list[State]]:
    """The position with extreme hands: each that leaves the seat no action, and now and then any.

    A glance at the legal actions is cheap. Dealing the hand and checking every law is not.
    """
    lucky, glance = not rng.randrange(_ODDS_OF_A_DETOUR), not only_plays_cards(state)
    if state.result or not (lucky or glance):
        return
    hands = extreme_hands(state, rng)
    suspects = [hand for hand in hands if glance and not _can_act(state, hand)]
    for hand in suspects + [rng.choice(hands)] * lucky:
        if other := dealt_instead(state, hand):
            yield [other]


def _can_act(state: State, hand: Hand) -> bool:
    legal = answer(lambda: state.variant.legal_actions(holding(state, hand)))
    sound = isinstance(legal, tuple) and all(isinstance(action, Action) for action in legal)
    return sound and isinstance(legal, tuple) and 0 < len(legal) == len(set(legal))
