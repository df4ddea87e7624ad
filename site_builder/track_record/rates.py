"""How well verdicts and scores predict decisions, with 95% intervals. "Positive" is accept."""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import NamedTuple

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations
# With fewer decisions than these, an interval covers most of the scale.
FEWEST_DECISIONS = 30
FEWEST_OF_A_KIND = 5  # accepted papers, and rejected ones
FEWEST_CHECKED = 20  # comments, for the share that held up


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


def are_enough(accepted: int, rejected: int) -> bool:
    return accepted + rejected >= FEWEST_DECISIONS and min(accepted, rejected) >= FEWEST_OF_A_KIND


def auc(by_score: Sequence[tuple[int, int]]) -> Estimate | None:
    """The chance that an accepted paper outscores a rejected one, with DeLong's interval.

    `by_score` has the accepted and the rejected papers at each score, from the lowest score up.
    A tie counts half.
    """
    accepted, rejected = sum(a for a, _ in by_score), sum(r for _, r in by_score)
    if not are_enough(accepted, rejected):
        return None
    # For each score, the share of its pairs that one paper puts in order, and how many papers.
    of_accepted, of_rejected = [], []
    rejected_below, accepted_above = 0, accepted
    for accepted_here, rejected_here in by_score:
        accepted_above -= accepted_here
        of_accepted.append(((rejected_below + rejected_here / 2) / rejected, accepted_here))
        of_rejected.append(((accepted_above + accepted_here / 2) / accepted, rejected_here))
        rejected_below += rejected_here
    value = sum(in_order * papers for in_order, papers in of_accepted) / accepted
    variance = sum(
        sum((in_order - value) ** 2 * papers for in_order, papers in shares) / (total - 1) / total
        for shares, total in ((of_accepted, accepted), (of_rejected, rejected))
    )
    reach = _Z * sqrt(variance)
    return Estimate(value, max(0.0, value - reach), min(1.0, value + reach))


def kappa(both: int, first_only: int, second_only: int, neither: int) -> float | None:
    """Cohen's kappa, from how many papers each of two reviewers accepts.

    None if chance alone would make them agree on every paper.
    """
    room = (both + first_only) * (first_only + neither)
    room += (both + second_only) * (second_only + neither)
    return 2 * (both * neither - first_only * second_only) / room if room else None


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

    @property
    def gain_on_one_verdict(self) -> Estimate | None:
        """How the reviewer fares against giving every paper the venue's more common decision.

        The two differ only on papers that the reviewer gives the other verdict. This is the share
        of those on which it is right, so it is ahead above a half. None if there is no such paper.
        """
        right, wrong = self.true_accepts, self.false_accepts
        if self.accepted > self.rejected:
            right, wrong = self.true_rejects, self.false_rejects
        return share(right, right + wrong) if right + wrong else None

    def rates(self) -> list[Rate]:
        """Empty if there are too few decisions."""
        accepted, rejected, total = self.accepted, self.rejected, sum(self)
        if not are_enough(accepted, rejected):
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
