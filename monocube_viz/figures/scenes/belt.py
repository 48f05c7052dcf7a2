"""One picture of the cube at any n: labelled points, then rows of cells, then a thin belt."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from monocube_viz.core.cube import Table, bits, edges
from monocube_viz.core.levels import cutoff, log_level_sizes, tail_shares
from monocube_viz.figures.layout import layout
from monocube_viz.figures.scene import (
    Part,
    Place,
    Scene,
    Shape,
    Spot,
    Words,
    box,
    disc,
    dot,
    pen,
    through,
    wash,
)
from monocube_viz.figures.text import counted, percent

LABELLED_UP_TO, CELLS_UP_TO, BARS_UP_TO = 4, 8, 30
_CENTRE, _HALF, _NOTES = 41, 33, 77
_OUTSIDE = 0.005  # the most that the belt leaves out on each side
_CORNERS = 61  # the same at every n, so that one outline can turn into the next


@dataclass(frozen=True)
class Belt:
    """The fewest middle levels that hold 99% of the points, and the share that they hold."""

    low: int
    high: int
    share: float


@lru_cache(maxsize=32)
def belt_of(n: int) -> Belt:
    """The belt of the n-cube.

    >>> belt_of(100).low, belt_of(100).high
    (37, 63)
    """
    above = cutoff(n, _OUTSIDE)
    return Belt(n - above + 1, above - 1, 1 - 2 * float(tail_shares(n)[above]))


def cube_scene(n: int, level: int, point: int) -> Scene:
    """The n-cube with one point marked. Past CELLS_UP_TO only the point's level shows."""
    belt = belt_of(n)
    if n <= CELLS_UP_TO:
        parts, at, name = _small_cube(n), _places(n)[point], ""
    else:
        parts, at, name = _large_cube(n), (_CENTRE, _height(n, level)), f"level {level:,}"
    room = (8, 9) if n <= LABELLED_UP_TO else (3.2, 4.4)
    marker: list[Shape | Words] = [Shape("chosen", dot(at), disc("red", room, 0.8))]
    if name:
        above = at[1] + (3.5 if at[1] < 8 else -3.5)
        marker.append(Shape("leader", through([(0, at[1]), at]), pen("red", 1, "3 4")))
        marker.append(Words("chosen", f"**{name}**", (0, above), "left", "red"))
    return Scene(
        f"The cube at n = {n:,}, level by level",
        f"Levels {belt.low:,} to {belt.high:,} hold {percent(belt.share)} of the points. The "
        f"marked point is on level {level:,}.",
        [*parts, *marker],
    )


def _height(n: int, level: float) -> float:
    return 97 - 95 * (level + 0.5 + 0.12 * (n <= LABELLED_UP_TO)) / (n + 1)


