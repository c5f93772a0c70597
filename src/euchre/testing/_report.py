"""A broken law as a message, with code to paste into a test."""

import re
import textwrap

import attrs

import euchre
from euchre.actions import built_in
from euchre.core.state import State
from euchre.errors import DeadEndError
from euchre.testing._laws import RulesError
from euchre.variants import Variant


def report(variant: Variant, law: str, error: Exception, state: State | None) -> str:
    worded = type(error) in (AssertionError, RulesError, DeadEndError)
    cause = str(error) if worded else f"{type(error).__name__}: {error}"
    code = f"variant = {_built(variant)}\n{_reached(state)}"
    if isinstance(error, RulesError):
        code += f"\n{error.code}"
    # Each by name, since `import *` is not allowed in a function.
    names = sorted(set(re.findall(r"(\w+)[.(]", code)) & set(_importable(variant)))
    imports = f"from euchre import {', '.join(names)}\n" if names else ""
    return f'The law "{law}" is broken: {cause}\nThis code reaches the position:\n\n{imports}{code}'


def _importable(variant: Variant) -> list[str]:
    """The library's names, less any that the variant's own class has taken."""
    kind = type(variant)
    return [n for n in euchre.__all__ if n != kind.__name__ or getattr(euchre, n) is kind]


def _built(variant: Variant) -> str:
    options = [
        f"{field.alias}={value!r}"
        for field in attrs.fields(type(variant))
        if field.init and (value := getattr(variant, field.name)) != field.default
    ]
    return f"{type(variant).__name__}({', '.join(options)})"


def _reached(state: State | None) -> str:
    if state is None:
        return "state = variant.new_game()"
    start, deals = state.start, [hand[0].deal for hand in state.variant.replay_hands(state)]
    lines = [
        "state = variant.new_game(",
        f"    seed={start.seed}, dealer={start.dealer}, score={start.score}, "
        f"hands_played={start.hands_played},",
        "    deals=[",
        *(f"        {deal!r}," for deal in deals),
        "    ],",
        ")",
    ]
    actions = [action for _, action in state.history]
    if actions:
        # Lines break only between actions.
        texts = " ".join(f"{str(action)!r},".replace(" ", "\0") for action in actions)
        rows = textwrap.wrap(texts, 88, break_on_hyphens=False, break_long_words=False)
        usual = all(built_in(type(action)) for action in actions)
        read = "Action.parse" if usual else "variant.parse_action"
        lines += [
            "for text in [",
            *(f"    {row}".replace("\0", " ") for row in rows),
            "]:",
            f"    state = variant.apply(state, {read}(text))",
        ]
    return "\n".join(lines)
