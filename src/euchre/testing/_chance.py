"""Whether the rules give the same answer twice. Every other law assumes that they do."""

from collections.abc import Iterator
from functools import partial
from random import Random

from euchre.actions import NEXT_HAND
from euchre.core import State, replayed
from euchre.testing._faults import Fault, answer, require
from euchre.testing._probes import facts, probes, short
from euchre.variants import Variant

SAME_ANSWER = "the same call gives the same answer"


def _again(state: State) -> State:
    """An equal state. One that has been asked remembers its legal actions."""
    if state.previous is None:
        return replayed(state.variant, state.start, [])
    return state.variant.apply(state.previous, (state.turns and state.turns[-1][1]) or NEXT_HAND)


def observed(state: State) -> object:
    variant = state.variant
    return variant.legal_actions(state), variant.view(state, state.to_act), state.hands


def same_answer(variant: Variant, state: State, rng: Random) -> None:
    again = _again(state)
    require(again == state, "the same step led to another state")
    require(observed(again) == observed(state), "equal states differ")


def rule_out_chance(state: State, times: int) -> None:
    """Put every question about one position to the rules, over and over."""
    first = dict(_answers(state, state))
    for _ in range(times):
        again = answer(partial(_again, state))
        if not isinstance(again, State):
            raise Fault(f"the last action was accepted once, and then gave {again}")
        for question, said in _answers(again, state):
            if said != (before := first.get(question, said)):
                raise Fault(
                    f"a hook uses chance or keeps state.\n  {question}\n"
                    f"  was once {short(before)}\n  and then {short(said)}"
                )


def _answers(state: State, original: State) -> Iterator[tuple[str, object]]:
    variant, seat = state.variant, state.to_act
    legal = answer(lambda: variant.legal_actions(state))
    yield "variant.legal_actions(state)", legal
    if isinstance(legal, tuple):
        tried = answer(lambda: probes(original, Random(0))[:6])
        known = answer(lambda: facts(state, seat, tried if isinstance(tried, list) else []))
        yield from known.items() if isinstance(known, dict) else [("the view", known)]
        for action in legal:
            after = answer(partial(variant.apply, state, action))
            if isinstance(after, State):
                after = (
                    after.phase,
                    f"seat {after.to_act}",
                    after.score,
                    after.contract,
                    after.hands,
                )
            yield f"the game after {action}", after
