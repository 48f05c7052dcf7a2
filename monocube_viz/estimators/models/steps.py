"""Isotonic regression along one score."""

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table, dimension, hamming_weights
from monocube_viz.estimators.models.fitting import TINY, Guesses

OPTIMISM_PER_STEP = 1.5


def levels(counts: Table, base: Table, _: Generator) -> Guesses:
    """A factor that depends only on the level."""
    factor, steps = _staircase(counts, base, hamming_weights(dimension(counts)))
    yield base * factor, steps


def sharpened(counts: Table, base: Table, _: Generator) -> Guesses:
    """The best non-decreasing function of the base. It turns a soft edge into a cliff."""
    values, ranks = np.unique(base.astype(np.float32), return_inverse=True)
    table, steps = _staircase(counts, np.ones(len(counts)), ranks)
    if len(values) > steps + 1:
        yield table, OPTIMISM_PER_STEP * steps


def _staircase(counts: Table, base: Table, ranks: Table) -> tuple[Table, int]:
    """The likeliest factor that never falls with the rank, and how often it rises."""
    from scipy.optimize import isotonic_regression

    expected = np.bincount(ranks, base) + TINY
    fit = isotonic_regression(np.bincount(ranks, counts) / expected, weights=expected)
    return fit.x[ranks], len(fit.blocks) - 2
