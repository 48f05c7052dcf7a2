"""Covered points, and estimates of the support's size."""

from collections.abc import Sequence

import numpy as np

from monocube_viz.core.cube import Table, sum_beneath
from monocube_viz.estimators.support import SupportSize
from monocube_viz.figures.axes import Axis, size_axis
from monocube_viz.figures.chart import Chart, across, band, line, upright
from monocube_viz.figures.hasse import Hasse, Mark, Tips
from monocube_viz.figures.runs import spread
from monocube_viz.figures.style import BAD, BOUND, FOCUS, GUIDE, HISTOGRAM, PHI, PHI_HAT, RHO, Role
from monocube_viz.figures.text import counted, number

SHARE_AXIS = Axis("share of the cube", 0, 1.04, growth=0)
CHAO = Role("red", "12 3 2 3 2 3", "triangle-down")


def covering_cube(seen: Table, covered: Table, support: Table) -> Hasse:
    """The samples, what they cover, and the support that they miss."""
    missed = support & ~covered
    return Hasse(
        "Samples cover the points above them",
        f"{counted(seen.sum(), 'point')} seen, {covered.sum():,} covered, {missed.sum():,} missed.",
        0.6 * covered,
        PHI_HAT,
        "covered",
        full=1,
        marks=[Mark(seen, FOCUS, "sampled"), Mark(missed, BAD, "in the support, not covered")],
        tips=Tips(_covered_by, [sum_beneath(seen), support]),
    )


def estimates_chart(
    sizes: Sequence[int], reached: int, runs: Table, expected: Sequence[float], truth: float
) -> Chart:
    """`runs` holds, by run and size, the covered, distinct and Chao1 shares."""
    count = sizes.index(reached) + 1
    covered, distinct, chao = np.moveaxis(runs[:, :count], 2, 0)
    return Chart(
        "Three estimates as samples arrive",
        f"At N = {reached:,} the mean shares are: covered {number(covered[:, -1].mean())}, "
        f"distinct {number(distinct[:, -1].mean())}, Chao1 {number(chao[:, -1].mean())}; truth "
        f"{number(truth)}.",
        size_axis(sizes),
        SHARE_AXIS,
        [
            upright(reached, GUIDE, ""),
            across(truth, RHO, "true support"),
            line(sizes, expected, PHI, "expected cover"),
            *spread(sizes[:count], distinct, HISTOGRAM, "distinct"),
            *spread(sizes[:count], chao, CHAO, "Chao1"),
            *spread(sizes[:count], covered, PHI_HAT, "covered"),
        ],
    )


def good_points_cube(support: Table, good: Table) -> Hasse:
    """The support, with the points that have too little of it beneath them crossed out."""
    bad = support & ~good
    summary = f"{counted(good.sum(), 'good point')}, and {counted(bad.sum(), 'bad one')}."
    marks = [Mark(bad, BAD, "bad point")]
    tips = Tips(lambda k: f"support points at or below it: **{k:,}**", [sum_beneath(support)])
    return Hasse("The support", summary, 0.7 * good, RHO, "good point", 1, marks=marks, tips=tips)


def miss_chart(sizes: Sequence[int], good: Table, bad: Table, bound: Table, size: int) -> Chart:
    """The chance that the hardest good point, and the hardest bad point, are not covered."""
    here = sizes.index(size)
    for_good = f"up to {number(good[here])} for a good one" if len(good) else "no point is good"
    return Chart(
        "Chance that a point is missed",
        f"At N = {size:,} it is up to {number(bad[here])} for a bad point, and {for_good}.",
        size_axis(sizes),
        Axis("probability", -0.02, 1.03),
        [
            upright(size, GUIDE, ""),
            line(sizes, bad, BAD, "hardest bad point", markers=True),
            *([line(sizes, good, RHO, "hardest good point", markers=True)] if len(good) else []),
            line(sizes, bound, BOUND, "bound for good points"),
        ],
    )


def probes_chart(sizes: Sequence[int], found: Sequence[SupportSize], truth: float) -> Chart:
    """The share of random probes that were covered, with its interval."""
    reached, shares = sizes[: len(found)], [each.share for each in found]
    low, high = np.transpose([each.interval for each in found])
    return Chart(
        f"Probing a cube of 2^{{{found[0].n}}} points",
        f"At N = {reached[-1]:,} the share is {number(shares[-1])}; the truth is {number(truth)}.",
        size_axis(sizes),
        SHARE_AXIS,
        [
            across(truth, RHO, "true support"),
            band(reached, low, high, PHI_HAT, "95% interval for the covered share"),
            line(reached, shares, PHI_HAT, "probes covered", markers=True),
        ],
    )


def _covered_by(seen_beneath: int, in_support: bool) -> str:
    if seen_beneath:
        return f"**covered** by {counted(seen_beneath, 'sampled point')} at or below it"
    return "**missed**: no sample lies at or below it" if in_support else "outside the support"
