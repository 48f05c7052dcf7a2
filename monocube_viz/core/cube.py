"""The Boolean cube. A point is an integer whose bit i is coordinate i + 1."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from monocube_viz.core.checks import read_only, table_dimension

Table = NDArray[Any]
Points = NDArray[np.int64]

PIECE = 1 << 15


def bits(point: int, n: int) -> str:
    """The coordinates of a point, the first one on the left.

    >>> bits(1, 3), bits(6, 3)
    ('100', '011')
    """
    return "".join(str(point >> i & 1) for i in range(n))


def dimension(table: Table) -> int:
    """The n of a table of length 2ⁿ."""
    return len(table).bit_length() - 1


def pieces(length: int) -> Iterator[slice]:
    """Slices of a long array that are quick to work on."""
    return (slice(start, start + PIECE) for start in range(0, length, PIECE))


def hamming_weights(n: int) -> NDArray[np.uint8]:
    """The level |x| of every point (Definition 3), as a read-only table.

    Args:
        n: The dimension, up to 24.

    >>> hamming_weights(2).tolist()
    [0, 1, 1, 2]
    """
    return _hamming_weights(table_dimension(n))


@lru_cache(maxsize=16)
def _hamming_weights(n: int) -> NDArray[np.uint8]:
    return read_only(np.bitwise_count(np.arange(1 << n, dtype=np.uint32)))


def edge_ends(table: Table) -> Iterator[tuple[Table, Table]]:
    """For each coordinate, views of the table at the lower and the upper ends of its edges."""
    for i in range(dimension(table)):
        halves = table.reshape(-1, 2, 1 << i)
        yield halves[:, 0], halves[:, 1]


def edge_runs(table: Table) -> Iterator[tuple[Table, Table]]:
    """The same views, with the short runs of a large table regrouped into long ones for speed."""
    for lower, upper in edge_ends(table):
        if lower.shape[1] <= 4 and len(table) > 1024:
            yield from zip(lower.T, upper.T, strict=True)
        else:
            yield lower, upper


def edges(n: int) -> Points:
    """Every edge, as a row (lower end, upper end).

    >>> edges(2).tolist()
    [[0, 1], [2, 3], [0, 2], [1, 3]]
    """
    pairs = [np.stack(ends, axis=-1).reshape(-1, 2) for ends in edge_ends(np.arange(1 << n))]
    return np.concatenate([np.empty((0, 2), np.int64), *pairs])


def max_beneath(table: Table) -> Table:
    """At each point, the largest value one step down; 0 at the bottom.

    >>> max_beneath(np.array([1, 2, 1, 4]))
    array([0, 1, 1, 2])
    """
    best = np.zeros_like(table)
    for (lower, _), (_, upper) in zip(edge_runs(table), edge_runs(best), strict=True):
        np.maximum(upper, lower, out=upper)
    return best


def upward_closure(table: Table) -> Table:
    """At each x, the largest value on any y ⪯ x: the least monotone table above this one.

    >>> upward_closure(np.array([False, True, False, False])).tolist()
    [False, True, False, True]
    """
    closure = table.copy()
    for lower, upper in edge_runs(closure):
        np.maximum(upper, lower, out=upper)
    return closure


def sum_beneath(table: Table) -> Table:
    """At each x, the sum over all y ⪯ x.

    >>> sum_beneath(np.array([1, 2, 1, 4])).tolist()
    [1, 3, 2, 8]
    """
    sums = table.astype(np.result_type(table, np.int64))
    for lower, upper in edge_runs(sums):
        upper += lower
    return sums


def level_sums(table: Table) -> Table:
    """The sum of the table on each level.

    >>> level_sums(np.array([1, 2, 1, 4]))
    array([1., 3., 4.])
    """
    levels, sums = hamming_weights(n := dimension(table)), np.zeros(n + 1)
    for at in pieces(len(table)):
        sums += np.bincount(levels[at], table[at], n + 1)
    return sums
