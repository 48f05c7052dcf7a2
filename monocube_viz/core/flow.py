"""The heaviest up-set of a partial order, by a minimum cut. Both exact solvers rest on it."""

from typing import Any

import numpy as np

from monocube_viz.core.cube import Points, Table

# SciPy's maximum flow works in 32 bits and wraps in silence. An arc and its reverse must fit.
FLOW_BITS = 29
LARGEST_ARC = 2**30 - 1
UNCUTTABLE = 2**62

MAX_CUT_DIMENSION = 20


def heaviest_upset(weights: Points, lower: Points, upper: Points) -> Table:
    """The smallest set of greatest weight that holds upper[e] whenever it holds lower[e].

    The weights are whole numbers whose absolute values sum to less than 2⁶¹. No edge is repeated.

    >>> heaviest_upset(np.array([-1, 3, -2]), np.array([0, 1]), np.array([1, 2])).tolist()
    [False, True, True]
    """
    gains = weights > 0
    if not (gains[lower] > gains[upper]).any():
        return gains
    residual = _network(weights, lower, upper)
    unsent = int(weights[gains].sum())
    while unsent:  # send the leading bits of the flow, then what the cut still has room for
        shift = max(0, unsent.bit_length() - FLOW_BITS)
        flow, reached = _flow_and_cut(residual, shift)
        if shift == 0:
            break
        residual = residual - flow.astype(np.int64) * (1 << shift)
        unsent = int(reached @ (residual @ ~reached))
    return reached[:-2]


def edges_among(chosen: Table, lower: Points, upper: Points) -> tuple[Points, Points]:
    """The edges with both ends chosen, with the chosen points renumbered from 0."""
    number = np.cumsum(chosen) - 1
    kept = np.flatnonzero(chosen[lower] & chosen[upper])
    return number[lower[kept]], number[upper[kept]]


def sorted_edges(n: int) -> tuple[Points, Points]:
    """The lower and the upper ends of the cube's edges, in order of the lower end."""
    if n > MAX_CUT_DIMENSION:
        raise ValueError(
            f"an exact monotone fit at n = {n} would take too long: the limit is "
            f"n = {MAX_CUT_DIMENSION}. Use fewer coordinates, or the default learner"
        )
    points = np.arange(1 << n)[:, None]
    neighbours = points | 1 << np.arange(n)
    is_edge = neighbours != points
    return np.repeat(points, is_edge.sum(axis=1)), neighbours[is_edge]


def _network(weights: Points, lower: Points, upper: Points) -> Any:
    """Gains flow from a source, up the edges, to losses and on to a sink: the last two nodes."""
    from scipy.sparse import csr_array

    source, sink = len(weights), len(weights) + 1
    gains, losses = np.flatnonzero(weights > 0), np.flatnonzero(weights < 0)
    tails = np.concatenate([lower, losses, np.full(len(gains), source)], dtype=np.int32)
    heads = np.concatenate([upper, np.full(len(losses), sink), gains], dtype=np.int32)
    room = np.concatenate([np.full(len(lower), UNCUTTABLE), -weights[losses], weights[gains]])
    return csr_array((room, (tails, heads)), shape=(sink + 1, sink + 1))


def _flow_and_cut(network: Any, shift: int) -> tuple[Any, Table]:
    """A maximum flow in units of 2^shift, and the nodes that the source can still reach."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order, maximum_flow

    source = network.shape[0] - 2
    room = np.minimum(network.data >> shift, LARGEST_ARC).astype(np.int32)
    coarse = csr_array((room, network.indices, network.indptr), shape=network.shape)
    flow = maximum_flow(coarse, source, source + 1).flow
    reached = np.zeros(source + 2, bool)
    reached[breadth_first_order(coarse - flow, source, return_predecessors=False)] = True
    return flow, reached
