import numpy as np
import pytest

from benchmarks.suite import TUNED, truth
from monocube_viz.core import families
from monocube_viz.core.cube import hamming_weights, sum_beneath, upward_closure
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.monotone import is_monotone
from monocube_viz.core.sample import Sample
from monocube_viz.estimators.auto import learn_auto
from monocube_viz.estimators.mle import monotone_mle
from monocube_viz.estimators.models import MODELS, REFINEMENTS
from monocube_viz.estimators.models.fitting import mixture_weights
from monocube_viz.estimators.models.terms import sums_above, sums_of_terms


def awkward_samples(count):
    for seed in range(count):
        rng, n = np.random.default_rng(seed), seed % 8
        slope = rng.choice([0.05, 1, 1.5, 30]) ** hamming_weights(n)
        rho = Distribution(rng.random(1 << n) ** rng.choice([0, 1, 100]) * slope)
        yield rho.sample(rng.choice([1, 2, 30, 10**4, 10**12, 10**15]), seed)


def test_any_sample_gives_a_monotone_distribution():
    for sample in awkward_samples(100):
        learned = learn_auto(sample)
        assert is_monotone(learned)
        assert learned.table.sum() == pytest.approx(1)
        assert sum(learned.weights.values()) == pytest.approx(1)


@pytest.mark.parametrize("model", MODELS + REFINEMENTS, ids=lambda model: model.name)
def test_every_guess_is_monotone_up_to_rounding(model):
    samples = [sample for sample in awkward_samples(24) if sample.n]
    for sample in [*samples, families.tribes(6).sample(100, 0)]:
        counts = sample.counts.astype(float)
        base = (1.3 if model in REFINEMENTS else 1.0) ** hamming_weights(sample.n)
        base *= sample.size / base.sum()
        for table, optimism in model.fitter(counts, base, np.random.default_rng(0)):
            np.testing.assert_allclose(upward_closure(table), table, rtol=1e-9)
            assert 0 <= optimism < np.inf


@pytest.mark.parametrize(
    ("family", "model"),
    [
        ("uniform", "uniform"),
        ("majority", "levels"),
        ("ferromagnet", "pairs"),
        ("DNF of many terms", "DNF"),
        ("few subcubes", "DNF layers"),
        ("largest of weighted terms", "tallest term"),
        ("connected graphs", "AND/OR factors"),
        ("mixture of products", "sum of sigmoids"),
        ("two thresholds at once", "product of sigmoids"),
    ],
)
def test_it_finds_the_structure_and_beats_the_mle_with_four_times_the_sample(family, model):
    rho = truth(TUNED[family], 7)
    learned = learn_auto(rho.sample(2048, 0))
    assert next(iter(learned.weights)).endswith(model)
    rival = monotone_mle(rho.sample(4 * 2048, 0))
    assert total_variation(learned, rho) < total_variation(rival, rho)


@pytest.mark.parametrize("size", [10**4, 10**8, 10**12, 10**15])
def test_the_error_falls_like_the_mles(size):
    rho = families.random_monotone(8, seed=3)
    sample = rho.sample(size, 0)
    error = total_variation(learn_auto(sample), rho)
    assert error <= 1.1 * total_variation(monotone_mle(sample), rho)


def test_a_non_monotone_truth_gives_its_projection():
    for seed in range(20):
        rho = Distribution(np.random.default_rng(seed).random(8) * 1.5 ** hamming_weights(3))
        sample = rho.sample(10**12, seed)
        assert total_variation(learn_auto(sample), monotone_mle(sample)) < 1e-5


def test_it_works_past_the_limit_of_the_mle():
    rho = families.tribes(21)
    learned = learn_auto(rho.sample(2**18, 0))
    assert is_monotone(learned)
    assert total_variation(learned, rho) < 0.02


def test_the_seed_fixes_the_result():
    sample = families.random_dnf(9).sample(100, 0)
    assert np.array_equal(learn_auto(sample, 5).table, learn_auto(sample, 5).table)


def test_what_is_not_a_table_of_counts_is_refused():
    with pytest.raises(TypeError, match="expected a Sample"):
        learn_auto([1, 2, 3, 4])
    with pytest.raises(ValueError, match="tables stop at n = 24"):
        learn_auto(Sample.from_bits(np.eye(25)))


@pytest.mark.parametrize("n", [1, 4, 9])
def test_the_batched_sums_match_the_plain_ones(n):
    tables = np.random.default_rng(n).random((3, 1 << n))
    np.testing.assert_allclose(sums_of_terms(tables), [sum_beneath(row) for row in tables])
    np.testing.assert_allclose(sums_above(tables), [sum_beneath(row[::-1])[::-1] for row in tables])


def test_mixture_weights_meet_the_conditions_for_a_maximum():
    rng = np.random.default_rng(0)
    counts, parts = rng.integers(1, 9, 40).astype(float), rng.random((12, 40))
    costs = parts.sum(axis=1) + 5 * rng.random(12)
    weights = mixture_weights(counts, parts, costs, np.ones(12), tolerance=1e-12)
    slope = parts @ (counts / (weights @ parts)) - costs
    assert 0 < np.count_nonzero(weights) < 12
    assert slope.max() < 1e-6
    assert np.abs(slope * weights).max() < 1e-6
