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

NEW_LAYER_HEIGHTS = np.geomspace(0.15, 20, 6)
NEW_TERM_HEIGHTS = np.geomspace(0.3, 20, 10)
HEIGHT_PRICE = 3.0


def dnf_layers(counts: Table, base: Table, _: Generator) -> Guesses:
    """A sum of DNF formulas, each with its own height. Terms of equal height form one layer."""
    n, seen = dimension(counts), np.flatnonzero(counts)

    def layers(weights: Weights) -> tuple[Table, Table, Table]:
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

    def tallest(weights: Weights, floor: float) -> Table:
        return np.array([*weights.values(), floor])[first_true(weights)]

    def first_true(weights: Weights) -> Table:
        countdown = np.arange(len(weights), 0, -1, dtype=np.uint8)[:, None]
        return len(weights) - (truth_tables(weights, n) * countdown).max(axis=0, initial=0).astype(
            int
        )

    def refit(weights: Weights) -> Formula:
        weights = _tallest_first(weights, 0)
        cell, cells = first_true(weights), len(weights) + 1
        *heights, floor = np.bincount(cell, counts, cells) / (np.bincount(cell, base, cells) + TINY)
        kept = _tallest_first(dict(zip(weights, heights, strict=True)), floor)
        factor = tallest(kept, floor)
        price = prices(n)[list(kept)].sum() + HEIGHT_PRICE * len(kept)
        return Formula(kept, factor, log_likelihood(counts, base * factor), price)

    def extend(formula: Formula, rate: float) -> Weights:
        rises = np.subtract(NEW_TERM_HEIGHTS[:, None], formula.factor, dtype=np.float32).clip(0)
        gains = _gains(counts, base, formula.factor, rises, rate)
        height, term = divmod(int(gains.argmax()), len(counts))
        return formula.weights | {term: NEW_TERM_HEIGHTS[height]}

    return search(base, refit, extend)


def _tallest_first(weights: Weights, floor: float) -> Weights:
    order = sorted(weights, key=lambda term: -weights[term])
    return {term: weights[term] for term in order if weights[term] > floor}


def _gains(counts: Table, base: Table, factor: Table, rises: Table, rate: float) -> Table:
    """For each row of rises and each term, the merit gained by adding that row on that term."""
    share, mass = np.float32([counts / counts.sum(), base / (base @ factor)])
    earned = share * np.log(1 + rises / (factor + 1e-3).astype(np.float32))
    gains = sums_above(earned) - np.log(1 + sums_above(rises * mass))
    net: Table = gains * np.float32(counts.sum()) - (rate * prices(dimension(counts))).astype(
        np.float32
    )
    return net
