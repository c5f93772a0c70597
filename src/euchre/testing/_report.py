"""A broken law as a message, with code to paste into a test."""

import re
import textwrap

import attrs

import euchre
from euchre.state import State
from euchre.testing._laws import RulesError
from euchre.variants import Variant
from euchre.variants._validation import DeadEndError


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
    start = state._start
    deals = [earlier.deal for earlier in state._past() if not earlier.bids][::-1]
    lines = [
        "state = variant.new_game(",
        f"    seed={start.seed}, dealer={start.dealer}, score={start.score}, "
        f"hands_played={start.hands_played},",
        "    deals=[",
        *(f"        {deal!r}," for deal in deals),
        "    ],",
        ")",
    ]
    if actions := [f"'{action}',".replace(" ", "_") for _, action in state.history]:
        rows = textwrap.wrap(" ".join(actions), 88)
        lines += [
            "for text in [",
            *(f"    {row}".replace("_", " ") for row in rows),
            "]:",
            "    state = variant.apply(state, Action.parse(text))",
        ]
    return "\n".join(lines)
