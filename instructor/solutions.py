"""Model answers to the homework's three programs."""

from itertools import combinations

import numpy as np


def ones(x):
    """The ones of x, each as a power of two."""
    return [1 << i for i in range(x.bit_length()) if x >> i & 1]


def slack(f):
    return np.array([f[x] - max((f[x - one] for one in ones(x)), default=0) for x in range(len(f))])


def covered(counts):
    # A sample strictly below x is at or below a point one step down, which has been settled.
    result = counts > 0
    for x in range(len(counts)):
        result[x] |= any(result[x - one] for one in ones(x))
    return result


def subcube(x, free):
    """The points that result from x when these of its ones may be 0 or 1."""
    points = [x]
    for one in free:
        points += [z - one for z in points]
    return points


def subcube_estimate(counts, depth):
    def best_average(x):
        choices = combinations(ones(x), min(depth, x.bit_count()))
        return max(counts[subcube(x, free)].mean() for free in choices)

    return np.array([best_average(x) for x in range(len(counts))]) / counts.sum()
