"""The exact worst bias of φ, and a floor under the error of every learner.

Both results are this project's own and have not been refereed. The lesson "How tight is it?"
proves them.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.checks import profile_dimension, whole_number
from monocube_viz.core.cube import Points, Table, dimension, hamming_weights
from monocube_viz.core.depths import level_depths
from monocube_viz.core.levels import (
    level_averages,
    level_ceilings,
    log_level_sizes,
    log_tail_sizes,
    tail_sizes,
)
from monocube_viz.core.profile import LN2, exp
from monocube_viz.core.stepwise import tracked
from monocube_viz.core.subcubes import phi

MAX_BIAS_WORK = 2 * 10**9  # levels that matter × the largest depth: a few seconds
LOG_HUGE = 37  # beside a number past e³⁷, a float does not notice 1


def worst_bias(n: int, depths: ArrayLike) -> float:
    """B, the largest Σ(ρ − φ) of any monotone ρ. Our own result, unrefereed.

    A threshold distribution attains it, so it is the largest of `threshold_biases`. The paper's
    argument gives `bias_bound`.

    Args:
        n: The dimension, up to 10⁶.
        depths: One depth, or one for each level.

    >>> worst_bias(3, 1), round(worst_bias(10, [2, 2, 2, 2, 2, 2, 1, 0, 0, 0, 0]), 6)
    (0.5, 0.296238)
    """
    used = level_depths(n, depths)
    if used[-1] == used.max():  # φ(x) ≥ 2⁻ᵈρ(x) everywhere, and the top point alone attains that
        return 1 - 0.5 ** int(used[-1])
    return float(threshold_biases(n, used).max())


def threshold_biases(n: int, depths: ArrayLike) -> Table:
    """For each k, Σ(ρ − φ) of the uniform distribution on |x| ≥ k.

    That is Σ_{h≥k} C(n,h)·P[Bin(d_h, ½) > h − k] / T_k.

    Args:
        n: The dimension, up to 10⁶.
        depths: One depth, or one for each level.

    >>> threshold_biases(3, 1).round(3)
    array([0.   , 0.214, 0.375, 0.5  ])
    """
    return fall_chances(level_ceilings(n), level_depths(n, depths))


def bias_of(masses: Table, depths: ArrayLike) -> float:
    """Σ(ρ − φ) of the distribution proportional to these masses, without rounding dust."""
    return round(float(1 - phi(masses, depths).sum() / masses.sum()), 12) + 0.0


def threshold_weights(rho: Table) -> Table:
    """w_k = (μ(k) − μ(k − 1))·T_k: the mixture of thresholds that has the level averages of ρ.

    >>> threshold_weights(np.array([1, 2, 1, 4]) / 8)
    array([0.5   , 0.1875, 0.3125])
    """
    return np.asarray(np.diff(level_averages(rho), prepend=0) * tail_sizes(dimension(rho)))


def fall_chances(ceilings: Table, depths: Table) -> Table:
    """For each k, the chance that a point of level h ≥ k falls below k in Bin(d_h, ½) steps down.

    A point on level h or above is on level h with probability q_h. So the chance c(h, j) that
    it ends more than j levels under h is q_h·P[Bin(d_h, ½) > j] + (1 − q_h)·c(h + 1, j + 1).
    """
    chances, deepest = np.zeros(len(depths) + 1), int(depths.max())
    if (losing := np.flatnonzero(ceilings * depths)).size:
        start, stop = max(0, int(losing[0]) - deepest), int(losing[-1]) + 1
        if (stop - start) * deepest > MAX_BIAS_WORK:
            raise ValueError(
                f"depth {deepest:,} across {stop - start:,} levels would take too long: "
                f"their product may be at most {MAX_BIAS_WORK:,}"
            )
        distinct, which = np.unique(depths[start:stop], return_inverse=True)
        log_factorials = np.append(0, np.log(np.arange(1, deepest + 1)).cumsum())
        here, higher = ceilings[start:stop], 1 - ceilings[start:stop]
        at_least = np.zeros(len(distinct))  # P[Bin(d, ½) ≥ steps] for each distinct depth d
        for steps in tracked(range(deepest, 0, -1), "worst bias"):
            d = distinct[distinct >= steps]
            log_ways = log_factorials[d] - log_factorials[steps] - log_factorials[d - steps]
            at_least[-len(d) :] += exp(log_ways - d * LN2)
            chances[start:stop] = here * at_least[which] + higher * chances[start + 1 : stop + 1]
    return np.minimum(chances[:-1], 1)


def error_floor(n: int, size: int) -> float:
    """The expected TV error that every learner reaches on some monotone ρ. Our own, unrefereed.

    It is the largest of `error_floors`, and gives Claim 1 a constant. On an easy ρ a learner may
    go below it.

    Args:
        n: The dimension, up to 10⁶.
        size: The number of samples. It may be a huge int, such as 2**n.

    >>> round(error_floor(12, 256), 6)
    0.141469
    """
    return float(error_floors(n, size).max())


def error_floors(n: int, size: int) -> Table:
    """For each level, the least mean TV error of any learner on `families.coin_pairs` there.

    The mean is over the coins and the sample. It is K/(2Z)·(1 − 1/Z)^N, for K = ⌊C(n,h)/2⌋ pairs
    in a support of Z = K + T_{h+1} points.

    Args:
        n: The dimension, up to 10⁶.
        size: The number of samples, N. It may be a huge int, such as 2**n.

    >>> error_floors(4, 4).round(4)
    array([0.    , 0.0558, 0.1099, 0.0658, 0.    ])
    """
    n, size = profile_dimension(n), whole_number(size, "the sample size")
    log_pairs = log_level_sizes(n)[1:n] - LN2  # the bottom and the top have no pair
    for i in np.flatnonzero(log_pairs < LOG_HUGE).tolist():
        log_pairs[i] = math.log(math.comb(n, i + 1) // 2)
    log_support = np.logaddexp(log_pairs, log_tail_sizes(n)[2:])
    log_rates, small = -log_support, log_support < LOG_HUGE  # the rate is −ln(1 − 1/Z)
    log_rates[small] = np.log(-np.log1p(-np.exp(log_rates[small])))
    log_unseen = -exp(np.minimum(log_rates + math.log(size), LOG_HUGE)) if size else 0
    floors = np.zeros(n + 1)
    floors[1:n] = exp(log_pairs - log_support + log_unseen) / 2
    return floors


def binary_entropy(p: ArrayLike) -> Table:
    """H(p), for p above 0 and below 1. An error of ε takes about 2^{n·H(½ + ε)} samples.

    >>> binary_entropy([0.5, 0.6]).round(3)
    array([1.   , 0.971])
    """
    ones = np.asarray(p)
    return np.asarray(-ones * np.log2(ones) - (1 - ones) * np.log2(1 - ones))


def level_pairs(n: int, level: int) -> Points:
    """The points of a level in increasing order, two to a row. An odd one out is left over.

    >>> level_pairs(4, 2).tolist()
    [[3, 5], [6, 9], [10, 12]]
    """
    points = np.flatnonzero(hamming_weights(n) == level)
    return points[: len(points) // 2 * 2].reshape(-1, 2)


def informed_guess(counts: Table, level: int) -> Table:
    """The best guess at `families.coin_pairs` from its counts, for one who knows all but the coins.

    It is 1 on the support, 0 off it, and ½ on both points of a pair that no sample has hit. Its
    mean error, once rescaled, is exactly the floor of that level.

    >>> informed_guess(np.array([0, 0, 0, 5]), 1), informed_guess(np.array([0, 0, 1, 4]), 1)
    (array([0. , 0.5, 0.5, 1. ]), array([0., 0., 1., 1.]))
    """
    n = dimension(counts)
    guess, pairs = (hamming_weights(n) > level).astype(float), level_pairs(n, level)
    seen = counts[pairs] > 0
    guess[pairs] = np.where(seen.any(axis=1, keepdims=True), seen, 0.5)
    return guess
