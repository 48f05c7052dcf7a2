"""φ(x): the best average over a subcube under x. On frequencies it is the paper's estimator."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.checks import as_table, read_only, whole_number
from monocube_viz.core.cube import Points, Table, bits, dimension, hamming_weights, sum_beneath
from monocube_viz.core.depths import level_depths
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.monotone import as_monotone_profile
from monocube_viz.core.profile import LN2, Profile
from monocube_viz.core.stepwise import Steps, finish, part
from monocube_viz.core.subcube_sums import heaviest_subcubes

MAX_PROFILE_DEPTH = 1000  # 2ᵈ must fit in a float
MAX_CANDIDATE_POINTS = 10**7


@overload
def phi(rho: Profile, depths: ArrayLike) -> Profile: ...
@overload
def phi(rho: Distribution | ArrayLike, depths: ArrayLike) -> Table: ...
def phi(rho: object, depths: ArrayLike) -> Profile | Table:
    """At each x, the largest average of ρ on a subcube [y, x] with |y| = |x| − min(L, |x|).

    It is what `subcube_estimate` tends to as the sample grows (Theorem 1).

    Args:
        rho: A table, a Distribution or a monotone Profile.
        depths: L: one depth, or one for each level.

    >>> phi([1, 2, 1, 4, 1, 3, 3, 9], 1)
    array([1. , 1.5, 1. , 3. , 1. , 2.5, 2. , 6.5])
    """
    if isinstance(rho, Profile):
        return finish(_phi_of_profile(as_monotone_profile(rho), level_depths(rho.n, depths)), "phi")
    table = as_table(rho)
    return finish(best_averages(table, level_depths(dimension(table), depths)), "phi")


def best_averages(table: Table, depths: Table) -> Steps[Table]:
    """φ of a checked table, or of one in each row. It costs one kernel run per distinct depth."""
    n = len(depths) - 1
    whole = depths == np.arange(n + 1)  # these levels have one candidate: all that lies beneath
    runs = np.where(whole, depths[~whole].max(initial=0), depths)
    runs[runs < depths] = n
    # The dearest run goes first, so that a refusal comes at once. Depth n is a single sweep.
    dearest, *others = sorted(set(runs.tolist()), key=lambda depth: (depth == n, -depth))
    sums = yield from part(_heaviest(table, dearest), 0, 0.7 if others else 1)
    for k, depth in enumerate(others):
        more = yield from part(_heaviest(table, depth), 1 - 0.3 / 2**k, 1 - 0.15 / 2**k)
        sums = np.where((runs == depth).take(hamming_weights(n)), more, sums)
    averages = np.exp2(-depths).take(np.broadcast_to(hamming_weights(n), sums.shape))
    return np.asarray(np.multiply(averages, sums, out=averages))


def _heaviest(table: Table, depth: int) -> Steps[Table]:
    if depth == dimension(table.T):
        return np.apply_along_axis(sum_beneath, -1, table.astype(float))
    return (yield from heaviest_subcubes.steps(table, depth))


def _phi_of_profile(rho: Profile, depths: Table) -> Steps[Profile]:
    """Σ_j C(d,j) 2⁻ᵈ ρ(h − j) by Pascal's rule, on ratios to ρ(h) so that nothing underflows."""
    deepest = whole_number(depths.max(), "the depth on a profile", 0, MAX_PROFILE_DEPTH)
    logs = rho.log_density
    first = int(np.searchsorted(logs, -np.inf, side="right"))  # the lowest level with mass
    falls = np.zeros_like(logs)
    falls[first + 1 :] = np.exp(-np.diff(logs[first:]))
    sums, chosen = np.ones_like(logs), np.ones_like(logs)
    order = np.argsort(depths.astype(np.int16), kind="stable")
    by_depth = np.split(order, np.bincount(depths).cumsum()[:-1])
    for d in range(1, deepest + 1):
        sums[1:] += falls[1:] * sums[:-1]
        chosen[by_depth[d]] = sums[by_depth[d]]
        yield d / deepest
    return Profile(logs + np.minimum(np.log(chosen) - depths * LN2, 0))


@dataclass(frozen=True, eq=False, repr=False)
class Candidates:
    """The subcubes [y, x] that compete at one point x.

    Attributes:
        points: A row for each subcube, from x down to y.
        averages: The average of the table on each.
    """

    n: int
    points: Points
    averages: Table

    @property
    def bottoms(self) -> Points:
        """The y of each subcube."""
        return self.points[:, -1]

    @property
    def winner(self) -> int:
        """The index of the first subcube with the largest average."""
        return int(self.averages.argmax())

    def __repr__(self) -> str:
        top, bottom = (bits(int(point), self.n) for point in self.points[self.winner, [0, -1]])
        return (
            f"Candidates({len(self.averages):,} subcubes under {top}, "
            f"best average {self.averages[self.winner]:.4g} from {bottom})"
        )


def candidate_subcubes(table: object, point: int, depth: int) -> Candidates:
    """The subcubes over which φ takes its maximum at one point.

    Args:
        table: A table or a Distribution. For φ̂, pass a sample's frequencies.
        point: x, as an integer.
        depth: L. The subcubes have min(L, |x|) free coordinates.

    >>> candidates = candidate_subcubes([1, 2, 1, 4], point=3, depth=1)
    >>> candidates.points.tolist(), candidates.averages
    ([[3, 2], [3, 1]], array([2.5, 3. ]))
    """
    values = as_table(table)
    n, point = dimension(values), whole_number(point, "the point", 0, len(values) - 1)
    ones = [1 << i for i in range(n) if point >> i & 1]
    depth = min(whole_number(depth, "the depth"), len(ones))
    if (size := math.comb(len(ones), depth) << depth) > MAX_CANDIDATE_POINTS:
        raise ValueError(f"the candidates hold {size:,} points, too many to list: lower the depth")
    free = np.array(list(combinations(ones, depth)), np.int64)
    points = np.full((len(free), 1), point)
    for coordinate in free.T:
        points = np.hstack([points, points ^ coordinate[:, None]])
    return Candidates(n, read_only(points), read_only(values[points].mean(axis=1)))
