"""Probability distributions held as a table."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.checks import (
    Seed,
    as_table,
    in_order,
    one_of,
    read_only,
    real_number,
    shape_of,
    table_dimension,
    whole_number,
)
from monocube_viz.core.cube import Table, bits, dimension, edge_ends, pieces
from monocube_viz.core.labels import (
    carried_names,
    column_names,
    is_labelled,
    labels_and_entries,
    places,
    point_with,
    read_bits,
)
from monocube_viz.core.profile import Profile, log_gap
from monocube_viz.core.sample import Sample, draw_from_table
from monocube_viz.core.stepwise import tracked

if TYPE_CHECKING:
    import pandas as pd

POINTS_AT_A_TIME = 1 << 12


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Distribution:
    """The distribution proportional to some masses, for n up to 24. It need not be monotone.

    Args:
        table: The masses: 2ⁿ numbers indexed by point, an array of shape (2,) * n with one axis
            for each coordinate, or a dict or Series labelled by bits, such as "10" or (1, 0).
            The leftmost bit is coordinate 1, and a point that is left out has no mass.
        columns: A name for each coordinate, which its samples carry. By default the names that
            `table` has, or x1, x2, …

    Attributes:
        table: The probability of each point.
        columns: The names of the coordinates.

    >>> Distribution([1, 2, 1, 4]).table
    array([0.125, 0.25 , 0.125, 0.5  ])
    >>> Distribution({"10": 1, "11": 3}).table
    array([0.  , 0.25, 0.  , 0.75])
    """

    table: Table
    columns: tuple[str, ...]

    def __init__(
        self,
        table: ArrayLike | Mapping[Any, float] | Distribution,
        columns: Sequence[str] | None = None,
    ) -> None:
        masses = as_table(_flat(table)).astype(float)
        if (largest := masses.max()) == 0:
            raise ValueError("the table is zero everywhere, so it has no mass to share out")
        if largest > 1e290:  # or the sum could overflow
            masses /= largest
        if abs((total := masses.sum()) - 1) > 1e-14:  # a distribution keeps its exact values
            masses /= total
        object.__setattr__(self, "table", read_only(masses))
        object.__setattr__(self, "columns", column_names(columns, self.n, table))

    @staticmethod
    def from_function(
        mass: Callable[[Table], float], n: int, columns: Sequence[str] | None = None
    ) -> Distribution:
        """The distribution proportional to `mass(bits)`, where `bits[0]` is coordinate 1.

        >>> Distribution.from_function(lambda bits: 1 + 2 * bits[0], n=2).table
        array([0.125, 0.375, 0.125, 0.375])
        """
        names = column_names(columns, n := table_dimension(n))
        if not callable(mass):
            raise ValueError(f"the mass must be a function of the bits, not {type(mass).__name__}")
        return Distribution(np.fromiter(_masses(mass, n), float, 1 << n), names)

    @property
    def n(self) -> int:
        """The dimension of the cube."""
        return dimension(self.table)

    @cached_property
    def marginals(self) -> Table:
        """For each coordinate, the probability that it is 1."""
        return read_only(np.array([upper.sum() for _, upper in edge_ends(self.table)]))

    def prob(self, point: int | str | Sequence[int] | Mapping[str, int]) -> float:
        """The probability of a point, given by its bits or its index, or of some named bits.

        >>> rho = Distribution([1, 2, 1, 4], columns=["tea", "cake"])
        >>> rho.prob("10"), rho.prob((1, 0)), rho.prob(1), rho.prob({"tea": 1})
        (0.25, 0.25, 0.25, 0.75)
        """
        if not (shape := (len(point),) if isinstance(point, str) else shape_of(point)):
            return float(self.table[whole_number(point, "the point", 0, len(self.table) - 1)])
        if is_labelled(point):
            names, values = labels_and_entries(point)
            if places(names) is None:
                return self._prob_of_named(names, read_bits(values.tolist()))
            point = in_order(point, "the point", "coordinate").tolist()
        if shape != (self.n,):
            raise ValueError(f"the point has {math.prod(shape):,} bits, but n = {self.n}")
        return float(self.table[point_with(read_bits(point))])

    def _prob_of_named(self, names: Sequence[object], values: list[int]) -> float:
        axes = {name: i for i, name in enumerate(self.columns)}
        fixed = {one_of(axes, str(a), "column"): bit for a, bit in zip(names, values, strict=True)}
        cube = self.table.reshape((2,) * self.n).T
        return float(cube[tuple(fixed.get(i, slice(None)) for i in range(self.n))].sum())

    def to_frame(self) -> pd.DataFrame:
        """A pandas table with a row for each point: its bits under `columns`, and "probability"."""
        import pandas as pd

        frame = pd.DataFrame(_rows(0, len(self.table), self.n).view(np.int8), columns=self.columns)
        frame.insert(self.n, "probability", self.table, allow_duplicates=True)
        return frame

    def sample(self, size: int, seed: Seed = None) -> Sample:
        """Independent draws. The same seed gives the same sample."""
        return draw_from_table(self.table, size, seed, self.columns)

    def __repr__(self) -> str:
        return f"Distribution(n={self.n}, support={np.count_nonzero(self.table):,} points)"


def _flat(table: Any) -> Any:
    """An array with an axis for each coordinate, as a table. Anything else stays as it is."""
    if not isinstance(table, np.ndarray | list | tuple) or len(shape := shape_of(table)) < 2:
        return table
    if set(shape) != {2}:
        raise ValueError(f"the table must be flat, or of shape (2,) * n, not {shape}")
    table_dimension(len(shape))
    return np.ravel(table, order="F")


def _rows(start: int, stop: int, n: int) -> Table:
    """The bits of a run of points, a row for each."""
    packed = np.arange(start, stop, dtype="<u4").view(np.uint8).reshape(-1, 4)
    return np.unpackbits(packed, axis=1, count=n, bitorder="little")


def _masses(mass: Callable[[Table], float], n: int) -> Iterator[float]:
    for start in tracked(range(0, 1 << n, POINTS_AT_A_TIME), "from_function"):
        # Wide signed integers, so that the function's own arithmetic cannot wrap round.
        rows = _rows(start, min(start + POINTS_AT_A_TIME, 1 << n), n).astype(np.int64)
        for point, row in enumerate(rows, start):
            value = mass(row)
            if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
                value = value.item()
            if not (isinstance(value, int | float) and 0 <= value < np.inf):
                value = real_number(value, f"the function's value at {bits(point, n)}")
            yield value


def total_variation(p: object, q: object) -> float:
    """Half the L1 distance between two distributions, tables or profiles (Definition 6).

    Args:
        p: A table, a Distribution or a Profile. A table is not rescaled.
        q: Another, of the same dimension.

    >>> total_variation([0.5, 0.5], [0.25, 0.75])
    0.25
    """
    if isinstance(p, Profile) and isinstance(q, Profile):
        _check_same_dimension(p.n, q.n)
        return Profile(log_gap(p.log_density, q.log_density)).mass / 2
    first, second = as_table(p), as_table(q)
    _check_same_dimension(n := dimension(first), dimension(second))
    column_names(carried_names(p, n), n, q)  # refuses the same names in another order
    gaps = (np.subtract(first[at], second[at], dtype=float) for at in pieces(len(first)))
    return sum(float(np.abs(gap).sum()) for gap in gaps) / 2


def _check_same_dimension(first: int, second: int) -> None:
    if first != second:
        raise ValueError(f"the dimensions differ: n = {first} and {second}")
