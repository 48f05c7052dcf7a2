"""The tester's steps, its evidence, and its verdicts over many runs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from monocube_viz.core.cube import Table, bits, dimension
from monocube_viz.estimators.tester import MonotonicityCheck
from monocube_viz.figures.axes import Axis, level_axis, size_axis
from monocube_viz.figures.chart import Chart, across, bars, dots, line, upright
from monocube_viz.figures.hasse import (
    Hasse,
    Links,
    Mark,
    Tips,
    counts_cube,
    in_a_disc,
    relative_cube,
)
from monocube_viz.figures.runs import by_position
from monocube_viz.figures.style import (
    BAD,
    BOUND,
    DEFAULT_LEARNER,
    FOCUS,
    GUIDE,
    HISTOGRAM,
    NEUTRAL,
    PHI,
    RHO,
    F,
    Role,
)
from monocube_viz.figures.text import counted, greatest, levels_named, number, percent

EDGES_SHOWN = 40
VERDICTS = {
    "close to monotone": PHI,
    "not monotone": BAD,
    "undecided": NEUTRAL,
}
_GUESS = replace(HISTOGRAM, hue="ink")  # grey is lost on a bar


def distances_bar(check: MonotonicityCheck | None, true_gap: float | None = None) -> Chart:
    """The bounds of steps 2 and 3, and their sum against ε. With no check yet, only the axes."""
    empty = Chart(
        "Steps 2 and 3: two distances",
        "They wait for step 1.",
        Axis("", 0.4, 3.6, ticks={1: "step 2", 2: "step 3", 3: "sum"}),
        Axis("distance", 0, 1.05),
        [],
    )
    if check is None:
        return empty
    second, third = check.distance_to_learned, check.learned_to_monotone
    return replace(
        empty,
        summary=f"Step 2 gives {number(second)} and step 3 {number(third)}, against ε = "
        f"{number(check.epsilon)}.",
        layers=[
            bars([1, 3], [second, second], RHO, "bound on ρ to ρ̂"),
            bars([2, 3], [third, third], F, "ρ̂ to monotone", base=[0, second]),
            across(check.epsilon, BOUND, "ε"),
            *([] if true_gap is None else [dots([0.85], [true_gap], FOCUS, "true ρ to ρ̂")]),
            dots([1.15], [check.histogram_distance], _GUESS, "histogram's guess", size=11),
        ],
    )


def evidence_cube(counts: Table, check: MonotonicityCheck) -> Hasse:
    """The sample, with the steepest of the suspect edges if they amount to a violation."""
    cube, evidence = counts_cube(counts), check.evidence
    if not check.violation_found:
        return replace(cube, summary=f"{cube.summary} They show no violation.")
    steepest = evidence.edges[:EDGES_SHOWN]
    label = (
        "falling edges"
        if len(steepest) == len(evidence.edges)
        else f"{EDGES_SHOWN} steepest falling edges"
    )
    links = [Links(steepest, Role(BAD.hue), label)]
    return replace(cube, summary=f"{cube.summary} The {evidence}.", links=links)


def verdicts_chart(title: str, n: int, sizes: Sequence[int], verdicts: Sequence[str]) -> Chart:
    """The share of each verdict at each N, from results that arrive run by run."""
    columns = by_position(verdicts, len(sizes))
    shares = {name: [column.count(name) / len(column) for column in columns] for name in VERDICTS}
    ends = ", ".join(f"{name} {percent(values[-1])}" for name, values in shares.items() if values)
    layers = [
        line(sizes[: len(columns)], shares[verdict], role, verdict, True).explained(
            f"{column.count(verdict)} of {counted(len(column), 'run')}" for column in columns
        )
        for verdict, role in VERDICTS.items()
    ]
    return Chart(
        title,
        f"With the most samples so far: {ends or 'still to come'}.",
        size_axis(sizes),
        Axis("share of runs", -0.04, 1.04),
        [upright(2**n, GUIDE, "N = 2ⁿ"), *layers],
    )


def nearest_cube(masses: Table, nearest: Table) -> Hasse:
    """The nearest monotone distribution, in the units of the masses."""
    units, n = nearest * masses.sum(), dimension(masses)
    raised, lowered = units > masses + 1e-9, units < masses - 1e-9
    return Hasse(
        "A nearest monotone distribution, in the same units",
        f"{counted(raised.sum(), 'point')} raised. Lowered: "
        f"{', '.join(bits(int(x), n) for x in np.flatnonzero(lowered)) or 'none'}.",
        units,
        full=max(masses.max(), 3),
        texts=[in_a_disc(value) for value in units.round(9).tolist()],
        marks=[
            Mark(raised, Role("green", symbol="triangle-up"), "raised"),
            Mark(lowered, Role("red", symbol="triangle-down"), "lowered"),
        ],
        tips=Tips(lambda was, now: f"from {was} to **{number(now)}**", [masses, units.round(9)]),
    )


def estimate_cube(title: str, table: Table, role: Role = DEFAULT_LEARNER) -> Hasse:
    """A learned distribution."""
    top = int(table.argmax())
    summary = (
        f"No point is heavier than {bits(top, dimension(table))}, with mass {number(table[top])}."
    )
    return relative_cube(title, summary, table, role, table[top])


def level_masses_chart(seen: Table, learned: Table | None, role: Role, label: str) -> Chart:
    """A cube too large to draw, by its levels: the sample's, and any estimate's."""
    h = np.arange(len(seen))
    estimate = [] if learned is None else [line(h, learned, role, label, markers=True)]
    return Chart(
        "Mass on each level",
        f"The most observations, {percent(seen.max())}, are on {levels_named(greatest(seen))}.",
        level_axis(len(seen) - 1),
        Axis("mass", 0, max(0.5, 1.05 * seen.max())),
        [bars(h, seen, HISTOGRAM, "the sample"), *estimate],
    )
