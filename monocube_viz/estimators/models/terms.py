"""Terms: the AND of the coordinates of a point z, true on the subcube above z. How to pick them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import comb

import numpy as np

from monocube_viz.core.cube import Table, hamming_weights
from monocube_viz.estimators.models.fitting import Guesses

Weights = dict[int, float]

# The share of its price that a term must earn, round by round. Starting low escapes local optima.
RATES = (0.3, 0.5, 0.7)
MOST_TERMS = 30
LUCK = 0.8  # the optimism of a term that only just pays, per nat of its price


@dataclass(frozen=True)
class Formula:
    """Weighted terms, the monotone factor that they make, its log-likelihood and its price."""

    weights: Weights
    factor: Table
    likelihood: float
    price: float

    def merit(self, rate: float) -> float:
        return self.likelihood - rate * self.price


def search(
    base: Table, refit: Callable[[Weights], Formula], extend: Callable[[Formula, float], Weights]
) -> Guesses:
    """Add terms while they pay, then try dropping or replacing each. Yield the running average.

    `refit` finds the best weights for given terms; `extend` proposes one more term.
    """
    formula, optimisms = refit({}), []
    tables: list[Table] = []
    for rate in RATES:
        for _ in range(MOST_TERMS - len(formula.weights)):
            longer = refit(extend(formula, rate))
            if longer.merit(rate) <= formula.merit(rate) + 0.01:
                break
            formula = longer
        if not tables:  # a first look, so that a hopeless search can be stopped
            yield base * formula.factor, LUCK * formula.price
        optimism = 0.0
        for term in formula.weights:
            shorter = refit({z: weight for z, weight in formula.weights.items() if z != term})
            price, loss = formula.price - shorter.price, formula.likelihood - shorter.likelihood
            options, replaced = [formula, shorter], extend(shorter, rate)
            if term not in replaced:
                options.append(refit(replaced))
            formula = max(options, key=lambda option: option.merit(rate))
            if formula is not shorter and price > 0:
                optimism += LUCK * price * (price / max(price, loss)) ** 0.5
        tables.append(formula.factor / (formula.factor @ base))
        optimisms.append(optimism)
        yield base * np.mean(tables, axis=0), float(np.mean(optimisms))


@lru_cache(maxsize=2)
def prices(n: int) -> Table:
    """The nats it takes to name each term: first its width, then its coordinates."""
    return np.log([(n + 1) * comb(n, width) for width in range(n + 1)])[hamming_weights(n)]


def truth_tables(terms: Iterable[int], n: int) -> Table:
    """One row for each term."""
    corners = np.fromiter(terms, np.int32)[:, None]
    rows: Table = np.arange(1 << n, dtype=np.int32) & corners == corners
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


def sums_of_terms(weights: Table) -> Table:
    """For each row of weights, one per term, the weighted sum of the terms."""
    return sums_above(weights[..., ::-1].copy())[..., ::-1]


@cache
def _order_matrix(n: int, dtype: np.dtype[np.floating]) -> Table:
    return truth_tables(range(1 << n), n).T.astype(dtype, order="C")
