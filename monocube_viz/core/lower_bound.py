"""Two kinds of monotone distribution that samples cannot tell apart (Theorem 4)."""

import math
from dataclasses import dataclass, field

import numpy as np

from monocube_viz.core import large_families
from monocube_viz.core.checks import (
    MAX_DIMENSION,
    Seed,
    profile_dimension,
    proper_fraction,
    whole_number,
)
from monocube_viz.core.distribution import total_variation
from monocube_viz.core.levels import level_masses
from monocube_viz.core.profile import Profile
from monocube_viz.core.sample import (
    PackedRows,
    Sample,
    pack,
    row_count,
    row_dimension,
    row_keys,
    rows_of_weight,
    uniform_rows,
)
from monocube_viz.core.samplers import Draws, SubcubeMixture
from monocube_viz.core.stepwise import tracked

MAX_FAR_SUBCUBES = 1 << 17  # those met in one sample: each takes some 30 µs to place


@dataclass(frozen=True)
class Close:
    """The equal mixture of the subcubes above every point of weight w (Theorem 4).

    Args:
        n: The dimension, up to 10⁶.
        weight: w, the number of ones in each corner.

    >>> round(Close(100, 5).distance, 6)
    0.199045
    """

    n: int
    weight: int

    def __post_init__(self) -> None:
        _settle(self, profile_dimension(self.n))

    @property
    def profile(self) -> Profile:
        """The distribution itself: a point of weight h lies above C(h,w) corners."""
        w, above = self.weight, np.arange(self.weight + 1, self.n + 1)
        log_corners = np.append(0, np.log(above / (above - w)).cumsum())
        return Profile(np.append(np.full(w, -np.inf), log_corners)).normalized()

    @property
    def distance(self) -> float:
        """The exact distance to uniform: that between w + Bin(n − w, ½) and Bin(n, ½)."""
        return total_variation(self.profile, large_families.uniform(self.n))

    def draw(self, size: int, seed: Seed = None) -> Draws:
        """Independent draws with their hidden corners, for n up to 10⁴."""
        rng = np.random.default_rng(seed)
        corners = rows_of_weight(row_count(size, self.n), self.n, self.weight, rng)
        _, labels = np.unique(row_keys(corners), return_inverse=True)
        return Draws.above(corners, labels, self.n, rng)

    def sample(self, size: int, seed: Seed = None) -> Sample:
        """The same draws, with the subcubes hidden."""
        return self.draw(size, seed).sample


@dataclass(frozen=True)
class Far:
    """An equal mixture of m = 2^{w−1} subcubes, above random points of weight w (Theorem 4).

    The seed and a subcube's index fix its corner, so only the corners that are drawn get made.

    Args:
        n: The dimension, up to 10⁴.
        weight: w, the number of ones in each corner.
        seed: Fixes the corners.

    >>> Far(1000, 30).draw(20)
    Draws(n=1,000, size=20, 0 collisions)
    """

    n: int
    weight: int
    seed: Seed = 0
    _key: bytes = field(init=False, repr=False)

    def __post_init__(self) -> None:
        _settle(self, row_dimension(self.n))
        object.__setattr__(self, "_key", np.random.default_rng(self.seed).bytes(16))

    @property
    def subcubes(self) -> int:
        """m, the number of subcubes."""
        return 1 << self.weight - 1

    @property
    def distance_bound(self) -> float:
        """The least its distance to uniform can be: each subcube is only 2⁻ʷ of the cube."""
        return 1 - self.subcubes / (1 << self.weight)

    @property
    def mixture(self) -> SubcubeMixture:
        """Every subcube written out, while they are few."""
        return SubcubeMixture(self.n, self._corners(range(self._listable(self.subcubes))))

    def draw(self, size: int, seed: Seed = None) -> Draws:
        """Independent draws with their hidden corners."""
        self._listable(min(size := row_count(size, self.n), self.subcubes))
        rng = np.random.default_rng(seed)
        choices = uniform_rows(size, self.weight, rng)
        choices[:, 0] &= 0xFE  # w − 1 random bits choose a subcube
        met, labels = np.unique(row_keys(choices), return_inverse=True)
        corners = self._corners([int.from_bytes(bytes(key), "little") >> 1 for key in met])
        return Draws.above(corners[labels], labels, self.n, rng)

    def sample(self, size: int, seed: Seed = None) -> Sample:
        """The same draws, with the subcubes hidden."""
        return self.draw(size, seed).sample

    def _listable(self, count: int) -> int:
        if count > MAX_FAR_SUBCUBES:
            raise ValueError(f"that would list more than {MAX_FAR_SUBCUBES:,} subcubes of Far")
        return count

    def _corners(self, indices: range | list[int]) -> PackedRows:
        return np.array([self._corner(index) for index in tracked(indices, "Far")])

    def _corner(self, index: int) -> PackedRows:
        rng = np.random.default_rng(index << 128 | int.from_bytes(self._key))
        corner = np.zeros(self.n, bool)
        corner[rng.choice(self.n, self.weight, replace=False)] = True
        return pack(corner)


def _settle(case: Close | Far, n: int) -> None:
    """Store n and the weight as checked Python ints, which cannot overflow."""
    object.__setattr__(case, "n", n)
    object.__setattr__(case, "weight", whole_number(case.weight, "the weight", 1, n))


def birthday_bound(weight: int, size: int) -> float:
    """s(s−1) / (2m), at most 1: no test tells Close from Far with more advantage (Theorem 4).

    Args:
        weight: w, the number of ones in each corner.
        size: The number of samples, s.

    >>> birthday_bound(weight=11, size=8)
    0.02734375
    """
    twice_m = 1 << whole_number(weight, "the weight", 1, 10**6)
    size = whole_number(size, "the sample size")
    return min(size * (size - 1), twice_m) / twice_m


def log2_samples_needed(weight: int, advantage: float = 1 / 3) -> float:
    """log₂ √(2m·advantage): fewer samples cannot tell Close from Far (Theorem 4).

    Args:
        weight: w, the number of ones in each corner.
        advantage: How much more often a test accepts one than the other.

    >>> log2_samples_needed(41, advantage=0.5)
    20.0
    """
    weight = whole_number(weight, "the weight", 1, MAX_DIMENSION)
    return max(0.0, (weight + math.log2(proper_fraction(advantage, "the advantage"))) / 2)


def mean_weight_excess(rho: object) -> float:
    """E|x| − n/2 under ρ. If ρ is monotone, this is at least TV(ρ, U).

    Args:
        rho: A table, a Distribution or a Profile.

    >>> mean_weight_excess([0, 0.5, 0, 0.5])
    0.5
    """
    masses = level_masses(rho)
    if not masses.any():
        raise ValueError("there is no mass, so there is no mean weight")
    return float((masses * (np.arange(len(masses)) - (len(masses) - 1) / 2)).sum() / masses.sum())
