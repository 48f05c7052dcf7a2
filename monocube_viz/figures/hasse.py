"""The cube as an SVG Hasse diagram. The area of each point's disc shows its value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.cube import Table, bits, dimension, edges
from monocube_viz.figures.chart import Json
from monocube_viz.figures.layout import MARGIN, NARROW, WIDE, Layout, layout
from monocube_viz.figures.style import RHO, Role, colour
from monocube_viz.figures.symbols import fill, legend_entry, outline, stroke
from monocube_viz.figures.text import counted

_LARGE = 10  # the radius from which a point has room for a ring and a badge
_GUTTER = 38  # room on the right for the tags of stripes
_WRITTEN_UP_TO = 5
_ALL_EDGES_UP_TO = 6
_SIZES = 24  # discs of one size share a path, which keeps a thousand points quick to draw


@dataclass(frozen=True)
class Mark:
    """Points, as indices or as one bool per point, outlined in a role's symbol."""

    points: ArrayLike
    role: Role
    label: str


@dataclass(frozen=True)
class Links:
    """Pairs of points joined by a line."""

    pairs: ArrayLike
    role: Role
    label: str


@dataclass(frozen=True)
class Stripe:
    """Shaded levels. The tag is written on each, so that colour is not the only signal."""

    levels: Sequence[int]
    role: Role
    label: str
    tag: str = ""


@dataclass(frozen=True)
class Hasse:
    """A table drawn on the cube. Up to n = 5, points carry their bits and their `texts`."""

    title: str
    summary: str
    values: Table = field(repr=False)
    role: Role = RHO
    label: str = ""
    full: float | None = None  # the value that fills a point; by default the largest
    texts: Sequence[str] | None = None
    selected: int | None = None
    marks: Sequence[Mark] = ()
    links: Sequence[Links] = ()
    stripes: Sequence[Stripe] = ()
    narrow: bool = False

    @cached_property
    def places(self) -> Layout:
        n = dimension(self.values)
        return layout(n, NARROW if self.narrow or n <= 4 else WIDE)  # narrow is legible on a phone

    def layers(self) -> list[str]:
        """The drawing from back to front. A move changes few layers, and only those are redrawn."""
        n, width = self.places.n, self.places.width
        return [
            "".join(self._stripes()),
            _backdrop(n, width),
            "".join(self._links()),
            _empty_points(n, width),
            *map("".join, (self._discs(), self._marks(), self._selection(), self._labels())),
        ]

    def frame(self, inside: str = "") -> str:
        """The SVG element around the layers."""
        box = f"0 0 {self._span} {self.places.height:g}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" text-anchor="middle" '
            f'font-size="13" stroke-linejoin="round">{inside}</svg>'
        )

    def svg(self) -> str:
        """The whole drawing, with colours that follow the page's theme."""
        return self.frame("".join(self.layers()))

    def payload(self) -> Json:
        """What the browser needs to show this figure and to tell which point was clicked."""
        legend = [legend_entry(self.label, self.role, "disc")] if self.label else []
        for items, part in (
            (self.marks, "badge" if self.places.radius >= _LARGE else "ring"),
            (self.links, "line"),
            (self.stripes, "shade"),
        ):
            legend += [legend_entry(item.label, item.role, part) for item in items if item.label]
        drawing: Json = {"frame": self.frame(), "layers": self.layers()}
        if self.selected is not None:
            drawing["xy"] = self.places.path
        return {"kind": "cube", "legend": legend, "drawing": drawing}

    def _repr_svg_(self) -> str:
        return self.svg()

    def _stripes(self) -> Iterator[str]:
        tags: dict[int, list[str]] = {}
        for stripe in self.stripes:
            box = f"h{self._span}v{self.places.row_height - 2:g}H0z"
            boxes = "".join(f"M0 {self.places.top_of(h) + 1:g}{box}" for h in stripe.levels)
            yield fill(boxes, stripe.role.colour, 0.11)
            for h in stripe.levels if stripe.tag else ():
                tags.setdefault(h, []).append(stripe.tag)
        for h, words in tags.items():
            middle = self.places.top_of(h) + self.places.row_height / 2 + 4
            for k, word in enumerate(words):
                y = middle + 13 * (k - (len(words) - 1) / 2)
                yield _text(
                    self.places.width + _GUTTER / 2 - 3, y, word, 'font-size="12"', halo=False
                )

    def _links(self) -> Iterator[str]:
        if self.selected is not None and self.places.n > _ALL_EDGES_UP_TO:
            around = [(self.selected, self.selected ^ 1 << i) for i in range(self.places.n)]
            yield stroke(_segments(self.places, around), Role("muted"), 1)
        for links in self.links:
            width = 2.6 if self.places.labelled else 1.6
            yield stroke(_segments(self.places, links.pairs), links.role, width, dashed=True)

    def _discs(self) -> Iterator[str]:
        shares = np.clip(self.values / (self.full or self.values.max() or 1), 0, 1)
        sizes = np.ceil(np.sqrt(shares) * _SIZES - 1e-9).astype(int)
        paint = f'style="stroke:{self.role.colour}" stroke-linecap="round"'
        yield f'<g {paint} opacity="{0.38 if self._written else 0.85}">'
        for size in np.flatnonzero(np.bincount(sizes)[1:]) + 1:
            centres = "h0".join(self.places.pens[sizes == size]) + "h0"
            diameter = 2 * self.places.radius * size / _SIZES
            yield f'<path d="{centres}" stroke-width="{diameter:.1f}"/>'
        yield "</g>"

    def _marks(self) -> Iterator[str]:
        radius = self.places.radius
        for mark in self.marks:
            points = np.asarray(mark.points)
            pens = self.places.pens[points if points.dtype == bool else points.astype(int)]
            if radius < _LARGE:
                shapes = _repeated(outline(mark.role.symbol, radius), pens)
                yield stroke(shapes, mark.role, 1.5 if radius > 5 else 0.9)
                continue
            # A large point has room for a ring, with the symbol as a badge clear of its text.
            yield stroke(_repeated(outline("circle", radius), pens), mark.role, 2.4)
            if mark.role.symbol != "circle":
                badges = _repeated(
                    f"m{radius:g} {-radius:g}" + outline(mark.role.symbol, 4.2), pens
                )
                yield fill(badges, mark.role.colour) + stroke(badges, mark.role, 1.8)

    def _selection(self) -> Iterator[str]:
        if self.selected is not None:
            ring = self.places.pens[self.selected] + outline("circle", self.places.radius + 3.5)
            yield stroke(ring, Role("ink"), 3)

    def _labels(self) -> Iterator[str]:
        places = self.places
        named = [self.selected] if self.selected is not None else []
        for point in range(len(self.values)) if places.labelled else named:
            x, y = places.xy[point].tolist()
            if self._written and self.texts is not None:
                yield _text(x, y + 4.6, self.texts[point], 'font-weight="600"', halo=False)
            x = min(max(x, 4.2 * places.n), self.places.width - 4.2 * places.n)
            weight = ' font-weight="700"' * (point == self.selected)
            font = f'font-family="ui-monospace,Menlo,Consolas,monospace"{weight}'
            yield _text(x, y + places.radius + 16, bits(point, places.n), font)

    @property
    def _span(self) -> int:
        return self.places.width + _GUTTER * any(stripe.tag for stripe in self.stripes)

    @property
    def _written(self) -> bool:
        return self.places.labelled and self.texts is not None


