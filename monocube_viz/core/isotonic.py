"""Least-squares isotonic regression on the cube's order."""

import numpy as np

from monocube_viz.core.checks import as_table
from monocube_viz.core.cube import Points, Table, dimension, upward_closure
from monocube_viz.core.flow import edges_among, heaviest_upset, sorted_edges


def isotonic(table: object) -> Table:
    """The monotone table nearest in squared error. It has the same sum.

    The fit is constant on blocks. The part of a block whose fit exceeds the block's mean is its
    heaviest up-set, so split there and repeat; all blocks share one minimum cut a round. A block
    is made of *pools*: points already known to share one fit, which lies from `low` to `high`.

    >>> isotonic([1, 2, 5, 3])
    array([1., 2., 4., 4.])
    """
    values = as_table(table)
    lower, upper = sorted_edges(dimension(values))
    fit, covered = np.zeros(len(values)), upward_closure(values > 0)
    lower, upper = edges_among(covered, lower, upper)
    points = np.flatnonzero(covered)
    pool, block = np.arange(len(points)), np.zeros_like(points)
    low, high = np.zeros(len(points)), np.full(len(points), float(values.max()))
    while len(points):
        sizes, sums = np.bincount(pool), np.bincount(pool, values[points])
        block = (np.cumsum(np.bincount(block) > 0) - 1)[block]
        means, excess = _means_and_excess(sizes, sums, block, values.dtype.kind != "f")
        fit[points] = means[pool]
        above = heaviest_upset(excess, lower, upper)
        is_split = (np.bincount(block, above) % np.bincount(block) > 0)[block]
        low, high = np.where(above, means, low), np.where(above, high, means)
        inner = np.flatnonzero((above[lower] == above[upper]) & is_split[lower])
        lower, upper = lower[inner], upper[inner]
        leader = _leaders(sums <= low * sizes, sums >= high * sizes, lower, upper)
        stays = is_split & (leader == np.arange(len(leader)))
        renamed = (np.cumsum(stays) - 1)[leader]
        lower, upper = _distinct_edges(renamed[lower], renamed[upper])
        unsettled = np.flatnonzero(is_split[pool])
        points, pool = points[unsettled], renamed[pool[unsettled]]
        block, low, high = (2 * block + above)[stays], low[stays], high[stays]
    return upward_closure(fit)  # means that tie can round apart


def _means_and_excess(
    sizes: Points, sums: Table, block: Points, whole: bool
) -> tuple[Table, Points]:
    """For each pool, its block's mean, and a whole number proportional to its sum over that."""
    block_size, block_sum = np.bincount(block, sizes)[block], np.bincount(block, sums)[block]
    means = block_sum / block_size
    if whole and sizes @ block_sum < 2**53:
        return means, (sums * block_size - sizes * block_sum).astype(np.int64)
    excess = sums - sizes * means
    spread = np.bincount(block, np.abs(excess))
    spread[spread == 0] = 1
    share = excess / spread[block] * block_size / sizes.sum()
    return means, np.rint(share * 2**57).astype(np.int64)


def _leaders(too_low: Table, too_high: Table, lower: Points, upper: Points) -> Points:
    """The pool that each must join, which is often itself.

    One that is too low for its block is held up by a pool beneath it: no choice, if there is just
    one. Likewise one that is too high.
    """
    leader = np.arange(len(too_low))
    sinks = (too_low & (np.bincount(upper, minlength=len(leader)) == 1))[upper]
    rises = (too_high & ~too_low & (np.bincount(lower, minlength=len(leader)) == 1))[lower] & ~sinks
    leader[upper[sinks]], leader[lower[rises]] = lower[sinks], upper[rises]
    while not np.array_equal(further := leader[leader], leader):
        leader = further
    return leader


def _distinct_edges(lower: Points, upper: Points) -> tuple[Points, Points]:
    keys = np.sort((lower << 32 | upper)[lower != upper])
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return keys >> 32, keys & 0xFFFFFFFF
