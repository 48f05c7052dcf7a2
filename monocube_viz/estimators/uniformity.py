"""How far a monotone distribution is from uniform (Theorem 3), and whether it is uniform at all."""

import math
from dataclasses import dataclass, field

import numpy as np

from monocube_viz.core.checks import Seed, proper_fraction, read_only, whole_number
from monocube_viz.core.cube import Table, level_sums, pieces
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.levels import cutoff, tail_shares
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.core.stepwise import Steps, stepwise
from monocube_viz.estimators.auto import Blend
from monocube_viz.estimators.learn import Method, learn
from monocube_viz.estimators.subcube import subcube_estimate
from monocube_viz.estimators.uniform_interval import distance_interval


@dataclass(frozen=True, eq=False)
class UniformDistance:
    """An estimate of the total variation distance to uniform, and how it was made."""

    estimate: float
    method: Method


@dataclass(frozen=True, eq=False, repr=False)
class LearnedDistance(UniformDistance):
    """The distance from a learned distribution to uniform.

    Attributes:
        learned: That distribution.
        interval: For the default method, a range that holds the true distance in about 95% of
            runs or more. None for the others, whose estimates can be far outside any such range.
        assumes_monotone: Whether the estimate relies on a monotone truth.
    """

    learned: Distribution
    interval: tuple[float, float] | None
    assumes_monotone: bool

    def __repr__(self) -> str:
        if not (self.interval and isinstance(self.learned, Blend)):
            return f"Distance to uniform: {self.estimate:.4g} by the method {self.method!r}"
        (low, high), refuted = self.interval, self.learned.refutation
        caveat = f"not assumed monotone, since {refuted}" if refuted else "assumed monotone"
        return (
            f"Distance to uniform: {self.estimate:.4g}, 95% interval {low:.4g} to {high:.4g} "
            f"({caveat})"
        )


@dataclass(frozen=True, eq=False)
class PaperDistance(UniformDistance):
    """The raw estimate of Theorem 3: `tail_term` + `body_term`. It can exceed 1.

    `tail` is the share τ of the cube at or above the cutoff. `level_terms` splits the estimate
    by level: the body below the cutoff, and the tail from there on.
    """

    depth: int
    cutoff: int
    tail: float
    tail_term: float
    body_term: float
    level_terms: Table = field(repr=False)


@stepwise
def paper_distance(sample: Sample, epsilon: float = 0.2, depth: int = 3) -> Steps[PaperDistance]:
    """½·(share of samples with |z| ≥ h₀) + ½ Σ |φ̂(x) − 2⁻ⁿ| over |x| < h₀ (Theorem 3).

    At small n the upward bias of a maximum makes the number poor. The defaults are ours.

    Args:
        sample: The observations, for n up to 24.
        epsilon: h₀ is the lowest level with at most the share ε/2 of the cube at or above it.
        depth: The depth of φ̂ on every level.

    >>> paper_distance(Sample.from_counts([0, 1, 0, 1]), epsilon=0.5, depth=0).estimate
    0.625
    """
    n, depth = as_sample(sample).n, whole_number(depth, "the depth")
    h0 = cutoff(n, proper_fraction(epsilon, "ε") / 2)
    raw = yield from subcube_estimate.steps(sample, min(depth, n))
    gaps = level_sums(np.abs(raw - 2.0**-n))
    terms = read_only(np.append(gaps[:h0], sample.level_counts[h0:] / sample.size) / 2)
    body, tail = float(terms[:h0].sum()), float(terms[h0:].sum())
    tau = float(tail_shares(n)[h0])
    return PaperDistance(body + tail, "paper", depth, h0, tau, tail, body, terms)


@stepwise
def distance_to_uniform(
    sample: Sample, seed: Seed = 0, *, method: Method = "auto"
) -> Steps[UniformDistance]:
    """The total variation distance from the truth to uniform (the quantity of Theorem 3).

    Args:
        sample: The observations, for n up to 24.
        seed: For the learner.
        method: "paper" is `paper_distance` at its defaults, which can exceed 1. Any other method
            of `learn` gives the distance from what it learns, and the default adds an interval.

    >>> distance_to_uniform(Sample.from_counts([0, 1, 0, 1]), method="histogram").estimate
    0.5
    >>> distance_to_uniform(Sample.from_counts([900, 100])).assumes_monotone
    False
    """
    if method == "paper":
        return (yield from paper_distance.steps(sample))
    learned = yield from learn.steps(sample, method, seed)
    yield 1.0
    estimate = excess_over_uniform(learned)
    if not isinstance(learned, Blend):
        return LearnedDistance(estimate, method, learned, None, method != "histogram")
    yield 1.0
    low, high = distance_interval(sample, learned)
    interval = min(low, estimate), max(high, estimate)
    return LearnedDistance(estimate, method, learned, interval, learned.assumes_monotone)


def excess_over_uniform(rho: Distribution) -> float:
    """TV(ρ, U), as the mass that points have beyond 2⁻ⁿ."""
    excesses = (rho.table[at] - 2.0**-rho.n for at in pieces(len(rho.table)))
    return sum(float(excess.clip(min=0).sum()) for excess in excesses)


@dataclass(frozen=True)
class MeanWeightTest:
    """The sample's mean |x| − n/2, and the `threshold` on its size that uniform rarely passes."""

    excess: float
    threshold: float
    rejects_uniform: bool


def mean_weight_test(sample: Sample, delta: float = 0.05) -> MeanWeightTest:
    """Tell exactly uniform from monotone and far from it, by the mean weight. Works at any n.

    A monotone ρ has E|x| − n/2 ≥ TV(ρ, U), so O(n/ε²) samples expose a distance of ε. A mean far
    below n/2 is neither uniform nor monotone, and is rejected too. The threshold is Hoeffding's.

    Args:
        sample: The observations.
        delta: The largest chance of rejecting the uniform distribution.

    >>> mean_weight_test(Sample.from_counts([0, 50, 0, 50])).rejects_uniform
    True
    """
    n = as_sample(sample).n
    excess = float((sample.level_counts * (np.arange(n + 1) - n / 2)).sum() / sample.size)
    threshold = math.sqrt(n * math.log(2 / proper_fraction(delta, "δ")) / (2 * sample.size))
    return MeanWeightTest(excess, threshold, abs(excess) > threshold)
