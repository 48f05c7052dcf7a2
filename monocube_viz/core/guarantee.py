"""How many samples the proofs of Theorems 1, 2 and 3 ask for, and when that is fewer than 2ⁿ.

The arguments are the paper's, and the constants ours. Only the levels near n/2 matter. Up to
n = 10⁶ they are summed one by one. Beyond that their shape has settled on the normal curve, so
the levels of n = 10⁶ are stretched to fit, which moves the bounds by less than 1%.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from monocube_viz.core.bounds import ErrorBounds
from monocube_viz.core.checks import MAX_DIMENSION, proper_fraction, whole_number
from monocube_viz.core.cube import Table
from monocube_viz.core.depths import schedule_on
from monocube_viz.core.profile import LN2, Levels
from monocube_viz.core.stepwise import Steps, stepwise

MAX_SUMMED_DIMENSION = 10**6


@dataclass(frozen=True)
class Guarantee:
    """The best depth that a proof allows, its bias, and log₂(N / 2ⁿ) for the samples it needs.

    Attributes:
        depth: The depth, or the peak of the schedule.
        bias: The bound on the bias at that depth.
        log2_share: log₂(N / 2ⁿ).
    """

    n: int
    epsilon: float
    depth: int
    bias: float
    log2_share: float

    @property
    def log2_size(self) -> float:
        """log₂ N."""
        return self.n + self.log2_share

    @property
    def is_sublinear(self) -> bool:
        """Whether N is less than 2ⁿ."""
        return self.log2_share < 0


def learning_guarantee(n: int, epsilon: float = 0.5, delta: float = 0.05) -> Guarantee:
    """Samples for Σ|φ̂ − ρ| ≤ ε, at the best peak of the depth schedule (Theorem 1).

    The rescaled estimate is then within ε in total variation, with probability 1 − δ.

    Args:
        n: The dimension, up to 10¹⁸.
        epsilon: The accuracy, above 0 and below 1.
        delta: The probability of failure that is allowed.

    >>> learning_guarantee(10**6).is_sublinear, learning_guarantee(10**12).is_sublinear
    (False, True)
    """
    n, epsilon, delta = _checked(n, epsilon, delta)
    deepest = math.ceil(n**0.2)

    def at(depth: int) -> Guarantee:
        bounds = schedule_bounds(n, depth, deepest)
        return _to_learn(bounds, depth, bounds.bias, epsilon, delta)

    return _best(at, deepest)


def sharper_guarantee(n: int, epsilon: float = 0.5, delta: float = 0.05) -> Guarantee:
    """`learning_guarantee` with `worst_bias` in place of 2√S. Our own result, unrefereed.

    The estimator, the schedule and the noise bound stay the same. The peak depth is then of order
    n^{1/3}, where the paper proves n^{1/5}.

    Args:
        n: The dimension, up to 10¹⁸.
        epsilon: The accuracy, above 0 and below 1.
        delta: The probability of failure that is allowed.

    >>> sharper_guarantee(10**3).is_sublinear, sharper_guarantee(10**4).is_sublinear
    (False, True)
    """
    n, epsilon, delta = _checked(n, epsilon, delta)

    def at(depth: int) -> Guarantee:
        if n <= MAX_SUMMED_DIMENSION or depth == 0:
            bounds = schedule_bounds(n, depth)
        else:
            bounds = _NormalSchedule(n, Levels(0), np.arange(depth, 0, -1))
        return _to_learn(bounds, depth, bounds.worst_bias, epsilon, delta)

    return _best(at, min(n, math.ceil(4 * n ** (1 / 3))))  # there B is close to 1


def _to_learn(
    bounds: ErrorBounds, depth: int, bias: float, epsilon: float, delta: float
) -> Guarantee:
    """The noise may take what the bias leaves of ε."""
    share = bounds.log2_sample_share(max(0, epsilon - bias), delta)
    return Guarantee(bounds.n, epsilon, depth, bias, share)


def uniformity_guarantee(n: int, epsilon: float = 0.5, delta: float = 0.05) -> Guarantee:
    """Samples for the paper's distance to uniform to be within ε, at the best depth (Theorem 3).

    Twice the error is at most τ + bias + noise + the sampling error of the tail, and that last
    term is at most half the noise bound.

    Args:
        n: The dimension, up to 10¹⁸.
        epsilon: The accuracy, above 0 and below 1.
        delta: The probability of failure that is allowed.

    >>> uniformity_guarantee(10**6).is_sublinear
    True
    """
    n, epsilon, delta = _checked(n, epsilon, delta)
    levels = middle_levels(min(n, MAX_SUMMED_DIMENSION), -math.log2(epsilon))
    below_cutoff = levels.cutoff(epsilon / 2)

    def at(depth: int) -> Guarantee:
        bounds = _bounds(n, levels, np.full(below_cutoff, depth))
        share = bounds.log2_sample_share(max(0, epsilon - bounds.bias / 1.5), delta / 2)
        return Guarantee(n, epsilon, depth, bounds.bias, share)

    return _best(at, math.isqrt(n))


def support_guarantee(n: int, epsilon: float = 0.5, delta: float = 0.05) -> Guarantee:
    """Samples to cover all but ε·2ⁿ points of a well-behaved support, at the best d (Theorem 2).

    The bias is the share of points that are not good. Markov's inequality bounds the good ones
    that are missed.

    Args:
        n: The dimension, up to 10¹⁸.
        epsilon: The accuracy, above 0 and below 1.
        delta: The probability of failure that is allowed.

    >>> support_guarantee(10**4).depth
    7
    """
    n, epsilon, delta = _checked(n, epsilon, delta)
    levels = middle_levels(min(n, MAX_SUMMED_DIMENSION), 0)
    widest = math.exp(levels.log_shares.max()) * math.sqrt(levels.n / n)

    def at(depth: int) -> Guarantee:
        bias = 2 * math.sqrt(depth * widest)
        hits = -math.log(delta * (epsilon - bias)) if bias < epsilon else math.inf
        return Guarantee(n, epsilon, depth, bias, math.log2(hits) - depth)

    return _best(at, math.isqrt(n))


@stepwise
def break_even(
    guarantee: Callable[[int, float], Guarantee] = learning_guarantee, epsilon: float = 0.5
) -> Steps[int]:
    """The n from which a guarantee asks for fewer than 2ⁿ samples, to within 1%.

    Args:
        guarantee: One of the four functions named `..._guarantee`.
        epsilon: The accuracy, above 0 and below 1.

    >>> 10**10 < break_even(learning_guarantee, 0.5) < 10**11
    True
    """
    grid = np.unique(np.geomspace(1, MAX_DIMENSION, 8192).astype(np.int64)).tolist()
    index, end = 0, len(grid)
    while index < end:
        yield 1 - (end - index).bit_length() / len(grid).bit_length()
        middle = (index + end) // 2
        is_sublinear = guarantee(grid[middle], epsilon).is_sublinear
        index, end = (index, middle) if is_sublinear else (middle + 1, end)
    if index == len(grid):
        raise ValueError(f"at ε = {epsilon:g} the guarantee does not beat 2^n up to n = 10^18")
    return int(grid[index])


def schedule_bounds(n: int, peak: int, deepest: int = 0) -> ErrorBounds:
    """The bounds of the depth schedule, from the levels that matter to it or to `deepest`."""
    levels = middle_levels(min(n, MAX_SUMMED_DIMENSION), max(peak, deepest))
    return _bounds(n, levels, schedule_on(levels, peak))


def middle_levels(n: int, depth: float) -> Levels:
    """The levels around n/2, leaving out less than 2^{−depth − 40} of the cube (by Hoeffding)."""
    return _levels_within(n, math.ceil(math.sqrt(n * (depth + 41) * LN2 / 2)))


@lru_cache(maxsize=4)
def _levels_within(n: int, radius: int) -> Levels:
    return Levels(n, max(0, n // 2 - radius))


class _StretchedBounds(ErrorBounds):
    """The bounds at n, from the levels of a smaller cube that stand for √(n / levels.n) each."""

    @cached_property
    def charge(self) -> float:
        """In the limit, the sum of q over a run of levels is the fall of ln T across it."""
        log_tails = self.levels.log_tails
        rates = -np.diff(log_tails, append=log_tails[-1])[: len(self.depths)]
        middles = np.arange(len(rates)) + 0.5
        reaches = middles - self.depths * math.sqrt(self.levels.n / self.n)
        lower, upper = np.interp([reaches, middles], np.arange(len(log_tails)), log_tails)
        return float((rates * (lower - upper)).sum())

    @cached_property
    def log2_subcubes(self) -> float:
        """P ≤ 2ⁿ·nᵈ. The second factor is nothing beside the first."""
        return self.n + int(self.depths.max()) * math.log2(self.n)


class _NormalSchedule(_StretchedBounds):
    """The depth schedule on the normal curve itself, which reaches further out than n = 10⁶ does.

    `depths` has one entry for each step of the schedule. Step j ends z = √(2j·ln 2) standard
    deviations above the middle, where q = 2λ/√n. The hazard rate λ of the normal curve lies between
    (3z + √(z² + 8))/4 and (z + √(z² + 4))/2, and each bound uses the side that is worse for it.
    """

    @cached_property
    def _ends(self) -> Table:
        return np.asarray(np.sqrt(2 * LN2 * np.arange(len(self.depths))))

    @cached_property
    def worst_bias(self) -> float:
        """Each of d coordinates is cleared half the time, and then leaves the support at rate q."""
        hazards = (self._ends + np.hypot(self._ends, 2)) / 2
        return -math.expm1(-(self.depths * hazards).max() / math.sqrt(self.n))

    @cached_property
    def log2_domain_share(self) -> float:
        """Each step doubles 2⁻ᵈ on the tail beyond it, which is 2⁻ʲ/(λ√(2π)) of the cube."""
        hazards = (3 * self._ends + np.hypot(self._ends, math.sqrt(8))) / 4
        return math.log2(1 + (1 / hazards).sum() / math.sqrt(2 * math.pi)) - len(self.depths)


def _bounds(n: int, levels: Levels, depths: Table) -> ErrorBounds:
    if levels.n < n:
        return _StretchedBounds(n, levels, depths)
    return ErrorBounds(
        n, levels, np.minimum(depths, levels.lowest + np.arange(len(depths), dtype=np.int64))
    )


def _best(at: Callable[[int], Guarantee], deepest: int) -> Guarantee:
    """A step down in depth doubles N and wins back little bias, so the best is near the deepest."""
    at = lru_cache(at)
    too_deep = bisect_left(range(deepest + 1), True, key=lambda d: at(d).log2_share == math.inf)
    return min(map(at, [0, *range(too_deep)[-6:]]), key=lambda found: found.log2_share)


def _checked(n: int, epsilon: float, delta: float) -> tuple[int, float, float]:
    n = whole_number(n, "n", 1, MAX_DIMENSION)
    return n, proper_fraction(epsilon, "ε"), proper_fraction(delta, "δ")
