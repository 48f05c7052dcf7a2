"""Where each point of the cube sits in a Hasse diagram."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from monocube_viz.core.checks import whole_number
from monocube_viz.core.cube import Points, hamming_weights

MAX_DRAWN_DIMENSION = 10
WIDE, NARROW = 560, 380
MARGIN = 30  # room on the left for the level numbers
HEADER = 18
_LEAST_GAP = 8


@dataclass(frozen=True)
class Layout:
    """Positions in SVG units. Level 0 is at the bottom, and a crowded level wraps into rows."""

    n: int
    width: int
    row_height: float
    radius: float
    labelled: bool
    levels: tuple[Points, ...]
    xy: NDArray[np.float64]
    pens: NDArray[np.object_]  # for each point, the path command that moves there

    @property
    def height(self) -> float:
        return HEADER + (self.n + 1) * self.row_height

    @cached_property
    def path(self) -> str:
        """Every position as one string, "Mx y" for each point in turn."""
        return "".join(self.pens)

    def top_of(self, level: int) -> float:
        return HEADER + (self.n - level) * self.row_height


@lru_cache(maxsize=32)
def layout(n: int, width: int = WIDE) -> Layout:
    """The layout of the n-cube in a drawing of this width."""
    whole_number(n, "the dimension of a drawn cube", 0, MAX_DRAWN_DIMENSION)
    levels = tuple(_left_to_right(n, h) for h in range(n + 1))
    room = width - MARGIN - 8
    gap = min(room / math.comb(n, n // 2), 110)
    labelled = gap >= 50
    row_height = max((340 if n < 9 else 400) / (n + 1), 60 if labelled else 0)
    xy = np.zeros((1 << n, 2))
    for h, points in enumerate(levels):
        rows = math.ceil(len(points) * _LEAST_GAP / room)
        columns = math.ceil(len(points) / rows)
        column, row = np.divmod(np.arange(len(points)), rows)
        step = min(room / columns, gap * 1.5 if n < 7 else _LEAST_GAP * 2 ** (5.5 - n / 2))
        xy[points, 0] = MARGIN + room / 2 + (column - (columns - 1) / 2) * step
        middle = HEADER + (n - h + 0.5) * row_height - (7 if labelled else 0)
        xy[points, 1] = middle + (row - (rows - 1) / 2) * min(_LEAST_GAP, row_height / (rows + 0.5))
    xy = xy.round(1)
    pens = np.array([f"M{x:g} {y:g}" for x, y in xy.tolist()], object)
    radius = min(0.44 * max(gap, _LEAST_GAP), 16)
    return Layout(n, width, row_height, radius, labelled, levels, xy, pens)


def neighbour(point: int, n: int, direction: str) -> int:
    """The point one step left or right on its level, or up or down the steepest edge.

    >>> neighbour(0, 2, "up"), neighbour(1, 2, "right"), neighbour(3, 2, "up")
    (1, 2, 3)
    """
    places = layout(n)
    if direction in ("left", "right"):
        level: list[int] = places.levels[point.bit_count()].tolist()
        return level[(level.index(point) + (1 if direction == "right" else -1)) % len(level)]
    reached = [point ^ 1 << i for i in range(n) if (point >> i & 1) == (direction == "down")]
    return min(reached, key=lambda y: abs(places.xy[y, 0] - places.xy[point, 0]), default=point)


def _left_to_right(n: int, level: int) -> Points:
    """Ordered by where their ones lie on average, which keeps the edges short."""
    points = np.flatnonzero(hamming_weights(n) == level)
    centres = (points[:, None] >> np.arange(n) & 1) @ np.arange(n)
    return points[np.argsort(centres, kind="stable")]
