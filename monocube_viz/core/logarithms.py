"""Arithmetic on numbers held as natural logarithms, where −inf stands for zero."""

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.cube import Table

LN2 = float(np.log(2))
NEGLIGIBLE = 60  # a million terms this far under the largest do not change a float


def log(values: ArrayLike) -> Table:
    """The logarithm, with log 0 = −inf and no warning."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(values, dtype=float))


def exp(logs: Table) -> Table:
    """The exponential. It skips what would underflow: most levels of a large cube, and slow."""
    return np.asarray(np.exp(logs, out=np.zeros(logs.shape), where=logs > -708))


def log_sum(logs: Table) -> float:
    """log Σ exp(logs)."""
    if (largest := float(logs.max())) == -np.inf:
        return largest
    return largest + float(np.log(np.exp(logs[logs >= largest - NEGLIGIBLE] - largest).sum()))


def log_gap(first: Table, second: Table) -> Table:
    """log |exp(first) − exp(second)|, which is exactly −inf where the two are equal.

    >>> np.exp(log_gap(log([3, 2, 0]), log([1, 2, 0]))).round(9)
    array([2., 0., 0.])
    """
    # In place, since at a million levels fresh memory costs as much as the arithmetic.
    gap = np.subtract(first, second, out=np.zeros(len(first)), where=first != second)
    np.expm1(np.copysign(gap, -1, out=gap), out=gap)
    with np.errstate(divide="ignore"):
        np.log(np.negative(gap, out=gap), out=gap)
    return np.asarray(np.add(gap, np.maximum(first, second), out=gap))
