"""Least-squares isotonic regression on the cube's order."""

import numpy as np

from monocube_viz.core.checks import as_table
from monocube_viz.core.cube import Points, Table, dimension, upward_closure
from monocube_viz.core.flow import edges_among, heaviest_upset, sorted_edges


def isotonic(table: object) -> Table:
    """The monotone table nearest in squared error. It has the same sum.

    The fit is constant on blocks. The points of a block whose fit exceeds the block's mean are
    its heaviest up-set, so split there and repeat; all blocks share one minimum cut a round.

    >>> isotonic([1, 2, 5, 3])
    array([1., 2., 4., 4.])
    """
    values = as_table(table)
    fit = values.astype(float)
    points = np.arange(len(values))
    lower, upper = sorted_edges(dimension(values))
    unsettled = upward_closure(values) > 0
    block = np.zeros(len(values), np.int64)
    while unsettled.any():
        points, block = points[unsettled], block[unsettled]
        lower, upper = edges_among(unsettled, lower, upper)
        block = (np.cumsum(np.bincount(block) > 0) - 1)[block]
        sizes, sums = np.bincount(block), np.bincount(block, values[points])
        fit[points] = (sums / sizes)[block]
        above = heaviest_upset(_excess(values[points], block, sizes, sums), lower, upper)
        risen = np.bincount(block, above)
        unsettled = ((risen > 0) & (risen < sizes))[block]
        block = 2 * block + above
        uncut = np.flatnonzero(above[lower] == above[upper])
        lower, upper = lower[uncut], upper[uncut]
    return upward_closure(fit)  # means that tie can round apart


def _excess(values: Table, block: Points, sizes: Points, sums: Table) -> Points:
    """Whole numbers proportional, within each block, to the value less the block's mean."""
    if values.dtype.kind != "f" and sizes @ sums < 2**53:
        return values.astype(np.int64) * sizes[block] - sums.astype(np.int64)[block]
    excess = values - (sums / sizes)[block]
    spread = np.bincount(block, np.abs(excess))
    spread[spread == 0] = 1
    whole: Points = np.rint(excess / spread[block] * sizes[block] * (2**57 / len(values)))
    return whole.astype(np.int64)
