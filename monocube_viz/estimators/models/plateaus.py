"""Models that raise a flat floor on a few terms. A term's weight is its height."""

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table, dimension
from monocube_viz.estimators.models.fitting import TINY, Guesses, log_likelihood, mixture_weights
from monocube_viz.estimators.models.terms import (
    Formula,
    Weights,
    prices,
    search,
    sums_above,
    truth_tables,
)

# Heights are in units of the base, so 1 is average.
NEW_LAYER_HEIGHTS = np.geomspace(0.15, 20, 6)
NEW_TERM_HEIGHTS = np.geomspace(0.3, 20, 10)
HEIGHT_PRICE = 3.0


def dnf_layers(counts: Table, base: Table, _: Generator) -> Guesses:
    """A sum of DNF formulas, each with its own height. Terms of equal height form one layer."""
    n, seen = dimension(counts), np.flatnonzero(counts)

    def layers(weights: Weights) -> tuple[Table, Table, Table]:
        """The distinct heights, a truth table for each, and the layer of each term."""
        heights = sorted(set(weights.values()))
        layer = np.searchsorted(heights, list(weights.values()))
        tables = np.zeros((len(heights), len(counts)), bool)
        for index, row in zip(layer, truth_tables(weights, n), strict=True):
            tables[index] |= row
        return np.array(heights), tables, layer

    def refit(weights: Weights) -> Formula:
        heights, tables, layer = layers(weights)
        parts = np.vstack([tables, np.ones(len(counts))])
        masses = parts @ base
        start = np.append(heights, max(0.01, 1 - heights @ masses[:-1] / masses[-1]))
        heights = mixture_weights(counts[seen], parts[:, seen], masses, start, tolerance=1)
        kept = {z: height for z, height in zip(weights, heights[layer], strict=True) if height > 0}
        price = prices(n)[list(kept)].sum() + HEIGHT_PRICE * len(set(kept.values()))
        factor = heights @ parts
        return Formula(kept, factor, log_likelihood(counts, base * factor), price)

    def extend(formula: Formula, rate: float) -> Weights:
        old, tables, _ = layers(formula.weights)
        heights = np.concatenate([old, NEW_LAYER_HEIGHTS])
        rises = np.repeat(heights[:, None].astype(np.float32), len(counts), axis=1)
        rises[: len(old)] *= ~tables
        gains = _gains(counts, base, formula.factor, rises, rate)
        gains[len(old) :] -= rate * HEIGHT_PRICE
        layer, term = divmod(int(gains.argmax()), len(counts))
        return formula.weights | {term: heights[layer]}

    return search(base, refit, extend)


def tallest_term(counts: Table, base: Table, _: Generator) -> Guesses:
    """At each point, the greatest height of any term that is true there."""
    n = dimension(counts)

    def last_true(weights: Weights) -> Table:
        numbers = np.arange(1, len(weights) + 1, dtype=np.uint8)[:, None]
        return np.asarray((truth_tables(weights, n) * numbers).max(axis=0, initial=0), np.intp)

    def refit(weights: Weights) -> Formula:
        weights = _rising_from(0, weights)
        cell, cells = last_true(weights), len(weights) + 1
        floor, *heights = np.bincount(cell, counts, cells) / (np.bincount(cell, base, cells) + TINY)
        kept = _rising_from(floor, dict(zip(weights, heights, strict=True)))
        factor = np.array([floor, *kept.values()])[last_true(kept)]
        price = prices(n)[list(kept)].sum() + HEIGHT_PRICE * len(kept)
        return Formula(kept, factor, log_likelihood(counts, base * factor), price)

    def extend(formula: Formula, rate: float) -> Weights:
        rises = np.subtract(NEW_TERM_HEIGHTS[:, None], formula.factor, dtype=np.float32).clip(0)
        gains = _gains(counts, base, formula.factor, rises, rate)
        height, term = divmod(int(gains.argmax()), len(counts))
        return formula.weights | {term: NEW_TERM_HEIGHTS[height]}

    return search(base, refit, extend)


def _rising_from(floor: float, weights: Weights) -> Weights:
    order = sorted(weights, key=weights.__getitem__)
    return {term: weights[term] for term in order if weights[term] > floor}


def _gains(counts: Table, base: Table, factor: Table, rises: Table, rate: float) -> Table:
    """For each row of rises and each term, the merit gained by adding that row on that term."""
    share, mass = np.array([counts / counts.sum(), base / (base @ factor)], np.float32)
    earned = share * np.log(1 + rises / (factor + 1e-3).astype(np.float32))
    gains: Table = sums_above(earned) - np.log(1 + sums_above(rises * mass))
    gains *= float(counts.sum())
    gains -= (rate * prices(dimension(counts))).astype(np.float32)
    return gains
