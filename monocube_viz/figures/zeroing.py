"""Slack, and the zeroing process step by step."""

from dataclasses import replace

import numpy as np

from monocube_viz.core.cube import Table, bits, dimension, hamming_weights
from monocube_viz.core.levels import level_averages
from monocube_viz.core.slack import slack, slacky_levels
from monocube_viz.core.structure import Zeroing
from monocube_viz.figures.axes import Axis, level_axis
from monocube_viz.figures.chart import Chart, across, bars, dots, line, shade
from monocube_viz.figures.hasse import Hasse, Links, Mark, Stripe, Tips, relative_cube
from monocube_viz.figures.order import units_cube
from monocube_viz.figures.style import BOUND, FOCUS, NEUTRAL, PHI_HAT, RHO, F
from monocube_viz.figures.text import apart, levels_named, listed, number, percent, rounded


def points_beneath(x: int) -> list[int]:
    """The points one step down from x."""
    return [x ^ 1 << i for i in range(x.bit_length()) if x >> i & 1]


def beneath_cube(masses: Table, x: int) -> Hasse:
    """The points one step down from x, with the heaviest of them singled out."""
    beneath = sorted(points_beneath(x), key=lambda y: -masses[y])
    marks = [Mark(beneath[:1], FOCUS, "heaviest point one step down")]
    return units_cube(masses, x, marks, [Links([(y, x) for y in beneath], FOCUS, "")])


def slack_cube(masses: Table, x: int | None = None) -> Hasse:
    """The slack of every point, in the units of the masses."""
    slacks, slacky = slack(masses), slacky_levels(masses)
    here = "" if x is None else f"Point {bits(x, dimension(masses))} has slack {slacks[x]}. "
    return Hasse(
        "Its slack, in the same units",
        f"{here}Slacky levels: {listed(slacky)}.",
        slacks,
        F,
        full=max(masses.max(), 3),
        texts=[str(units) for units in slacks.tolist()],
        selected=x,
        stripes=[Stripe(slacky, F, "slacky level", "slacky")],
        tips=Tips(lambda m, s: f"slack {m} − {m - s} = **{s}**", [masses, slacks]),
    )


def process_cube(zeroing: Zeroing[Table], done: int) -> Hasse:
    """f once the lowest `done` levels have been dealt with."""
    n, f = zeroing.n, zeroing.after(done - 1)
    kept = [h for h in zeroing.slacky_levels if h < done]
    cube = relative_cube(
        "f now",
        f"Levels kept so far: {listed(kept)}. Points lowered: {np.count_nonzero(f < zeroing.rho)}.",
        f,
        F,
        zeroing.rho.max(),
    )
    label = "has slack" if done >= n else "slack so far"
    found = Mark((slack(f) > 0) & (hamming_weights(n) <= done), FOCUS, label)
    return replace(
        cube,
        marks=[found] if n <= 6 else [],
        stripes=[
            Stripe(kept, F, "kept", "kept"),
            Stripe([done] * (done <= n), FOCUS, "next", "next"),
        ],
        tips=Tips(
            lambda *sides: "ρ = {}, f = **{}**, slack {} (× 2⁻ⁿ)".format(*map(number, sides)),
            [rounded(len(f) * table) for table in (zeroing.rho, f, slack(f))],
        ),
    )


def slack_chart(zeroing: Zeroing[Table], done: int) -> Chart:
    """The average slack of each level, as the process finds it, against its threshold."""
    n = zeroing.n
    h, unit = np.arange(n + 1), 2**n
    own = unit * level_averages(slack(zeroing.rho))
    found = unit * np.exp(zeroing.log_average_slack)
    thresholds = unit * np.exp(zeroing.log_thresholds)
    standing = (h == done) | (h < done) & zeroing.kept
    zeroed = (h < done) & ~zeroing.kept
    working = np.array(
        [
            "{}, against a threshold of {}".format(*apart(*pair))
            for pair in zip(found, thresholds, strict=True)
        ]
    )
    return Chart(
        "Slack and threshold",
        f"Kept so far: {levels_named(h[(h < done) & zeroing.kept])}. "
        f"Zeroed: {levels_named(h[zeroed & (found > 0)])}.",
        level_axis(n),
        Axis(
            "average slack × 2ⁿ",
            2e-3,
            2 * max(unit / 4, unit * zeroing.rho.max()),
            log=True,
            growth=0,
        ),
        [
            shade([(done - 0.5, done + 0.5)] * (done <= n), NEUTRAL, ""),
            bars(h[standing], found[standing], F, "slack of f").explained(working[standing]),
            bars(h[zeroed], found[zeroed], NEUTRAL, "zeroed").explained(working[zeroed]),
            line(h, thresholds, BOUND, "threshold", steps=True),
            dots(h, own, RHO, "slack of ρ"),
        ],
    )


def budget_chart(zeroing: Zeroing[Table], done: int) -> Chart:
    """The two running totals that the lemma bounds, each as a share of its bound."""
    h = np.arange(done)
    lost = zeroing.removed_by_level.cumsum()[:done] / zeroing.zeta
    spent = (zeroing.weights * zeroing.kept).cumsum()[:done]
    return Chart(
        "The two budgets",
        f"{percent(lost.max(initial=0))} of ζ is lost, "
        f"and the kept weight is {number(spent.max(initial=0))}.",
        level_axis(zeroing.n),
        Axis("% of the budget used", -3, 106),
        [
            across(100, BOUND, "limit"),
            line(h, 100 * lost, NEUTRAL, "mass lost", markers=True),
            line(h, 100 * spent, F, "weight kept", markers=True),
        ],
    )


def two_sides_charts(zeroing: Zeroing[Table], estimate: Table) -> list[Chart]:
    """The proof's f and the learner's φ̂, each beside ρ."""
    n, rho = zeroing.n, zeroing.rho
    h, unit = np.arange(n + 1), 2**n
    axis = Axis("level average × 2ⁿ", 0, 1.15 * unit * rho.max())
    true = line(h, unit * level_averages(rho), RHO, "ρ")
    proof = line(h, unit * level_averages(zeroing.table), F, "f", markers=True, steps=True)
    learnt = line(h, unit * level_averages(estimate), PHI_HAT, "estimate", True)
    return [
        Chart(
            "The proof: made from ρ and ζ",
            f"f keeps {percent(zeroing.table.sum())} of the mass.",
            level_axis(n),
            axis,
            [true, proof],
        ),
        Chart(
            "The learner: made from samples alone",
            f"The estimate differs from ρ by {number(np.abs(estimate - rho).sum())} in all.",
            level_axis(n),
            axis,
            [true, learnt],
        ),
    ]
