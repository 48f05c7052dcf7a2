"""A table taken apart into its levels, so that each can be worked on in turn.

A point is a row (its last coordinates) and a column (the rest). A level is then a few dense
blocks, one for each way to share its ones between the two, and a step down moves whole rows or
whole columns of a block at once.
"""

import math
from functools import lru_cache

import numpy as np

from monocube_viz.core.cube import Table, hamming_weights

ROW_COORDINATES = 12


@lru_cache(maxsize=1)
def points_by_level(n: int) -> list[Table]:
    """The points of each level, block after block."""
    a, b = _split(n)
    return [
        np.concatenate(
            [(_level(a, i)[:, None] << b | _level(b, j)).ravel() for i, j in _blocks(n, h)]
        )
        for h in range(n + 1)
    ]


def max_beneath_level(n: int, h: int, below: Table) -> Table:
    """For each point of level h, the largest value one step down, given those on level h − 1."""
    a, b = _split(n)
    best = np.zeros(math.comb(n, h), below.dtype)
    sources = _as_blocks(below, n, h - 1)
    for (i, j), block in _as_blocks(best, n, h).items():
        if i:
            sources[i - 1, j].take(_steps_down(a, i), axis=0).max(axis=0, out=block)
        if j:
            np.maximum(
                block, sources[i, j - 1].T.take(_steps_down(b, j), axis=0).max(axis=0).T, out=block
            )
    return best


def _split(n: int) -> tuple[int, int]:
    a = n if n <= ROW_COORDINATES else n - n // 2
    return a, n - a


def _blocks(n: int, h: int) -> list[tuple[int, int]]:
    a, b = _split(n)
    return [(i, h - i) for i in range(max(0, h - b), min(a, h) + 1)]


def _as_blocks(level: Table, n: int, h: int) -> dict[tuple[int, int], Table]:
    (a, b), blocks, start = _split(n), {}, 0
    for i, j in _blocks(n, h):
        rows, columns = math.comb(a, i), math.comb(b, j)
        blocks[i, j] = level[start : start + rows * columns].reshape(rows, columns)
        start += rows * columns
    return blocks


@lru_cache
def _level(n: int, h: int) -> Table:
    return np.flatnonzero(hamming_weights(n) == h)


@lru_cache
def _steps_down(n: int, h: int) -> Table:
    """Row k: where each point of level h lands in level h − 1 when its k-th one is cleared."""
    points = _level(n, h)
    _, ones = np.nonzero(points[:, None] >> np.arange(n) & 1)
    lowered: Table = points ^ 1 << ones.reshape(-1, h).T
    return np.searchsorted(_level(n, h - 1), lowered)
