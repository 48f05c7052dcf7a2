"""Random monotone truths for judging learners. SET_ASIDE played no part in tuning the default."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table, hamming_weights, sum_beneath, upward_closure
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.isotonic import isotonic

Recipe = Callable[[Generator], Table]

DIMENSION = 12
POINTS = np.arange(1 << DIMENSION)
BITS = POINTS >> np.arange(DIMENSION)[:, None] & 1
LEVEL = hamming_weights(DIMENSION).astype(float)


def some_bits(rng: Generator, count: int = DIMENSION) -> Table:
    return BITS[rng.choice(DIMENSION, count, replace=False)]


def terms(rng: Generator, count: int, low: int, high: int) -> Table:
    """Indicators of random subcubes with widths from low to high."""
    return np.array([some_bits(rng, w).all(axis=0) for w in rng.integers(low, high + 1, count)])


def dnf(rng: Generator, count: int, low: int, high: int) -> Table:
    return terms(rng, count, low, high).any(axis=0) * 1.0


def standard(score: Table) -> Table:
    return (score - score.mean()) / score.std()


def linear(rng: Generator, count: int = DIMENSION) -> Table:
    return standard(rng.exponential(size=count) @ some_bits(rng, count))


def sigmoid(score: Table) -> Table:
    return 1 / (1 + np.exp(-score))


def mixture(rng: Generator, parts: Table | list[Table]) -> Table:
    return sum(rng.uniform(0.3, 1) * part / part.sum() for part in parts)


def read_once(rng: Generator, leaves: Table, gates: list[Callable[[Table, Table], Table]]) -> Table:
    """A random tree whose layers take the gates in turn."""
    if len(leaves) == 1:
        return leaves[0] * 1.0
    halves = np.split(leaves, [1 + rng.binomial(len(leaves) - 2, 0.5)])
    return gates[0](*(read_once(rng, half, gates[1:] + gates[:1]) for half in halves))


def graph(rng: Generator) -> Table:
    """Adjacency matrices, with loops, of the subgraphs of a random graph on six vertices."""
    matrices = np.tile(np.eye(6), (len(POINTS), 1, 1))
    for (u, v), bit in zip(rng.permutation(list(combinations(range(6), 2))), BITS, strict=False):
        matrices[:, u, v] = matrices[:, v, u] = bit
    return matrices


def reachable(rng: Generator) -> Table:
    return np.linalg.matrix_power(graph(rng), 5) > 0


def junta(rng: Generator, width: int) -> Table:
    values = upward_closure(rng.exponential(size=1 << width) * 1.5 ** hamming_weights(width))
    return values[2 ** np.arange(width) @ some_bits(rng, width)]


def majority_of(votes: Table) -> Table:
    return 1.0 * (votes.mean(axis=0) > 0.5)


def weighted(rng: Generator, parts: Table) -> Table:
    return parts * rng.exponential(size=(len(parts), 1))


TUNED: dict[str, Recipe] = {
    "uniform": lambda r: np.ones(len(POINTS)),
    "majority": lambda r: majority_of(BITS),
    "product": lambda r: np.exp(0.9 * linear(r)),
    "tribes": lambda r: some_bits(r).reshape(4, 3, -1).all(axis=1).any(axis=0),
    "DNF of mixed widths": lambda r: dnf(r, 10, 3, 6),
    "DNF of many terms": lambda r: dnf(r, 60, 5, 7),
    "sum of DNF layers": lambda r: sum(2**k * dnf(r, 3 * k, k + 1, k + 1) for k in (1, 2, 4)),
    "DNF layers on a floor": lambda r: 0.3 + sum(dnf(r, 5, 3, 5) for _ in range(4)),
    "few subcubes": lambda r: mixture(r, terms(r, 6, 2, 5)),
    "many subcubes": lambda r: mixture(r, terms(r, 40, 3, 6)),
    "weighted threshold": lambda r: linear(r) > 0.3,
    "sigmoid of a score": lambda r: sigmoid(3 * linear(r) - 1),
    "ferromagnet": lambda r: np.exp(standard(weighted(r, terms(r, 24, 1, 2)).sum(axis=0))),
    "exponential of terms": lambda r: np.exp(0.7 * terms(r, 10, 2, 4).sum(axis=0)),
    "junta": lambda r: junta(r, 5),
    "recursive majority": lambda r: majority_of(majority_of(some_bits(r, 9).reshape(3, 3, -1))),
    "noisy OR": lambda r: 1 - 0.6 ** terms(r, 12, 2, 4).sum(axis=0),
    "larger of two scores": lambda r: np.exp(np.maximum(linear(r, 6), linear(r, 6))),
    "two thresholds at once": lambda r: (linear(r) > -0.3) & (linear(r) > -0.3),
    "closure of a random table": lambda r: upward_closure(r.exponential(size=len(POINTS)) ** 3),
    "largest of weighted terms": lambda r: weighted(r, terms(r, 25, 2, 5)).max(axis=0),
    "product on a DNF": lambda r: np.exp(0.6 * linear(r)) * dnf(r, 6, 2, 4),
    "mixture of products": lambda r: mixture(r, [np.exp(1.6 * linear(r, 6)) for _ in range(3)]),
    "product of two juntas": lambda r: junta(r, 4) * junta(r, 4),
    "threshold times a DNF": lambda r: (linear(r) > -0.3) * (0.3 + dnf(r, 6, 3, 4)),
    "threshold plus a DNF": lambda r: (linear(r) > 0.3) + dnf(r, 6, 3, 4),
    "connected graphs": lambda r: reachable(r).all(axis=(1, 2)),
}

SET_ASIDE: dict[str, Recipe] = {
    "CNF": lambda r: 1 - dnf(r, 10, 3, 4)[::-1],
    "read-once formula": lambda r: read_once(r, some_bits(r), [np.maximum, np.minimum]),
    "sums and products": lambda r: read_once(r, some_bits(r) + 0.2, [np.add, np.multiply]),
    "triangle count": lambda r: (np.linalg.matrix_power(graph(r) - np.eye(6), 3)).trace(0, 1, 2),
    "largest component": lambda r: reachable(r).sum(axis=1).max(axis=1) ** 3,
    "staircase of a score": lambda r: np.floor(1.2 * linear(r) + 1.5).clip(0) ** 2,
    "sum of thresholds": lambda r: mixture(r, [linear(r, 7) > 0.5 for _ in range(4)]),
    "smallest of three scores": lambda r: np.min([linear(r, 6) + 1 for _ in range(3)], 0).clip(0),
    "threshold of terms": lambda r: standard(terms(r, 20, 2, 3).sum(axis=0)) > 0.2,
    "product of two DNFs": lambda r: (0.2 + dnf(r, 5, 2, 4)) * (0.3 + dnf(r, 8, 3, 5)),
    "coverage": lambda r: (1 - terms(r, 15, 2, 4)[:, ::-1]).sum(axis=0) ** 6.0,
    "monotone network": lambda r: sum(sigmoid(4 * linear(r, 5) - 3) for _ in range(6)) ** 2,
    "projected noise": lambda r: isotonic(r.exponential(size=len(POINTS)) ** 4),
    "heavy-tailed subcubes": lambda r: sum_beneath(r.pareto(0.8, len(POINTS)) * 0.4**LEVEL),
    "ragged middle level": lambda r: upward_closure(LEVEL + r.random(len(POINTS)) > 6.7),
    "DNF and product mixed": lambda r: mixture(r, [dnf(r, 5, 4, 5), np.exp(linear(r))]),
}


def truth(recipe: Recipe, seed: int) -> Distribution:
    """One draw from a family. The closure only mends rounding."""
    return Distribution(upward_closure(recipe(np.random.default_rng(seed)) * 1.0))
