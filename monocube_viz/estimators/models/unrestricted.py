"""Fits that can reach every monotone distribution, so that the error goes to zero."""

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table, edge_ends, max_beneath
from monocube_viz.core.isotonic import isotonic
from monocube_viz.estimators.models.fitting import Guesses

BORDER = 1.3  # the optimism of a point with slack


def likeliest(counts: Table, _: Table, __: Generator) -> Guesses:
    """The monotone MLE. It fits a value to each block, and borders that matter on thin data."""
    table = isotonic(counts.astype(np.int64))
    border = table[table > max_beneath(table)]
    yield table, len(np.unique(table)) + BORDER * float((border.clip(1) ** -0.5).sum())


def sorted_counts(counts: Table, _: Table, __: Generator) -> Guesses:
    """Swap the ends of each falling edge. No swap moves the counts away from a monotone truth."""
    table = counts.copy()
    for lower, upper in edge_ends(table):
        lower[:], upper[:] = np.minimum(lower, upper), np.maximum(lower, upper)
    yield table, BORDER * float(np.count_nonzero(table > max_beneath(table)))
