"""Which probes lie above some row, with no table. A point z covers every x ⪰ z."""

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.sample import PackedRows, row_levels

ROWS_AT_A_TIME = 1 << 12
PROBES_AT_A_TIME = 1 << 14


def is_covered(probes: PackedRows, rows: PackedRows) -> Table:
    """For each probe, whether some row lies beneath it. Memory does not grow with their product.

    >>> is_covered(np.uint8([[3], [6]]), np.uint8([[1]])).tolist()
    [True, False]
    """
    # Light rows cover the most. A probe needs no more work once covered, or once outweighed.
    probe_weights, row_weights = row_levels(probes), row_levels(rows)
    order = np.argsort(row_weights, kind="stable")
    order = np.pad(order, (0, -len(order) % 64), "edge")  # whole words of bits
    covered = np.zeros(len(probes), bool)
    for i in range(0, len(order), ROWS_AT_A_TIME):
        open_probes = np.flatnonzero(~covered & (probe_weights >= row_weights[order[i]]))
        for j in range(0, len(open_probes), PROBES_AT_A_TIME):
            batch, chunk = open_probes[j : j + PROBES_AT_A_TIME], order[i : i + ROWS_AT_A_TIME]
            covered[_covered_among(batch, probes, rows.take(chunk, axis=0))] = True
    return covered


def _covered_among(batch: Table, probes: PackedRows, rows: PackedRows) -> Table:
    """Byte by byte, keep for each probe the set of rows that still fit under it."""
    fitting = _rows_under_each_byte(rows[:, 0])[probes[batch, 0]]
    for column in range(1, rows.shape[1]):
        fitting &= _rows_under_each_byte(rows[:, column])[probes[batch, column]]
        if column % 4 == 3:
            hopeful = fitting.any(axis=1)
            batch, fitting = batch[hopeful], fitting[hopeful]
            if not batch.size:
                break
    return np.asarray(batch[fitting.any(axis=1)])


def _rows_under_each_byte(column: Table) -> Table:
    """For each of the 256 bytes, a bit set of the rows whose own byte lies beneath it."""
    sets = np.full((256, len(column) // 64), ~np.uint64(0))
    for bit in range(8):
        lacking = np.packbits(column & 1 << bit == 0).view(np.uint64)
        np.bitwise_and(sets[-1 << bit :], lacking, out=sets[-2 << bit : -1 << bit])
    return sets
