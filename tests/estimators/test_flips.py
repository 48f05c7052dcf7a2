import numpy as np
import pytest

from monocube_viz.core import families
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample
from monocube_viz.estimators.flips import best_flips, flip, majority_flips
from monocube_viz.estimators.nearest import distance_to_monotone


def random_sample(n, seed):
    rng = np.random.default_rng(seed)
    return Distribution(rng.random(1 << n)).sample(int(rng.integers(5, 300)), rng)


def distance_after(sample, mask):
    rows = np.repeat(np.arange(1 << sample.n), sample.counts) ^ mask
    return distance_to_monotone(Sample.from_bits(rows[:, None] >> np.arange(sample.n) & 1))


def test_agrees_with_trying_every_flip_and_beats_majority():
    beats_majority = 0
    for seed in range(30):
        sample = random_sample(1 + seed % 5, seed)
        distances = np.array([distance_after(sample, mask) for mask in range(1 << sample.n)])
        best = best_flips(sample)
        assert best.exhaustive
        assert (best.distance, best.distance_as_coded) == pytest.approx(
            (distances.min(), distances[0])
        )
        assert distance_to_monotone(best.sample) == pytest.approx(best.distance)
        ties = np.flatnonzero(distances < distances.min() + 1e-12)
        assert len(best.flipped) == np.bitwise_count(ties).min()
        beats_majority += best.distance < distances[majority_flips(sample.counts)] - 1e-9
    assert beats_majority


@pytest.mark.parametrize("n", [8, 9, 12])
def test_finds_planted_flips_and_says_when_it_searched(n):
    truth = Distribution(flip(families.product(n).table, 0b10010110))
    best = best_flips(truth.sample(10**6, 0))
    assert best.flipped == ("x2", "x3", "x5", "x8")
    assert best.exhaustive == (n <= 8) == ("search" not in repr(best))


def test_search_is_no_worse_than_majority_or_no_flips():
    sample = random_sample(9, 1)
    starts = [distance_after(sample, mask) for mask in (0, majority_flips(sample.counts))]
    assert best_flips(sample).distance <= min(starts)


def test_too_many_columns_are_refused():
    with pytest.raises(ValueError, match="at most 20 columns"):
        best_flips(Sample.from_bits(np.eye(21)))
