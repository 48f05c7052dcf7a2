"""The kernel of the subcube estimator: at each x, the heaviest subcube that has x on top.

Summing out a coordinate halves a table, so subcubes that share free coordinates share partial
sums on the way down, and partial maxima on the way back up. Entries are never negative, so the
heaviest subcube with *at most* d free coordinates is also the heaviest with min(d, |x|), and a
partial sum can be overwritten by its maximum.
"""

import math
from functools import lru_cache

import numpy as np

from monocube_viz.core.cube import Table, dimension
from monocube_viz.core.stepwise import Steps, part, stepwise

MAX_WORK = 15 * 10**10  # bytes of partial sums: about half a minute
BYTES_PER_POINT = 48  # six tables of floats, which with the result and NumPy's buffers makes eight
SCRATCH_BYTES = (1 << 16, 1 << 23)  # at least this is always allowed; more would leave the cache


def subcube_cost(n: int, depth: int) -> int:
    """How many partial sums a depth takes: one per subcube with at most that many free coordinates.

    >>> subcube_cost(3, 1)
    20
    """
    return sum(_subcube_counts(n, depth))


@stepwise
def heaviest_subcubes(table: Table, depth: int) -> Steps[Table]:
    """At each x, the largest sum of the table over a subcube [y, x] of dimension min(depth, |x|).

    Several tables may be given as rows, which in a small cube costs little more than one.

    >>> heaviest_subcubes(np.array([1, 2, 1, 4]), 1).tolist()
    [1, 3, 2, 6]
    """
    dtype = _sum_type(table, depth)
    _check_cost(dimension(table.T), depth, dtype.itemsize)
    spare = (BYTES_PER_POINT - 2 * dtype.itemsize) * table.size  # less the sums and their halves
    scratch = min(max(spare, SCRATCH_BYTES[0]), SCRATCH_BYTES[1])
    sums = table.astype(dtype)
    yield from _maximize(rows := np.atleast_2d(sums), depth, scratch // dtype.itemsize // len(rows))
    return sums


def _sum_type(table: Table, depth: int) -> np.dtype[np.generic]:
    """The narrowest type that holds every sum. Counts mostly fit in one or two bytes."""
    if table.dtype.kind == "f":
        return np.dtype(float)
    dtype = np.min_scalar_type(int(table.max()) << depth)
    return dtype if dtype.kind == "u" else np.dtype(float)


def _check_cost(n: int, depth: int, itemsize: int) -> None:
    affordable = [d for d in range(n + 1) if subcube_cost(n, d) * itemsize <= MAX_WORK]
    if depth > affordable[-1]:
        raise ValueError(
            f"depth {depth} at n = {n} needs {subcube_cost(n, depth):.1e} partial sums, which "
            f"would take too long: the limit for this table is depth {affordable[-1]}"
        )


def _maximize(tables: Table, depth: int, scratch: int) -> Steps[None]:
    """Overwrite each row with its heaviest subcubes, in pieces that fit in the scratch space."""
    n = dimension(tables.T)
    depth = min(depth, n)
    if depth == 0:
        return
    if _footprint(n, depth) <= scratch:
        blocks = tables.reshape(len(tables), -1, 1 << _column_coordinates(n)).swapaxes(0, 1)
        blocks[...] = _maximized(np.ascontiguousarray(blocks), depth)
        yield 1.0
        return
    lower, upper = np.hsplit(tables, 2)
    both = lower + upper
    half = subcube_cost(n - 1, depth) / subcube_cost(n, depth)
    yield from part(_maximize(lower, depth, scratch), 0, half)
    yield from part(_maximize(upper, depth, scratch), half, 2 * half)
    yield from part(_maximize(both, depth - 1, scratch), 2 * half, 1)
    np.maximum(upper, both, out=upper)


def _maximized(blocks: Table, depth: int) -> Table:
    """Free the first axis's coordinates, then transpose for the last's, so that loops stay long."""
    stacks, links = _sum_rows(blocks.reshape(len(blocks), -1), depth)
    for freed, stack in enumerate(stacks[:depth]):
        _maximize_columns(stack.reshape(-1, blocks.shape[-1]), depth - freed)
    _pass_maxima_up(links)
    return blocks


def _maximize_columns(stack: Table, depth: int) -> None:
    transposed = stack.T.copy()
    _pass_maxima_up(_sum_rows(transposed, depth)[1])
    stack[...] = transposed.T


def _sum_rows(matrix: Table, depth: int) -> tuple[list[Table], list[tuple[Table, Table]]]:
    """For k = 0 to depth, a stack of the sums of rows over every subcube of dimension k.

    A stack is ordered by the lowest coordinate summed out, highest first. The sums that may next
    free a given coordinate are then a prefix of it, and one addition serves them all. Each link
    pairs the upper halves that went into an addition with its result.
    """
    n, width = dimension(matrix), matrix.shape[1]
    stacks, links = [matrix], []
    for rows, additions in _plan(n, depth):
        source, target = stacks[-1], np.empty((rows, width), matrix.dtype)
        for coordinate, start, stop in additions:
            halves = source[: 2 * (stop - start)].reshape(-1, 2, width << coordinate)
            upper, sums = halves[:, 1], target[start:stop].reshape(-1, width << coordinate)
            links.append((upper, np.add(halves[:, 0], upper, sums)))
        stacks.append(target)
    return stacks, links


def _pass_maxima_up(links: list[tuple[Table, Table]]) -> None:
    for upper, sums in reversed(links):
        np.maximum(upper, sums, out=upper)


@lru_cache(maxsize=256)
def _plan(n: int, depth: int) -> list[tuple[int, list[tuple[int, int, int]]]]:
    """For each stack after the first, its height and its additions (coordinate, start, stop)."""
    return [
        (
            math.comb(n, k) << n - k,
            [
                (i, math.comb(n - i - 1, k) << n - k, math.comb(n - i, k) << n - k)
                for i in range(n - k + 1)
            ],
        )
        for k in range(1, min(depth, n) + 1)
    ]


@lru_cache(maxsize=1024)
def _footprint(n: int, depth: int) -> int:
    """The most partial sums that `_maximized` holds at once."""
    low = _column_coordinates(n)
    heights = _subcube_counts(n - low, depth)
    columns = (rows * subcube_cost(low, depth - k) for k, rows in enumerate(heights[:depth]))
    return (sum(heights) << low) + max(columns)


def _column_coordinates(n: int) -> int:
    """Just over half: fewer rows mean less to transpose, but shorter loops afterwards."""
    return n // 2 + 1


@lru_cache(maxsize=1024)
def _subcube_counts(n: int, depth: int) -> list[int]:
    return [math.comb(n, k) << n - k for k in range(min(depth, n) + 1)]
