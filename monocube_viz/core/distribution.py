"""Probability distributions held as a table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.checks import Seed, as_table, read_only, whole_number
from monocube_viz.core.cube import Table, dimension
from monocube_viz.core.sample import MAX_SAMPLE_SIZE, Sample


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Distribution:
    """The distribution proportional to a table of masses. It need not be monotone.

    >>> Distribution([1, 2, 1, 4]).table
    array([0.125, 0.25 , 0.125, 0.5  ])
    """

    table: Table

    def __init__(self, table: ArrayLike) -> None:
        masses = as_table(table).astype(float)
        if (largest := masses.max()) == 0:
            raise ValueError("the table is zero everywhere, so it has no mass to share out")
        if largest > 1e290:  # or the sum could overflow
            masses /= largest
        if abs((total := masses.sum()) - 1) > 1e-14:  # a distribution keeps its exact values
            masses /= total
        object.__setattr__(self, "table", read_only(masses))

    @property
    def n(self) -> int:
        """The dimension of the cube."""
        return dimension(self.table)

    def sample(self, size: int, seed: Seed = None) -> Sample:
        """Independent draws. The same seed gives the same sample."""
        size = whole_number(size, "the sample size", 1, MAX_SAMPLE_SIZE)
        # NumPy hands its rounding error to the last category, which must be one with mass.
        last = len(self.table) - int((self.table[::-1] > 0).argmax())
        counts = np.zeros(len(self.table), np.int64)
        counts[:last] = np.random.default_rng(seed).multinomial(size, self.table[:last])
        return Sample.from_counts(counts)

    def __repr__(self) -> str:
        return f"Distribution(n={self.n}, support={np.count_nonzero(self.table):,} points)"


def total_variation(p: object, q: object) -> float:
    """Half the L1 distance between two distributions or tables (Definition 6).

    >>> total_variation([0.5, 0.5], [0.25, 0.75])
    0.25
    """
    first, second = as_table(p), as_table(q)
    if len(first) != len(second):
        raise ValueError(f"the dimensions differ: n = {dimension(first)} and {dimension(second)}")
    return float(np.abs(np.subtract(first, second, dtype=float)).sum() / 2)
