"""An interval for the distance to uniform. Its ends rest on normal approximations."""

import numpy as np

from monocube_viz.core.cube import pieces
from monocube_viz.core.sample import Sample
from monocube_viz.estimators.auto import Blend

STANDARD_ERRORS = 2.2
DOUBTS = np.geomspace(1e-8, 4, 60)[:, None]
BINS_PER_UNIT = 64


def distance_interval(sample: Sample, learned: Blend) -> tuple[float, float]:
    """From the gap that held-out observations confirm, to the least of the upper bounds."""
    gap, error = learned.held_out_gap
    bounds = [1.0, _by_collisions(sample, learned)]
    if learned.assumes_monotone:
        bounds.append(_by_mean_weight(sample))
    return max(0.0, gap - STANDARD_ERRORS * error), min(bounds)


def _by_mean_weight(sample: Sample) -> float:
    """A monotone ρ has TV(ρ, U) ≤ E|x| − n/2."""
    shares, excess = sample.level_counts / sample.size, np.arange(sample.n + 1) - sample.n / 2
    mean = shares @ excess
    variance = max(shares @ (excess - mean) ** 2, sample.n / 4)
    return float(max(mean, 0) + STANDARD_ERRORS * np.sqrt(variance / sample.size))


def _by_collisions(sample: Sample, learned: Blend) -> float:
    """With R = 2ⁿρ, |R − 1| ≤ ((R − 1)²/s + s) / 2 for any s > 0, and repeats estimate R².

    That is tight where s = |R − 1|. So s is the learned gap, widened by the best of some doubts.
    """
    points, size = len(learned.table), float(sample.size)
    if size < 2:
        return 1.0
    # Points are binned by their learned ratio, and s depends only on the bin.
    length = int(BINS_PER_UNIT * np.sqrt(learned.table.max() * points)) + 2
    sums = np.zeros((3, length))
    for at in pieces(points):
        bins = np.rint(BINS_PER_UNIT * np.sqrt(learned.table[at] * points)).astype(np.intp)
        counts = sample.counts[at].astype(float)
        for row, weights in zip(sums, (None, counts, counts * (counts - 1)), strict=True):
            row[: bins.max() + 1] += np.bincount(bins, weights)
    used = np.flatnonzero(sums[0])
    pair = points / (size * (size - 1))
    ratio, (share, mass, square) = (used / BINS_PER_UNIT) ** 2, sums[:, used]
    share, mass, square = share / points, mass / size, square * pair
    s = np.sqrt((ratio - 1) ** 2 + DOUBTS**2 * (1 + ratio**2) / 2)
    bound = (1 / s) @ (square - 2 * mass + share) + s @ share
    squares = np.maximum(square, share * ratio**2)
    spread = np.maximum(squares - 2 * mass + share, share * (ratio - 1) ** 2)
    variance = s**-2 @ (2 * pair * squares + 4 * spread * np.maximum(ratio, 1) / size)
    # A handful of repeats is far from normal, and one more would move the bound by about this.
    jump = 2 * pair * (s**-2 @ squares) / ((1 / s) @ squares)
    return float((bound + STANDARD_ERRORS * np.sqrt(variance) + 2 * jump).min() / 4)
