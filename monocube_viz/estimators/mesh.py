"""The points on which the default learner fits and judges its models, in place of a whole table.

A small cube is its own mesh. In a large one, the observed points are joined by random probes, and
each has a *volume*: the number of the cube's points that it stands for. So a sum over the mesh
estimates the sum over the cube without bias, and a fit costs about as much at n = 24 as at 14.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
from numpy.random import Generator
from numpy.typing import DTypeLike

from monocube_viz.core.cube import PIECE, Table, dimension, pieces

FEWEST_PROBES, MOST_PROBES = 1 << 13, 3 << 14
PROBES_PER_OBSERVATION = 8
MOST_OBSERVED = 1 << 14  # past this many observations, the mesh keeps a random part of them


@dataclass(frozen=True, eq=False)
class Mesh:
    """Distinct points of the n-cube in increasing order, and their volumes."""

    n: int
    points: Table
    volumes: Table
    _values: dict[Density, Table] = field(default_factory=dict)

    @property
    def is_whole(self) -> bool:
        return len(self.points) == 1 << self.n

    @cached_property
    def volume(self) -> float:
        return float(self.volumes.sum())

    @cached_property
    def bits(self) -> Table:
        """One row for each coordinate."""
        return _bit_rows(self.points, self.n).astype(np.float32)

    def values(self, density: Density) -> Table:
        """The density at the points. It is worked out once."""
        if density not in self._values:
            self._values[density] = density(self)
        return self._values[density]

    def mean(self, values: Table) -> float:
        """The average over the cube of a function with these values."""
        return float(self.volumes @ values / self.volume)


Density = Callable[[Mesh], Table]  # a function on the cube, at any scale


@dataclass(frozen=True, eq=False)
class Observed:
    """Distinct points, and how often each was seen."""

    n: int
    points: Table
    repeats: Table

    @cached_property
    def size(self) -> int:
        return int(self.repeats.sum())

    @cached_property
    def ones(self) -> Table:
        """For each coordinate, the number of observations in which it is 1."""
        half = self.n // 2
        low = np.bincount(self.points & (1 << half) - 1, self.repeats, 1 << half)
        high = np.bincount(self.points >> half, self.repeats, 1 << self.n - half)
        return np.concatenate([_every_point(dimension(t)) @ t for t in (low, high)])

    @property
    def level_counts(self) -> Table:
        return np.bincount(np.bitwise_count(self.points), self.repeats, self.n + 1)

    def table(self, dtype: DTypeLike | None = None) -> Table:
        """The counts on the whole cube, by default in the narrowest type that holds them."""
        counts: Table = np.zeros(1 << self.n, dtype or np.min_scalar_type(self.repeats.max()))
        counts[self.points] = self.repeats
        return counts


@dataclass(frozen=True, eq=False)
class Training:
    """What a model is fitted to: the observations, and the counts that they give on the mesh."""

    observed: Observed
    mesh: Mesh
    counts: Table

    @cached_property
    def seen(self) -> Table:
        """The places in the mesh that have a count."""
        return np.flatnonzero(self.counts > 0)


def flat(mesh: Mesh) -> Table:
    return np.ones(len(mesh.points), np.float32)


def looked_up(table: Table) -> Density:
    return lambda mesh: table.take(mesh.points).astype(float)


def _bit_rows(points: Table, n: int) -> Table:
    return np.asarray(points & (1 << np.arange(n, dtype=np.int32))[:, None] != 0)


@cache
def _every_point(n: int) -> Table:
    return _bit_rows(np.arange(1 << n), n)


def whole_pieces(n: int) -> Iterator[Mesh]:
    """The cube, as consecutive meshes."""
    for start in range(0, 1 << n, PIECE):
        points = np.arange(start, min(start + PIECE, 1 << n), dtype=np.int32)
        yield Mesh(n, points, np.ones(len(points)))


def product_at(biases: Table, points: Table) -> Table:
    """The probabilities of the points, if coordinate i is 1 with chance biases[i]."""
    half = len(biases) // 2
    low, high = (
        np.where(_every_point(len(some)), some, 1 - some).prod(axis=0)
        for some in np.split(biases[:, None], [half])
    )
    return np.asarray(low.take(points & (1 << half) - 1) * high.take(points >> half))


def lay_mesh(observed: Observed, rng: Generator) -> tuple[Mesh, Callable[[Table], Table]]:
    """A mesh for the observations, and what takes counts at their points to counts on it."""
    n, points, size = observed.n, observed.points, observed.size
    probes = min(max(PROBES_PER_OBSERVATION * size, FEWEST_PROBES << n // 18), MOST_PROBES)
    if 1 << n <= 2 * probes:
        whole = Mesh(n, np.arange(1 << n, dtype=np.int32), np.ones(1 << n))
        return whole, lambda repeats: np.bincount(points, repeats, 1 << n)

    # Probes come from three products, so that they lie both near the observations and all over.
    lean = (observed.ones + 1) / (size + 2)
    biases = np.array([np.full(n, 0.5), (lean + 0.5) / 2, lean])
    drawn = rng.random((3, probes // 3, n), np.float32) < biases[:, None]
    probed = np.unique(drawn @ (1 << np.arange(n, dtype=np.int32)))
    probed = probed[~observed.table(bool).take(probed)]

    def chance_of_a_probe(at: Table) -> Table:
        return np.asarray(-np.expm1(-(probes // 3) * sum(product_at(p, at) for p in biases)))

    chances = np.minimum(1, observed.repeats * (MOST_OBSERVED / size))
    for at in pieces(len(points)):
        chances[at] = np.maximum(chances[at], chance_of_a_probe(points[at]))
    kept = np.flatnonzero(rng.random(len(points)) < chances)
    chances = chances[kept]
    joined = np.append(points[kept], probed)
    order = np.argsort(joined)
    mesh = Mesh(n, joined[order], 1 / np.append(chances, chance_of_a_probe(probed))[order])
    places = np.searchsorted(mesh.points, points[kept])
    # Scaled to the observations that were kept, so that the models expect the right noise.
    weights = observed.repeats[kept].sum() / size / chances
    return mesh, lambda repeats: np.bincount(places, repeats[kept] * weights, len(joined))