def _spacing(n: int) -> float:
    return 2 * _HALF / math.comb(n, n // 2)


@lru_cache(maxsize=8)
def _places(n: int) -> dict[int, Place]:
    return {
        x: (_CENTRE + (i - (len(row) - 1) / 2) * _spacing(n), _height(n, h))
        for h, row in enumerate(layout(n).levels)
        for i, x in enumerate(row.tolist())
    }


@lru_cache(maxsize=8)
def _small_cube(n: int) -> list[Part]:
    places = _places(n)
    parts: list[Part] = []
    if n <= LABELLED_UP_TO:
        lines = "".join(through([places[a], places[b]]) for a, b in edges(n).tolist())
        parts.append(Shape(f"edges {n}", lines, pen("faint", 1.4)))
        for x, (across, down) in places.items():
            parts.append(Shape(f"point {x}", dot((across, down)), disc("blue", (8, 9), 0.62)))
            parts.append(Words(f"bits {x}", bits(x, n), (across, down + 6.2)))
    else:
        width, height = 0.42 * _spacing(n), 36 / (n + 1)
        for h, row in enumerate(layout(n).levels):
            cells = (places[x] for x in row.tolist())
            path = "".join(box(a - width, d - height, a + width, d + height) for a, d in cells)
            parts.append(Shape(f"cells {n} {h}", path, wash("blue", 0.8), _sliver(n, h)))
    for h in range(n + 1):
        size = counted(math.comb(n, h), "point")
        name = f"level {h}" if h == n else str(h)
        parts.append(Words(f"level {h}", name, (0, _height(n, h)), "left", "muted"))
        parts.append(Words(f"size {h}", size, (_NOTES + 1, _height(n, h)), "left", "muted"))
    for x, at in places.items():
        ones = x.bit_count()
        parts.append(
            Spot(at, f"**{bits(x, n)}** has {counted(ones, 'one')}: level {ones}", point=x)
        )
    return parts


def _sliver(n: int, level: int) -> str:
    return box(_CENTRE, _height(n, level), _CENTRE, _height(n, level))


@lru_cache(maxsize=32)
def _large_cube(n: int) -> list[Part]:
    logs, belt = log_level_sizes(n), belt_of(n)
    top, bottom = _height(n, belt.high + 0.5), _height(n, belt.low - 0.5)
    everywhere = np.linspace(0, n, _CORNERS)
    digits = np.interp(
        everywhere, [*range(0, n, 1 + n // 600), n], np.r_[logs[: -1 : 1 + n // 600], 0]
    )
    notes = f"**{percent(belt.share)}** of all points, on levels {belt.low:,} to {belt.high:,}"
    bracket = [(_NOTES - 2, top), (_NOTES - 1, top), (_NOTES - 1, bottom), (_NOTES - 2, bottom)]
    return [
        Shape(
            "outline", _mirrored(n, everywhere, digits / logs.max()), wash("blue", 0.07, "faint")
        ),
        *_mass(n),
        Shape("bracket", through(bracket), pen("blue", 1.5)),
        Words("belt", notes, (_NOTES + 1, 50), "left", "blue", 22),
        Words("top", f"level {n:,}", (_NOTES + 1, 5), "left", "muted", 22),
        Words("bottom", "level 0", (_NOTES + 1, 97), "left", "muted"),
        Words(
            "outline",
            "outline: the same sizes, on a log scale",
            (_NOTES + 1, 80),
            "left",
            "muted",
            22,
        ),
        *(
            Spot((_CENTRE, _height(n, h)), f"Level **{h:,}** has {_size(n, h, logs[h])}.")
            for h in np.unique(np.rint(np.linspace(0, n, 41)).astype(int)).tolist()
        ),
    ]


def _mass(n: int) -> Iterator[Shape]:
    """Each level as wide as its share of the points."""
    logs = log_level_sizes(n)
    if n <= BARS_UP_TO:
        for h, width in enumerate((_HALF * np.exp(logs - logs.max())).tolist()):
            path = box(_CENTRE - width, _height(n, h + 0.42), _CENTRE + width, _height(n, h - 0.42))
            yield Shape(f"bar {h}", path, wash("blue", 0.8), _sliver(n, h))
    else:
        middle = np.rint(n / 2 + np.linspace(-2, 2, _CORNERS) * math.sqrt(n)).astype(int)
        widths = np.exp(logs[middle] - logs.max())
        yield Shape("mass", _mirrored(n, middle, widths), wash("blue", 0.8, "blue"))


def _mirrored(n: int, levels: Table, widths: Table) -> str:
    side = [
        (_HALF * w, _height(n, h)) for h, w in zip(levels.tolist(), widths.tolist(), strict=True)
    ]
    right, left = [(_CENTRE + w, y) for w, y in side], [(_CENTRE - w, y) for w, y in side[::-1]]
    return through(right + left) + "Z"


def _size(n: int, level: int, log_size: float) -> str:
    if log_size < 20:
        return counted(math.comb(n, level), "point")
    return f"about 10^{{{round(log_size / math.log(10)):,}}} points"
