"""The monotone distribution nearest in total variation (step 3 of Claim 2), found exactly.

The nearest q has the greatest overlap Σ min(p, q) among monotone tables of mass 1. Charge a price
for mass instead, and the best table comes from minimum cuts and shrinks as the price rises. So
keep a table that is too light and one that is too heavy, and close in until one price suits both.
"""

from fractions import Fraction
from itertools import count, pairwise

import numpy as np

from monocube_viz.core.cube import Points, dimension, upward_closure
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.monotone import is_monotone
from monocube_viz.core.sample import Sample
from monocube_viz.core.stepwise import Steps, part, stepwise
from monocube_viz.core.upsets import cut_dimension, edges_above, edges_among, heaviest_upset

# Noise is about as often up as down, so the search usually ends near ½. These get there quickly.
FIRST_PRICES = Fraction(2, 5), Fraction(1, 2), Fraction(3, 5)


@stepwise
def distance_to_monotone(rho_or_sample: Distribution | Sample) -> Steps[float]:
    """The least total variation to any monotone distribution (step 3 of Claim 2).

    Args:
        rho_or_sample: A distribution, or a sample for its histogram, with n up to 20.

    >>> distance_to_monotone(Distribution([3, 1]))
    0.25
    """
    rho = _as_distribution(rho_or_sample)
    return total_variation(rho, (yield from nearest_monotone.steps(rho)))


@stepwise
def nearest_monotone(rho_or_sample: Distribution | Sample) -> Steps[Distribution]:
    """A monotone distribution at the least total variation. There may be others as near.

    Args:
        rho_or_sample: A distribution, or a sample for its histogram, with n up to 20.

    >>> nearest_monotone(Distribution([3, 1])).table
    array([0.5, 0.5])
    """
    rho = _as_distribution(rho_or_sample)
    if is_monotone(table := rho.table):
        return Distribution(rho)
    cut_dimension(dimension(table))
    edges = edges_above(upward_closure(table > 0))
    values, ranks = np.unique(table, return_inverse=True)
    top = len(values) - 1
    light, heavy = top - upward_closure(top - ranks[::-1])[::-1], upward_closure(ranks)
    # Each price leaves fewer points open, so the later ones are quicker.
    stretches = pairwise(1 - 0.6**k for k in count())
    for price in FIRST_PRICES:
        best = yield from part(_best_at_price(price, ranks, light, heavy, *edges), *next(stretches))
        if (values[best] - table).sum() < 0:
            light = best
            break
        heavy = best
    while True:
        low, high = values[light], values[heavy]
        break_even = (table.clip(low, high) - low).sum() / (high - low).sum()
        price = _round_down(break_even, int((light < heavy).sum()))
        best = yield from part(_best_at_price(price, ranks, light, heavy, *edges), *next(stretches))
        if np.array_equal(best, light) or np.array_equal(best, heavy):
            share = np.clip((table - low).sum() / (high - low).sum(), 0, 1)
            return Distribution((1 - share) * low + share * high, rho.columns)
        light, heavy = (best, heavy) if (values[best] - table).sum() < 0 else (light, best)


def _best_at_price(
    price: Fraction, ranks: Points, light: Points, heavy: Points, lower: Points, upper: Points
) -> Steps[Points]:
    """The monotone ranks between light and heavy with most overlap − price × mass, bit by bit."""
    points = np.flatnonzero(light < heavy)
    lower, upper = edges_among(light < heavy, lower, upper)
    target, least, most = ranks[points], light[points], heavy[points]
    found = np.zeros_like(points)
    for bit in reversed(range(length := int(most.max()).bit_length())):
        yield (done := 1 - (bit + 1) / length)
        trial = found | 1 << bit
        above = trial <= least
        free = ~above & (trial <= most)
        profit = price.denominator * (target >= trial)[free] - price.numerator
        cut = heaviest_upset.steps(profit, *edges_among(free, lower, upper))
        above[free] = yield from part(cut, done, done + 1 / length)
        found[above] = trial[above]
        uncut = np.flatnonzero(above[lower] == above[upper])
        lower, upper = lower[uncut], upper[uncut]
    best = light.copy()
    best[points] = found
    return best


def _round_down(price: float, points: int) -> Fraction:
    """The largest fraction k/m ≤ price with m ≤ points. The best table changes only at these."""
    denominators = np.arange(1, points + 1)
    numerators = np.floor(price * denominators)
    best = (numerators / denominators).argmax()
    return Fraction(int(numerators[best]), int(denominators[best]))


def _as_distribution(source: Distribution | Sample) -> Distribution:
    if isinstance(source, Sample):
        return Distribution(source.counts, source.columns)
    return source if isinstance(source, Distribution) else Distribution(source)
