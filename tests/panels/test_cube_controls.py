"""The cube's controls, written as docs/panels.md writes them."""

import numpy as np
import pytest

from monocube_viz.panels import Masses, Panel, Point, Slider, View


@pytest.mark.parametrize(("options", "points"), [({}, [0, 0, 0]), ({"default": 3}, [3, 3, 1])])
def test_the_point_and_the_masses_stay_on_a_cube_that_changes_size(options, points):
    controls = [
        Slider("n", "n", range(1, 5), default=2),
        Point("point", "", **options),
        Masses("masses", "Mass at", default=lambda state: np.ones(2**state.n, int)),
    ]
    panel = Panel("p", "P", controls, lambda state: View([], ""))
    for n, point in zip([2, 3, 1], points, strict=True):
        state = panel.changed(panel.state_from({}), {"n": n})
        assert (state.point, state.masses) == (point, [1] * 2**n)
