from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from harness.solvers import isotonic_by_qp
from monocube_viz.core import families
from monocube_viz.core import isotonic as module
from monocube_viz.core.cube import hamming_weights
from monocube_viz.core.isotonic import isotonic
from monocube_viz.core.monotone import is_monotone


@pytest.fixture(params=["cuts alone", "relaxed first"])
def either_way(request, monkeypatch):
    if request.param == "relaxed first":
        monkeypatch.setattr(module, "LEAST_RELAXED_DIMENSION", 1)


def upsets(n):
    return [np.array(row) for row in product([False, True], repeat=1 << n) if is_monotone(row)]


def by_max_min(values, sets):
    """The fit at x is the max over up-sets of the min over down-sets of the mean on both."""

    def mean(where):
        return Fraction(sum(map(Fraction, values[where].tolist())), int(where.sum()))

    return [
        float(max(min(mean(up & ~out) for out in sets if not out[x]) for up in sets if up[x]))
        for x in range(len(values))
    ]


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.integers(0, 4, 8),
        lambda rng: rng.integers(0, 10**14, 8),
        lambda rng: 10**14 + rng.integers(0, 50, 8),
        lambda rng: rng.random(8) ** 40,
        lambda rng: rng.integers(0, 4, 8) / 10,
        lambda rng: rng.random(8) < 0.5,
    ],
    ids=["ties", "huge", "huge and close", "many scales", "float ties", "booleans"],
)
@pytest.mark.usefixtures("either_way")
def test_isotonic_matches_the_max_min_formula(draw):
    rng, sets = np.random.default_rng(0), upsets(3)
    for _ in range(12):
        fit = isotonic(values := draw(rng))
        assert is_monotone(fit)
        np.testing.assert_allclose(fit, by_max_min(values, sets), rtol=1e-15)


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.usefixtures("either_way")
def test_isotonic_matches_a_qp_solver(seed):
    rng, n = np.random.default_rng(seed), 4 + seed % 5
    values = rng.poisson(rng.choice([0.1, 1, 5]) * rng.choice([0.9, 1, 1.3]) ** hamming_weights(n))
    expected = isotonic_by_qp(values, tol_gap_abs=1e-12, tol_gap_rel=1e-12)
    np.testing.assert_allclose(isotonic(values), expected, atol=1e-4)
    np.testing.assert_allclose(isotonic(values / 7), isotonic(values) / 7, rtol=1e-13)


@pytest.mark.parametrize("size", [100, 4000, 10**7, 10**14])
@pytest.mark.parametrize("family", ["uniform", "tribes", "random_monotone", "parity"])
def test_relaxing_first_changes_nothing(family, size, monkeypatch):
    counts = families.make(family, 11).sample(size, seed=0).counts
    relaxed = isotonic(counts)
    monkeypatch.setattr(module, "LEAST_RELAXED_DIMENSION", 99)
    np.testing.assert_allclose(relaxed, isotonic(counts), rtol=1e-14)


def test_a_monotone_table_is_its_own_fit():
    for table in ([5], [0, 0], 3.0 ** hamming_weights(9)):
        assert isotonic(table).tolist() == list(table)
