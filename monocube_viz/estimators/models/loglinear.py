"""Models whose logarithm is a non-negative sum of monotone features."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table, dimension, hamming_weights
from monocube_viz.estimators.models.fitting import Guesses, Peak, Slopes, log_likelihood, maximise
from monocube_viz.estimators.models.terms import (
    Formula,
    Weights,
    prices,
    search,
    sums_above,
    sums_of_terms,
    truth_tables,
)


def product(counts: Table, base: Table, _: Generator) -> Guesses:
    """Independent coordinates, with biases drawn towards their mean."""
    return _low_degree(counts, base, [(0.2,)])


def pairs(counts: Table, base: Table, _: Generator) -> Guesses:
    """A ferromagnet: every pair of coordinates may attract."""
    return _low_degree(counts, base, [(0.4, 0.05), (0.4, 0.15)])


def gates(counts: Table, base: Table, _: Generator) -> Guesses:
    """A few factors, each on an AND or an OR of coordinates. It includes CNF formulas.

    Gate z is the AND of z, and gate 2ⁿ + z is its OR.
    """
    n, size, points = dimension(counts), counts.sum(), len(counts)
    price = np.tile(prices(n), 2) + 2

    def shares(table: Table) -> Table:
        ands, nors = sums_above(np.array([table, table[::-1]]) / table.sum())
        return np.concatenate([ands, 1 - nors]).clip(1e-12, 1 - 1e-12)

    seen = shares(counts)
    entropy = -seen * np.log(seen) - (1 - seen) * np.log(1 - seen)

    def refit(weights: Weights) -> Formula:
        if not weights:
            return Formula({}, np.ones(points), log_likelihood(counts, base), 0)
        chosen = np.array(list(weights))
        features = truth_tables(chosen % points, n)
        features[chosen >= points] = ~features[chosen >= points, ::-1]
        rows = features.astype(float)
        start, ridge = np.array(list(weights.values())), 0.03 * np.eye(len(rows))

        def moments(table: Table) -> Slopes:
            weighted = rows * np.sqrt(table)
            return rows @ table, weighted @ weighted.T

        peak = _tilt(size, size * seen[chosen], base, lambda at: at @ rows, moments, start, ridge)
        kept = dict(zip(chosen[peak.free], peak.at[peak.free], strict=True))
        factor = _exp(peak.at @ rows)
        return Formula(kept, factor, log_likelihood(counts, base * factor), price[list(kept)].sum())

    def extend(formula: Formula, rate: float) -> Weights:
        fitted = shares(base * formula.factor)
        gain = -seen * np.log(fitted) - (1 - seen) * np.log(1 - fitted) - entropy
        gate = int((size * gain * (seen > fitted) - rate * price).argmax())
        odds_ratio = seen[gate] / (1 - seen[gate]) * (1 - fitted[gate]) / fitted[gate]
        return {gate: np.log(odds_ratio).clip(0, 5)} | formula.weights

    return search(base, refit, extend)


def _low_degree(counts: Table, base: Table, priors: list[tuple[float, ...]]) -> Guesses:
    """All terms up to some width. A prior gives, for each width, how far its weights may spread."""
    width = hamming_weights(dimension(counts))
    terms = np.flatnonzero((width > 0) & (width <= len(priors[0])))
    alike = width[terms, None] == width[terms]
    totals, start = sums_above(counts)[terms], np.zeros(len(terms))

    def exponent(at: Table) -> Table:
        weights = np.zeros(len(counts))
        weights[terms] = at
        return sums_of_terms(weights)

    def moments(table: Table) -> Slopes:
        mass = sums_above(table)
        return mass[terms], mass[terms[:, None] | terms]

    for spreads in priors:
        ridge = np.eye(len(terms)) - 0.999 * alike / alike.sum(axis=0)
        ridge /= np.array(spreads)[width[terms] - 1] ** 2
        peak = _tilt(counts.sum(), totals, base, exponent, moments, start, ridge)
        yield base * _exp(exponent(start := peak.at)), peak.degrees_of_freedom(ridge)


def _tilt(
    size: float,
    totals: Table,
    base: Table,
    exponent: Callable[[Table], Table],
    moments: Callable[[Table], Slopes],
    start: Table,
    ridge: Table,
) -> Peak:
    """The weights that make base × exp(exponent) likeliest, given the features' sample totals."""

    def objective(at: Table) -> tuple[float, Callable[[], Slopes]]:
        logs = exponent(at)
        table = base * _exp(logs)
        mass = table.sum()

        def slopes() -> Slopes:
            mean, products = moments(table / mass)
            return totals - size * mean - ridge @ at, size * (
                products - mean * mean[:, None]
            ) + ridge

        return totals @ at - size * (np.log(mass) + logs[-1]) - at @ ridge @ at / 2, slopes

    return maximise(objective, start, 0, tolerance=0.5)


def _exp(logs: Table) -> Table:
    """The exponential of a monotone table, scaled to be 1 at the top."""
    table: Table = np.exp(np.maximum(logs - logs[-1], -200))
    return table
