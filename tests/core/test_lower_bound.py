import math
from collections import Counter
from itertools import product

import numpy as np
import pytest

from monocube_viz.core import families
from monocube_viz.core.distribution import total_variation
from monocube_viz.core.lower_bound import (
    Close,
    Far,
    birthday_bound,
    log2_samples_needed,
    mean_weight_excess,
)
from monocube_viz.core.monotone import is_monotone
from tests import brute_force as brute


def subcube(corner, n):
    return (np.arange(1 << n) & corner == corner) / 2 ** (n - corner.bit_count())


@pytest.mark.parametrize(
    ("n", "weight", "distance"), [(100, 5, 0.199045), (400, 8, 0.159274), (10**4, 20, 0.079695)]
)
def test_theorem_4_close_is_close(n, weight, distance):
    assert Close(n, weight).distance == pytest.approx(distance, abs=5e-7)


@pytest.mark.parametrize(("n", "weight"), [(1, 1), (5, 2), (7, 3), (6, 6)])
def test_close_is_the_mixture_of_every_subcube_of_its_weight(n, weight):
    close, mixed = Close(n, weight), np.mean([subcube(z, n) for z in brute.level(n, weight)], 0)
    assert close.profile.table == pytest.approx(mixed)
    assert close.distance == pytest.approx(total_variation(mixed, families.uniform(n)))
    assert total_variation(close.sample(200_000, seed=0).frequencies, mixed) < 0.015


def test_theorem_4_close_tends_to_uniform_just_under_root_n():
    distances = [Close(n, round(n**0.4)).distance for n in (10**2, 10**3, 10**4, 10**5, 10**6)]
    assert distances == sorted(distances, reverse=True)
    assert distances[-1] < 0.11


def test_theorem_4_far_is_far():
    for seed, weight in product(range(10), range(1, 7)):
        far = Far(10, weight, seed)
        table = far.mixture.table
        assert far.mixture.corners.sum(axis=1).tolist() == [weight] * 2 ** (weight - 1)
        assert is_monotone(table)
        assert total_variation(table, families.uniform(10)) >= far.distance_bound == 0.5


def test_far_draws_from_the_subcubes_that_it_lists():
    far = Far(7, 4, seed=3)
    assert total_variation(far.sample(200_000, seed=0).frequencies, far.mixture) < 0.015


def test_theorem_4_no_test_beats_the_birthday_bound():
    """The exact law of two samples, averaged over every Far."""
    n, weight = 4, 3
    cubes = np.array([subcube(z, n) for z in brute.level(n, weight)])
    fars = [cubes[[*corners]].mean(axis=0) for corners in product(range(len(cubes)), repeat=4)]
    far_pairs, close = np.mean([np.outer(far, far) for far in fars], 0), Close(n, weight).profile
    advantage = total_variation(far_pairs.ravel(), np.outer(close.table, close.table).ravel())
    assert np.mean(fars, axis=0) == pytest.approx(close.table)
    assert 0 < advantage <= birthday_bound(weight, 2)


def test_theorem_4_collisions_in_far_come_at_the_birthday_rate():
    far = Far(500, 10)
    pairs = [
        sum(math.comb(count, 2) for count in Counter(far.draw(20, seed).subcubes).values())
        for seed in range(400)
    ]
    assert np.mean(pairs) == pytest.approx(birthday_bound(10, 20), abs=0.1)
    assert birthday_bound(41, int(2 ** log2_samples_needed(41))) == pytest.approx(1 / 3, 1e-4)


@pytest.mark.parametrize("case", [Close(10**4, 99), Far(10**4, 99), Far(10**4, 10**4)])
def test_draws_need_no_list_of_subcubes(case):
    draws = case.draw(20, seed=0)
    assert (draws.corners.sum(axis=1) == case.weight).all()
    assert (draws.rows >= draws.corners).all()
    assert len(draws.collisions) == 0
    assert (draws.rows == case.draw(20, seed=0).rows).all()
    assert birthday_bound(case.weight, 20) < 1e-20


def test_the_mean_weight_exceeds_the_middle_by_at_least_the_distance_to_uniform():
    for _, n, rho in brute.monotone_cases(500):
        assert mean_weight_excess(rho) >= total_variation(rho, families.uniform(n)) - 1e-12
    assert mean_weight_excess(Close(10**4, 20).profile) == pytest.approx(10)
