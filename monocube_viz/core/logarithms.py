"""Arithmetic on numbers held as natural logarithms, where −inf stands for zero."""

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.cube import Table

LN2 = float(np.log(2))


def log(values: ArrayLike) -> Table:
    """The logarithm, with log 0 = −inf and no warning."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(values, dtype=float))


def exp(logs: Table) -> Table:
    """The exponential. It skips what would underflow: most levels of a large cube, and slow."""
    return np.asarray(np.exp(logs, out=np.zeros(logs.shape), where=logs > -708))


def log_sum(logs: Table) -> float:
    """log Σ exp(logs)."""
    largest = float(logs.max())
    return largest if largest == -np.inf else largest + float(log(exp(logs - largest).sum()))


def log_gap(first: Table, second: Table) -> Table:
    """log |exp(first) − exp(second)|, which is exactly −inf where the two are equal.

    >>> np.exp(log_gap(log([3, 2, 0]), log([1, 2, 0]))).round(9)
    array([2., 0., 0.])
    """
    apart = np.subtract(first, second, out=np.zeros(len(first)), where=first != second)
    return np.asarray(np.maximum(first, second) + log(-np.expm1(-np.abs(apart))))
