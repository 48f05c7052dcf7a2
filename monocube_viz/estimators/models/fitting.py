"""What the models share: the likelihood, and Newton's method with lower bounds.

The *optimism* of a fit is how much higher its log-likelihood is on the sample that it was fitted
to than on a fresh one: about 1 for each free parameter, and more for what a search picked.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table

Guesses = Iterator[tuple[Table, float]]
Fitter = Callable[[Table, Table, Generator], Guesses]
Slopes = tuple[Table, Table]  # the gradient, and the negated Hessian or its expectation
Objective = Callable[[Table], tuple[float, Callable[[], Slopes]]]

TINY = 1e-100  # keeps logarithms and quotients finite


@dataclass(frozen=True)
class Peak:
    """Where an objective is greatest, and its curvature there."""

    at: Table
    curvature: Table
    free: Table

    def degrees_of_freedom(self, ridge: Table) -> float:
        """The number of parameters off their bounds, less what a ridge penalty holds still."""
        block = np.ix_(self.free, self.free)
        held = np.linalg.solve(self.curvature[block], ridge[block]).trace()
        return max(0.0, float(self.free.sum() - held))


def log_likelihood(counts: Table, table: Table) -> float:
    """The log-likelihood of the table, rescaled, less that of the uniform distribution."""
    seen = np.flatnonzero(counts > 0)
    return float(counts[seen] @ np.log(table[seen] / table.mean() + TINY))


def maximise(
    objective: Objective, start: Table, bounds: Table | float, tolerance: float, steps: int = 25
) -> Peak:
    """Climb from `start`, staying at or above `bounds`, until a step gains under `tolerance`."""
    at = start
    value, slopes = objective(at)
    for _ in range(steps):
        gradient, curvature = slopes()
        curvature.flat[:: len(at) + 1] += 1e-10 * (1 + np.abs(curvature.diagonal()))
        step = _newton_step(gradient, curvature, at - bounds)
        for shrink in range(8):
            trial = np.maximum(at + step / 3**shrink, bounds)
            trial_value, slopes = objective(trial)
            if (gain := trial_value - value) >= 0:
                at, value = trial, trial_value
                break
        if not gain >= tolerance:
            break
    return Peak(at, curvature, at > bounds)


def mixture_weights(
    counts: Table, parts: Table, costs: Table, start: Table, tolerance: float
) -> Table:
    """The weights w ≥ 0 with the greatest counts · log(w · parts) − w · costs."""
    roots = np.sqrt(counts)

    def objective(weights: Table) -> tuple[float, Callable[[], Slopes]]:
        means = weights @ parts + 1e-12

        def slopes() -> Slopes:
            scaled = parts * (roots / means)
            return scaled @ roots - costs, scaled @ scaled.T

        return counts @ np.log(means / counts) - weights @ costs, slopes

    return maximise(objective, start, 0, tolerance).at


def _newton_step(gradient: Table, curvature: Table, room: Table) -> Table:
    """The best step under the quadratic model, among those that fall by at most `room`."""
    from scipy.linalg.lapack import dpotrf, dtrtrs
    from scipy.optimize import nnls

    root, failed = dpotrf(curvature)
    if failed:
        return np.zeros_like(room)
    target = dtrtrs(root, gradient, trans=1)[0]
    step: Table = dtrtrs(root, target)[0]
    if (step < -room).any():
        step = nnls(root, root @ room + target, maxiter=100 * len(room))[0] - room
    return step
