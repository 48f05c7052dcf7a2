"""Whether a sample refutes monotonicity, so that the defaults must stop assuming it.

Each check is an e-value: under any monotone truth its mean is at most 1. So is that of their
average, and by Markov's inequality that passes 1 / RISK with a chance of at most RISK.
"""

from collections.abc import Callable
from math import log

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.levels import log_level_sizes
from monocube_viz.core.sample import Sample, packed_points, unpack
from monocube_viz.core.stepwise import Steps
from monocube_viz.estimators.threads import on_one_thread

RISK = 0.01
STAKES = np.array([2.0, 4.0, 8.0])[:, None]  # in standard deviations
# A stake on each edge, and the share of the edges that it expects to fall that steeply.
EDGE_BETS = ((1.0, 0.5), (2.0, 0.1), (3.0, 0.01), (5.0, 1e-4))
MOST_PAIRED = 64
BITS_AT_A_TIME = 1 << 19


@on_one_thread
def refutation(sample: Sample) -> Steps[str | None]:
    """What shows that the truth is not monotone, or None. It works at any n."""
    n, names, size = sample.n, sample.columns, sample.size
    if n == 0:
        return None
    rows, repeats = sample.distinct if sample.has_table else (sample.packed_rows, np.ones(size))
    paired, step = min(n, MOST_PAIRED), BITS_AT_A_TIME // n
    ones, both, falls = np.zeros(n), np.zeros((paired, paired)), np.zeros((len(EDGE_BETS), n))
    for start in range(0, len(rows), step):
        some, weights = rows[start : start + step], repeats[start : start + step].astype(float)
        bits = unpack(some, n).astype(float)
        ones += weights @ bits
        both += bits[:, :paired].T * weights @ bits[:, :paired]
        if sample.has_table:
            falls += _edge_wealth(sample.counts, packed_points(some), n)
        yield start / len(rows)

    only = ones[:paired] - both  # only[i, j] has coordinate i at 0 and j at 1
    neither = size - both - only - only.T
    given = np.array([_wealth(neither, only.T), _wealth(only, both)])
    given[:, range(paired), range(paired)] = -np.inf
    levels, sizes = sample.level_counts, log_level_sizes(n)
    checks: list[tuple[Table, Callable[..., str]]] = [
        (_wealth(size - ones, ones), lambda i: f"{names[i]!r} is 0 more often than 1"),
        (_lightness(sample), lambda _: "the mean number of ones is below n/2"),
        (
            _wealth(levels[:-1], levels[1:], 1 / (1 + np.exp(np.diff(sizes)))),
            lambda h: f"points with {h} ones are likelier than those with {h + 1}",
        ),
        (given, lambda b, i, j: f"where {names[j]!r} is {b}, {names[i]!r} is more often 0 than 1"),
        (falls, lambda _, i: f"some points become rarer when {names[i]!r} turns from 0 to 1"),
    ]
    for wealth, describe in checks:
        if _log_mean(wealth.ravel()) > log(len(checks) / RISK):
            return describe(*np.unravel_index(wealth.argmax(), wealth.shape))
    return None


def _wealth(lower: Table, upper: Table, chance: Table | float = 0.5) -> Table:
    """Log e-values against "an observation of either kind is `lower` with at most this chance"."""
    total = (lower + upper).ravel()
    bets = np.minimum(STAKES / np.sqrt(total * chance * (1 - chance) + 1e-9), STAKES)
    won = bets * lower.ravel() - total * np.log1p(chance * np.expm1(bets))
    return _log_mean(won).reshape(lower.shape)


def _lightness(sample: Sample) -> Table:
    """A monotone truth has at least as many ones as n fair coins, in the stochastic order."""
    ones = sample.level_counts @ np.arange(sample.n + 1.0)[:, None]
    return _wealth(sample.n * sample.size - ones, ones)


def _edge_wealth(counts: Table, points: Table, n: int) -> Table:
    """For each bet and coordinate, the log e-value from the edges at these observed points.

    One coordinate's edges share no point, so given their totals they are independent.
    """
    masks = 1 << np.arange(n)[:, None]
    here, there = counts.take(points), counts.take(points ^ masks)
    is_upper = points & masks != 0
    # An edge with both ends observed is counted from its lower end only.
    coordinate, at = np.nonzero((here + there > 1) & ~(is_upper & (there > 0)))
    here, there = here[at], there[coordinate, at]
    total = (here + there).astype(np.float32)
    fall = np.where(is_upper[coordinate, at], -here, here - there).astype(np.float32)
    steep = fall / np.sqrt(total)
    wealth = []
    for stake, share in EDGE_BETS:
        # total · ln cosh(stake / √total), in a form that stays exact for a huge total
        cost = total * np.log1p(2 * np.sinh(stake / 2 / np.sqrt(total)) ** 2)
        won = np.log1p(share * np.expm1(np.minimum(stake * steep - cost, 80)))
        wealth.append(np.bincount(coordinate, won, n))
    return np.array(wealth)


def _log_mean(logs: Table) -> Table:
    return np.asarray(np.logaddexp.reduce(logs) - log(len(logs)))
