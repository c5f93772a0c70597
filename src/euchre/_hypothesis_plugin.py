"""Teaches `hypothesis.strategies.from_type` this library's types. See `_euchre_hypothesis`."""

from functools import partial
from typing import Any

import euchre

_TYPES = (
    "Action Call Card Deal Discard Play PublicView Scoring State Variant View "
    "FourHanded TwoMan ThreeHanded SixHanded BidEuchre"
)


def register() -> None:
    from hypothesis.strategies import register_type_strategy

    for name in _TYPES.split():
        register_type_strategy(getattr(euchre, name), partial(_strategy, name))


def _strategy(name: str, _: type) -> Any:
    # Imported late: it may be `euchre.testing` that is importing Hypothesis at registration.
    from euchre.testing.strategies import BY_TYPE

    return BY_TYPE[name]
