"""Terms: the AND of the coordinates of a point z, true on the subcube above z. How to pick them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import comb

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table, hamming_weights
from monocube_viz.core.stepwise import Work
from monocube_viz.estimators.mesh import Density, Mesh, Training
from monocube_viz.estimators.models.fitting import TINY, Fits, average

Weights = dict[int, float]

WINDOW = 13
RATE = 0.65  # the share of its price that a term must earn
MOST_TERMS = 30
LAST_WEIGHT = 2  # the formula from the whole sample counts for this many from folds
PATIENCE = 3  # windows that may come up empty before a search ends


class Window:
    """All the terms on some of the coordinates, which one transform scores together.

    A small cube fits in one window. In a large one, every term that is true at a point lies among
    its ones, so look at those of a point that `need` picks, and then at the others that it favours.
    """

    def __init__(self, mesh: Mesh, need: Table, rng: Generator, ones: bool = True) -> None:
        self.cells: Table | None = None
        self.terms, self.prices = mesh.points, prices(mesh.n, mesh.n if mesh.is_whole else WINDOW)
        if mesh.is_whole:
            return
        cumulative = need.cumsum()
        point = mesh.bits[:, np.searchsorted(cumulative, rng.random() * cumulative[-1])]
        lean = mesh.bits @ (need / (cumulative[-1] + TINY)).astype(np.float32)
        favour = (point + lean + 0.1 * rng.normal(size=mesh.n)) * (1 if ones else -1)
        chosen, places = np.argsort(-favour)[:WINDOW], np.zeros(mesh.n, np.float32)
        places[chosen] = 1 << np.arange(WINDOW)
        self.cells = (places @ mesh.bits).astype(np.intp)
        self.terms = reduce(lambda low, i: np.append(low, low | 1 << i), chosen, np.zeros(1, int))
        # A term that the probes have missed looks smaller than it is, and so denser.
        seen = self.sums(mesh.volumes[None], ones)[0] * 2.0 ** hamming_weights(WINDOW) / 2**mesh.n
        self.prices = np.where(seen > 0.6, self.prices, np.float32(1e30))

    def sums(self, rows: Table, ones: bool = True) -> Table:
        """For each row and term, the sum where its coordinates are all ones, or else all zeros."""
        if self.cells is not None:
            rows = np.array([np.bincount(self.cells, row, len(self.terms)) for row in rows])
        return sums_above(np.ascontiguousarray(rows if ones else rows[:, ::-1], np.float32))


@dataclass(frozen=True)
class Formula:
    """Weighted terms, the density that they make, and its log-likelihood less their prices."""

    weights: Weights
    density: Density
    values: Table
    merit: float


@dataclass(frozen=True)
class Search:
    """A greedy search: `refit` weighs given terms, and `extend` adds to them if any more pay."""

    refit: Callable[[Training, Weights], Work[Formula]]
    extend: Callable[[Training, Formula], Weights]

    def fits(self, trainings: Sequence[Training]) -> Fits:
        """A search from nothing for each fold. The last fit averages all that were found."""
        found = []
        for training in trainings[:-1]:
            found.append((yield from self.grown(training)))
            yield found[-1].density
        formula = yield from self.refit(whole := trainings[-1], found[-1].weights)
        for term in formula.weights:  # given the later ones, it may be needless or ill chosen
            others = {z: weight for z, weight in formula.weights.items() if z != term}
            options = [formula, shorter := (yield from self.refit(whole, others))]
            if (replaced := self.extend(whole, shorter)).keys() - shorter.weights.keys() - {term}:
                options.append((yield from self.refit(whole, replaced)))
            formula = max(options, key=lambda option: option.merit)
        found += [(yield from self.grown(whole, formula))] * LAST_WEIGHT
        yield average([formula.density for formula in found], whole.mesh)

    def grown(self, training: Training, formula: Formula | None = None) -> Work[Formula]:
        """The formula, or the empty one, with terms added for as long as they pay."""
        formula, misses = formula or (yield from self.refit(training, {})), 0
        patience = 1 if training.mesh.is_whole else PATIENCE
        while misses < patience and len(formula.weights) < MOST_TERMS:
            misses += 1
            if (weights := self.extend(training, formula)) != formula.weights:
                longer = yield from self.refit(training, weights)
                if longer.merit > formula.merit + 0.01:
                    formula, misses = longer, 0
            yield
        return formula


def merit(training: Training, values: Table, price: float) -> float:
    """The log-likelihood of a formula's values, less what it is charged."""
    logs = np.log(values.take(training.seen) / training.mesh.mean(values) + TINY)
    return float(training.counts.take(training.seen) @ logs - RATE * price)


def explains(training: Training, density: Density) -> bool:
    """Whether no AND or OR of a small cube is seen markedly more or less often than it predicts."""
    mesh, size = training.mesh, training.observed.size
    values = mesh.values(density)
    shares = np.array([training.counts / size, values / values.sum(dtype=float)])
    seen, expected = sums_above(np.stack([shares, shares[:, ::-1]], 1)).clip(1e-12, 1 - 1e-12)
    gains = seen * np.log(seen / expected) + (1 - seen) * np.log((1 - seen) / (1 - expected))
    return bool((size * gains < 1 + prices(mesh.n, mesh.n) / 2).all())


def price_of(terms: Iterable[int], n: int) -> float:
    return sum(_width_prices(n)[int(term).bit_count()] for term in terms)


@cache
def prices(n: int, window: int) -> Table:
    """The price of each term in a window."""
    return np.array(_width_prices(n), np.float32)[hamming_weights(window)]


@cache
def _width_prices(n: int) -> list[float]:
    """The nats it takes to name a term: first its width, then its coordinates."""
    return [float(np.log((n + 1) * comb(n, width))) for width in range(n + 1)]


def truth_tables(terms: Iterable[int], points: Table) -> Table:
    """One row for each term."""
    corners = np.fromiter(terms, np.int32)[:, None]
    rows: Table = points & corners == corners
    return rows


def sums_above(tables: Table) -> Table:
    """For each row, its sum on every term. Matrix products take four coordinates at a time.

    >>> sums_above(np.array([1.0, 2, 1, 4]))
    array([8., 6., 5., 4.])
    """
    shape, n = tables.shape, tables.shape[-1].bit_length() - 1
    for done in range(0, n, 4):
        width = min(4, n - done)
        rotated = tables.reshape(-1, 1 << width, 1 << (n - width)).swapaxes(1, 2)
        tables = rotated @ _order_matrix(width, tables.dtype)
    return tables.reshape(shape)


@cache
def _order_matrix(n: int, dtype: np.dtype[np.floating]) -> Table:
    return truth_tables(range(1 << n), np.arange(1 << n)).T.astype(dtype, order="C")
