"""Property tests for variants and bots. It needs the `testing` extra."""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        'euchre.testing needs Hypothesis: pip install "euchre[testing]"', name=_error.name
    ) from _error

from euchre.testing import strategies
from euchre.testing._checks import check_bot, check_same, check_variant
from euchre.testing._searching import as_code

__all__ = ["as_code", "check_bot", "check_same", "check_variant", "strategies"]
