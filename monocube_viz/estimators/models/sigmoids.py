"""Small networks of soft thresholds with non-negative weights."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table, dimension
from monocube_viz.estimators.models.fitting import (
    TINY,
    Guesses,
    Slopes,
    log_likelihood,
    maximise,
)
from monocube_viz.estimators.models.terms import truth_tables

MOST_UNITS = 5
WEIGHT_SPREAD, OFFSET_SPREAD, GAIN_SPREAD = 2.0, 6.0, 5.0
OPTIMISM_PER_PARAMETER = 1.1


def _networks(multiply: bool, counts: Table, base: Table, rng: Generator) -> Guesses:
    """1 + Σ units, or Π (1 + unit). Split the strongest unit in two for as long as that pays.

    A unit is exp(gain) × sigmoid(weights · x + offset), held as a row (weights, offset, gain).
    """
    n, size = dimension(counts), counts.sum()
    bits = truth_tables(1 << np.arange(n), n)
    mean = bits @ counts / size
    inputs = np.vstack([bits - mean[:, None], np.ones(len(counts))])
    unit_ridge = np.diag([WEIGHT_SPREAD] * n + [OFFSET_SPREAD, GAIN_SPREAD]) ** 2
    unit_ridge[:n, :n] += 9 * WEIGHT_SPREAD**2 / n  # the weights may be large together
    unit_ridge = np.linalg.inv(unit_ridge)

    def evaluate(at: Table) -> tuple[Table, Table, Table]:
        units = at.reshape(-1, n + 2)
        sigmoids = 1 / (1 + np.exp((-units[:, :-1] @ inputs).clip(-30, 30)))
        outputs = np.exp(units[:, -1:].clip(max=30)) * sigmoids
        factors = 1 + (outputs if multiply else outputs.sum(axis=0, keepdims=True))
        table = base * factors.prod(axis=0)
        return table / table.sum() + TINY, sigmoids, outputs / factors

    def objective(at: Table) -> tuple[float, Callable[[], Slopes]]:
        table, sigmoids, shares = evaluate(at)

        def slopes() -> Slopes:
            roots = np.sqrt(table)
            jacobian = np.empty((len(shares), n + 2, len(table)))
            jacobian[:, -1] = shares * roots
            np.multiply((jacobian[:, -1] * (1 - sigmoids))[:, None], inputs, out=jacobian[:, :-1])
            rows = jacobian.reshape(len(at), -1)
            centre = rows @ roots
            gradient = rows @ (counts / roots) - size * centre - ridge @ at
            return gradient, size * (rows @ rows.T - np.outer(centre, centre)) + ridge

        return log_likelihood(counts, table) - at @ ridge @ at / 2, slopes

    lean = (mean - bits @ base / base.sum()).clip(0.005)
    units, best = np.array([[*(3 * lean / np.linalg.norm(lean)), 0, 2]]), -np.inf
    for count in range(1, MOST_UNITS + 1):
        ridge = np.kron(np.eye(count), unit_ridge)
        bounds = np.tile([0] * n + [-30, -30], count)
        peak = maximise(objective, units.ravel(), bounds, tolerance=0.2)
        table, optimism = evaluate(peak.at)[0], peak.degrees_of_freedom(ridge)
        yield table, OPTIMISM_PER_PARAMETER * optimism
        if (merit := log_likelihood(counts, table) - optimism) < best + 1:
            return
        best, units = merit, _split(peak.at.reshape(count, -1), 1 if multiply else -0.7, rng)


def _split(units: Table, offset: float, rng: Generator) -> Table:
    strongest = units[:, -1].argmax()
    twins = units[[strongest, strongest]]
    twins[:, :-2] *= np.exp(np.outer([0.5, -0.5], rng.normal(size=units.shape[1] - 2)))
    twins[:, -2] += offset
    return np.vstack([np.delete(units, strongest, axis=0), twins])


sigmoid_sum = partial(_networks, False)
sigmoid_product = partial(_networks, True)
