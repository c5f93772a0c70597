"""Starting a game from arguments that may be wrong."""

from __future__ import annotations

import secrets
from collections.abc import Set
from typing import TYPE_CHECKING, Any

from euchre._checks import check_int, check_items, check_type, wrong_type
from euchre._seeds import condensed, draw
from euchre.core.engine import first_state, shuffled
from euchre.core.rulebook import Rulebook, rulebook
from euchre.core.state import State
from euchre.dealing import Deal
from euchre.errors import EuchreError

if TYPE_CHECKING:
    from euchre.core.table import Variant


def new_game(
    variant: Variant, seed: Any, dealer: Any, score: Any, hands_played: Any, deals: Any
) -> State:
    rules = rulebook(variant)
    if type(seed) is not int:
        seed = secrets.randbits(128) if seed is None else check_int("seed", seed)
    key, under_way = condensed(seed), score is not None
    if dealer is None:
        dealer = draw(key, "dealer") % rules.players
    else:
        check_int("dealer", dealer, 0, rules.players - 1)
    score = _checked_score(score, rules) if under_way else (0,) * rules.sides
    if type(hands_played) is not int or hands_played:
        under_way = check_int("hands_played", hands_played, 0) > 0
    deals = () if deals == () else _checked_deals(deals, rules, key)
    if under_way and variant.ends_the_game(score, hands_played):
        cause = "score" if variant.hand_limit is None else "hands_played"
        raise EuchreError(f"with this {cause} the game is already over")
    return first_state(rules, key, (seed, dealer, score, hands_played, deals))


def _checked_score(score: Any, rules: Rulebook) -> tuple[int, ...]:
    # Only a variant with its own scoring can set a side back below zero.
    least = 0 if rules.overridden.isdisjoint(("points", "stages")) else None
    sides = rules.sides
    if isinstance(score, Set):
        raise wrong_type("score", "a sequence of points by side", score)
    score = check_items("score", score, "points by side")
    if len(score) != sides:
        raise EuchreError(f"score must list {sides} sides, not {len(score)}")
    return tuple(check_int("each score", points, least) for points in score)


def _checked_deals(deals: Any, rules: Rulebook, key: int) -> tuple[Deal, ...]:
    fixed = list(check_items("deals", deals, "Deal objects"))
    for number, deal in enumerate(fixed):
        try:
            rules.layout.check(check_type(f"deals[{number}]", deal, Deal))
        except EuchreError as error:
            raise EuchreError(f"deals[{number}]: {error}") from None
    # Deals that the seed gives anyway are dropped, so that equal games have equal starts.
    while fixed and fixed[-1] == shuffled(rules, key, len(fixed) - 1):
        fixed.pop()
    return tuple(fixed)
