import math

import pytest

from monocube_viz.core.bounds import ErrorBounds, bias_bound, noise_bound
from monocube_viz.core.depths import depth_schedule, schedule_on
from monocube_viz.core.guarantee import (
    break_even,
    learning_guarantee,
    middle_levels,
    support_guarantee,
    uniformity_guarantee,
)
from monocube_viz.core.support import bad_point_bound, miss_bound

GUARANTEES = [learning_guarantee, uniformity_guarantee, support_guarantee]


def size_of(guarantee):
    exponent = math.floor(guarantee.log2_size)
    return round(2 ** (guarantee.log2_size - exponent + 30)) << exponent >> 30


def summed_log2_share(n, depths, epsilon=0.5):
    levels = middle_levels(n, max(depths))
    found = [ErrorBounds(n, levels, schedule_on(levels, depth)) for depth in depths]
    return min(bounds.log2_sample_share(max(0, epsilon - bounds.bias)) for bounds in found)


@pytest.mark.parametrize("n", [12, 1000, 10**6])
def test_theorem_1_the_guaranteed_size_brings_bias_and_noise_to_epsilon(n):
    found = learning_guarantee(n, 0.9)
    depths = depth_schedule(n, found.depth)
    assert bias_bound(n, depths) + noise_bound(n, depths, size_of(found)) == pytest.approx(
        0.9, 1e-5
    )


def test_theorem_1_no_other_depth_needs_fewer_samples():
    best = summed_log2_share(10**6, range(20), 0.9)
    assert learning_guarantee(10**6, 0.9).log2_share == pytest.approx(best)


def test_theorem_1_first_beats_the_table_where_the_unstretched_sums_say():
    n = break_even(learning_guarantee, 0.5)
    depth = learning_guarantee(n).depth
    nearby = range(depth - 1, depth + 2)
    assert 10**10 < n < 10**11
    assert summed_log2_share(int(0.99 * n), nearby) > 0 > summed_log2_share(int(1.01 * n), nearby)


def test_theorem_2_the_guaranteed_size_leaves_epsilon_uncovered():
    found = support_guarantee(10**4, 0.4, delta=0.1)
    missed = miss_bound(10**4, found.depth, size_of(found)) / 0.1
    assert bad_point_bound(10**4, found.depth) + missed == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("guarantee", "exponent"), [*zip(GUARANTEES, [0.2, 0.5, 0.5], strict=True)]
)
def test_theorems_1_2_3_save_a_power_of_n_in_the_exponent(guarantee, exponent):
    savings = guarantee(10**18).log2_share / guarantee(10**17).log2_share
    assert math.log10(savings) == pytest.approx(exponent, abs=0.02)


@pytest.mark.parametrize("guarantee", GUARANTEES)
def test_stretching_takes_over_smoothly(guarantee):
    summed, stretched = guarantee(10**6), guarantee(10**6 + 1)
    assert stretched.depth == summed.depth
    assert stretched.bias == pytest.approx(summed.bias, rel=0.01)


@pytest.mark.parametrize("guarantee", GUARANTEES)
@pytest.mark.parametrize("n", [1, 2, 50, 10**18])
@pytest.mark.parametrize("epsilon", [1e-9, 0.999])
def test_guarantees_are_finite_at_the_extremes(guarantee, n, epsilon):
    assert math.isfinite(guarantee(n, epsilon).log2_share)
