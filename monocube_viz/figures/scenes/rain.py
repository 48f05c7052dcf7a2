"""Samples fall on two copies of the cube: the histogram keeps its holes, and φ̂ fills them."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from monocube_viz.core.cube import Table, bits, dimension
from monocube_viz.figures.layout import layout
from monocube_viz.figures.scene import Part, Place, Scene, Shape, Spot, Words, disc, dot
from monocube_viz.figures.text import counted, number

_HALF, _TOP, _BOTTOM = 23.5, 15, 98
_RING = 0.74  # of a point's room, so that a disc can show an estimate well above the truth
_SIDES = {"histogram": (25, "grey", "muted"), "subcube estimate": (75, "plum", "plum")}


def rain_scene(rho: Table, counts: Table, estimate: Table) -> Scene:
    """A ring is as large as the true mass of its point, and a disc as the estimate."""
    tables = dict(zip(_SIDES, (counts / counts.sum(), estimate), strict=True))
    holes = {name: int(np.count_nonzero(rho[table == 0])) for name, table in tables.items()}
    parts = [
        part for name in _SIDES for part in _side(name, rho, counts, tables[name], holes[name])
    ]
    return Scene(
        "Rings are true probabilities, dots are samples, and discs are what was learned",
        f"Of the {np.count_nonzero(rho)} points that have mass, the histogram gives none to "
        f"{holes['histogram']}, and the subcube estimate to {holes['subcube estimate']}.",
        parts,
    )


@lru_cache(maxsize=2)
def _places(n: int) -> tuple[dict[int, Place], Place]:
    """Where the points lie, left or right of a centre, and the room that each has."""
    rows = [
        (h, row.tolist())
        for h, level in enumerate(layout(n).levels)
        for row in np.array_split(level, max(1, round(math.sqrt(len(level)) / 2.2)))
    ]
    widest = max(len(row) for _, row in rows)
    across, down = 2 * _HALF / widest, (_BOTTOM - _TOP) / (len(rows) + 0.4 * n)
    places = {
        x: ((i - (len(row) - 1) / 2) * across, _BOTTOM - (r + 0.5 + 0.4 * h) * down)
        for r, (h, row) in enumerate(rows)
        for i, x in enumerate(row)
    }
    return places, (across, down * 1.15)


def _side(name: str, rho: Table, counts: Table, table: Table, holes: int) -> Iterator[Part]:
    (centre, hue, ink), n = _SIDES[name], dimension(rho)
    offsets, room = _places(n)
    places = {x: (centre + across, down) for x, (across, down) in offsets.items()}
    sizes = np.sqrt(np.stack([rho, table]) / rho.max()) * _RING
    yield Words(name, f"**{name}**", (centre, 3), hue=ink)
    yield Words(f"{name} holes", counted(holes, "hole"), (centre, 9), hue=ink)
    for size in np.unique(sizes[0]).tolist():
        dots = "".join(dot(places[x]) for x in np.flatnonzero(sizes[0] == size).tolist())
        yield Shape(
            f"{name} rim {size}", dots, disc("blue" if size else "faint", room, size or 0.16)
        )
        yield Shape(f"{name} hole {size}", dots, disc("surface", room, 0.86 * size))
    for x in np.flatnonzero(rho + table).tolist():
        paint = disc(hue, room, min(sizes[1, x], 1), 0.6)
        yield Shape(f"{name} disc {x}", dot(places[x]), paint)
    for x in np.flatnonzero(counts).tolist():
        sky = dot((places[x][0], _TOP - 3))
        yield Shape(f"{name} sample {x}", dot(places[x]), disc("ink", room, 0.24), sky)
    for x, at in places.items():
        seen = f"seen {counted(counts[x], 'time')}" if counts[x] else "never seen"
        yield Spot(
            at,
            f"**{bits(x, n)}**, {seen}. Truth {number(rho[x])}, estimate **{number(table[x])}**.",
        )
