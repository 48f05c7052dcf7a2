"""The paper's estimator (Theorem 1), raw and made into a distribution."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.checks import Seed, read_only
from monocube_viz.core.cube import Table
from monocube_viz.core.depths import depth_schedule, level_depths
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.core.stepwise import Steps, part, stepwise
from monocube_viz.core.subcubes import best_averages
from monocube_viz.estimators.depth_choice import choose_depths


@stepwise
def subcube_estimate(sample: Sample, depths: ArrayLike) -> Steps[Table]:
    """φ̂: at each x, the largest average frequency on a subcube [y, x] of dimension min(L, |x|).

    This is Theorem 1's raw table, which need not sum to 1 or be monotone. It takes
    `subcube_cost(n, L)` additions, and is refused if they are too many.

    Args:
        sample: The observations, for n up to 24.
        depths: One L, or one for each level. Depth 0 is the histogram.

    >>> subcube_estimate(Sample.from_counts([1, 2, 1, 4]), 1)
    array([0.125 , 0.1875, 0.125 , 0.375 ])
    """
    counts = as_sample(sample).counts
    averages = yield from best_averages(counts, level_depths(sample.n, depths))
    averages /= sample.size
    return averages


@dataclass(frozen=True, eq=False, repr=False, init=False)
class SubcubeFit(Distribution):
    """φ̂ rescaled to sum to 1, with the depth used on each level and the sum it had before."""

    depths: tuple[int, ...]
    raw_mass: float

    def __init__(self, raw: Table, depths: Table, columns: Sequence[str]) -> None:
        super().__init__(raw, columns)
        object.__setattr__(self, "depths", tuple(depths.tolist()))
        object.__setattr__(self, "raw_mass", float(raw.sum()))

    @property
    def raw(self) -> Table:
        """φ̂ before it was rescaled."""
        return read_only(np.asarray(self.table * self.raw_mass))

    def __repr__(self) -> str:
        return f"SubcubeFit(n={self.n}, depths={self.depths}, raw_mass={self.raw_mass:.4g})"


def subcube_fit(sample: Sample, depths: ArrayLike) -> Steps[SubcubeFit]:
    """The subcube estimate as a distribution."""
    raw = yield from subcube_estimate.steps(sample, depths)
    return SubcubeFit(raw, level_depths(sample.n, depths), sample.columns)


def paper_peak(n: int) -> int:
    """⌈n^(1/5)⌉. Theorem 1 fixes the peak depth only up to a constant, and this one is ours.

    >>> paper_peak(12)
    2
    """
    return math.ceil(math.pow(n, 0.2))


def learn_as_in_paper(sample: Sample, _: Seed = 0) -> Steps[SubcubeFit]:
    """The learner of Theorem 1: its depth schedule, whatever the sample says."""
    return subcube_fit(sample, depth_schedule(sample.n, paper_peak(sample.n)))


def learn_subcube(sample: Sample, seed: Seed = 0) -> Steps[SubcubeFit]:
    """The subcube estimate at the depths that held-out samples choose."""
    depths = yield from part(choose_depths(sample, seed), 0, 0.8)
    return (yield from part(subcube_fit(sample, depths), 0.8, 1))