def relative_cube(title: str, summary: str, table: Table, role: Role, full: float) -> Hasse:
    """Probabilities, written as multiples of the uniform 2⁻ⁿ where there is room to write."""
    texts = None
    if dimension(table) <= _WRITTEN_UP_TO:
        scaled = (len(table) * table).tolist()
        texts = [f"{round(value, 2 if value < 1 else 1):g}" for value in scaled]
    return Hasse(title, summary, table, role, "mass × 2ⁿ", full, texts)


def counts_cube(
    counts: Table,
    selected: int | None = None,
    marks: Sequence[Mark] = (),
    links: Sequence[Links] = (),
) -> Hasse:
    """How often each point was sampled."""
    n, title = dimension(counts), f"Counts of {counted(int(counts.sum()), 'sample')}"
    summary = f"{np.count_nonzero(counts):,} of {len(counts):,} points were seen."
    if n <= 4:
        summary += " Counts: " + ", ".join(f"{bits(x, n)}: {c}" for x, c in enumerate(counts)) + "."
    texts = [str(c) for c in counts.tolist()] if counts.max() < 10**4 else None
    return Hasse(title, summary, counts, Role("muted"), "", None, texts, selected, marks, links)


def _text(x: float, y: float, words: str, attributes: str = "", halo: bool = True) -> str:
    paint = f"fill:{colour('ink')}"
    if halo:
        paint += f";stroke:{colour('surface')};stroke-width:3;paint-order:stroke"
    escaped = words.replace("&", "&amp;").replace("<", "&lt;")
    return f'<text x="{x:g}" y="{y:g}" style="{paint}" {attributes}>{escaped}</text>'


def _repeated(shape: str, pens: Table) -> str:
    return shape.join([*pens, ""])


def _segments(places: Layout, pairs: ArrayLike) -> str:
    ends = places.pens[np.asarray(pairs, int).reshape(-1, 2)]
    return "".join(start + "L" + end[1:] for start, end in ends)


@lru_cache(maxsize=32)
def _backdrop(n: int, width: int) -> str:
    places = layout(n, width)
    numbers = "".join(
        f'<text x="{MARGIN / 2}" y="{places.xy[level, 1].mean() + 4.5:.1f}">{h}</text>'
        for h, level in enumerate(places.levels)
    )
    scale = f'<g style="fill:{colour("muted")}"><text x="16" y="13">level</text>{numbers}</g>'
    if n > _ALL_EDGES_UP_TO:
        return scale
    return scale + stroke(_segments(places, edges(n)), Role("faint"), 1 if places.labelled else 0.6)


@lru_cache(maxsize=32)
def _empty_points(n: int, width: int) -> str:
    places = layout(n, width)
    if n > _ALL_EDGES_UP_TO:
        paint = f'style="stroke:{colour("faint")}" stroke-linecap="round" stroke-width="1.6"'
        return f'<path d="{"h0".join(places.pens)}h0" {paint}/>'
    rings = _repeated(outline("circle", places.radius), places.pens)
    return fill(rings, colour("surface")) + stroke(rings, Role("grey"), 0.8)
