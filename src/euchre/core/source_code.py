"""Variants and states as Python expressions."""

import textwrap
from typing import Any

import attrs

from euchre.cards import format_cards
from euchre.core.state import State
from euchre.dealing import Deal
from euchre.scoring import as_held

_WIDTH = 84


def variant_code(variant: Any) -> str:
    options = [
        f"{field.alias}={value!r}"
        for field in attrs.fields(type(variant))
        if field.init and (value := getattr(variant, field.name)) != as_held(field.default)
    ]
    return f"{type(variant).__name__}({', '.join(options)})"


def state_code(state: State, variant: str) -> str:
    """An expression for a state, given one for its variant."""
    start = state.start
    played = [hand[0].deal for hand in state.variant.replay_hands(state)]
    # Deals that the seed gives anyway are spelt out too, so that the reader sees the cards.
    deals = [*played, *start.deals[len(played) :]]
    lines = [
        f"{variant}.new_game(",
        f"    seed={start.seed:{'d' if start.seed.bit_length() < 256 else '#x'}}, "
        f"dealer={start.dealer}, score={start.score}, hands_played={start.hands_played},",
        "    deals=[",
        *(f"        {line}" for deal in deals for line in _deal_lines(deal)),
        "    ],",
    ]
    if actions := [repr(str(action)) for _, action in state.history]:
        lines += [").after(", *_wrapped(actions)]
    return "\n".join([*lines, ")"])


def _deal_lines(deal: Deal) -> list[str]:
    lines = ["Deal("]
    for name, piles in {"hands": deal.hands, "dummies": deal.dummies}.items():
        if piles:
            listed = [f"        parse_cards('{format_cards(pile)}')," for pile in piles]
            lines += [f"    {name}=[", *listed, "    ],"]
    return [*lines, *([f"    upcard={deal.upcard!r},"] if deal.upcard else []), "),"]


def _wrapped(items: list[str]) -> list[str]:
    """Indented lines that break only between items."""
    text = " ".join(f"{item},".replace(" ", "\0") for item in items)
    rows = textwrap.wrap(text, _WIDTH, break_on_hyphens=False, break_long_words=False)
    return [f"    {row}".replace("\0", " ") for row in rows]


def pretty(state: State, printer: Any) -> None:
    """Hypothesis prints a failing example as a call, so its arguments should be code."""
    code = state_code(state, variant_code(state.variant))
    first, *rest = code.splitlines()
    printer.text(f"{first}  # {state.phase.name}, seat {state.to_act} to act")
    for line in rest:
        printer.break_()
        printer.text(line)
