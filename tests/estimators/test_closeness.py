import numpy as np
import pytest
from scipy.stats import chisquare, hypergeom, poisson

from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.estimators.closeness import distance_bound, draw_without_replacement, log_payoffs


@pytest.mark.parametrize("stake", [1, 1 / 8, 1 / 64, 1 / 2048])
def test_payoffs_meet_their_inequality_at_every_rate(stake):
    rng, counts = np.random.default_rng(0), np.arange(1500)
    for predicted in [0, 1 / 64, 1, 31.9, 32, 200, *np.exp(rng.uniform(-7, 4, 30))]:
        rates = np.concatenate(
            [[0, predicted], predicted * rng.uniform(0, 3, 40), np.exp(rng.uniform(-9, 6.5, 40))]
        )
        payoffs = np.exp(log_payoffs(np.full(len(counts), float(predicted)), counts, stake))
        means = poisson.pmf(counts, rates[:, None]) @ payoffs
        excess = np.log(means) + stake * (predicted - rates).clip(min=0)
        assert excess.max() <= 1e-11


@pytest.mark.parametrize("size", [3, 60, 2000, 10**12])
@pytest.mark.parametrize("n", [1, 6, 10])
def test_bound_covers_the_true_distance(n, size):
    rng = np.random.default_rng([n, size])
    table = Distribution(rng.pareto(2, 1 << n)).table
    signs = np.resize([0.4, 1.6], 1 << n)
    for truth in map(Distribution, (table * signs, table + (signs > 1) / len(table))):
        bounds = [
            distance_bound(table, truth.sample(size, rng).counts, 0.05, rng) for _ in range(60)
        ]
        assert np.mean(np.array(bounds) < total_variation(truth, table)) <= 0.05
        if size == 10**12:
            assert np.mean(bounds) == pytest.approx(total_variation(truth, table), abs=1e-3)


def test_bound_is_useful_where_the_histogram_is_not():
    truth, rng = Distribution(np.ones(1 << 14)), np.random.default_rng(0)
    sample = truth.sample(1 << 12, rng)
    assert total_variation(truth, sample.frequencies) > 0.75
    assert distance_bound(truth.table, sample.counts, 0.05, rng) < 0.3


def test_draws_are_hypergeometric_at_any_size():
    rng = np.random.default_rng(0)
    draws = np.array(
        [draw_without_replacement(np.array([4, 0, 5, 3]), 5, rng) for _ in range(3000)]
    )
    assert (draws.sum(axis=1) == 5).all()
    expected = 3000 * hypergeom.pmf(np.arange(5), 12, 4, 5)
    assert chisquare(np.bincount(draws[:, 0]), expected).pvalue > 0.001
    assert draw_without_replacement(np.full(4, 10**14), 10**14 + 1, rng).sum() == 10**14 + 1
