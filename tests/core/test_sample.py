import numpy as np
import pytest

from monocube_viz.core import families, large_families
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.sample import Sample, pack, unpack
from monocube_viz.core.samplers import Product, SubcubeMixture
from tests import brute_force as brute


@pytest.mark.parametrize("n", [1, 8, 13, 25, 64, 300])
def test_rows_keep_their_points_and_levels(n):
    rows = np.random.default_rng(n).integers(2, size=(50, n)).repeat(2, axis=0)
    sample = Sample.from_bits(rows)
    points, repeats = sample.distinct
    assert sorted(unpack(points, n).repeat(repeats, axis=0).tolist()) == sorted(rows.tolist())
    assert (sample.level_counts == np.bincount(rows.sum(axis=1), minlength=n + 1)).all()


def test_a_split_is_a_partition_into_two_non_empty_parts():
    sample = Sample.from_counts([0, 1, 0, 1])
    for seed in range(20):
        first, second = sample.split(0.9, seed)
        assert (first.counts + second.counts == sample.counts).all()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Sample.from_counts([0, 0]), "empty"),
        (lambda: Sample.from_counts([0.5, 1]), "whole numbers"),
        (lambda: Sample.from_bits([[0, 2]]), "0 or 1"),
        (lambda: Sample.from_bits(np.ones((1, 25))).counts, "tables stop at n = 24"),
        (lambda: families.uniform(3).sample(0), "sample size"),
        (lambda: large_families.uniform(10**5).sample(1), "10,000"),
        (lambda: Product(10**4, 0.6).sample(10**9), "sample size at n = 10,000"),
        (lambda: Product(3, [0.6, 0.4, 0.6]), "between 0.5 and 1"),
    ],
)
def test_a_bad_sample_is_refused_with_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_definition_7_a_subcube_distribution_is_uniform_above_its_corner():
    table = SubcubeMixture(4, pack(np.array([[1, 0, 1, 0]]))).table
    assert table.tolist() == [0.25 * (5 in brute.beneath(x)) for x in range(16)]


@pytest.mark.parametrize(
    ("source", "truth"),
    [
        (families.tribes(6), families.tribes(6)),
        (large_families.staircase(6), families.staircase(6)),
        (large_families.subcube_mixture(6), families.subcube_mixture(6)),
        (Product(6, np.linspace(0.5, 1, 6)), families.product(6, np.linspace(0.5, 1, 6))),
    ],
)
def test_samples_are_seeded_and_follow_the_table(source, truth):
    sample = source.sample(200_000, seed=1)
    assert total_variation(sample.frequencies, truth) < 0.01
    assert not sample.counts[truth.table == 0].any()
    assert (sample.counts == source.sample(200_000, seed=1).counts).all()


@pytest.mark.parametrize("make", large_families.PROFILES.values())
def test_rows_of_a_profile_follow_its_levels_and_favour_no_coordinate(make):
    profile = make(37)
    sample = profile.sample(20_000, seed=0)
    means = unpack(sample.packed_rows, 37).mean(axis=0)
    for counts in (sample.level_counts, profile.sample_levels(20_000, seed=0)):
        assert np.abs(counts / 20_000 - profile.level_masses).max() < 0.015
    assert np.abs(means - means.mean()).max() < 0.015


def test_rows_at_the_largest_n():
    biases = np.repeat([0.5, 0.9], 5000)
    rows = unpack(Product(10**4, biases).sample(300, seed=0).packed_rows, 10**4)
    assert rows.reshape(300, 2, -1).mean(axis=(0, 2)) == pytest.approx([0.5, 0.9], abs=0.002)
    levels = large_families.threshold(10**4, 5200).sample(300, seed=0).level_counts
    assert levels[5200:].sum() == 300


def test_draws_reveal_their_subcubes():
    mixture = large_families.subcube_mixture(10**4, count=5, weight=20)
    draws = mixture.draw(30, seed=0)
    labels = draws.subcubes.tolist()
    repeats = [[labels.index(label), j] for j, label in enumerate(labels) if label in labels[:j]]
    assert (draws.corners == mixture.corners[labels]).all()
    assert (draws.rows >= draws.corners).all()
    assert draws.collisions.tolist() == repeats
    assert (draws.first(4).rows == draws.rows[:4]).all()


def test_a_mass_that_rounding_has_pushed_past_one_can_be_sampled():
    assert Distribution([1e-15, 1 + 2e-15]).sample(5, seed=0).counts.tolist() == [0, 5]
