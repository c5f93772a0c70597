"""Searching for a game that breaks a law, shrinking it, and telling of it.

The search has its own seeded generator and does not run Hypothesis, so that it can be called from
inside a Hypothesis test, which may not run another.
"""

import inspect
import random
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain, repeat
from random import Random
from types import CodeType
from typing import NamedTuple

import attrs

import euchre
from euchre._support.checks import check_int, check_type
from euchre._support.words import listed
from euchre.actions import NEXT_HAND
from euchre.core import Phase, State, check_state, this_hand
from euchre.core.source_code import state_code, variant_code
from euchre.errors import DeadEndError, EuchreError
from euchre.testing import _rare_games
from euchre.testing._faults import SAME_ANSWER, Fault, Law, RulesError, rule_out_chance
from euchre.variants import Variant


def as_code(state: State) -> str:
    """Python that sets `variant`, and `state` to a game equal to this one."""
    variant = check_type("state", state, State).variant
    code = f"variant = {variant_code(variant)}\nstate = {state_code(state, 'variant')}"
    return with_imports(code, [type(variant)])


def with_imports(code: str, own: Iterable[object]) -> str:
    """The code, after imports of the library's names and of those of `own` that can be imported."""
    homes = dict.fromkeys(euchre.__all__, "euchre")
    homes |= dict.fromkeys(("check_bot", "check_same", "check_variant"), "euchre.testing")
    for thing in own:
        name, module = getattr(thing, "__name__", ""), getattr(thing, "__module__", "")
        if getattr(euchre, name, None) is not thing:
            homes.pop(name, None)  # The user's class may have the name of one of ours.
            if module != "__main__" and getattr(sys.modules.get(module), name, None) is thing:
                homes[name] = re.sub(r"^(euchre\.\w+)\._.*", r"\1", module)
    # Each by name, since `import *` is not allowed in a function.
    used = sorted(set(re.findall(r"(?<![\w.'])\w+", code)) & homes.keys())
    imports = [
        f"from {module} import {', '.join(name for name in used if homes[name] == module)}\n"
        for module in sorted({homes[name] for name in used})
    ]
    return "".join(imports) + code


_ALIKE = 0.75


def near_misses(variant: Variant) -> list[str]:
    kinds: list[type] = [type(variant)]
    with suppress(Exception):  # It is for the laws to tell of this.
        kinds += map(type, variant.stages)
    own = {base: kind for kind in kinds for base in kind.__mro__ if not _ours(base)}
    members = [member for base in own for member in vars(base).items()]
    # A hook's call of `super()` has the same misspelling, and is no use of it.
    used = {name for own_name, member in members for name in _names_in(member) if name != own_name}
    found = []
    for base, kind in own.items():
        known = {name for ours in kind.__mro__ if _ours(ours) for name in dir(ours)}
        public = sorted(name for name in known | {"sides"} if name[0] != "_")
        options = attrs.fields_dict(kind) if attrs.has(kind) else {}
        for name in sorted(vars(base).keys() - {*known, *used, *public, "players"}):
            alike = get_close_matches(name.lower(), public, 2, _ALIKE)
            if alike and name[0] != "_" and (name not in options or alike[0] in options):
                found.append(
                    f"{base.__name__}.{name} is never used: did you mean {listed(alike, 'or')}?"
                )
    return found


def _ours(kind: type) -> bool:
    return kind is object or kind.__module__.startswith("euchre.")


def _names_in(member: object) -> Iterator[str]:
    """The attributes that a method reads, unless attrs wrote it."""
    function = getattr(member, "fget", None) or getattr(member, "__func__", member)
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else member
    if isinstance(code, CodeType) and not code.co_filename.startswith("<attrs"):
        yield from code.co_names
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                yield from _names_in(inner)


NO_ERRORS = "the rules raise no error"

_LONG_GAME = 8  # hands
_SHRINKS = 400
# A law that looks at a random seat or action could miss its fault at one look.
_LOOKS_IN_SHRINKING, _LOOKS_AT_ONE_POSITION = 4, 24
_REPEATS, _REPEATS_IF_SUSPECT = 40, 600


class _Failure(NamedTuple):
    law: str
    error: Exception
    state: State | None
    key: int = 0  # The seed of the law's `rng`.
    choices: Sequence[int] = ()

    def blamed(self) -> str:
        """The law to report, which for an error in the rules is not the one that came upon it."""
        return NO_ERRORS if isinstance(self.error, RulesError) else self.law

    def size(self) -> tuple[int, int]:
        return len(self.state.history) if self.state else 0, sum(map(bool, self.choices))


