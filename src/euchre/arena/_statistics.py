"""Means and their 95% intervals, from exact integer sums."""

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
class Ratio:
    """Estimates sum(y) / sum(x) from `n` independent observations, in constant space."""

    n: int = 0
    y: int = 0
    x: int = 0
    yy: int = 0
    xy: int = 0
    xx: int = 0

    def plus(self, y: int, x: int) -> "Ratio":
        return Ratio(
            self.n + 1, self.y + y, self.x + x, self.yy + y * y, self.xy + x * y, self.xx + x * x
        )

    @property
    def mean(self) -> float:
        return self.y / self.x

    @property
    def interval(self) -> tuple[float, float]:
        """By the delta method. Where x never varies, that is the usual t interval of a mean."""
        n, y, x = self.n, self.y, self.x
        if n < 2:
            return -inf, inf
        # The sum of the squares of (y - mean * x), scaled by x**2 to stay an integer.
        residuals = self.yy * x * x - 2 * self.xy * x * y + self.xx * y * y
        margin = student_t(n - 1) * sqrt(residuals * n / ((n - 1) * x**4))
        return self.mean - margin, self.mean + margin


def share_interval(shares: Ratio, whole: int) -> tuple[float, float]:
    """The interval of a rate, where each observation is a share out of `whole`."""
    # After a clean sweep the sample has no spread, which would claim certainty. Adding one full
    # share and one empty one mends that, in the manner of Agresti and Coull.
    low, high = shares.plus(whole, whole).plus(0, whole).interval
    return max(low, 0.0), min(high, 1.0)
