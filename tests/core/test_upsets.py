from itertools import product

import numpy as np
import pytest

from monocube_viz.core.upsets import edges_above, heaviest_upset


@pytest.mark.parametrize("scale", [3, 2**31, 2**56])
def test_it_is_the_smallest_of_the_heaviest_past_32_bits(scale):
    rng, every = np.random.default_rng(scale), np.array([*product([False, True], repeat=8)])
    for trial in range(200):
        ends = edges_above(np.ones(8)) if trial % 2 else rng.integers(8, size=(2, 10))
        sets = every[(every[:, ends[0]] <= every[:, ends[1]]).all(axis=1)]
        weights = rng.integers(-1, 2, 8) * scale + rng.integers(-2, 3, 8)
        best = max(sets, key=lambda up: (weights[up].sum(), -up.sum()))
        assert heaviest_upset(weights, *ends).tolist() == best.tolist()


@pytest.mark.parametrize(("share", "spread"), [*product([0.2, 0.5, 1], [1, 1000])])
def test_its_weight_is_what_a_maximum_flow_leaves(share, spread):
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_flow

    rng, size = np.random.default_rng(spread), 2**11
    lower, upper = edges_above(np.ones(size))
    lower, upper = np.array([lower, upper])[:, rng.random(len(lower)) < share]
    weights, points = rng.integers(-spread, spread + 1, size), np.arange(size)
    room = np.r_[np.full(len(lower), 2**29), weights.clip(0), (-weights).clip(0)]
    arcs = np.r_[lower, [size] * size, points], np.r_[upper, points, [size + 1] * size]
    network = csr_array((room.astype(np.int32), np.int32(arcs)), shape=(size + 2, size + 2))
    found = heaviest_upset(weights, lower, upper)
    assert (found[lower] <= found[upper]).all()
    flow = maximum_flow(network, size, size + 1).flow_value
    assert weights[found].sum() == weights.clip(0).sum() - flow


def test_one_cut_pauses_often_so_that_it_can_be_stopped():
    weights = np.random.default_rng(0).integers(-9, 10, 2**12)
    shares = list(heaviest_upset.steps(weights, *edges_above(np.ones(2**12))))
    assert len(shares) > 50
    assert shares == sorted(shares)
