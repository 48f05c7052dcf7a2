"""Small networks of soft thresholds with non-negative weights."""

import math
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table
from monocube_viz.core.stepwise import Work
from monocube_viz.estimators.mesh import Density, Mesh, Training
from monocube_viz.estimators.models.fitting import Fits, Logs, Peak, average, likeliest_in

MOST_UNITS = 5
USUAL_WEIGHT = 2.4
WEIGHT_SPREAD, OFFSET_SPREAD, GAIN_SPREAD, BEND_SPREAD = 2.0, 6.0, 5.0, 1.5


def sigmoids(trainings: Sequence[Training], rng: Generator) -> Fits:
    """(1 + λ Σ units)^(1/λ), where a unit is exp(gain) × sigmoid(weights · x + offset).

    At λ = 1 the units add up, near 0 they multiply, and above 1 the largest prevails. Split the
    strongest unit in two for as long as that pays, and keep that many.
    """
    first, whole, mesh = trainings[0], trainings[-1], trainings[0].mesh
    n, centre = mesh.n, (first.observed.ones / first.observed.size).astype(np.float32)
    lean, family = (centre - 0.5).clip(0.005), partial(_logs, centre, mesh)

    def fit(training: Training, start: Table) -> Work[Peak]:
        bounds, ridge, usual = _prior(n, len(start) // (n + 2))
        return likeliest_in(
            family, training.counts, mesh.volumes, start, bounds, ridge, 0.3, usual=usual
        )

    def grown(training: Training) -> Work[Table]:
        at = start = np.array([*(3 * lean / np.linalg.norm(lean)), 0, 2, 0])
        best = -np.inf
        for count in range(1, MOST_UNITS + 1):
            peak, (_, ridge, usual) = (yield from fit(training, start)), _prior(n, count)
            penalty = (peak.at - usual) @ ridge @ (peak.at - usual) / 2
            merit = peak.value + penalty - peak.degrees_of_freedom(ridge)  # Akaike's criterion
            if merit < best + 1:
                break
            best, at, start = merit, peak.at, _split(peak.at, n, rng)
        return at

    def density(at: Table) -> Density:
        top = family(at)[0].max()
        return lambda mesh: np.exp((_logs(centre, mesh, at)[0] - top).clip(-60, 30))

    at = yield from grown(first)
    found = [density(at)]
    yield found[0]
    for training in trainings[1:-1]:
        found.append(density((yield from fit(training, at)).at))
        yield found[-1]
    at = (yield from fit(whole, at)).at
    # A network with one more unit overfits, but the average of them all does better than any.
    larger = (yield from fit(whole, _split(at, n, rng))).at
    yield average(found + [density(at), density(larger)] * 2, mesh)


def _logs(centre: Table, mesh: Mesh, at: Table) -> Logs:
    """The parameters are (weights, offset, gain) for each unit, then ln λ. x starts at `centre`."""
    units, bend = at[:-1].reshape(-1, mesh.n + 2).astype(np.float32), math.exp(min(at[-1], 5))
    weights = units[:, :-2]
    scores = (weights @ centre - units[:, -2])[:, None] - weights @ mesh.bits
    rises = 1 / (1 + np.exp(np.minimum(scores, 30, out=scores), out=scores))
    gains = np.exp(np.minimum(units[:, -1], 30))
    inner = 1 + bend * gains @ rises
    logs = np.log(inner) / bend

    def summed(weights: Table) -> Table:
        by_gain = gains[:, None] * rises * (weights / inner)
        by_offset = by_gain * (1 - rises)
        offsets = by_offset.sum(axis=1, keepdims=True)
        parts = [
            by_offset @ mesh.bits.T - offsets * centre,
            offsets,
            by_gain.sum(axis=1, keepdims=True),
        ]
        return np.append(np.concatenate(parts, axis=1), by_gain.sum() - logs @ weights)

    def columns(chosen: Table) -> Table:
        some, all_rows = rises.take(chosen, axis=1), np.empty((len(at), len(chosen)), np.float32)
        rows = all_rows[:-1].reshape(*units.shape, -1)
        rows[:, -1] = gains[:, None] * some / inner.take(chosen)
        rows[:, -2] = rows[:, -1] * (1 - some)
        np.multiply(
            rows[:, -2, None], mesh.bits.take(chosen, axis=1) - centre[:, None], out=rows[:, :-2]
        )
        all_rows[-1] = rows[:, -1].sum(axis=0) - logs.take(chosen)
        return all_rows

    return logs, summed, columns


@cache
def _prior(n: int, count: int) -> tuple[Table, Table, Table]:
    """The lower bounds, the ridge, and the usual parameters."""
    spreads = np.diag([WEIGHT_SPREAD] * n + [OFFSET_SPREAD, GAIN_SPREAD]) ** 2
    spreads[:n, :n] += 3 * WEIGHT_SPREAD**2 / n  # the weights may be large together
    ridge = np.pad(np.kron(np.eye(count), np.linalg.inv(spreads)), (0, 1))
    ridge[-1, -1] = BEND_SPREAD**-2
    bounds = np.array([*([0] * n + [-30, -30]) * count, -5])
    return bounds, ridge, np.array([*([USUAL_WEIGHT] * n + [0, 0]) * count, 0])


def _split(at: Table, n: int, rng: Generator) -> Table:
    units = at[:-1].reshape(-1, n + 2)
    strongest = units[:, -1].argmax()
    twins = units[[strongest, strongest]]
    twins[:, :-2] *= np.exp(np.outer([0.5, -0.5], rng.normal(size=n)))
    twins[:, -1] -= math.log(2)
    return np.append([*np.delete(units, strongest, axis=0), *twins], at[-1])
