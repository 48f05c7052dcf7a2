"""Layouts, Hasse diagrams and charts show what they are given."""

from xml.etree import ElementTree

import numpy as np
import pytest

from monocube_viz.core.cube import hamming_weights
from monocube_viz.figures.chart import MOST_POINTS, line, thinned
from monocube_viz.figures.hasse import Hasse
from monocube_viz.figures.layout import NARROW, WIDE, layout, neighbour
from monocube_viz.figures.style import RHO
from monocube_viz.figures.text import number, rich


@pytest.mark.parametrize("width", [WIDE, NARROW])
@pytest.mark.parametrize("n", range(11))
def test_points_are_apart_inside_the_drawing_and_in_level_order(n, width):
    places, levels = layout(n, width), hamming_weights(n)
    gaps = np.linalg.norm(places.xy[:, None] - places.xy, axis=2) + 99 * np.eye(2**n)
    assert gaps.min() >= places.radius
    assert ((places.xy > 0) & (places.xy < [width, places.height])).all()
    for h in range(n):
        assert places.xy[levels == h + 1, 1].max() < places.xy[levels == h, 1].min()


@pytest.mark.parametrize("n", [1, 4, 7])
def test_the_arrow_keys_reach_every_point(n):
    reached, frontier = set(), {0}
    while frontier:
        reached |= frontier
        steps = {neighbour(x, n, way) for x in frontier for way in ("up", "down", "left", "right")}
        frontier = steps - reached
    assert reached == set(range(2**n))


def test_a_cube_too_large_to_draw_is_refused():
    with pytest.raises(ValueError, match="between 0 and 10"):
        Hasse("", "", np.ones(2**11)).svg()


def test_disc_areas_are_in_proportion_to_the_values():
    svg = ElementTree.fromstring(Hasse("", "", np.array([0, 1, 4, 16])).svg())
    (discs,) = svg.findall("*[@stroke-linecap='round']")
    assert [float(disc.get("stroke-width")) for disc in discs] == [8, 16, 32]


def test_text_in_a_cube_stays_text():
    svg = ElementTree.fromstring(Hasse("", "", np.ones(2), texts=["<a>", "&"]).svg())
    assert {"<a>", "&"} <= set(svg.itertext())
    assert rich("<img src=x> & **b**") == "&lt;img src=x&gt; &amp; <b>b</b>"


def test_thinning_keeps_the_ends_and_every_spike():
    y = np.zeros(10**6 + 1)
    y[[123_457, 765_431]] = 5, -3
    assert {0, 123_457, 765_431, 10**6} <= set(thinned(y).tolist())
    assert len(line(np.arange(len(y)), y, RHO, "").trace["y"]) <= MOST_POINTS + 2


@pytest.mark.parametrize(
    ("value", "written"),
    [(0.99999, "1"), (99.96, "100"), (999.7, "1,000"), (1e-4, "0.0001"), (9.999e-5, "10⁻⁴")],
)
def test_numbers_at_the_edges_of_rounding(value, written):
    assert number(value) == written
