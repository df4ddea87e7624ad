"""How well verdicts predict decisions, with 95% intervals. "Positive" is accept."""

from math import hypot, sqrt
from typing import NamedTuple

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations
# With fewer decisions than these, an interval covers most of the scale.
FEWEST_DECISIONS = 30
FEWEST_OF_A_KIND = 5  # accepted papers, and rejected ones


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Rate(NamedTuple):
    name: str
    estimate: Estimate
    always_rejecting: float  # what a reviewer who rejects everything would score


def share(count: int, total: int) -> Estimate:
    """count / total with Wilson's interval, which is sound at 0 and 1 too."""
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(count / total, max(0.0, centre - reach), min(1.0, centre + reach))


def _mean(one: Estimate, other: Estimate) -> Estimate:
    """The mean of two independent shares, with Newcombe's "square and add" interval."""
    value = (one.value + other.value) / 2
    below = hypot(one.value - one.low, other.value - other.low) / 2
    above = hypot(one.high - one.value, other.high - other.value) / 2
    return Estimate(value, value - below, value + above)


class Confusion(NamedTuple):
    true_accepts: int
    false_accepts: int
    false_rejects: int
    true_rejects: int

    @property
    def accepted(self) -> int:
        return self.true_accepts + self.false_rejects

    @property
    def rejected(self) -> int:
        return self.false_accepts + self.true_rejects

    def rates(self) -> list[Rate]:
        """Empty if there are too few decisions."""
        accepted, rejected, total = self.accepted, self.rejected, sum(self)
        if total < FEWEST_DECISIONS or min(accepted, rejected) < FEWEST_OF_A_KIND:
            return []
        balanced = _mean(share(self.true_accepts, accepted), share(self.true_rejects, rejected))
        accuracy = share(self.true_accepts + self.true_rejects, total)
        # F1 is no share, but equals 2J / (1 + J) of this share J, and so gets its interval.
        overlap = share(self.true_accepts, total - self.true_rejects)
        f1 = Estimate(*(2 * j / (1 + j) for j in overlap))
        too_kind = share(self.false_accepts, rejected)
        too_harsh = share(self.false_rejects, accepted)
        return [
            Rate("Balanced accuracy", balanced, 0.5),
            Rate("Accuracy", accuracy, rejected / total),
            Rate("F1", f1, 0.0),
            Rate("False positive rate", too_kind, 0.0),
            Rate("False negative rate", too_harsh, 1.0),
        ]
