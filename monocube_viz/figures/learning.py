"""Estimates beside the truth, and their error as the sample grows."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from monocube_viz.core.cube import Table, dimension
from monocube_viz.core.levels import level_averages
from monocube_viz.estimators.learn import LEARNERS
from monocube_viz.figures.axes import Axis, level_axis, size_axis
from monocube_viz.figures.chart import Chart, Layer, across, bars, line, upright
from monocube_viz.figures.hasse import Hasse, relative_cube
from monocube_viz.figures.runs import spread, spread_so_far
from monocube_viz.figures.style import (
    BOUND,
    DEFAULT_LEARNER,
    FOCUS,
    GUIDE,
    HISTOGRAM,
    MLE,
    NEUTRAL,
    PHI,
    PHI_HAT,
    RHO,
    Look,
    Role,
    spare_role,
)
from monocube_viz.figures.text import counted, number

_LIFT_AXIS = Axis("estimate × 2ⁿ", 0, 4)
_LOOKS = {
    "histogram": (HISTOGRAM, "histogram"),
    "fixed": (PHI_HAT, "subcube, depth L"),
    "paper": (replace(PHI_HAT, dash="9 4", symbol="diamond"), "subcube, the paper's schedule"),
    "subcube": (replace(PHI_HAT, dash="", symbol="square"), "subcube, depths from the data"),
    "mle": (MLE, "monotone MLE (not the paper's)"),
    "auto": (DEFAULT_LEARNER, "default learner (not the paper's)"),
}


def learner_styles(others: Iterable[str] = ()) -> dict[str, Look]:
    """A look and a plain-text label for every built-in learner, and for these others.

    >>> learner_styles(["mine"])["mine"]
    (Role(hue='amber', dash='', symbol='diamond'), 'mine')
    """
    unstyled = [name for name in dict.fromkeys([*others, *LEARNERS]) if name not in _LOOKS]
    return _LOOKS | {name: (spare_role(k), name) for k, name in enumerate(unstyled)}


def small_cube(title: str, table: Table, role: Role, full: float) -> Hasse:
    """One of three cubes that stand side by side on one scale."""
    summary = (
        f"{np.count_nonzero(table):,} of {len(table):,} points have mass; "
        f"the heaviest has {number(table.max())}."
    )
    return replace(relative_cube(title, summary, table, role, full), label="")


def convergence_chart(
    n: int, sizes: Sequence[int], errors: Mapping[Look, Sequence[float]], floor: float = 0
) -> Chart:
    """Each learner's error against N, from results that arrive run by run."""
    layers: list[Layer] = [upright(2**n, GUIDE, "N = 2ⁿ")]
    layers += [across(floor, PHI, "bias floor of depth L")] if floor else []
    ends = []
    for (role, label), results in errors.items():
        layers += spread_so_far(sizes, results, role, label)
        if last := results[len(sizes) - 1 :: len(sizes)]:
            ends.append(f"{label} {number(float(np.mean(last)))}")
    return Chart(
        "Error against the number of samples",
        f"Mean errors at N = {sizes[-1]:,}: {'; '.join(ends) or 'still to come'}.",
        size_axis(sizes),
        Axis("total variation error", 0.003, 1.1, log=True, growth=1),
        layers,
    )


def ranked_candidates_chart(averages: Table, level: int) -> Chart:
    """On a uniform truth: the candidates at one point, in units of 2⁻ⁿ."""
    ranked, count = np.sort(averages), len(averages)
    places = 1 + np.arange(count)
    return Chart(
        f"The candidates at one point of level {level}",
        f"{counted(count, 'candidate')}, from {number(ranked[0])} to {number(ranked[-1])}.",
        Axis("candidates, least first", 0.3, count + 0.7, ticks={1: "1", count: str(count)}),
        _LIFT_AXIS,
        [
            bars(places[:-1], ranked[:-1], NEUTRAL, "average frequency"),
            bars(places[-1:], ranked[-1:], PHI_HAT, "their maximum, φ̂(x)"),
            across(1, RHO, "the truth, ρ"),
        ],
    )


def lift_chart(estimates: Sequence[Table]) -> Chart:
    """On a uniform truth: the average of φ̂ on every level, over several runs."""
    n = dimension(estimates[0])
    by_level = 2**n * np.array([level_averages(estimate) for estimate in estimates])
    return Chart(
        "The average of φ̂ on each level",
        f"It peaks at {number(by_level.mean(axis=0).max())} times the truth.",
        level_axis(n),
        _LIFT_AXIS,
        [across(1, RHO, "the truth, ρ"), *spread(np.arange(n + 1), by_level, PHI_HAT, "φ̂")],
    )


def sublinear_charts(n: int, most: int) -> list[Chart]:
    """2ⁿ / 2^(n^(1/5)), as a share of the cube and as a number."""
    dimensions = np.geomspace(2, most, 80)
    saved, digits = dimensions**0.2, dimensions * math.log10(2)
    axis, here = Axis("dimension n", 2, most, log=True), upright(n, GUIDE, f"n = {n:,}")
    return [
        Chart(
            "As a share of the cube, it vanishes",
            f"At n = {n:,} it is 1 part in {number(2**n**0.2)}.",
            axis,
            Axis("samples ÷ points", 0, 1.03),
            [here, across(1, BOUND, "2ⁿ"), line(dimensions, 2**-saved, FOCUS, "2ⁿ / 2^{⁵√n}")],
        ),
        Chart(
            "Its number of digits hardly changes",
            f"At n = {n:,} it has {1 + int((n - n**0.2) * math.log10(2)):,} digits.",
            axis,
            Axis("log₁₀ of the sample size", 0.2, 1.2 * digits[-1], log=True),
            [
                here,
                line(dimensions, digits, BOUND, "2ⁿ"),
                line(dimensions, digits - saved * math.log10(2), FOCUS, "2ⁿ / 2^{⁵√n}"),
                line(dimensions, 3 * np.log10(dimensions), NEUTRAL, "n³, for scale"),
            ],
        ),
    ]
