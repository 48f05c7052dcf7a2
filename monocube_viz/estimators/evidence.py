"""Evidence against monotonicity: edges picked on one part of a sample and counted on the other.

The edges share no point. Under a monotone truth, a fresh sample that lands on one of them is at
its lower end with probability at most ½, so the count at the lower ends has an exact p-value.
"""

from dataclasses import dataclass

import numpy as np

from monocube_viz.core.checks import read_only
from monocube_viz.core.cube import Points, Table, dimension, edge_runs, hamming_weights, pieces
from monocube_viz.core.relaxation import as_floats
from monocube_viz.core.stepwise import Steps, Work, at_share, part

MOST_EDGES_PER_COORDINATE = 1 << 15
PRIOR_WEIGHT = 3  # a point's own count outweighs its smoothed count once that passes this


@dataclass(frozen=True, eq=False, repr=False)
class Evidence:
    """Rows (lower end, upper end) of suspect edges, and the fresh counts at those ends.

    `edges` were picked as falling, and come with the steepest first. When flips are allowed,
    `rising_edges` are those that would fall if their coordinate were flipped, and `p_value` is
    the largest over all flips. `pooled_p_value` is the same sum over the whole sample: no test by
    itself, since part of that picked the edges, but it can expose a lucky split.
    """

    edges: Points
    counts: Table
    rising_edges: Points
    rising_counts: Table
    p_value: float
    pooled_p_value: float

    def __repr__(self) -> str:
        lower, upper = self.counts.sum(axis=0).tolist()
        return (
            f"suspect edges ({len(self.edges):,}) got {lower:,} fresh samples at their lower ends "
            f"and {upper:,} at their upper ends (p = {self.p_value:.2g})"
        )


def find_evidence(learning: Table, fresh: Table, any_flips: bool = False) -> Steps[Evidence]:
    """Pick edges from the learning counts, and test them on the fresh counts."""
    guess = yield from part(_guess(learning), 0, 0.4)
    edges = yield from part(_suspects(guess, any_flips), 0.4, 1)
    rising = guess[edges[:, 0]] < guess[edges[:, 1]]
    counts = fresh[edges]
    p_value, pooled = (
        _largest_p_value(_tallies(edges, rising, each, dimension(fresh))[0], any_flips)
        for each in (counts, counts + learning[edges])
    )
    sides = []
    for side, sign in ((~rising, 1), (rising, -1)):
        lower, upper = counts[side].T
        order = np.argsort(sign * (upper - lower) / np.sqrt(lower + upper + 1), kind="stable")
        sides += [read_only(edges[side][order]), read_only(counts[side][order])]
    return Evidence(sides[0], sides[1], sides[2], sides[3], p_value, pooled)


def _guess(counts: Table) -> Steps[Table]:
    """Expected counts with no lean to monotone: the data, shrunk towards their smooth part."""
    guess, size = as_floats(counts), float(counts.sum())
    yield from part(_walsh(guess), 0, 0.4)
    yield from part(_denoise(guess, size), 0.4, 0.6)
    yield from part(_walsh(guess), 0.6, 1)
    for at in pieces(len(guess)):
        smooth = (guess[at].clip(min=0) + size / 20) / len(guess)
        guess[at] = smooth * (counts[at] + PRIOR_WEIGHT) / (smooth + PRIOR_WEIGHT)
        yield 1.0
    return guess


def _denoise(spectrum: Table, noise: float) -> Steps[None]:
    """Keep the Fourier coefficients that stand out, and shrink the rest by their degree's noise."""
    n = dimension(spectrum)
    degrees, (number, energy) = hamming_weights(n), np.zeros((2, n + 1))
    small = np.abs(spectrum) <= np.sqrt((2 * np.log(len(spectrum)) + 2) * noise)
    small[0] = False
    for at in pieces(len(spectrum)):
        number += np.bincount(degrees[at], small[at], n + 1)
        energy += np.bincount(degrees[at], spectrum[at] ** 2 * small[at], n + 1) / noise
        yield 0.0
    shrink = (1 - (number + np.sqrt(2 * number)) / np.maximum(energy, 1e-9)).clip(0, 1)
    for at in pieces(len(spectrum)):
        spectrum[at] *= np.where(small[at], shrink[degrees[at]], 1)
        yield 0.5


def _walsh(table: Table) -> Steps[None]:
    """The Walsh transform, in place."""
    for lower, upper in edge_runs(table):
        lower[...], upper[...] = lower + upper, lower - upper
        yield 0.0


