import numpy as np
import pytest

from monocube_viz.core import subcube_sums
from monocube_viz.core.subcubes import candidate_subcubes


@pytest.mark.parametrize("scratch", [2**13, 2**23], ids=["in pieces", "whole"])
@pytest.mark.parametrize(("n", "depth"), [(0, 0), (1, 1), (4, 2), (8, 3), (8, 8)])
def test_each_row_gets_its_own_heaviest_subcubes(n, depth, scratch, monkeypatch):
    monkeypatch.setattr(subcube_sums, "SCRATCH_BYTES", (scratch, scratch))
    tables = np.random.default_rng(n).integers(0, 300, (2**n, 3)).T
    for table, sums in zip(tables, subcube_sums.heaviest_subcubes(tables, depth), strict=True):
        listed = (table[candidate_subcubes(table, x, depth).points] for x in range(2**n))
        assert sums.tolist() == [each.sum(axis=1).max() for each in listed]