@attrs.frozen
class Search:
    variant: Variant
    laws: Mapping[str, Law]
    call: str = "check_variant(variant"
    """Code that begins a call of the check."""
    names: Sequence[object] = ()
    """The user's classes and functions in that code."""
    detours: Callable[[State, Random], Iterable[Sequence[State]]] = lambda state, rng: ()
    """Runs of other states to check, given one that the play has reached."""
    leaves: Callable[[State], object] = lambda state: False
    """Whether to leave a game at a state, without checking that."""
    looks: int = 1
    last: Mapping[str, Law] = attrs.field(factory=dict)
    """Slow laws, which any other fault would break too. They get fewer hands, after the rest."""

    def run(self, hands: int, seed: int, at: State | None) -> None:
        check_int("hands", hands, 1)
        check_int("seed", seed)
        hints = near_misses(self.variant)
        passes = [(self, hands)]
        if self.last:
            passes.append((Search(self.variant, self.last), 1 + hands // 20))
        for search, effort in passes:
            if at is None:
                failure = search._searched(effort, Random(seed))
            else:
                failure = search._at(check_state(self.variant, at), seed)
            if failure:
                message = self._report(failure, hints, f"hands={hands}, seed={seed}")
                raise AssertionError(message) from failure.error
        for hint in hints:
            point_out(hint, depth=4)

    def _at(self, state: State, seed: int) -> _Failure | None:
        thorough = attrs.evolve(self, looks=_LOOKS_AT_ONE_POSITION)
        return _by_chance([state], _REPEATS) or thorough._broken([state], seed)

    def _searched(self, hands: int, rng: Random) -> _Failure | None:
        # Single hands come first, since a failure in one is the easier to read.
        long_games = hands // (5 * _LONG_GAME)
        for length in [1] * (hands - long_games * _LONG_GAME) + [_LONG_GAME] * long_games:
            if failure := self._trial(length, rng.randrange):
                # Chance can break any law, so it is ruled out first.
                states = this_hand(failure.state) if failure.state else []
                return (
                    _by_chance(states, _REPEATS if failure.law == SAME_ANSWER else 1)
                    or _by_chance(states[-2:], _REPEATS)
                    or self._shrunk(length, failure)
                )
        return None

    def _trial(self, length: int, source: _rare_games.Choose) -> _Failure | None:
        """Play some hands and deal the next, checking every law at every step."""
        choices: list[int] = []

        def choose(count: int) -> int:
            choices.append(source(count))
            return choices[-1]

        state, states_to_check = None, _some_hands(self.variant, choose, length)
        while True:
            try:
                state = next(states_to_check)
            except StopIteration:
                return None
            except Exception as error:
                return _Failure(NO_ERRORS, error, state, choices=choices)
            if self.leaves(state):
                return None
            key = len(state.turns) + sum(choices)
            for states in chain([[state]], self.detours(state, Random(key))):
                if failure := self._broken(states, key):
                    return failure._replace(choices=choices)

    def _broken(self, states: Iterable[State], first_key: int) -> _Failure | None:
        for state in states:
            if self.leaves(state):
                break
            for law, check in self.laws.items():
                for key in range(first_key, first_key + self.looks):
                    try:
                        check(self.variant, state, Random(key))
                    except Exception as error:
                        return _Failure(law, error, state, key)
        return None

    def _shrunk(self, length: int, failure: _Failure) -> _Failure:
        """Make each choice in turn the plainest, and keep that if the same law still breaks."""
        laws = {law: check for law, check in self.laws.items() if law == failure.law}
        narrow = attrs.evolve(self, laws=laws, looks=_LOOKS_IN_SHRINKING)
        for place in range(_SHRINKS):
            choices = failure.choices
            if place < len(choices) and choices[place]:
                found = narrow._trial(
                    length, _replaying([*choices[:place], 0, *choices[place + 1 :]])
                )
                same = found and (found.law, found.blamed()) == (failure.law, failure.blamed())
                if found and same and found.size() < failure.size():
                    failure = found
        # A fault met in a later hand often needs none of the hands before it.
        alone = failure.state and _last_hand_only(failure.state)
        return (alone and narrow._broken(this_hand(alone), failure.key)) or failure

    def _report(self, failure: _Failure, hints: list[str], effort: str) -> str:
        law, error, state = failure.blamed(), failure.error, failure.state
        cause, last = error.told() if isinstance(error, Fault) else (str(error), None)
        if not isinstance(error, Fault | DeadEndError):
            cause = f"{type(error).__name__}: {cause}"
        call = self.call if law in self.laws else "check_variant(variant"
        code = f"variant = {variant_code(self.variant)}\n"
        if state is None:
            code += f"{self.call}, {effort})"
        else:
            code += f"state = {state_code(state, 'variant')}\n"
            code += last or f"{call}, at=state, seed={failure.key})"
        code = with_imports(code, [type(self.variant), *self.names])
        lines = [f'The law "{law}" is broken: {cause}', *hints, "This code shows it:", "", code]
        return "\n".join(lines)


def _by_chance(states: Iterable[State], times: int) -> _Failure | None:
    for state in states:
        try:
            luck = random.getstate()
            rule_out_chance(state, times)
            # If the global generator has moved, a hook drew from it, however seldom that shows.
            if random.getstate() != luck:
                rule_out_chance(state, _REPEATS_IF_SUSPECT)
        except Fault as fault:
            return _Failure(SAME_ANSWER, fault, state)
    return None


def point_out(hint: str, depth: int = 3) -> None:
    try:
        warnings.warn(hint, stacklevel=depth)
    except UserWarning as warning:  # Warnings are errors here, but the variant has passed.
        warnings.showwarning(warning, UserWarning, __file__, 0, line="")


def _some_hands(variant: Variant, choose: _rare_games.Choose, length: int) -> Iterator[State]:
    for state in _rare_games.game(
        _rare_games.opening(variant, choose, choose), choose, choose, length
    ):
        yield state
    if state.phase is Phase.HAND_OVER:
        yield variant.apply(state, NEXT_HAND)


def _replaying(choices: list[int]) -> Callable[[int], int]:
    recorded = chain(choices, repeat(0))
    return lambda count: min(next(recorded), count - 1)


def _last_hand_only(state: State) -> State | None:
    """The same position in a game that starts with this hand, if the rules allow that."""
    first = this_hand(state)[0]
    if not first.previous:
        return None
    try:
        return state.variant.new_game(
            seed=0,
            dealer=first.dealer,
            score=first.score,
            hands_played=first.hands_played,
            deals=[first.deal],
        ).after(*[action for _, action in state.turns if action])
    except EuchreError:
        return None
