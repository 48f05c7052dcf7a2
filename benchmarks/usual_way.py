"""The baselines: the course's own figures, drawn with matplotlib or as stock FigureWidgets."""

import base64
import json
import re

import numpy as np

from monocube_viz import lessons
from monocube_viz.core.cube import bits, edges
from monocube_viz.figures.chart import Chart
from monocube_viz.figures.hasse import Hasse
from monocube_viz.figures.style import PALETTE


def final_view(lesson: str, panel: str, values: dict):
    described = lessons.start(lesson).live[panel].panel
    *_, view = described.views(described.state_from(values))
    return view


def light(role) -> str:
    return PALETTE[role.hue][0]


def plain(text: str) -> str:
    return re.sub(r"[_^]\{(.*?)\}", r"\1", text)


def draw_chart(axes, chart: Chart) -> None:
    for layer in chart.layers:
        trace, style = layer.trace or {}, {"color": light(layer.role), "label": plain(layer.label)}
        if trace.get("type") == "heatmap":
            shape = [int(size) for size in trace["z"]["shape"].split(",")]
            pixels = np.frombuffer(base64.b64decode(trace["z"]["bdata"]), np.uint8)
            axes.imshow(pixels.reshape(shape), aspect="auto", interpolation="nearest")
        elif trace.get("type") == "bar":
            axes.bar(trace["x"], trace["y"], bottom=trace.get("base"), **style)
        elif "fill" in trace:
            axes.fill(trace["x"], trace["y"], alpha=0.2, **style)
        elif trace:
            pen = "o" * ("markers" in trace["mode"]) + "-" * ("lines" in trace["mode"])
            axes.plot(trace["x"], trace["y"], pen, **style)
        for shape in layer.shapes:
            if shape["type"] == "path":
                for start, end in re.findall(r"M(.*?),0L(.*?),", shape["path"]):
                    axes.axvspan(float(start), float(end), alpha=0.16, color=style["color"])
            elif "yref" in shape:
                axes.axvline(shape["x0"], **style)
            else:
                axes.axhline(shape["y0"], **style)
    for name, axis in (("x", chart.x), ("y", chart.y)):
        scale = "log" if axis.log else "linear"
        settings = {"scale": scale, "lim": (axis.low, axis.high), "label": plain(axis.title)}
        axes.set(**{name + key: value for key, value in settings.items()})


def draw_cube(axes, cube: Hasse) -> None:
    from matplotlib.collections import LineCollection

    places, n = cube.places, cube.places.n
    xy = places.xy * [1, -1]
    if n <= 6:
        axes.add_collection(LineCollection(xy[edges(n)], colors="lightgrey"))
    for links in cube.links:
        pairs = np.asarray(links.pairs, int).reshape(-1, 2)
        axes.add_collection(LineCollection(xy[pairs], colors=light(links.role)))
    for stripe in cube.stripes:
        for h in stripe.levels:
            top = -places.top_of(h)
            axes.axhspan(top - places.row_height, top, alpha=0.1, color=light(stripe.role))
    areas = places.radius**2 * cube.values / (cube.full or cube.values.max() or 1)
    axes.scatter(*xy.T, s=areas, color=light(cube.role), label=cube.label)
    for mark in cube.marks:
        points = np.asarray(mark.points)
        chosen = xy[points if points.dtype == bool else points.astype(int)]
        axes.scatter(*chosen.T, facecolors="none", edgecolors=light(mark.role), label=mark.label)
    for point in range(len(xy)) if places.labelled else ():
        axes.text(*xy[point], f"{cube.texts[point] if cube.texts else ''}\n{bits(point, n)}")
    axes.axis("off")


def show(view) -> None:
    import matplotlib.pyplot as plt

    _, row = plt.subplots(1, len(view.figures), figsize=(10.4, 3.8), squeeze=False)
    for axes, figure in zip(row[0], view.figures, strict=True):
        (draw_chart if isinstance(figure, Chart) else draw_cube)(axes, figure)
        axes.set_title(plain(figure.title))
        if axes.get_legend_handles_labels()[0]:
            axes.legend(loc="upper right")
    plt.show()
    print(view.caption)


def interact_through(lesson: str, states: list[tuple[str, dict]]) -> None:
    """One `interact` slider, whose positions are the states that the course's page went through."""
    import ipywidgets

    ipywidgets.interact(
        lambda move: show(final_view(lesson, *states[move])),
        move=ipywidgets.IntSlider(0, 0, len(states) - 1),
    )


def figure_widget(figure: Chart | Hasse):
    import plotly.graph_objects as go

    if isinstance(figure, Chart):
        return go.FigureWidget(
            json.loads(re.sub(r"var\(.*?,(#\w+)\)", r"\1", json.dumps(figure.plotly())))
        )
    x, y = figure.places.xy.T
    return go.FigureWidget(go.Scatter(x=x, y=-y, mode="markers", marker_color=1.0 * figure.values))


def show_figure_widgets(lesson: str, most: int = 4) -> None:
    """The lesson's first figures. With many more, stock Voila fails to show them all."""
    from IPython.display import display

    shown = 0
    for panel in lessons.start(lesson).live:
        for figure in final_view(lesson, panel, {}).figures:
            display(figure_widget(figure))
            if (shown := shown + 1) == most:
                return
