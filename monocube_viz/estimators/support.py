"""The size of a monotone distribution's support (Theorem 2), beside estimates that ignore order."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from monocube_viz.core.checks import Seed, one_of, proper_fraction
from monocube_viz.core.cube import Table, upward_closure
from monocube_viz.core.sample import Sample, as_sample, packed_points, row_count, uniform_rows
from monocube_viz.core.stepwise import Steps, part, stepwise
from monocube_viz.core.support import is_covered
from monocube_viz.estimators.refutation import refutation

DEFAULT_PROBES = 10_000
MAX_COMPARISONS = 10**12  # probes × samples: under a minute
COMPARISONS_AT_A_TIME = 3 * 10**8


@dataclass(frozen=True, repr=False)
class SupportSize:
    """How many points have mass. It is a lower bound, and can be far below the truth.

    Attributes:
        estimate: The number of points that lie at or above an observation. If monotonicity is
            refuted, Chao's estimate from the points seen.
        share: The same as a fraction of the cube.
        interval: The range of the *covered* share that the probes allow, with probability 1 − δ.
            Its upper end says nothing about the support. Without probes both ends are `share`.
        probes: How many probes were used, or None.
        at_least: The number of points that the support is shown to have.
        refutation: What in the sample shows that the truth is not monotone, or None.
    """

    n: int
    estimate: int
    share: float
    interval: tuple[float, float]
    probes: int | None
    at_least: int
    refutation: str | None = None

    @property
    def assumes_monotone(self) -> bool:
        """Whether points above an observation were counted as having mass."""
        return self.refutation is None

    def __repr__(self) -> str:
        if self.refutation:
            return (
                f"Support: at least the {self.at_least:,} points seen, and {self.estimate:,} "
                f"by Chao's estimate (not assumed monotone, since {self.refutation})"
            )
        if self.probes is None:
            return (
                f"Support: at least {self.at_least:,} of {2**self.n:,} points, "
                f"a share of {self.share:.4g} (assumed monotone)"
            )
        return (
            f"Support: at least {self.interval[0]:.4g} of the cube, by {self.probes:,} probes "
            "(assumed monotone)"
        )


def covered_points(sample: Sample) -> Table:
    """For each point, whether some observation lies at or beneath it (Theorem 2).

    Args:
        sample: The observations, for n up to 24.

    >>> covered_points(Sample.from_counts([0, 5, 0, 0])).tolist()
    [False, True, False, True]
    """
    return upward_closure(as_sample(sample).counts > 0)


@stepwise
def support_size(
    sample: Sample,
    probes: int | None = None,
    seed: Seed = 0,
    delta: float = 0.05,
    *,
    method: str = "auto",
) -> Steps[SupportSize]:
    """A lower bound on the number of points with mass: those that the sample covers (Theorem 2).

    Args:
        sample: The observations, at any n.
        probes: How many uniform points to check, as the paper does, in time probes × samples. By
            default every point is counted up to n = 24, and 10,000 are probed above that.
        seed: For the probes.
        delta: The chance that the probes' interval misses the covered share.
        method: "paper" always counts covered points. "auto" turns to Chao's estimate if the sample
            refutes monotonicity.

    >>> support_size(Sample.from_counts([0, 5, 0, 0]))
    Support: at least 2 of 4 points, a share of 0.5 (assumed monotone)
    >>> support_size(Sample.from_counts([0, 500, 0, 0])).estimate
    1
    """
    n, delta = as_sample(sample).n, proper_fraction(delta, "δ")
    checked = one_of({"auto": True, "paper": False}, method, "method")
    if probes is not None or not sample.has_table:
        probes = _probe_count(sample, DEFAULT_PROBES if probes is None else probes)
    refuted = (yield from part(refutation(sample), 0, 0.5)) if checked else None
    if refuted or probes is None:
        least = distinct_count(sample) if refuted else int(np.count_nonzero(covered_points(sample)))
        count = min(round(chao1(sample)), 2**n) if refuted else least
        return SupportSize(n, count, count / 2**n, (count / 2**n,) * 2, None, least, refuted)
    hits = yield from part(_covered_probes(sample, probes, np.random.default_rng(seed)), 0.5, 1)
    share, margin = hits / probes, math.sqrt(math.log(2 / delta) / (2 * probes))
    low, high = max(0.0, share - margin), min(1.0, share + margin)
    least = max(1, int(Fraction(low) * 2**n))
    return SupportSize(n, (hits << n) // probes, share, (low, high), probes, least)


def distinct_count(sample: Sample) -> int:
    """How many different points were seen.

    Args:
        sample: The observations, at any n.

    >>> distinct_count(Sample.from_counts([0, 5, 0, 1]))
    2
    """
    return len(as_sample(sample).distinct[1])


def chao1(sample: Sample) -> float:
    """Chao's estimate of any support, from the numbers of points seen once and seen twice.

    Args:
        sample: The observations, at any n.

    >>> chao1(Sample.from_counts([1, 1, 2, 7]))
    6.0
    """
    repeats = as_sample(sample).distinct[1]
    once, twice = (int(np.count_nonzero(repeats == times)) for times in (1, 2))
    return len(repeats) + (once**2 / twice if twice else once * (once - 1)) / 2


def _probe_count(sample: Sample, probes: int) -> int:
    probes = row_count(probes, sample.n, "the number of probes")
    if not sample.has_table and probes * sample.size > MAX_COMPARISONS:
        most = MAX_COMPARISONS // sample.size
        raise ValueError(f"{probes:,} probes would take too long: this sample allows {most:,}")
    return probes


def _covered_probes(sample: Sample, probes: int, rng: np.random.Generator) -> Steps[int]:
    # The seed may be the one that drew the sample, and probes must not retrace its bits.
    points = uniform_rows(probes, sample.n, rng.spawn(1)[0])
    if sample.has_table:
        return int(covered_points(sample)[packed_points(points)].sum())
    rows, step = sample.packed_rows, min(1 << 16, max(64, COMPARISONS_AT_A_TIME // probes))
    for start in range(0, len(rows), step):
        points = points[~is_covered(points, rows[start : start + step])]
        yield start / len(rows)
    return probes - len(points)
