"""Charts as plain plotly specifications. Importing plotly would cost each visitor seconds."""

import math
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.figures.style import Role, colour
from monocube_viz.figures.symbols import legend_entry
from monocube_viz.figures.text import power, rich

Json = dict[str, Any]

MOST_POINTS = 400


@dataclass(frozen=True)
class Axis:
    """An axis with a fixed range, so that it stays still while a slider moves."""

    title: str
    low: float
    high: float
    log: bool = False
    ticks: dict[float, str] | None = None

    def spec(self) -> Json:
        ends = [math.log10(end) if self.log else float(end) for end in (self.low, self.high)]
        spec: Json = {
            "title": {"text": rich(self.title)},
            "type": "log" if self.log else "linear",
            "range": ends,
            "fixedrange": True,
            "gridcolor": colour("grid"),
            "linecolor": colour("faint"),
            "zeroline": False,
            "nticks": 7,
            "exponentformat": "power",
        }
        if ticks := self.ticks or (self.log and _log_ticks(*ends)):
            spec |= {"tickvals": _numbers(list(ticks)), "ticktext": list(ticks.values())}
        return spec


def level_axis(n: int) -> Axis:
    """The levels 0 to n of a small cube."""
    return Axis("level h", -0.6, n + 0.6, ticks={h: str(h) for h in range(0, n + 1, 1 + n // 11)})


def size_axis(sizes: Sequence[int]) -> Axis:
    """Sample sizes that are powers of two."""
    shown = sizes[:: 1 + len(sizes) // 8]
    ticks = {float(N): f"{N:,}" if N < 10**4 else power(2, N.bit_length() - 1) for N in shown}
    return Axis("samples N", sizes[0] / 1.25, sizes[-1] * 1.25, log=True, ticks=ticks)


@dataclass(frozen=True)
class Layer:
    """One thing drawn on a chart. It has a line in the legend if it has a label."""

    label: str
    role: Role
    swatch: tuple[str, ...]
    trace: Json | None = None
    shapes: Sequence[Json] = ()


@dataclass(frozen=True)
class Chart:
    """Layers on two axes. The summary says in words what the picture shows."""

    title: str
    summary: str
    x: Axis
    y: Axis
    layers: Sequence[Layer] = field(repr=False)

    def plotly(self) -> Json:
        """The data and layout that plotly.js draws."""
        layout = {
            "xaxis": self.x.spec(),
            "yaxis": self.y.spec(),
            "shapes": [shape for layer in self.layers for shape in layer.shapes],
            "font": {"color": colour("muted")},
            "paper_bgcolor": colour("surface"),
            "plot_bgcolor": colour("surface"),
            "barmode": "overlay",
            "dragmode": False,
            "showlegend": False,
        }
        return {"data": [layer.trace for layer in self.layers if layer.trace], "layout": layout}

    def payload(self) -> Json:
        """What the browser needs to show this figure."""
        legend = [legend_entry(a.label, a.role, *a.swatch) for a in self.layers if a.label]
        return {"kind": "chart", "legend": legend, "drawing": self.plotly()}


def line(
    x: ArrayLike,
    y: ArrayLike,
    role: Role,
    label: str,
    markers: bool = False,
    steps: bool = False,
    width: float = 2.4,
) -> Layer:
    """A curve, thinned if it has more points than a screen can show."""
    xs, ys = np.asarray(x), np.asarray(y)
    kept = thinned(ys)
    pen = _pen(role, width) | {"shape": "hvh" if steps else "linear"}
    trace = _trace("scatter", xs[kept], ys[kept], label) | {"mode": "lines", "line": pen}
    if markers:
        trace |= {"mode": "lines+markers", "marker": _marker(role, 7)}
    return Layer(label, role, ("line", "marker") if markers else ("line",), trace)


def dots(x: ArrayLike, y: ArrayLike, role: Role, label: str, size: float = 9) -> Layer:
    """Separate markers."""
    trace = _trace("scatter", x, y, label) | {"mode": "markers", "marker": _marker(role, size)}
    return Layer(label, role, ("marker",), trace)


def bars(
    x: ArrayLike,
    y: ArrayLike,
    role: Role,
    label: str,
    width: float = 0.7,
    base: ArrayLike | None = None,
) -> Layer:
    """Bars of height y, standing on `base` if it is given."""
    paint = {"marker": {"color": role.colour}, "opacity": 0.8, "width": width}
    trace = _trace("bar", x, y, label) | paint
    if base is not None:
        trace["base"] = _numbers(base)
    return Layer(label, role, ("bar",), trace)


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, role: Role, label: str = "") -> Layer:
    """The region between two curves."""
    xs, lows, highs = np.broadcast_arrays(x, low, high)
    kept = thinned(highs)
    around = np.r_[xs[kept], xs[kept][::-1]], np.r_[highs[kept], lows[kept][::-1]]
    paint = {"fill": "toself", "fillcolor": role.colour, "opacity": 0.2, "hoverinfo": "skip"}
    trace = _trace("scatter", *around, label) | paint | {"mode": "none"}
    return Layer(label, role, ("shade",), trace)


def raster(bits: ArrayLike, role: Role, label: str) -> Layer:
    """Rows of zeros and ones as pixels. Rows and columns count from 1."""
    pixels = np.asarray(bits, np.uint8)
    rows, columns = pixels.shape
    packed = {
        "dtype": "u1",
        "bdata": b64encode(pixels.tobytes()).decode(),
        "shape": f"{rows},{columns}",
    }
    paint = {"colorscale": [[0, colour("surface")], [1, role.colour]], "zmin": 0, "zmax": 1}
    trace = {
        "type": "heatmap",
        "z": packed,
        "x0": 1,
        "y0": 1,
        "showscale": False,
        "hoverinfo": "skip",
    }
    return Layer(label, role, ("bar",), trace | paint)


def upright(x: float, role: Role, label: str) -> Layer:
    """A vertical line across the chart."""
    return _rule({"x0": float(x), "x1": float(x), "yref": "paper", "y0": 0, "y1": 1}, role, label)


def across(y: float, role: Role, label: str) -> Layer:
    """A horizontal line across the chart."""
    return _rule({"y0": float(y), "y1": float(y), "xref": "paper", "x0": 0, "x1": 1}, role, label)


def shade(spans: Sequence[tuple[float, float]], role: Role, label: str) -> Layer:
    """Vertical stripes behind the data, one for each (from, to)."""
    path = "".join(f"M{a:.9g},0L{b:.9g},0L{b:.9g},1L{a:.9g},1Z" for a, b in spans)
    paint = {"fillcolor": role.colour, "opacity": 0.16, "line": {"width": 0}, "layer": "below"}
    shape = {"type": "path", "path": path, "yref": "paper"} | paint
    return Layer(label, role, ("shade",), shapes=[shape] if path else [])


def runs(chosen: ArrayLike) -> list[tuple[float, float]]:
    """The spans that cover each run of chosen levels.

    >>> runs([True, False, True, True])
    [(-0.5, 0.5), (1.5, 3.5)]
    """
    changes = np.flatnonzero(np.diff(np.r_[False, np.asarray(chosen, bool), False])) - 0.5
    return [(start, end) for start, end in changes.reshape(-1, 2).tolist()]


def thinned(values: ArrayLike) -> Any:
    """Indices of about MOST_POINTS values that keep the ends and each stretch's extremes."""
    y = np.asarray(values)
    if len(y) <= MOST_POINTS:
        return np.arange(len(y))
    width = -(-2 * len(y) // MOST_POINTS)
    stretches = np.pad(y, (0, -len(y) % width), mode="edge").reshape(-1, width)
    starts = width * np.arange(len(stretches))
    chosen = np.zeros(len(y), bool)
    chosen[np.r_[0, starts + stretches.argmin(1), starts + stretches.argmax(1), -1]] = True
    return np.flatnonzero(chosen)


def _trace(kind: str, x: ArrayLike, y: ArrayLike, label: str) -> Json:
    points = {"x": _numbers(x), "y": _numbers(y)}
    return {"type": kind, "name": rich(label), "hoverinfo": "x+y"} | points


def _marker(role: Role, size: float) -> Json:
    return {"color": role.colour, "symbol": role.symbol, "size": size}


def _pen(role: Role, width: float) -> Json:
    dash = ",".join(f"{length}px" for length in role.dash.split()) or "solid"
    return {"color": role.colour, "width": width, "dash": dash}


def _rule(ends: Json, role: Role, label: str) -> Layer:
    return Layer(label, role, ("line",), shapes=[{"type": "line", "line": _pen(role, 1.6)} | ends])


def _numbers(values: ArrayLike) -> list[float]:
    return [float(f"{value:.7g}") for value in np.asarray(values, float).tolist()]


def _log_ticks(low: float, high: float) -> dict[float, str]:
    stride = 1 + int(high - low) // 7
    factors = (1, 2, 5) if high - low < 2.5 else (1,)
    exponents = range(math.floor(low / stride) * stride, math.floor(high) + 1, stride)
    plain = low >= -3.5 and high < 5
    return {
        k * 10.0**e: f"{k * 10.0**e:,g}" if plain else f"{k}×" * (k > 1) + power(10, e)
        for e in exponents
        for k in factors
    }
