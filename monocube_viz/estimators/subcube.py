"""The paper's estimator (Theorem 1), raw and made into a distribution."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.checks import Seed, read_only
from monocube_viz.core.cube import Table
from monocube_viz.core.depths import level_depths
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.core.subcubes import best_averages
from monocube_viz.estimators.depth_choice import choose_depths


def subcube_estimate(sample: Sample, depths: ArrayLike) -> Table:
    """φ̂: at each x, the largest average frequency on a subcube [y, x] of dimension min(L, |x|).

    `depths` is one L, or one per level; depth 0 is the histogram. The table need not sum to 1
    or be monotone. It takes `subcube_cost(n, L)` additions, and is refused if they are too many.

    >>> subcube_estimate(Sample.from_counts([1, 2, 1, 4]), 1)
    array([0.125 , 0.1875, 0.125 , 0.375 ])
    """
    counts = as_sample(sample).counts
    averages = best_averages(counts, level_depths(sample.n, depths))
    averages /= sample.size
    return averages


@dataclass(frozen=True, eq=False, repr=False, init=False)
class SubcubeFit(Distribution):
    """φ̂ rescaled to sum to 1, with the depth used on each level and the sum it had before."""

    depths: tuple[int, ...]
    raw_mass: float

    def __init__(self, raw: Table, depths: Table) -> None:
        super().__init__(raw)
        object.__setattr__(self, "depths", tuple(depths.tolist()))
        object.__setattr__(self, "raw_mass", float(raw.sum()))

    @property
    def raw(self) -> Table:
        """φ̂ before it was rescaled."""
        return read_only(np.asarray(self.table * self.raw_mass))

    def __repr__(self) -> str:
        return f"SubcubeFit(n={self.n}, depths={self.depths}, raw_mass={self.raw_mass:.4g})"


def learn_subcube(sample: Sample, seed: Seed = 0, depths: ArrayLike | None = None) -> SubcubeFit:
    """The subcube estimate as a distribution. By default held-out samples choose the depths."""
    chosen = choose_depths(sample, seed) if depths is None else depths
    return SubcubeFit(subcube_estimate(sample, chosen), level_depths(sample.n, chosen))
