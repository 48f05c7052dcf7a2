"""Lesson 9: the ceilings, and the sum S under the schedule."""

from itertools import product
from math import ceil, isqrt

import numpy as np
import pytest

import monocube_viz as mc
from monocube_viz.figures.large_n import lower_bound_exponent
from tests.proofs.cube import level_symbols, schedule_symbols
from tests.proofs.displays import settles

DIMENSIONS = [*range(1, 40), 101, 500]


@settles("9c")
def test_claim_4_up_to_the_middle():
    for n in DIMENSIONS:
        h = np.arange(n // 2 + 1)
        yield {"n": n, "h": h, "q_h": level_symbols(n)[-1][h]}


@settles("9a", "9b")
def test_claim_4_on_every_level():
    for n in DIMENSIONS:
        h, _, _, q = level_symbols(n)
        past_middle = np.maximum(0, h - n / 2)
        yield {"n": n, "q_h": q, "q_{h+1}": np.append(q[1:], 1), r"\max(0, h - n/2)": past_middle}


@settles("9d", "9e")
def test_claim_4_above_the_middle():
    for n in DIMENSIONS:
        j, sizes, tails, q = level_symbols(n)
        for h in j[(j > n / 2) & (q > 2 / n**0.5)]:
            yield {
                "n": n,
                "h": h,
                "D": np.average(j[h:] - h, weights=sizes[h:]),
                "T_j": tails,
                "T_h": tails[h],
                "q_h": q[h],
                r"\sum_{j \gt h}": j > h,
            }


@settles("9f")
def test_fact_3():
    for last, c in product([0, 1, 2, 50], [0.1, 1, 2, 7]):
        i = np.arange(last + 1)
        yield {"I": last, "c": c, "i": i, r"\sum_{i=0}^{I}": i >= 0}


@settles("9g", "9h", "9k", "9m")
def test_the_sum_under_the_schedule():
    for n, peak in product(DIMENSIONS, [1, 2, 5, 40]):
        h, _, q, depths, total = schedule_symbols(n, peak)
        assert 2 * total**0.5 == pytest.approx(mc.bias_bound(n, mc.depth_schedule(n, peak)))
        assert h[depths >= 1].max() <= ceil(n / 2) + isqrt(n * peak)
        yield {
            "n": n,
            "h": h,
            "L": peak,
            "I": isqrt(n * peak),
            "S": total,
            "q_h": q,
            r"\sum_{h : L_h \ge 1}": depths >= 1,
            r"\sum_{h \le n/2}": h <= n / 2,
            r"\sum_{h \gt n/2 : L_h \ge 1}": (h > n / 2) & (depths >= 1),
        }


@settles("9i", "9j", "9l")
def test_the_levels_above_the_middle():
    for n in DIMENSIONS:
        h = np.arange(ceil(n / 2), n + 1)
        i, q = h - h[0], level_symbols(n)[-1]
        yield {"n": n, "h": h, "i": i, "j": h[:-1], "r": i[:-1], "q_h": q[h]}


def test_theorem_4_passes_exact_uniformity_in_the_hundreds():
    """As the prose says of the lesson's last picture."""
    under = [n for n in range(10, 5000) if lower_bound_exponent(n) <= np.log2(n)]
    assert under == list(range(10, under[-1] + 1))
    assert 200 < under[-1] < 1000