def _suspects(guess: Table, any_flips: bool) -> Steps[Points]:
    """The disjoint edges on which the guess promises the strongest test."""
    found = []
    for i in range(n := dimension(guess)):
        found.append(_steep_edges(guess, i, any_flips))
        yield i / n
    edges = np.concatenate([np.empty((0, 2), np.int64), *(edges for edges, _ in found)])
    strength = np.concatenate([[], *(strength for _, strength in found)])
    yield 1.0
    ranked = edges[np.argsort(-strength, kind="stable")]
    edges = yield from at_share(_disjoint(ranked, len(guess)), 1)
    expected = guess[edges].astype(float)
    rising = expected[:, 0] < expected[:, 1]

    sizes = np.unique(np.geomspace(1, len(edges) + 1, 25).astype(int))
    batches = sizes.searchsorted(np.arange(len(edges)), "right")
    tallies = _tallies(edges, rising, expected, n, batches, len(sizes)).cumsum(axis=0)
    excess, total = tallies[..., 0] - tallies[..., 1], tallies.sum(axis=-1)
    weaker = excess.argmin(axis=-1, keepdims=True) * any_flips
    excess, total = (np.take_along_axis(t, weaker, -1).sum(axis=(1, 2)) for t in (excess, total))
    promise = excess / np.sqrt(total + 1e-9)
    return edges[: sizes[::-1][promise[::-1].argmax()]]


def _steep_edges(guess: Table, i: int, any_flips: bool) -> tuple[Points, Table]:
    """The edges along coordinate i that could be evidence, and how strong each would be."""
    halves = guess.reshape(-1, 2, 1 << i)
    lower, upper = halves[:, 0].ravel(), halves[:, 1].ravel()
    strength, falling = (lower - upper) ** 2 / (lower + upper), lower > upper
    if any_flips:  # a coordinate is only as much use as its weaker direction
        totals = np.array([strength @ ~falling, strength @ falling])
        strength *= np.where(falling, *(totals.min() / totals.clip(min=1e-30))[::-1])
    else:
        strength *= falling
    weakest = max(0, len(strength) - MOST_EDGES_PER_COORDINATE)
    least = max(np.sort(strength)[weakest], 1e-30)
    kept = np.append(np.flatnonzero(strength > least), np.flatnonzero(strength == least))
    kept = kept[:MOST_EDGES_PER_COORDINATE]
    points = kept + (kept >> i << i)
    return np.column_stack([points, points | 1 << i]), strength[kept]


def _disjoint(edges: Points, points: int) -> Work[Points]:
    """Each edge in turn, unless it shares a point with one already taken."""
    taken, waiting = np.zeros(len(edges), bool), np.arange(len(edges))
    used, first = np.zeros(points, bool), np.empty(points, np.int64)
    while len(waiting):
        yield
        ends = edges[waiting]
        first[ends] = len(edges)
        np.minimum.at(first, ends.ravel(), waiting.repeat(2))
        winners = waiting[(first[ends[:, 0]] == waiting) & (first[ends[:, 1]] == waiting)]
        taken[winners], used[edges[winners]] = True, True
        waiting = waiting[~(used[ends[:, 0]] | used[ends[:, 1]])]
    return edges[taken]


def _tallies(
    edges: Points, rising: Table, counts: Table, n: int, batch: Points | int = 0, batches: int = 1
) -> Table:
    """Totals by batch, coordinate, falling or rising, and the end picked as heavier or lighter."""
    coordinate = np.bitwise_count((edges[:, 0] ^ edges[:, 1]) - 1)
    group, shape = 2 * (batch * n + coordinate) + rising, (batches, n, 2, 2)
    ends = np.where(rising[:, None], counts[:, ::-1], counts)
    return np.column_stack([np.bincount(group, e, 2 * n * batches) for e in ends.T]).reshape(shape)


def _largest_p_value(tallies: Table, any_flips: bool) -> float:
    """A truth that is monotone under some flips passes the test of those flips."""
    from scipy.special import betainc

    totals = np.zeros((1, 2))
    for sides in tallies[:, : 1 + any_flips]:
        totals = (totals[:, None] + sides).reshape(-1, 2)
        # Fewer at the heavier ends and more at the lighter can only raise the p-value.
        totals = totals[np.lexsort((-totals[:, 1], totals[:, 0]))]
        totals = totals[np.diff(np.maximum.accumulate(totals[:, 1]), prepend=-1) > 0]
    heavier, lighter = totals.T
    return 1.0 if heavier.min() == 0 else float(betainc(heavier, lighter + 1, 0.5).max())
