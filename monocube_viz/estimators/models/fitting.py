"""What the models share: their shape, the likelihood, and Newton's method with lower bounds."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.stepwise import Work
from monocube_viz.estimators.mesh import Density, Mesh, Training

Fits = Iterator[Density | None]
Model = Callable[[Sequence[Training], np.random.Generator], Fits]
Refinement = Callable[[Training, Density, np.random.Generator], Work[Density]]
Slopes = tuple[Table, Table]  # the gradient, and the negated Hessian or its expectation
Objective = Callable[[Table], tuple[float, Callable[[], Slopes]]]
# A log density on the mesh; the sum of its gradients at given weights, one for each point; and its
# gradients at some of the points, as the columns of a new array.
Logs = tuple[Table, Callable[[Table], Table], Callable[[Table], Table]]
Family = Callable[[Table], Logs]

TINY = 1e-30  # keeps logarithms and quotients finite, even in 32 bits
FEWEST_CURVATURE_POINTS = 256


@dataclass(frozen=True)
class Peak:
    """Where an objective is greatest, its value and curvature there, and what is off its bound."""

    at: Table
    value: float
    curvature: Table
    free: Table

    def degrees_of_freedom(self, ridge: Table) -> float:
        """The number of parameters off their bounds, less what a ridge penalty holds still."""
        block = np.ix_(self.free, self.free)
        held = np.linalg.solve(self.curvature[block], ridge[block]).trace()
        return max(0.0, float(self.free.sum() - held))


def average(densities: Sequence[Density], mesh: Mesh) -> Density:
    """The mixture of the densities in equal parts."""
    means = [mesh.mean(mesh.values(density)) for density in densities]
    return lambda mesh: np.asarray(
        sum(mesh.values(density) / mean for density, mean in zip(densities, means, strict=True))
    )


def maximise(
    objective: Objective, start: Table, bounds: Table | float, tolerance: float, steps: int = 25
) -> Work[Peak]:
    """Climb from `start`, staying at or above `bounds`, until a step gains under `tolerance`."""
    at = start
    value, slopes = objective(at)
    for _ in range(steps):
        gradient, curvature = slopes()
        curvature.flat[:: len(at) + 1] += 1e-9 + 1e-14 * np.abs(curvature.diagonal())
        step = _newton_step(gradient, curvature, at - bounds)
        for shrink in range(8):
            trial = np.maximum(at + step / 3**shrink, bounds)
            trial_value, slopes = objective(trial)
            if (gain := trial_value - value) >= 0:
                at, value = trial, trial_value
                break
        yield
        misled = shrink > 0 and gradient @ step > 10 * tolerance  # much was promised, so go on
        if not gain >= (0 if misled else tolerance):
            break
    return Peak(at, value, curvature, at > bounds)


def likeliest_in(
    family: Family,
    counts: Table,
    volumes: Table,
    start: Table,
    bounds: Table | float,
    ridge: Table,
    tolerance: float = 0.5,
    detail: int = FEWEST_CURVATURE_POINTS,
    usual: Table | float = 0,
) -> Work[Peak]:
    """The parameters with the greatest log-likelihood less a ridge on their way from `usual`."""
    detail = max(detail, 6 * len(start))
    size, seen = float(counts.sum()), np.flatnonzero(counts > 0)
    repeats, counts, volumes = counts[seen], counts.astype(np.float32), volumes.astype(np.float32)

    def objective(at: Table) -> tuple[float, Callable[[], Slopes]]:
        logs, summed, columns = family(at)
        logs = logs - logs.max()
        masses = np.exp(np.maximum(logs, -60))
        masses *= volumes
        total, pull = float(masses.sum()) + TINY, ridge @ (at - usual)

        def slopes() -> Slopes:
            shares = masses / total
            spread = _covariance(columns, shares, detail)
            return summed(counts - size * shares) - pull, size * spread + ridge

        return repeats @ logs.take(seen) - size * math.log(total) - (at - usual) @ pull / 2, slopes

    return maximise(objective, start, bounds, tolerance)


def mixture_weights(
    counts: Table, parts: Table, costs: Table, start: Table, tolerance: float
) -> Work[Peak]:
    """The weights w ≥ 0 with the greatest counts · log(w · parts) − w · costs."""
    roots = np.sqrt(counts)

    def objective(weights: Table) -> tuple[float, Callable[[], Slopes]]:
        means = weights @ parts + 1e-12

        def slopes() -> Slopes:
            scaled = parts * (roots / means)
            return scaled @ roots - costs, scaled @ scaled.T

        return counts @ np.log(means) - weights @ costs, slopes

    return maximise(objective, start, 0, tolerance)


def _covariance(columns: Callable[[Table], Table], shares: Table, detail: int) -> Table:
    """It only steers the steps, so `detail` points, spread evenly over the mass, will do."""
    if len(shares) > 2 * detail:
        rows = columns(np.searchsorted(shares.cumsum()[:-1], _marks(detail)))
        shares = np.full(detail, 1 / detail, np.float32)
    else:
        rows = columns(np.arange(len(shares)))
    rows -= (rows @ shares)[:, None]
    rows *= np.sqrt(shares)
    covariance: Table = (rows @ rows.T).astype(float)
    covariance.flat[:: len(rows) + 1] *= 1 + 1e-5  # or rounding could leave it singular
    return covariance


@lru_cache(maxsize=32)
def _marks(count: int) -> Table:
    """One in each of so many equal parts of (0, 1). Even steps would echo the cube's low bits."""
    places = np.arange(count)
    return ((places + places**2 * 0.6180339887 % 1) / count).astype(np.float32)


def _newton_step(gradient: Table, curvature: Table, room: Table) -> Table:
    """The best step under the quadratic model, among those that fall by at most `room`."""
    held = (room <= 0) & (gradient <= 0)
    for attempt in range(len(room) + 3):
        step, free = -room, (~held).nonzero()[0]
        step[free] = 0
        rows = curvature.take(free, axis=0)
        step[free] = np.linalg.solve(rows.take(free, axis=1), gradient[free] - rows @ step)
        # Letting go of bounds can cycle, so after a few tries they are only added.
        pressing = held if attempt > 1 else held & (gradient <= curvature @ step)
        if not np.count_nonzero((chosen := pressing | (step < -room)) ^ held):
            break
        held = chosen
    return step
