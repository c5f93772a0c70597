"""Estimates as plain text."""

from collections.abc import Sequence

from euchre.arena._statistics import Estimate


def span(estimate: Estimate, form: str) -> str:
    low, high = estimate.interval
    return f"{low:{form}} to {high:{form}}"


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines with the first column set left and the others right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
        for label, *cells in rows
    ]
