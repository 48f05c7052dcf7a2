"""Least-squares isotonic regression on the cube's order, exactly."""

import numpy as np

from monocube_viz.core.checks import as_table
from monocube_viz.core.cube import Points, Table, dimension, upward_closure
from monocube_viz.core.relaxation import (
    Flow,
    as_floats,
    flow_of,
    level_groups,
    relax,
    separate_groups,
)
from monocube_viz.core.stepwise import Steps, at_share, part, stepwise
from monocube_viz.core.upsets import cut_dimension, edges_above, edges_among, heaviest_upset

# Relaxing first pays in a large cube, unless few of its points lie above a positive value.
LEAST_RELAXED_DIMENSION, LEAST_RELAXED_SHARE = 11, 1 / 16


@stepwise
def isotonic(table: object) -> Steps[Table]:
    """The monotone table nearest in squared error. It has the same sum.

    >>> isotonic([1, 2, 5, 3])
    array([1., 2., 4., 4.])
    """
    values = as_table(table)
    n = cut_dimension(dimension(values))
    unsettled, fit = upward_closure(values > 0), np.zeros(len(values))
    group, (lower, upper) = np.zeros(len(values), np.intp), edges_above(unsettled)
    if n >= LEAST_RELAXED_DIMENSION and unsettled.mean() >= LEAST_RELAXED_SHARE:
        steps = _settled_by_flow(values, unsettled, lower, upper)
        group, fit, level = yield from part(steps, 0, 0.8)
        unsettled &= ~level
    inner = np.flatnonzero((group.take(lower) == group.take(upper)) & unsettled.take(lower))
    edges = edges_among(unsettled, lower[inner], upper[inner])
    fit[unsettled] = yield from part(_by_cuts(values[unsettled], group[unsettled], *edges), 0.8, 1)
    return upward_closure(fit)  # means that tie can round apart


def _settled_by_flow(
    values: Table, covered: Table, lower: Points, upper: Points
) -> Steps[tuple[Points, Table, Table]]:
    """For each point: its group, that group's mean, and whether the mean is already its fit."""
    # Sweeps cost the same however few points are covered, while the cuts that they save do not.
    sweeps = round(dimension(values) ** 2 * (0.25 + covered.mean() / 2))
    flow = flow_of((yield from relax(as_floats(values), sweeps)))
    real = np.flatnonzero(covered.take(flow.lower))  # the rest is dust that is yet to be taken back
    flow = Flow(flow.lower[real], flow.upper[real], flow.amounts[real])
    moved = values + np.bincount(flow.upper, flow.amounts, len(values))
    moved -= np.bincount(flow.lower, flow.amounts, len(values))
    group = yield from at_share(separate_groups(moved, flow, lower, upper), 1)
    sums = np.bincount(group, values)
    means = (sums / np.bincount(group))[group]
    level = yield from at_share(level_groups(group, moved - means, flow, 1e-13 * sums), 1)
    return group, means, level[group]


def _by_cuts(values: Table, block: Points, lower: Points, upper: Points) -> Steps[Table]:
    """The exact fit on some points, in blocks that no edge joins.

    The part of a block whose fit exceeds the block's mean is its heaviest up-set, so split there
    and repeat; all blocks share one minimum cut a round. A block is made of *pools*: points
    already known to share one fit, which lies from `low` to `high`.
    """
    fit, points, pool = np.zeros(len(values)), np.arange(len(values)), np.arange(len(values))
    low, high = np.zeros(len(points)), np.full(len(points), float(values.max(initial=0)))
    while len(points):
        yield (done := 1 - len(points) / len(values))
        sizes, sums = np.bincount(pool), np.bincount(pool, values[points])
        block = (np.cumsum(np.bincount(block) > 0) - 1)[block]
        means, excess = _means_and_excess(sizes, sums, block, values.dtype.kind != "f")
        fit[points] = means[pool]
        above = yield from at_share(heaviest_upset.steps(excess, lower, upper), done)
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
    return fit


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
    keys = np.sort((lower.astype(np.int64) << 32 | upper)[lower != upper])
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return (keys >> 32).astype(np.intp), (keys & 0xFFFFFFFF).astype(np.intp)
