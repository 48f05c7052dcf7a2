"""Functions that depend only on Hamming weight: n + 1 numbers in place of a table."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.binomial import all_levels
from monocube_viz.core.checks import (
    MAX_TABLE_DIMENSION,
    Seed,
    profile_dimension,
    read_only,
    table_dimension,
)
from monocube_viz.core.cube import Table, hamming_weights
from monocube_viz.core.logarithms import LN2, exp, log_sum
from monocube_viz.core.sample import Sample
from monocube_viz.core.sampling import bits_of_weight, draw_counts, draw_from_table, draw_rows

MAX_LOG_MASS = 690  # a million levels of this mass still sum to a float


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Profile:
    """A non-negative function of |x|, for n up to 10⁶.

    `log_density[h]` is ln(2ⁿ·f(x)) on level h: 0 for the uniform distribution, and −inf where f
    is zero. Like a table it need not sum to 1; `normalized` makes it a distribution.

    >>> Profile([-np.inf, 0, 0]).normalized().level_masses.round(3)
    array([0.   , 0.667, 0.333])
    """

    log_density: Table

    def __init__(self, log_density: ArrayLike) -> None:
        logs = np.asarray(log_density)
        if logs.ndim != 1 or logs.size == 0 or logs.dtype.kind not in "iuf":
            raise ValueError("a profile is a flat sequence of n + 1 logarithms, one per level")
        profile_dimension(len(logs) - 1)
        if not logs.max() < np.inf:
            raise ValueError("a profile cannot hold NaN or +inf; −inf stands for zero")
        object.__setattr__(self, "log_density", read_only(logs.astype(float)))

    @property
    def n(self) -> int:
        """The dimension of the cube."""
        return len(self.log_density) - 1

    @property
    def log_values(self) -> Table:
        """ln f(x) on each level."""
        return self.log_density - self.n * LN2

    @property
    def log_level_masses(self) -> Table:
        """The logarithm of the sum of f on each level."""
        return np.asarray(self.log_density + all_levels(self.n).log_shares)

    @property
    def level_masses(self) -> Table:
        """The sum of f on each level."""
        if (logs := self.log_level_masses).max() > MAX_LOG_MASS:
            raise ValueError("the profile's mass is too large for a float: use normalized()")
        return exp(logs)

    @property
    def mass(self) -> float:
        """The sum of f over the cube."""
        return float(self.level_masses.sum())

    @property
    def table(self) -> Table:
        """The value at every point, while n is small enough for a table."""
        levels = hamming_weights(table_dimension(self.n))
        return np.ldexp(np.exp(self.log_density), -self.n)[levels]

    def normalized(self) -> Profile:
        """The distribution proportional to f."""
        if (log_mass := log_sum(self.log_level_masses)) == -np.inf:
            raise ValueError("the profile is zero everywhere, so it has no mass to share out")
        return Profile(self.log_density - log_mass)

    def sample_levels(self, size: int, seed: Seed = None) -> Table:
        """How many of `size` independent draws fall on each level. Works at any n."""
        return draw_counts(self._level_law(), size, np.random.default_rng(seed))

    def sample(self, size: int, seed: Seed = None) -> Sample:
        """Independent draws from the distribution proportional to f, for n up to 10⁴."""
        if self.n <= MAX_TABLE_DIMENSION:
            table = self.normalized().table
            return draw_from_table(table / table.sum(), size, seed)
        n, law, rng = self.n, self._level_law(), np.random.default_rng(seed)
        rows = draw_rows(size, n, lambda k: bits_of_weight(rng.choice(n + 1, k, p=law), n, rng))
        return Sample.from_packed(rows, n)

    def _level_law(self) -> Table:
        masses = self.normalized().level_masses
        return np.asarray(masses / masses.sum())

    def __repr__(self) -> str:
        mass = "huge" if self.log_level_masses.max() > MAX_LOG_MASS else f"{self.mass:.6g}"
        return f"Profile(n={self.n:,}, mass={mass})"
