"""Means and their 95% intervals, from exact integer sums, and as plain text."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, sqrt
from statistics import NormalDist

import attrs

_Z = NormalDist().inv_cdf(0.975)
_SMALL_T = {1: 12.706205, 2: 4.302653, 3: 3.182446, 4: 2.776445, 5: 2.570582}


def student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to four decimal places."""
    if freedom in _SMALL_T:
        return _SMALL_T[freedom]
    z = _Z
    terms = (  # The Cornish-Fisher expansion.
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


@attrs.frozen
class Estimate:
    """A measured `value`, and its 95% `interval`."""

    value: float
    interval: tuple[float, float]


@attrs.frozen
class Ratio:
    """Estimates sum(y) / sum(x) from `n` independent observations, in constant space."""

    n: int = 0
    y: int = 0
    x: int = 0
    yy: int = 0
    xy: int = 0
    xx: int = 0

    def plus(self, y: int, x: int, times: int = 1) -> "Ratio":
        return Ratio(
            self.n + times,
            self.y + times * y,
            self.x + times * x,
            self.yy + times * y * y,
            self.xy + times * x * y,
            self.xx + times * x * x,
        )

    @property
    def mean(self) -> float:
        return self.y / self.x

    @property
    def scatter(self) -> Fraction:
        """The sum of the squares of each observation's pull, (y - mean * x) / sum(x)."""
        y, x = self.y, self.x
        return Fraction(self.yy * x * x - 2 * self.xy * x * y + self.xx * y * y, x**4)

    @property
    def interval(self) -> tuple[float, float]:
        """By the delta method. Where x never varies, that is the usual t interval of a mean."""
        return _around(self.mean, self.scatter, self.n)

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.mean, self.interval)


@attrs.frozen
class Paired:
    """Estimates sum(y) / sum(x) - sum(v) / sum(u), where each observation gives all four."""

    first: Ratio = Ratio()
    second: Ratio = Ratio()
    yv: int = 0
    yu: int = 0
    xv: int = 0
    xu: int = 0

    def plus(self, y: int, x: int, v: int, u: int, times: int = 1) -> "Paired":
        return Paired(
            self.first.plus(y, x, times),
            self.second.plus(v, u, times),
            self.yv + times * y * v,
            self.yu + times * y * u,
            self.xv + times * x * v,
            self.xu + times * x * u,
        )

    @property
    def difference(self) -> Estimate:
        first, second = self.first, self.second
        r, s = Fraction(first.y, first.x), Fraction(second.y, second.x)
        shared = self.yv - s * self.yu - r * self.xv + r * s * self.xu
        # Parts that never differed would claim certainty. So count one more difference each way,
        # in the manner of Bonett and Price.
        scatter = first.scatter + second.scatter + (2 - 2 * shared) / (first.x * second.x)
        return Estimate(float(r - s), _around(float(r - s), scatter, first.n))


def _around(mean: float, scatter: Fraction, n: int) -> tuple[float, float]:
    if n < 2:
        return -inf, inf
    margin = student_t(n - 1) * sqrt(scatter * n / (n - 1))
    return mean - margin, mean + margin


def share_interval(shares: Ratio, whole: int) -> tuple[float, float]:
    """The interval of a rate, where each observation is a share out of `whole`."""
    # After a clean sweep the sample has no spread, which would claim certainty. Adding one full
    # share and one empty one mends that, in the manner of Agresti and Coull.
    low, high = shares.plus(whole, whole).plus(0, whole).interval
    return max(low, 0.0), min(high, 1.0)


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
