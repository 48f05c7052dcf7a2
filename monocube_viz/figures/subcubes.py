"""Subcubes under a point, good and bad levels, and the error they cause."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from monocube_viz.core.cube import Points, Table, bits, dimension, edges
from monocube_viz.core.depths import depth_schedule, level_depths
from monocube_viz.core.levels import level_ceilings
from monocube_viz.core.subcubes import Candidates
from monocube_viz.figures.axes import Axis, level_axis
from monocube_viz.figures.chart import Chart, across, bars, dots, line, shade, upright
from monocube_viz.figures.hasse import Hasse, Links, Mark, Stripe, Tips, relative_cube
from monocube_viz.figures.runs import spread
from monocube_viz.figures.style import BAD, BOUND, FOCUS, GUIDE, NEUTRAL, PHI, PHI_HAT, RHO, F, Role
from monocube_viz.figures.text import counted, greatest, levels_named, listed, number, rounded


def subcube_overlay(points: Points, label: str) -> tuple[list[Mark], list[Links]]:
    """The corners and edges of one subcube."""
    inner = points[edges(dimension(points))]
    return [Mark(points, PHI, label)], [Links(inner, Role(PHI.hue), "")]


def level_stripes(slacky: Sequence[int], bad: Table) -> list[Stripe]:
    """Slacky levels, and the bad levels in their shadow."""
    return [
        Stripe(slacky, F, "slacky level", "slacky"),
        Stripe(np.flatnonzero(bad).tolist(), BAD, "bad level", "bad"),
    ]


def shadow_cube(
    rho: Table, f: Table, phi: Table, slacky: Sequence[int], bad: Table, subcube: Points
) -> Hasse:
    """ρ with its bad levels shaded, and one subcube under the selected point."""
    n = dimension(rho)
    summary = (
        f"The subcube from {bits(subcube[-1], n)} up to {bits(subcube[0], n)} is outlined. "
        f"Slacky levels: {listed(slacky)}. Bad levels: {listed(np.flatnonzero(bad))}."
    )
    marks, links = subcube_overlay(subcube, "the subcube on show")
    return replace(
        relative_cube("ρ, and a subcube under x", summary, rho, RHO, rho.max()),
        selected=int(subcube[0]),
        marks=marks,
        links=links,
        stripes=level_stripes(slacky, bad),
        tips=Tips(
            lambda *sides: "f = {}, φ = **{}**, ρ = {} (× 2⁻ⁿ)".format(*map(number, sides)),
            [rounded(len(rho) * table) for table in (f, phi, rho)],
        ),
    )


def candidates_chart(candidates: Candidates, shown: int, rho: Table, f: Table) -> Chart:
    """The average of ρ on each candidate subcube, between f(x) and ρ(x)."""
    n, x, unit = candidates.n, int(candidates.points[0, 0]), len(rho)
    averages = unit * candidates.averages
    places, winner = 1 + np.arange(len(averages)), candidates.winner
    names = {k + 1.0: bits(y, n) for k, y in enumerate(candidates.bottoms.tolist())}
    step, won = -(-len(names) // (30 // (n + 1))), np.isin(places - 1, greatest(averages))
    size = candidates.points.shape[1]
    working = np.array(
        [
            f"from {y}: {number(size * mean)} / {size} = {number(mean)}"
            for y, mean in zip(names.values(), averages, strict=True)
        ]
    )
    return Chart(
        f"The candidates under x = {bits(x, n)}",
        f"The best of {counted(len(averages), 'subcube')} averages {number(averages[winner])}.",
        Axis(
            "bottom point y", 0.3, len(names) + 0.7, ticks=dict([*names.items()][step // 2 :: step])
        ),
        Axis("average on [y, x] × 2ⁿ", 0, 1.12 * unit * rho.max()),
        [
            bars(places[~won], averages[~won], NEUTRAL, "").explained(working[~won]),
            bars(places[won], averages[won], PHI, "the best, φ(x)").explained(working[won]),
            dots([shown + 1], [averages[shown]], FOCUS, "on show"),
            across(unit * rho[x], RHO, "ρ(x)"),
            across(unit * f[x], F, "f(x)"),
        ],
    )


def depths_chart(n: int, peak: int, deepest: int, scheduled: bool) -> Chart:
    """One depth for all levels, and the schedule that falls above the middle."""
    h = np.arange(n + 1)
    plans = [level_depths(n, peak), level_depths(n, depth_schedule(n, peak))]
    used, other = plans[scheduled], plans[not scheduled]
    return Chart(
        "Depth on each level",
        f"The depths, from level 0 up, are {', '.join(map(str, used))}.",
        level_axis(n),
        Axis("depth d", 0, deepest + 0.3),
        [
            bars(h, used, NEUTRAL, "schedule" if scheduled else "constant"),
            line(h, other, BOUND, "constant" if scheduled else "schedule", steps=True),
        ],
    )


def error_by_level_chart(bias: Table, noise: Table, top: float) -> Chart:
    """Each level's bias, with its noise stacked on it."""
    h = np.arange(len(bias))
    return Chart(
        "Error on each level",
        f"Bias plus noise is greatest, {number((bias + noise).max())}, on "
        f"{levels_named(greatest(bias + noise))}.",
        level_axis(len(bias) - 1),
        Axis("sum over the level", 0, top),
        [
            bars(h, bias, PHI, "bias, ρ − φ"),
            bars(h, noise, PHI_HAT, "noise, |φ̂ − φ|", width=0.4, base=bias),
        ],
    )


def error_by_depth_chart(bias: Table, noise: Table, error: Table, chosen: int) -> Chart:
    """Bias against noise as the depth grows. `noise` and `error` have one row per run."""
    depths = np.arange(len(bias))
    return Chart(
        "Error at each depth",
        f"The mean error is least at depth {listed(greatest(-error.mean(axis=0)))}.",
        Axis("depth L", -0.3, len(bias) - 0.7, ticks={d: str(d) for d in range(len(bias))}),
        Axis("sum over the cube", 0, 2),
        [
            upright(chosen, GUIDE, ""),
            line(depths, bias, PHI, "bias", markers=True),
            *spread(depths, noise, PHI_HAT, "noise"),
            *spread(depths, error, FOCUS, "|φ̂ − ρ|"),
        ],
    )


def charge_charts(weights: Table, level: int, spoilt: Table, top: float) -> list[Chart]:
    """The levels that one slacky level would spoil, and the weight that this earns it."""
    n = len(weights) - 1
    h, ceilings, axis = np.arange(n + 1), level_ceilings(n), level_axis(n)
    return [
        Chart(
            f"What level {level} would cost if it were slacky",
            f"It would spoil {levels_named(h[spoilt])}.",
            axis,
            Axis("ceiling q_{h} on the level's mass", 0, 1.03),
            [
                bars(h[spoilt], ceilings[spoilt], BAD, "spoilt", width=0.9),
                line(h, ceilings, BOUND, "q_{h}"),
            ],
        ),
        Chart(
            "The weight that each level is given",
            f"Level {level} has weight {number(weights[level])}.",
            axis,
            Axis("weight R_{h}", 0, top),
            [
                shade([(level - 0.5, level + 0.5)], NEUTRAL, f"level {level}"),
                line(h, weights, Role(F.hue), "R_{h}", steps=True),
            ],
        ),
    ]
