"""A picture of keyed shapes. The browser moves each shape from where it was in the last frame.

Positions are percentages of the picture's width and height, from its top left. The picture
stretches to its page, while lines, discs and words keep their proportions, so it reads on a phone.
"""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from monocube_viz.figures.chart import Json
from monocube_viz.figures.style import colour
from monocube_viz.figures.text import rich

Place = tuple[float, float]

_ACROSS, _DOWN = 7.2, 4.0  # pixels to the percent, where no page gives the size
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


@dataclass(frozen=True)
class Shape:
    """A path and its CSS. One that is new in a frame comes from the path `start`."""

    key: str
    path: str
    style: str
    start: str = ""


@dataclass(frozen=True)
class Words:
    """A label, centred on y. It wraps within `room`. A `wide` one is left out on a narrow page."""

    key: str
    text: str
    at: Place
    align: Literal["left", "center", "right"] = "center"
    hue: str = "ink"
    room: float = 100
    wide: bool = False


@dataclass(frozen=True)
class Spot:
    """A place that shows its working, and its `trail`, under the pointer. A click picks `point`."""

    at: Place
    tip: str
    trail: Sequence[Shape] = ()
    point: int | None = None


Part = Shape | Words | Spot


@dataclass(frozen=True)
class Scene:
    """Shapes from back to front, words over them, and perhaps an algorithm with one line lit."""

    title: str
    summary: str
    parts: Sequence[Part] = field(repr=False)
    code: Sequence[str] = ()
    lit: int = -1

    def payload(self) -> Json:
        """What the browser needs to show this figure."""
        drawing = {
            "shapes": [_row(part) for part in self.parts if isinstance(part, Shape)],
            "words": [vars(w) | {"text": rich(w.text)} for w in self.parts if isinstance(w, Words)],
            "spots": [
                vars(spot) | {"tip": rich(spot.tip), "trail": [_row(part) for part in spot.trail]}
                for spot in self.parts
                if isinstance(spot, Spot)
            ],
            "code": [rich(line) for line in self.code],
            "lit": self.lit,
        }
        return {"kind": "scene", "legend": [], "drawing": drawing}

    def svg(self) -> str:
        """The picture at one fixed size, for a notebook that is read without its kernel."""
        paths = "".join(
            f'<path d="{part.path}" style="{part.style}" vector-effect="non-scaling-stroke"/>'
            for part in self.parts
            if isinstance(part, Shape)
        )
        paths = re.sub(
            r"min\((\S+?)cqw,(\S+?)cqh\)",
            lambda room: f"{min(float(room[1]) * _ACROSS, float(room[2]) * _DOWN):.1f}",
            paths,
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {100 * _ACROSS:g} '
            f'{100 * _DOWN:g}" font-family="sans-serif" font-size="15"><svg viewBox="0 0 100 100" '
            f'preserveAspectRatio="none" fill="none" stroke-linecap="round">{paths}</svg>'
            f"{''.join(_text(part) for part in self.parts if isinstance(part, Words))}</svg>"
        )


def through(places: Iterable[Place]) -> str:
    """The path that joins the places.

    >>> through([(0, 0), (50, 1 / 3)])
    'M0 0L50 0.3333'
    """
    return "M" + "L".join(f"{x:.4g} {y:.4g}" for x, y in places)


def box(left: float, top: float, right: float, bottom: float) -> str:
    """The path of a rectangle."""
    return through([(left, top), (right, top), (right, bottom), (left, bottom)]) + "Z"


def dot(at: Place) -> str:
    """A path with no length to speak of, which `disc` paints."""
    return f"M{at[0]:.4g} {at[1]:.4g}h.01"


def disc(hue: str, room: Place, scale: float = 1, opacity: float = 1) -> str:
    """Paint for a `dot`: the largest disc that fits this width and height, times `scale`."""
    across = f"min({room[0] * scale:.3g}cqw,{room[1] * scale:.3g}cqh)"
    return f"stroke:{colour(hue)};stroke-width:{across};opacity:{opacity:.3g}"


def pen(hue: str, width: float = 1, dash: str = "none", opacity: float = 1) -> str:
    """Paint for a line, with its width and dashes in pixels."""
    return f"stroke:{colour(hue)};stroke-width:{width};stroke-dasharray:{dash};opacity:{opacity}"


def wash(hue: str, opacity: float = 1, edge: str = "") -> str:
    """Paint for an area."""
    outline = edge and f";stroke:{colour(edge)}"
    return f"fill:{colour(hue)};fill-opacity:{opacity}{outline}"


def _text(words: Words) -> str:
    lines = textwrap.wrap(re.sub("<.*?>", "", rich(words.text)), int(words.room))
    x, y = words.at[0] * _ACROSS, words.at[1] * _DOWN + 13 - 8 * len(lines)
    paint = f'text-anchor="{_ANCHORS[words.align]}" style="fill:{colour(words.hue)}"'
    return "".join(
        f'<text x="{x:.0f}" y="{y + 16 * k:.0f}" {paint}>{line}</text>'
        for k, line in enumerate(lines)
    )


def _row(shape: Shape) -> list[str]:
    return [shape.key, shape.path, shape.style, shape.start]
