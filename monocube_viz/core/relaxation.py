"""Nearly the isotonic regression, by sweeps over the edges, and what that proves of it.

The regression is the table after mass has flowed up the edges, where no edge falls and only level
edges carry any. A sweep lets each edge send, or take back, what would level its ends. This is
Hildreth's method, with Nesterov's momentum.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from monocube_viz.core.cube import Points, Table, dimension
from monocube_viz.core.stepwise import Steps, Work

MOMENTUM = 0.97
CALM_SWEEPS = 4  # the last ones, without momentum


@dataclass(frozen=True)
class Flow:
    """The edges that carry mass, and how much."""

    lower: Points
    upper: Points
    amounts: Table


def as_floats(table: Table) -> Table:
    """A copy to relax. Small counts fit in 32 bits, which is twice as quick."""
    return table.astype(np.float32 if table.dtype.kind != "f" and table.max() < 2**20 else float)


def relax(table: Table, sweeps: int) -> Steps[Table]:
    """Move a table of floats towards its regression, in place. The result is for `flow_of`.

    >>> table = np.array([1.0, 2, 5, 3])
    >>> _ = list(relax(table, 10))
    >>> table.round(3)
    array([1., 2., 4., 4.])
    """
    n = dimension(table)
    # An edge's account is minus what it has sent, which is the most that it can take back.
    accounts, earlier = np.zeros((2, n, len(table) // 2), table.dtype)
    turned, before, step = np.empty_like(table), table.copy(), np.empty_like(accounts[0])
    ends = [(lower, upper, step.reshape(lower.shape)) for lower, upper in _ends(table, turned)]
    rows, turned_rows = table.reshape(-1, 1 << n // 2), turned.reshape(1 << n // 2, -1)
    for sweep in range(sweeps):
        if sweep % 2 == 0 and 0 < sweep <= sweeps - CALM_SWEEPS:
            push = min(MOMENTUM, (sweep - 2) / (sweep + 4))
            for now, then in (accounts, earlier), (table, before):
                then -= now
                then *= -push
                then += now
            accounts, earlier = earlier, accounts
            table[:], before[:] = before, table.copy()
        for i, (account, (lower, upper, shaped)) in enumerate(zip(accounts, ends, strict=True)):
            if i == n - n // 2:
                turned_rows[:] = rows.T
            np.subtract(lower, upper, out=shaped)
            step *= 0.5
            np.maximum(step, account, out=step)
            account -= step
            lower -= shaped
            upper += shaped
        if n > 1:
            rows[:] = turned_rows.T
        yield sweep / sweeps
    return np.asarray(accounts)


def flow_of(accounts: Table) -> Flow:
    """What `relax` sent along each edge."""
    points = np.arange(1 << len(accounts))
    turned, parts = points.reshape(-1, 1 << len(accounts) // 2).T.ravel(), []
    for account, (lower, upper) in zip(accounts, _ends(points, turned), strict=True):
        used = np.flatnonzero(account < 0)
        parts.append((lower.ravel()[used], upper.ravel()[used], -account[used].astype(float)))
    return Flow(*map(np.concatenate, zip(*parts, strict=True)))


def _ends(table: Table, turned: Table) -> Iterator[tuple[Table, Table]]:
    """Each coordinate's edges. The low ones are taken from the transpose, so that runs are long."""
    n = dimension(table)
    for source, first in (table, n // 2), (turned, n - n // 2):
        for i in range(first, n):
            halves = source.reshape(-1, 2, 1 << i)
            yield halves[:, 0], halves[:, 1]


def separate_groups(moved: Table, flow: Flow, lower: Points, upper: Points) -> Work[Points]:
    """Each point's group, which can be fitted alone. `moved` is the table after the flow.

    If no flow leaves a group, its exact fit lies within the range that `moved` has on it. So join
    groups until those ranges rise along every edge between two of them.
    """
    group = _components(len(moved), flow.lower, flow.upper)
    while True:
        yield
        low, high = np.full((2, group.max() + 1), [[np.inf], [-np.inf]])
        np.minimum.at(low, group, moved)
        np.maximum.at(high, group, moved)
        starts, ends = group.take(lower), group.take(upper)
        doubtful = np.flatnonzero((high.take(starts) > low.take(ends)) & (starts != ends))
        if not len(doubtful):
            return group
        group = _components(len(low), starts[doubtful], ends[doubtful])[group]


def level_groups(group: Points, excess: Table, flow: Flow, rounding: Table) -> Work[Table]:
    """For each group, whether the flow proves that its exact fit is constant.

    `excess` is what each point still holds over its group's mean. An edge that carries more than
    all of that cannot be cut, so its ends act as one point. A level group becomes one point.
    """
    lower, upper, amounts, count = flow.lower, flow.upper, flow.amounts, len(rounding)
    while True:
        yield
        doubt = np.bincount(group, np.abs(excess), count) / 2 + rounding
        sure = np.flatnonzero(amounts > doubt.take(group).take(lower))
        if not len(sure):
            return np.asarray(np.bincount(group, minlength=count) == 1)
        joined = _components(len(group), lower[sure], upper[sure])
        excess, outer = np.bincount(joined, excess), group
        group = np.empty(len(excess), outer.dtype)
        group[joined] = outer
        lower, upper = joined.take(lower), joined.take(upper)
        left = np.flatnonzero(lower != upper)
        keys, edge = np.unique(
            lower[left].astype(np.int64) << 32 | upper[left], return_inverse=True
        )
        lower, upper = (keys >> 32).astype(np.intp), (keys & 0xFFFFFFFF).astype(np.intp)
        amounts = np.bincount(edge, amounts[left])


def _components(count: int, lower: Points, upper: Points) -> Points:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(lower), bool), (lower, upper)), shape=(count, count))
    return np.asarray(connected_components(graph, directed=False)[1], np.intp)
