"""Searching for a game that breaks a law, and shrinking it.

The search has its own seeded generator and does not run Hypothesis, so that it can be called from
inside a Hypothesis test, which may not run another.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, repeat
from random import Random
from typing import NamedTuple

from euchre._checks import check_int, check_type
from euchre.actions import NEXT_HAND
from euchre.arena._games import check_callable
from euchre.bots import Bot
from euchre.core.phase import Phase
from euchre.core.state import State
from euchre.errors import EuchreError
from euchre.testing import _scenes
from euchre.testing._laws import LAWS, Law, RulesError, require
from euchre.testing._report import report
from euchre.testing._twins import this_hand
from euchre.variants import Variant

_LONG_GAME = 8  # hands
_SHRINKS = 400
_LOOKS = 4
_NO_ERRORS = "the rules raise no error"


def check_variant(variant: Variant, *, hands: int = 120, seed: int = 0) -> None:
    """Check the laws that any variant must keep, at every step of about this many `hands`.

    A failure is an `AssertionError` that names the law, with a short game to paste into a test.
    To look harder, raise `hands` or change `seed`.
    """
    _check(variant, LAWS, hands, seed)


def check_bot(bot: Bot, variant: Variant, *, hands: int = 30, seed: int = 0) -> None:
    """Check that a bot always acts legally, and repeats itself given the same view and `rng`.

    It is asked at every step of about this many `hands`. Failures are as in `check_variant`.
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
    _check(variant, laws, hands, seed)


class _Failure(NamedTuple):
    law: str
    error: Exception
    state: State | None
    choices: list[int]

    def blamed(self) -> str:
        """The law to report, which for an error in the rules is not the one that came upon it."""
        return _NO_ERRORS if isinstance(self.error, RulesError) else self.law

    def size(self) -> tuple[int, int]:
        return len(self.state.history) if self.state else 0, sum(map(bool, self.choices))


def _check(variant: Variant, laws: Mapping[str, Law], hands: int, seed: int) -> None:
    check_type("variant", variant, Variant)
    check_int("hands", hands, 1)
    rng = Random(check_int("seed", seed))
    # Single hands come first, since a failure in one is the easier to read.
    long_games = hands // (5 * _LONG_GAME)
    for length in [1] * (hands - long_games * _LONG_GAME) + [_LONG_GAME] * long_games:
        if failure := _trial(variant, laws, length, rng.randrange):
            failure = _shrunk(variant, laws, length, failure)
            message = report(variant, failure.blamed(), failure.error, failure.state)
            raise AssertionError(message) from failure.error


def _trial(
    variant: Variant, laws: Mapping[str, Law], length: int, source: _scenes.Choose
) -> _Failure | None:
    """Play some hands and deal the next, checking every law at every step."""
    choices: list[int] = []

    def choose(count: int) -> int:
        choices.append(source(count))
        return choices[-1]

    state, law = None, _NO_ERRORS
    try:
        for step, state in enumerate(_scene(variant, choose, length)):
            key = step + sum(choices)
            for law, check in laws.items():  # noqa: B007 (a failure needs the law's name)
                check(variant, state, Random(key))
            law = _NO_ERRORS
    except Exception as error:
        return _Failure(law, error, state, choices)
    return None


def _scene(variant: Variant, choose: _scenes.Choose, length: int) -> Iterator[State]:
    for state in _scenes.game(_scenes.opening(variant, choose, choose), choose, choose, length):
        yield state
    if state.phase is Phase.HAND_OVER:
        yield variant.apply(state, NEXT_HAND)


def _replaying(choices: list[int]) -> Callable[[int], int]:
    recorded = chain(choices, repeat(0))
    return lambda count: min(next(recorded), count - 1)


def _shrunk(variant: Variant, laws: Mapping[str, Law], length: int, failure: _Failure) -> _Failure:
    """Make each choice in turn the plainest, and keep the change if the same law still breaks."""
    broken = laws.get(failure.law)

    def insistent(variant: Variant, state: State, rng: Random) -> None:
        # A law that looks at a random seat or action could miss the fault in a shorter game.
        for _ in range(_LOOKS):
            if broken:
                broken(variant, state, rng)

    for place in range(_SHRINKS):
        choices = failure.choices
        if place < len(choices) and choices[place]:
            plainer = [*choices[:place], 0, *choices[place + 1 :]]
            found = _trial(variant, {failure.law: insistent}, length, _replaying(plainer))
            same = found and (found.law, found.blamed()) == (failure.law, failure.blamed())
            if found and same and found.size() < failure.size():
                failure = found
    # A fault met in a later hand often needs none of the hands before it.
    if failure.state and (alone := _last_hand_only(failure.state)):
        try:
            insistent(variant, alone, Random(0))
        except Exception as error:
            return failure._replace(error=error, state=alone)
    return failure


def _last_hand_only(state: State) -> State | None:
    """The same position in a game that starts with this hand, if the rules allow that."""
    variant, (first, *later) = state.variant, this_hand(state)
    if not first.previous:
        return None
    try:
        state = variant.new_game(
            seed=0,
            dealer=first.dealer,
            score=first.score,
            hands_played=first.hands_played,
            deals=[first.deal],
        )
        for step in later:
            state = variant.apply(state, step.history[-1][1])
    except EuchreError:
        return None
    return state
