import tracemalloc

import numpy as np
import pytest

from monocube_viz.core import families
from monocube_viz.core.cube import hamming_weights, sum_beneath, upward_closure
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.monotone import is_monotone
from monocube_viz.core.stepwise import finish
from monocube_viz.estimators.contest import Contest
from monocube_viz.estimators.learn import learn
from monocube_viz.estimators.mesh import Observed, lay_mesh
from monocube_viz.estimators.models import MODELS
from monocube_viz.estimators.models.fitting import mixture_weights
from monocube_viz.estimators.models.terms import sums_above


def awkward_samples(count, monotone):
    for seed in range(count):
        rng, n = np.random.default_rng(seed), seed % 8
        slope = rng.choice([0.05, 1, 1.5, 30]) ** hamming_weights(n)
        table = rng.random(1 << n) ** rng.choice([0, 1, 100]) * slope
        rho = Distribution(upward_closure(table) if monotone else table)
        yield rho.sample(rng.choice([1, 2, 30, 10**4, 10**12, 10**15]), seed)


def observed(sample):
    points = np.flatnonzero(sample.counts).astype(np.int32)
    return Observed(sample.n, points, sample.counts[points])


def error(rho, size, seed=0, method="auto"):
    return total_variation(learn(rho.sample(size, seed), method), rho)


@pytest.mark.parametrize("monotone", [True, False])
def test_any_sample_gives_a_distribution_that_is_monotone_unless_it_says_otherwise(monotone):
    for sample in awkward_samples(64, monotone):
        learned = learn(sample)
        assert is_monotone(learned) or "not assumed monotone" in repr(learned)
        assert learned.assumes_monotone or not monotone
        assert learned.table.sum() == pytest.approx(1)
        assert sum(learned.weights.values()) == pytest.approx(1)


@pytest.mark.parametrize("name", MODELS)
def test_every_fit_is_monotone_up_to_rounding(name):
    samples = [s for s in awkward_samples(24, monotone=False) if s.n and s.size > 1]
    for sample in [*samples, families.tribes(6).sample(100, 0)]:
        contest = Contest(observed(sample), np.random.default_rng(0))
        fits = list(filter(None, MODELS[name](contest.trainings, contest.rng)))
        assert len(fits) in (0, len(contest.trainings))
        for table in map(contest.mesh.values, fits):
            np.testing.assert_allclose(upward_closure(table), table, rtol=1e-4)


@pytest.mark.parametrize(
    ("n", "size", "allowed"), [(12, 50, 0.2), (14, 200, 0.08), (18, 1000, 0.05)]
)
def test_few_samples_do_as_well_as_a_plain_product_fit(n, size, allowed):
    assert np.median([error(families.product(n), size, seed) for seed in range(3)]) <= allowed


@pytest.mark.parametrize("family", ["majority", "tribes", "subcube_mixture", "random_dnf"])
def test_it_finds_structure_that_the_mle_misses_with_four_times_the_sample(family):
    rho = families.make(family, 12)
    assert error(rho, 1024) < error(rho, 4096, method="mle")


@pytest.mark.parametrize("family", ["majority", "tribes", "subcube_mixture"])
def test_it_finds_structure_on_a_mesh_of_probes(family):
    assert error(families.make(family, 18), 1000) < 0.1


@pytest.mark.parametrize("size", [10**4, 10**8, 10**12, 10**15])
def test_the_error_falls_like_the_mles(size):
    rho = families.random_monotone(8, seed=3)
    assert error(rho, size) <= 1.1 * error(rho, size, method="mle")


@pytest.mark.parametrize("n", [1, 3, 9])
def test_rounding_does_not_pass_for_evidence_in_a_huge_sample(n):
    assert error(families.uniform(n), 10**15) <= error(families.uniform(n), 10**15, 0, "histogram")


@pytest.mark.parametrize("size", [10**5, 10**12])
def test_a_non_monotone_truth_is_learned_as_well_as_by_the_histogram(size):
    truths = [families.make(name, 8) for name in families.NON_MONOTONE]
    noise = np.random.default_rng(0).random(256)
    for rho in [*truths, Distribution(noise), Distribution(noise < 0.1)]:
        assert not learn(rho.sample(size, 0)).assumes_monotone
        assert error(rho, size) <= 1.1 * error(rho, size, method="histogram")


def test_named_methods_stay_what_they_are_on_such_a_truth():
    sample = families.reversed_product(8, 0.8).sample(20_000, 0)
    assert learn(sample, "mle").table == pytest.approx(1 / 256)


@pytest.mark.slow
@pytest.mark.parametrize("size", [1000, 2**26])
def test_the_largest_cube_takes_under_a_gigabyte_and_a_half(size):
    rho = families.tribes(24)
    sample = rho.sample(size, 0)
    tracemalloc.start()
    learned = learn(sample)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak + sample.counts.nbytes < 1.4e9
    assert is_monotone(learned)
    assert total_variation(learned, rho) < 0.05


def test_the_seed_fixes_the_result():
    sample = families.random_dnf(9).sample(100, 0)
    assert np.array_equal(learn(sample, seed=5).table, learn(sample, seed=5).table)


@pytest.mark.parametrize("size", [300, 10**6])
def test_a_mesh_stands_for_the_cube_and_the_sample(size):
    rho = families.product(18, 0.7)
    seen = observed(rho.sample(size, 0))
    mesh, on_mesh = lay_mesh(seen, np.random.default_rng(0))
    counts = on_mesh(seen.repeats)
    assert len(mesh.points) < 2**17
    assert mesh.volumes.sum() == pytest.approx(2**18, rel=0.03)
    assert mesh.volumes @ rho.table[mesh.points] == pytest.approx(1, rel=0.03)
    assert mesh.bits @ counts / counts.sum() == pytest.approx(seen.ones / size, abs=0.02)


@pytest.mark.parametrize("n", [1, 4, 9])
def test_the_batched_sums_match_the_plain_ones(n):
    tables = np.random.default_rng(n).random((3, 1 << n))
    np.testing.assert_allclose(sums_above(tables), [sum_beneath(row[::-1])[::-1] for row in tables])


def test_mixture_weights_meet_the_conditions_for_a_maximum():
    rng = np.random.default_rng(0)
    counts, parts = rng.integers(1, 9, 40).astype(float), rng.random((12, 40))
    costs = parts.sum(axis=1) + 5 * rng.random(12)
    weights = finish(mixture_weights(counts, parts, costs, np.ones(12), 1e-12), "weights").at
    slope = parts @ (counts / (weights @ parts)) - costs
    assert 0 < np.count_nonzero(weights) < 12
    assert slope.max() < 1e-6
    assert np.abs(slope * weights).max() < 1e-6


@pytest.mark.parametrize("sign", [1, -1])
def test_a_departure_from_a_product_is_found_in_either_direction(sign):
    """The bits are independent in pairs, so only the term on all three shows it."""
    signs = [(-1) ** x.bit_count() for x in range(8)]
    rho = Distribution(families.product(3, 0.7).table + sign * 0.008 * np.array(signs))
    assert is_monotone(rho)
    assert total_variation(learn(rho.sample(10**6, 0)), rho) < 0.003
