"""Isotonic regression along one score."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table
from monocube_viz.core.levels import level_sizes
from monocube_viz.core.stepwise import Work
from monocube_viz.estimators.mesh import Density, Training
from monocube_viz.estimators.models.fitting import Fits

STAIRS = 20


def levels(trainings: Sequence[Training], _: Generator, monotone: bool = True) -> Fits:
    """A function of the level."""
    for training in trainings:
        counts, sizes = training.observed.level_counts, level_sizes(training.mesh.n)
        yield _by_level(rising_ratios(counts, sizes) if monotone else counts / sizes)


def sharpened(training: Training, base: Density, _: Generator) -> Work[Density]:
    """The best non-decreasing function of the base. It turns a soft edge into a cliff."""
    score, counts = training.mesh.values(base), training.counts
    seen = np.sort(score[counts > 0])
    # Stairs start at observed values, and more closely at the foot, where a cliff would be.
    starts = np.unique(seen[(len(seen) * np.linspace(0, 1, STAIRS, False) ** 1.5).astype(int)])
    starts = starts * (1 - 1e-5)  # equal scores must share a stair, however they were rounded
    stair = np.searchsorted(starts, score, "right")
    heights = rising_ratios(np.bincount(stair, counts), np.bincount(stair, training.mesh.volumes))
    yield
    return lambda mesh: heights.take(np.searchsorted(starts, mesh.values(base), "right"))


def rising_ratios(counts: Table, volumes: Table) -> Table:
    """The likeliest non-decreasing values of counts / volumes, by pooling adjacent violators.

    >>> rising_ratios(np.array([1, 6, 3]), np.array([1, 1, 2])).tolist()
    [1.0, 3.0, 3.0]
    """
    pools: list[tuple[float, float, int]] = []
    for count, volume in zip(counts.tolist(), volumes.tolist(), strict=True):
        length = 1
        while pools and pools[-1][0] * volume >= count * pools[-1][1]:
            below = pools.pop()
            count, volume, length = count + below[0], volume + below[1], length + below[2]
        pools.append((count, volume, length))
    return np.repeat([count / volume for count, volume, _ in pools], [pool[2] for pool in pools])


def _by_level(heights: Table) -> Density:
    return lambda mesh: heights.take(np.bitwise_count(mesh.points))
