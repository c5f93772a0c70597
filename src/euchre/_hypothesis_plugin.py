"""Teaches `hypothesis.strategies.from_type` this library's types. See `_euchre_hypothesis`."""

from functools import partial
from typing import Any

from euchre import Action, Card, Deal, GoUnder, PublicView, Scoring, State, Variant, View
from euchre.actions import ALL_ACTIONS
from euchre.variants import BUILT_IN


def register() -> None:
    from hypothesis.strategies import register_type_strategy

    kinds = [*BUILT_IN.values(), *dict.fromkeys(map(type, ALL_ACTIONS)), GoUnder, Action]
    for kind in (*kinds, Card, Deal, PublicView, Scoring, State, Variant, View):
        register_type_strategy(kind, partial(_strategy, kind))


def _strategy(kind: type, _: type) -> Any:
    # Imported late: it may be `euchre.testing` that is importing Hypothesis at registration.
    from euchre.testing.strategies import of_type

    return of_type(kind)
