"""The subcube estimator's error, split into its bias and its noise."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from monocube_viz.core.cube import Table, hamming_weights
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample
from monocube_viz.core.stepwise import finish
from monocube_viz.core.subcubes import best_averages, phi

_phi = lru_cache(maxsize=48)(phi)


def error_parts(rho: Distribution, plans: Sequence[Table], samples: Sequence[Sample]) -> Table:
    """Σ|ρ − φ|, Σ|φ̂ − φ| and Σ|φ̂ − ρ|, each by sample, plan of depths in use, and level.

    >>> sample = Sample.from_counts([2, 2])
    >>> error_parts(Distribution([1, 3]), [np.array([0, 1])], [sample])[:, 0, 0].tolist()
    [[0.0, 0.25], [0.25, 0.0], [0.25, 0.25]]
    """
    counts = np.array([sample.counts for sample in samples])
    on_level = np.eye(rho.n + 1)[hamming_weights(rho.n)]
    parts = np.empty((3, len(samples), len(plans), rho.n + 1))
    for k, depths in enumerate(plans):
        exact = _phi(rho, tuple(depths))
        estimates = finish(best_averages(counts, depths), "φ̂") / counts.sum(axis=1, keepdims=True)
        gaps = rho.table - exact, estimates - exact, estimates - rho.table
        for part, gap in zip(parts, gaps, strict=True):
            part[:, k] = np.abs(gap) @ on_level
    return parts
