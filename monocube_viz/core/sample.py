"""Observed points of the cube, and how they are drawn."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from monocube_viz.core.checks import (
    MAX_TABLE_DIMENSION,
    Seed,
    as_table,
    proper_fraction,
    read_only,
    refuse_entries,
    shape_of,
    whole_number,
)
from monocube_viz.core.cube import Points, Table, dimension, level_sums
from monocube_viz.core.labels import column_names
from monocube_viz.core.stepwise import tracked

MAX_SAMPLE_SIZE = 10**15  # counts stay exact as floats
MAX_ROW_DIMENSION = 10_000

PackedRows = NDArray[np.uint8]
MAX_SAMPLED_BITS = 2 * 10**9
BITS_AT_A_TIME = 1 << 20


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """A multiset of points: a table of counts up to n = 24, packed bit rows above that.

    Make one with a `from_` method, `read_sample` or `rho.sample(size)`.

    Attributes:
        n: The dimension of the cube.
        size: The number of observations.
        columns: The names of the coordinates.

    >>> Sample.from_bits([[1, 0], [1, 1], [1, 1]]).counts.tolist()
    [0, 1, 0, 2]
    """

    n: int
    size: int
    columns: tuple[str, ...]
    _data: Table

    @staticmethod
    def from_counts(counts: ArrayLike, columns: Sequence[str] | None = None) -> Sample:
        """The sample in which point x was seen counts[x] times, such as `frame.value_counts()`."""
        table = as_table(counts, "counts")
        if table.dtype.kind == "f":
            refuse_entries(table, table != np.floor(table), "counts", "counts are whole numbers")
        _check_size(float(table.sum(dtype=float)))
        table = read_only(table.astype(np.int64))
        n = dimension(table)
        return Sample(n, int(table.sum()), column_names(columns, n, counts), table)

    @staticmethod
    def from_bits(rows: ArrayLike, columns: Sequence[str] | None = None) -> Sample:
        """The sample with one row of zeros and ones per observation, coordinate 1 first."""
        if len(shape := shape_of(rows)) != 2:
            _check_size(math.prod(shape))
            raise ValueError("rows must be two-dimensional: one row of bits per observation")
        size, n = shape[0], _check_rows(*shape)
        names, matrix, step = column_names(columns, n, rows), np.asarray(rows), BITS_AT_A_TIME // n
        starts = tracked(range(0, size, step), "from_bits")
        packed = [pack(_ones(matrix[i : i + step], i)) for i in starts]
        return Sample.from_packed(np.concatenate(packed), n, names)

    @staticmethod
    def from_packed(packed: PackedRows, n: int, columns: Sequence[str] | None = None) -> Sample:
        """The sample whose rows are `np.packbits(bits, axis=1, bitorder="little")`."""
        width = -(-(n := row_dimension(n)) // 8)
        is_bytes = isinstance(packed, np.ndarray) and packed.dtype == np.uint8
        if not is_bytes or packed.shape[1:] != (width,):
            raise ValueError(f"packed rows at n = {n} are an array of uint8, {width} to a row")
        _check_rows(len(packed), n)
        if n % 8 and (packed[:, -1] >> n % 8).any():
            raise ValueError(f"a packed row has a bit set past coordinate {n}")
        if n > MAX_TABLE_DIMENSION:
            return Sample(n, len(packed), column_names(columns, n), read_only(packed.copy()))
        return Sample.from_counts(np.bincount(packed_points(packed), minlength=1 << n), columns)

    @property
    def has_table(self) -> bool:
        """Whether n is small enough for `counts`."""
        return self.n <= MAX_TABLE_DIMENSION

    @property
    def counts(self) -> Table:
        """How often each point was seen."""
        if not self.has_table:
            raise ValueError(
                f"this needs a table of 2^n counts, but the sample has n = {self.n:,} "
                f"and is held as bit rows: tables stop at n = {MAX_TABLE_DIMENSION}"
            )
        return self._data

    @property
    def packed_rows(self) -> PackedRows:
        """One packed row per observation, for a sample that is too wide for a table."""
        if self.has_table:
            raise ValueError(f"at n = {self.n} a sample is held as counts: see `distinct`")
        return self._data

    @property
    def frequencies(self) -> Table:
        """The share of the sample at each point."""
        return self.counts / self.size

    @cached_property
    def distinct(self) -> tuple[PackedRows, Table]:
        """The distinct points as packed rows, and how often each was seen. Works at any n."""
        if self.has_table:
            points = np.flatnonzero(self._data)
            rows = points.astype("<u4").view(np.uint8).reshape(-1, 4)[:, : -(-self.n // 8)]
            return read_only(rows), read_only(self._data[points])
        keys, repeats = np.unique(row_keys(self._data), return_counts=True)
        rows = keys.view(np.uint8).reshape(len(keys), -1)
        return read_only(rows), read_only(repeats.astype(np.int64))

    @property
    def level_counts(self) -> Table:
        """How many observations fell on each level. Works at any n."""
        if not self.has_table:
            return np.bincount(row_levels(self._data), minlength=self.n + 1).astype(np.int64)
        return level_sums(self._data).astype(np.int64)

    def split(self, share: float, seed: Seed = 0) -> tuple[Sample, Sample]:
        """Two non-empty parts; each observation joins the first with probability `share`."""
        if self.size < 2:
            raise ValueError("a split needs two observations")
        share, rng = proper_fraction(share, "the share"), np.random.default_rng(seed)
        seen = np.flatnonzero(self.counts)
        first = np.zeros_like(self.counts)
        first[seen] = rng.binomial(self.counts[seen], share)
        if (taken := first.sum()) in (0, self.size):
            moved = rng.choice(seen, p=self.counts[seen] / self.size)
            first[moved] += 1 if taken == 0 else -1
        rest = self.counts - first
        return Sample.from_counts(first, self.columns), Sample.from_counts(rest, self.columns)

    def __repr__(self) -> str:
        return f"Sample(n={self.n}, size={self.size:,})"


def as_sample(sample: object) -> Sample:
    """The argument, if it is a Sample. A bare array could be draws or counts, so it is refused."""
    if not isinstance(sample, Sample):
        raise TypeError(
            f"expected a Sample, not {type(sample).__name__}: make one with "
            "Sample.from_counts(counts), Sample.from_bits(rows) or rho.sample(size)"
        )
    return sample


def row_dimension(n: object) -> int:
    """The dimension n, if points can be held as rows of bits."""
    if not 1 <= (n := whole_number(n, "n")) <= MAX_ROW_DIMENSION:
        raise ValueError(f"rows have n = {n:,} bits; n must be from 1 to {MAX_ROW_DIMENSION:,}")
    return n


def pack(rows: Table) -> PackedRows:
    """Rows of bits, eight to a byte, coordinate 1 in the lowest bit."""
    return np.packbits(rows, axis=-1, bitorder="little")


def unpack(packed: PackedRows, n: int) -> Table:
    """The rows of zeros and ones that were packed."""
    return np.unpackbits(packed, axis=-1, count=n, bitorder="little")


def row_levels(packed: PackedRows) -> Table:
    """The Hamming weight of each packed row."""
    return np.asarray(np.einsum("ij->i", np.bitwise_count(packed), dtype=np.uint16))


def row_keys(packed: PackedRows) -> Table:
    """Each packed row as one value that can be sorted and compared."""
    return packed.view(f"V{packed.shape[1]}").ravel()


def packed_points(packed: PackedRows) -> Points:
    """Packed rows as indices into a table."""
    return packed @ (1 << 8 * np.arange(packed.shape[1]))


def _check_size(size: float) -> None:
    if size == 0:
        raise ValueError("the sample is empty: at least one observation is needed")
    if size > MAX_SAMPLE_SIZE:
        raise ValueError(f"the sample has {size:.3g} observations; the limit is 10^15")


def _check_rows(size: int, n: int) -> int:
    _check_size(size * n)
    if size * (n := row_dimension(n)) > MAX_SAMPLED_BITS:
        raise ValueError(f"{size:,} rows of {n:,} bits are too many: the limit is 2 × 10^9 bits")
    return n


def _ones(rows: Table, first: int) -> Table:
    """Where the rows are 1, if they are 0 elsewhere. `first` numbers them in an error."""
    numbers = rows
    if rows.dtype.kind == "O":  # pandas' missing value cannot be compared
        is_number = np.vectorize(lambda cell: isinstance(cell, Real | np.bool_))
        numbers = np.where(is_number(rows), rows, np.nan)
    ones: Table = numbers == 1
    if (stray := ~ones & (numbers != 0)).any():
        row, column = np.unravel_index(stray.argmax(), stray.shape)
        cell = rows.item(row, column)
        raise ValueError(f"rows[{first + row}][{column}] is {cell!r}; bits are 0 or 1")
    return ones


def draw_counts(probabilities: Table, size: int, rng: np.random.Generator) -> Table:
    """How often each outcome comes up in `size` independent draws."""
    size = whole_number(size, "the sample size", 1, MAX_SAMPLE_SIZE)
    # NumPy hands its rounding error to the last category, which must be one with mass.
    last = len(probabilities) - int((probabilities[::-1] > 0).argmax())
    counts = np.zeros(len(probabilities), np.int64)
    counts[:last] = rng.multinomial(size, np.minimum(probabilities[:last], 1))
    return counts


def draw_from_table(
    table: Table, size: int, seed: Seed, columns: Sequence[str] | None = None
) -> Sample:
    """Independent draws from a table that sums to 1."""
    return Sample.from_counts(draw_counts(table, size, np.random.default_rng(seed)), columns)


def row_count(size: object, n: int, name: str = "the sample size") -> int:
    """The number of rows, if that many rows of n bits are within the limit."""
    padded = max(row_dimension(n), 64)  # a short row still costs a word of bookkeeping
    return whole_number(size, f"{name} at n = {n:,}", 1, MAX_SAMPLED_BITS // padded)


def draw_rows(size: int, n: int, draw_bits: Callable[[int], Table]) -> PackedRows:
    """Packed rows from `draw_bits(count)`, which is asked for only a few rows at a time."""
    size, step = row_count(size, n), BITS_AT_A_TIME // n
    starts = tracked(range(0, size, step), "sample")
    return np.concatenate([pack(draw_bits(min(step, size - i))) for i in starts])


def uniform_rows(size: int, n: int, rng: np.random.Generator) -> PackedRows:
    """Packed rows drawn uniformly from the cube."""
    rows = rng.integers(256, size=(size, -(-n // 8)), dtype=np.uint8)
    rows[:, -1] &= 0xFF >> -n % 8
    return rows


def rows_of_weight(size: int, n: int, weight: int, rng: np.random.Generator) -> PackedRows:
    """Packed rows drawn uniformly from one level."""
    return draw_rows(size, n, lambda count: bits_of_weight(np.full(count, weight), n, rng))


def bits_of_weight(weights: Table, n: int, rng: np.random.Generator) -> Table:
    """For each weight, a row of n bits drawn uniformly from that level."""
    return rng.permuted(np.arange(n) < weights[:, None], axis=1)
