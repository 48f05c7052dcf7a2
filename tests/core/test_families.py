import numpy as np
import pytest

from monocube_viz.core import families, large_families
from monocube_viz.core.dnf import minterms
from monocube_viz.core.monotone import is_monotone


@pytest.mark.parametrize("name", [*families.MONOTONE, *families.NON_MONOTONE])
def test_every_family_is_a_distribution_and_as_monotone_as_it_says(name):
    for n in range(1, 15):
        rho = families.make(name, n, seed=n)
        assert rho.n == n
        assert rho.table.sum() == pytest.approx(1, abs=1e-12)
        assert is_monotone(rho) == (name in families.MONOTONE)
    with pytest.raises(ValueError, match="limit is n = 24"):
        families.make(name, 25)


def test_products_are_exactly_monotone_at_any_bias():
    rng = np.random.default_rng(0)
    for _ in range(200):
        biases = rng.choice([0.5, np.nextafter(0.5, 1), 1, *rng.uniform(0.5, 1, 3)], 9)
        rho = families.product(9, biases)
        assert is_monotone(rho)
        assert rho.table @ (np.arange(512)[:, None] >> np.arange(9) & 1) == pytest.approx(biases)


@pytest.mark.parametrize(
    ("rho", "terms"),
    [
        (families.dictator(4), [1]),
        (families.tribes(7, width=3), [0b111, 0b111000]),
        (families.majority(4), [7, 11, 13, 14]),
        (families.threshold(3, 1), [1, 2, 4]),
    ],
)
def test_boolean_families_are_uniform_above_their_terms(rho, terms):
    assert minterms(rho.table > 0).tolist() == terms
    assert len(set(rho.table.tolist())) == 2


def test_exponential_and_staircase_rise_as_they_say():
    diagonal = (1 << np.arange(10)) - 1
    assert np.diff(np.log(families.exponential(9).table[diagonal])) == pytest.approx(2 / 3)
    stairs = np.unique(families.staircase(9).table)
    assert stairs / stairs[0] == pytest.approx([1, 2, 3, 4])


@pytest.mark.parametrize("name", ["subcube_mixture", "random_dnf", "random_monotone"])
def test_random_families_follow_their_seed(name):
    first, again, other = (families.make(name, 8, seed).table for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize("name", large_families.PROFILES)
def test_profile_families_equal_their_tables(name):
    for n in range(1, 11):
        assert large_families.PROFILES[name](n).table == pytest.approx(families.make(name, n).table)


def test_an_unknown_family_lists_the_known_ones():
    with pytest.raises(ValueError, match="tribes"):
        families.make("tribe", 4)
