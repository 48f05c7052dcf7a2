"""The cube's order and its levels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.cube import Table, bits, dimension, hamming_weights
from monocube_viz.core.levels import (
    level_averages,
    level_ceilings,
    level_masses,
    level_sizes,
    tail_sizes,
)
from monocube_viz.core.monotone import violating_edges
from monocube_viz.figures.axes import Axis, level_axis
from monocube_viz.figures.chart import Chart, bars, line
from monocube_viz.figures.hasse import Hasse, Links, Mark, Stripe, Tips
from monocube_viz.figures.style import ABOVE, BAD, BELOW, BOUND, NEUTRAL, RHO
from monocube_viz.figures.text import counted, greatest, levels_named, number, percent


def violation(masses: Table) -> str:
    """The first edge along which the mass falls, in words."""
    lower, upper = violating_edges(masses)[0].tolist()
    n = dimension(masses)
    return (
        f"the mass falls from {masses[lower]} at {bits(lower, n)} to {masses[upper]} at "
        f"{bits(upper, n)}"
    )


def lighter_above(masses: Table) -> tuple[tuple[int, int], str] | None:
    """In a monotone table, a point and a lighter one on a higher level, and that in words.

    Of the lightest points it names the last, which has none of the others above it.

    >>> lighter_above(np.arange(16) % 2)[0]  # 1000 and 0111
    (1, 14)
    """
    n = dimension(masses)
    levels = hamming_weights(n)
    for h in range(n):
        low, high = np.flatnonzero(levels == h), np.flatnonzero(levels > h)[::-1]
        if masses[low].max() > masses[high].min():
            pair = int(low[masses[low].argmax()]), int(high[masses[high].argmin()])
            heavy, light = (f"{bits(x, n)} (mass {masses[x]})" for x in pair)
            return pair, (
                f"{light} has more ones than {heavy}, yet it is less likely. Neither is above "
                "the other."
            )
    return None


def units_cube(
    masses: ArrayLike,
    selected: int | None = None,
    marks: Sequence[Mark] = (),
    links: Sequence[Links] = (),
    stripes: Sequence[Stripe] = (),
) -> Hasse:
    """Masses in whole units, with any edge that breaks monotonicity lit up."""
    table = np.asarray(masses)
    n, broken, total = dimension(table), violating_edges(table), table.sum()
    summary = f"The {n}-cube, with {counted(len(broken), 'edge')} along which the mass falls."
    if selected is not None:
        summary = f"Point {bits(selected, n)} has mass {table[selected]}. {summary}"
    if n <= 4:
        summary += " Masses: " + ", ".join(f"{bits(x, n)}: {m}" for x, m in enumerate(table)) + "."
    return Hasse(
        f"ρ, in units of 1/{total:,}" if total else "No mass anywhere",
        summary,
        table,
        full=max(table.max(), 3),
        texts=[str(units) for units in table.tolist()],
        selected=selected,
        marks=marks,
        links=[*links, Links(broken, BAD, "mass falls along this edge" if len(broken) else "")],
        stripes=stripes,
        tips=Tips(
            lambda m: f"mass **{m}** of {total:,} units = {number(m / (total or 1))}", [table]
        ),
    )


def order_cube(masses: Table, x: int) -> Hasse:
    """The points above and below x."""
    points = np.arange(len(masses))
    above = Mark((points & x == x) & (points != x), ABOVE, "above x")
    below = Mark((points & x == points) & (points != x), BELOW, "below x")
    return replace(units_cube(masses, x, [above, below]), label="mass")


def level_charts(rho: Table) -> list[Chart]:
    """Level size times level average is level mass, under the ceilings of Claim 6."""
    n = dimension(rho)
    h, sizes, masses = np.arange(n + 1), level_sizes(n), level_masses(rho)
    averages, tails, ceilings = level_averages(rho), tail_sizes(n), level_ceilings(n)
    size = Chart(
        "Size of each level",
        f"Level {n // 2} is a largest one, with {sizes.max():,} points; the top and bottom "
        "have one.",
        level_axis(n),
        Axis("points, C(n,h)", 0, 1.08 * sizes.max()),
        [bars(h, sizes, NEUTRAL, "").explained(f"C({n},{k}) = {sizes[k]:,}" for k in h)],
    )
    average = Chart(
        "× average mass of a point",
        f"The average goes from {number(averages[0])} at the bottom "
        f"to {number(averages[-1])} at the top.",
        level_axis(n),
        Axis("μ(h)", 2.0**-n / 300, 1.5, log=True),
        [
            line(h, averages, RHO, "μ(h)", markers=True),
            line(h, 1 / tails, BOUND, "ceiling 1/T_{h}"),
        ],
    )
    mass = Chart(
        "= mass of each level",
        f"The most mass, {percent(masses.max())}, is on {levels_named(greatest(masses))}.",
        level_axis(n),
        Axis("mass", 0, 1.03),
        [
            bars(h, masses, RHO, "mass of ρ").explained(
                f"level {k}: {sizes[k]:,} × {number(averages[k])} = {number(masses[k])}" for k in h
            ),
            line(h, ceilings, BOUND, "ceiling q_{h}").explained(
                f"q_{{{k}}} = {sizes[k]:,} / {tails[k]:,} = {number(ceilings[k])}" for k in h
            ),
        ],
    )
    return [size, average, mass]
