"""The cube as an SVG Hasse diagram. The depth of each point's colour shows its value."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.cube import Table, bits, dimension, edges
from monocube_viz.figures.chart import Json
from monocube_viz.figures.layout import LETTER, LINE, MARGIN, WIDTH, Layout, layout
from monocube_viz.figures.style import RHO, Role, colour
from monocube_viz.figures.symbols import fill, legend_entry, outline, stroke
from monocube_viz.figures.text import counted, number, rich, rounded

_GUTTER = 46  # room on the right for the tags of stripes
_FONT, _DIGIT = 14, 9.4  # the size of all text, and the width of a bold digit
_MOST_WRITTEN = 4  # characters in a disc
_SHADES = 24  # points of one shade share a path, which keeps a thousand of them quick to draw


@dataclass(frozen=True)
class Tips:
    """The working that a hover shows: `say` is called with a point's entry in each table."""

    say: Callable[..., str]
    tables: Sequence[Table]

    def payload(self) -> Json:
        """Each distinct tip once, and for each point the position of its own."""
        positions: dict[tuple[float, ...], int] = {}
        facts = zip(*(table.tolist() for table in self.tables), strict=True)
        of = [positions.setdefault(each, len(positions)) for each in facts]
        tips = rich("\n".join(self.say(*each) for each in positions))
        return {"tips": tips.split("\n"), "of": of}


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
    tips: Tips | None = None

    @cached_property
    def places(self) -> Layout:
        return layout(dimension(self.values))

    def layers(self) -> list[str]:
        """The drawing from back to front. A move changes few layers, and only those are redrawn."""
        n, links = self.places.n, "".join(self._links())
        return [
            "".join(self._stripes()),
            _backdrop(n),
            "" if self.places.cells else links,
            _empty_points(n),
            "".join(self._shades()),
            links if self.places.cells else "",
            *map("".join, (self._marks(), self._selection(), self._labels())),
        ]

    def frame(self, inside: str = "") -> str:
        """The SVG element around the layers."""
        box = f"0 0 {self._span} {self.places.height:g}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" text-anchor="middle" '
            f'font-size="{_FONT}" stroke-linejoin="round">{inside}</svg>'
        )

    def svg(self) -> str:
        """The whole drawing, with colours that follow the page's theme."""
        return self.frame("".join(self.layers()))

    def payload(self) -> Json:
        """What the browser needs to show this figure and to tell which point is meant."""
        places = self.places
        is_flat = np.isin(self.values, (0, self.values.max())).all()
        swatch = self._paint, "bar" if is_flat else "ramp"
        legend = [legend_entry(self.label, *swatch)] if self.label else []
        for items, part in (
            (self.marks, "badge" if places.labelled else "marker"),
            (self.links, "line"),
            ([stripe for stripe in self.stripes if not stripe.tag], "shade"),
        ):
            legend += [legend_entry(item.label, item.role, part) for item in items if item.label]
        tips = self.tips or Tips(number, [rounded(self.values)])
        hover = {"xy": places.path, "radius": places.radius, "selected": self.selected}
        drawing = {"frame": self.frame(), "layers": self.layers(), "hover": hover | tips.payload()}
        if self.selected is not None:
            drawing["xy"] = places.path
        return {"kind": "cube", "legend": legend, "drawing": drawing}

    def _repr_svg_(self) -> str:
        return self.svg()

    def _stripes(self) -> Iterator[str]:
        tops, heights = self.places.tops, self.places.heights
        tags: dict[int, list[Stripe]] = {}
        for stripe in self.stripes:
            boxes = (
                f"M0 {tops[h] + 1:g}h{self._span}v{heights[h] - 2:g}H0z" for h in stripe.levels
            )
            yield fill("".join(boxes), stripe.role.colour, 0.11)
            for h in stripe.levels if stripe.tag else ():
                tags.setdefault(h, []).append(stripe)
        for h, stripes in tags.items():
            shown = stripes[: int(heights[h] // (LINE + 2))]
            for k, stripe in enumerate(shown):
                y = tops[h] + heights[h] / 2 + 5 + (LINE + 2) * (k - (len(shown) - 1) / 2)
                yield _text(WIDTH + _GUTTER / 2, y, stripe.tag, hue=stripe.role.text_hue)

    def _links(self) -> Iterator[str]:
        if self.selected is not None and self.places.cells:
            around = [(self.selected, self.selected ^ 1 << i) for i in range(self.places.n)]
            yield stroke(_segments(self.places, around), Role("muted"), 0.8)
        for links in self.links:
            width = 2.6 if self.places.labelled else 1.4 if np.size(links.pairs) < 200 else 0.3
            yield stroke(_segments(self.places, links.pairs), links.role, width, dashed=True)

    def _shades(self) -> Iterator[str]:
        shares = np.clip(self.values / (self.full or self.values.max() or 1), 0, 1)
        shades = np.ceil(shares**0.7 * _SHADES - 1e-9).astype(int)
        deepest = 0.5 if self._written else 1  # a number must stay legible on it
        for shade in np.flatnonzero(np.bincount(shades)[1:]) + 1:
            opacity = deepest * (0.16 + 0.84 * shade / _SHADES)
            yield _points(self.places, shades == shade, self._paint.colour, opacity)

    def _marks(self) -> Iterator[str]:
        radius = self.places.radius
        for mark in self.marks:
            points = np.asarray(mark.points)
            pens = self.places.pens[points if points.dtype == bool else points.astype(int)]
            if not self.places.labelled:
                shapes = _repeated(outline(mark.role.symbol, min(0.5 * radius, 3.6)), pens)
                yield stroke(shapes, Role("surface"), 0.55 * radius**0.8) + fill(
                    shapes, mark.role.colour
                )
                yield stroke(shapes, mark.role, 0.3 * radius**0.8)
                continue
            # A large point has room for a ring, with the symbol as a badge clear of its text.
            yield stroke(_repeated(outline("circle", radius), pens), mark.role, 2.4)
            if mark.role.symbol != "circle":
                corner = f"m{0.85 * radius:.1f} {-0.85 * radius:.1f}"
                badges = _repeated(corner + outline(mark.role.symbol, 3.6), pens)
                yield fill(badges, mark.role.colour) + stroke(badges, mark.role, 1.8)

    def _selection(self) -> Iterator[str]:
        if self.selected is not None:
            ring = self.places.pens[self.selected] + outline("circle", self.places.radius + 2.5)
            yield stroke(ring, Role("ink"), 3)

    def _labels(self) -> Iterator[str]:
        places, monospaced = self.places, 'font-family="ui-monospace,Menlo,Consolas,monospace"'
        if not places.labelled:
            if self.selected is not None:
                words = f"x = {bits(self.selected, places.n)}"
                yield _text(WIDTH - LETTER * len(words) / 2 - 2, 14, words, monospaced)
            return
        chord = 1.72 * places.radius
        for point, words in enumerate(self.texts or () if self._written else ()):
            x, y = places.xy[point].tolist()
            is_tight = _DIGIT * (len(words) - words.count(".") / 2) > chord
            squeeze = f' textLength="{chord:.1f}" lengthAdjust="spacingAndGlyphs"' * is_tight
            yield _text(x, y + 5, words, f'font-weight="600"{squeeze}')
        half = LETTER * places.n / 2
        for h, level in enumerate(places.levels):
            is_crowded = places.is_crowded(h)
            for k, point in enumerate(level.tolist()):
                x, y = places.xy[point].tolist()
                clear = places.radius + 2 * (point == self.selected)  # of its ring
                y += -clear - 3 if is_crowded and k % 2 else clear + LINE - 1
                weight = ' font-weight="700"' * (point == self.selected)
                x = min(x, WIDTH - half - 1)
                yield _text(x, y, bits(point, places.n), monospaced + weight, "muted", halo=True)

    @property
    def _paint(self) -> Role:
        return Role("muted") if self.role.hue == "grey" else self.role  # empty cells are grey

    @property
    def _span(self) -> int:
        return WIDTH + _GUTTER * any(stripe.tag for stripe in self.stripes)

    @cached_property
    def _written(self) -> bool:
        return self.places.labelled and 0 < max(map(len, self.texts or [""])) <= _MOST_WRITTEN


def relative_cube(title: str, summary: str, table: Table, role: Role, full: float) -> Hasse:
    """Probabilities, written as multiples of the uniform 2⁻ⁿ where there is room to write."""
    size, texts = len(table), None
    if layout(dimension(table)).labelled:
        texts = [in_a_disc(value) for value in (size * table).tolist()]
    tips = Tips(
        lambda times: f"mass {number(times / size, 2)} = **{number(times, 2)}** × 2⁻ⁿ",
        [rounded(size * table, 2)],
    )
    return Hasse(title, summary, table, role, "mass × 2ⁿ", full, texts, tips=tips)


def in_a_disc(value: float) -> str:
    """A number from 0 to 999 in three characters. Only 0 is written as 0.

    >>> [in_a_disc(value) for value in (0, 0.001, 0.618, 2.29, 31.4)]
    ['0', '≈0', '.62', '2.3', '31']
    """
    if 0 < value < 0.005:
        return "≈0"
    return f"{round(value, 2 if value < 1 else 1 if value < 10 else 0):g}".replace("0.", ".")


def counts_cube(
    counts: Table,
    selected: int | None = None,
    marks: Sequence[Mark] = (),
    links: Sequence[Links] = (),
) -> Hasse:
    """How often each point was sampled."""
    n, total = dimension(counts), counted(int(counts.sum()), "sample")
    summary = f"{np.count_nonzero(counts):,} of {len(counts):,} points were seen."
    if n <= 4:
        summary += " Counts: " + ", ".join(f"{bits(x, n)}: {c}" for x, c in enumerate(counts)) + "."
    return Hasse(
        f"Counts of {total}",
        summary,
        counts,
        Role("muted"),
        texts=[str(count) for count in counts.tolist()],
        selected=selected,
        marks=marks,
        links=links,
        tips=Tips(lambda count: f"**{count:,}** of {total}", [counts]),
    )


def _text(
    x: float, y: float, words: str, attributes: str = "", hue: str = "ink", halo: bool = False
) -> str:
    paint = f"fill:{colour(hue)}"
    if halo:
        paint += f";stroke:{colour('surface')};stroke-width:2.5;paint-order:stroke"
    escaped = words.replace("&", "&amp;").replace("<", "&lt;")
    return f'<text x="{x:g}" y="{y:g}" style="{paint}" {attributes}>{escaped}</text>'


def _repeated(shape: str, pens: Table) -> str:
    return shape.join([*pens, ""])


def _points(places: Layout, chosen: Table | slice, paint: str, opacity: float = 1) -> str:
    """Discs or cells, each as the cap of a line of no length: the shortest way to write them."""
    cap, width = ("square", 2 * places.radius - 1) if places.cells else ("round", 2 * places.radius)
    return (
        f'<path d="{_repeated("h0", places.pens[chosen])}" style="stroke:{paint}" '
        f'stroke-linecap="{cap}" stroke-width="{width:g}" stroke-opacity="{opacity:.2f}"/>'
    )


def _segments(places: Layout, pairs: ArrayLike) -> str:
    ends = places.pens[np.asarray(pairs, int).reshape(-1, 2)]
    return "".join(start + "L" + end[1:] for start, end in ends)


@lru_cache(maxsize=16)
def _backdrop(n: int) -> str:
    places = layout(n)
    scale = _text(18, 14, "level", hue="muted") + "".join(
        _text(MARGIN / 2 - 2, places.xy[level, 1].mean() + 5, str(h), hue="muted")
        for h, level in enumerate(places.levels)
    )
    if places.cells:
        return scale
    return scale + stroke(_segments(places, edges(n)), Role("faint"), 1 if n < 5 else 0.6)


@lru_cache(maxsize=16)
def _empty_points(n: int) -> str:
    places = layout(n)
    if places.cells:
        return _points(places, slice(None), colour("grid"))
    rings = _repeated(outline("circle", places.radius), places.pens)
    return fill(rings, colour("surface")) + stroke(rings, Role("grey"), 0.8)
