"""Distributions that can be sampled as packed rows, with no table, up to n = 10⁴."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.checks import (
    Seed,
    one_each,
    read_only,
    real_number,
    table_dimension,
    whole_number,
)
from monocube_viz.core.cube import Table, sum_beneath
from monocube_viz.core.labels import column_names, is_labelled, labels_and_entries
from monocube_viz.core.sample import (
    PackedRows,
    Sample,
    draw_rows,
    packed_points,
    row_count,
    row_dimension,
    uniform_rows,
    unpack,
)


def as_biases(bias: ArrayLike, n: int) -> tuple[Table, tuple[str, ...]]:
    """One bias per coordinate, each from ½ to 1 so that their product is monotone, and its name."""
    names = None
    if is_labelled(bias):
        labels, entries = labels_and_entries(bias)
        if all(isinstance(label, str) for label in labels):  # as in the means of a frame
            names, bias = list(labels), entries
    biases = one_each(bias, n, "the bias", "coordinate").astype(float)
    for extreme in (biases.min(initial=1), biases.max(initial=1)):
        real_number(extreme, "the bias", 0.5, 1)
    return read_only(biases), column_names(names, n)


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Product:
    """Independent coordinates, each 1 with its own probability.

    Args:
        n: The dimension, up to 10⁴.
        bias: The chance of a 1, from ½ to 1: one number, or one for each coordinate.

    >>> Product(1000, np.linspace(0.5, 0.9, 1000)).sample(10)
    Sample(n=1000, size=10)
    """

    n: int
    biases: Table
    columns: tuple[str, ...]

    def __init__(self, n: int, bias: ArrayLike) -> None:
        object.__setattr__(self, "n", row_dimension(n))
        biases, columns = as_biases(bias, self.n)
        object.__setattr__(self, "biases", biases)
        object.__setattr__(self, "columns", columns)

    def sample(self, size: int, seed: Seed = None) -> Sample:
        """Independent draws. The same seed gives the same sample."""
        rng = np.random.default_rng(seed)
        rows = draw_rows(size, self.n, lambda count: rng.random((count, self.n)) < self.biases)
        return Sample.from_packed(rows, self.n, self.columns)

    def __repr__(self) -> str:
        return f"Product(n={self.n:,}, mean bias {self.biases.mean():.3g})"


@dataclass(frozen=True, eq=False, repr=False)
class Draws:
    """Draws from a mixture of subcubes, in order, each with the corner it was drawn above.

    Attributes:
        subcubes: A label for each draw, the same for two exactly when they share a subcube.
    """

    n: int
    packed_rows: PackedRows
    packed_corners: PackedRows
    subcubes: Table

    @staticmethod
    def above(corners: PackedRows, labels: Table, n: int, rng: np.random.Generator) -> Draws:
        """One draw from the subcube distribution of each corner (Definition 7)."""
        rows = corners | uniform_rows(len(corners), n, rng)
        return Draws(n, read_only(rows), read_only(corners), read_only(labels))

    @property
    def rows(self) -> Table:
        """The draws, as rows of zeros and ones."""
        return unpack(self.packed_rows, self.n)

    @property
    def corners(self) -> Table:
        """The hidden corner under each draw, as rows of zeros and ones."""
        return unpack(self.packed_corners, self.n)

    @cached_property
    def sample(self) -> Sample:
        """What an algorithm gets to see."""
        return Sample.from_packed(self.packed_rows, self.n)

    def first(self, size: int) -> Draws:
        """The earliest draws, for revealing a sample bit by bit."""
        kept = slice(whole_number(size, "the number of draws", 1, len(self.subcubes)))
        return Draws(self.n, self.packed_rows[kept], self.packed_corners[kept], self.subcubes[kept])

    @property
    def collisions(self) -> Table:
        """A row (i, j) for each draw j from a subcube that was first met at an earlier draw i."""
        _, firsts, groups = np.unique(self.subcubes, return_index=True, return_inverse=True)
        pairs = np.column_stack([firsts[groups], np.arange(len(groups))])
        return np.asarray(pairs[pairs[:, 0] < pairs[:, 1]])

    def __repr__(self) -> str:
        return (
            f"Draws(n={self.n:,}, size={len(self.subcubes):,}, {len(self.collisions):,} collisions)"
        )


@dataclass(frozen=True, eq=False, repr=False)
class SubcubeMixture:
    """An equal mixture of subcube distributions (Definition 7), one above each corner."""

    n: int
    packed_corners: PackedRows

    @property
    def corners(self) -> Table:
        """The corners, as rows of zeros and ones."""
        return unpack(self.packed_corners, self.n)

    @property
    def table(self) -> Table:
        """The mass at every point, while n is small enough for a table."""
        size, corners = 1 << table_dimension(self.n), packed_points(self.packed_corners)
        heights = np.exp2(np.bitwise_count(corners), dtype=float)
        return sum_beneath(np.bincount(corners, heights, size)) / (size * len(corners))

    def draw(self, size: int, seed: Seed = None) -> Draws:
        """Independent draws that can reveal which subcube each came from."""
        rng = np.random.default_rng(seed)
        chosen = rng.integers(len(self.packed_corners), size=row_count(size, self.n))
        return Draws.above(self.packed_corners.take(chosen, axis=0), chosen, self.n, rng)

    def sample(self, size: int, seed: Seed = None) -> Sample:
        """The same draws, with the subcubes hidden."""
        return self.draw(size, seed).sample

    def __repr__(self) -> str:
        return f"SubcubeMixture(n={self.n:,}, {len(self.packed_corners):,} subcubes)"
