"""Samples of Close and Far, and why they look alike."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.levels import level_shares
from monocube_viz.core.lower_bound import Close, birthday_bound, log2_samples_needed
from monocube_viz.core.samplers import Draws
from monocube_viz.figures.axes import Axis, size_axis
from monocube_viz.figures.chart import Chart, across, band, dots, line, raster, upright
from monocube_viz.figures.runs import spread_so_far
from monocube_viz.figures.style import BAD, BOUND, FOCUS, GUIDE, NEUTRAL, RHO, Look, Role
from monocube_viz.figures.text import counted, number

ROWS_SHOWN = 16


def samples_chart(draws: Draws, revealed: bool) -> Chart:
    """The first samples as rows of pixels; once revealed, with the bits that were forced to 1."""
    first = draws.first(min(ROWS_SHOWN, len(draws.subcubes)))
    ones = Role("faint") if revealed else NEUTRAL  # they fade behind the forced bits
    count, layers = len(first.subcubes), [raster(first.rows, ones, "a 1")]
    summary = f"{counted(count, 'row')} of {draws.n:,} bits, with {first.rows.sum():,} ones."
    if revealed:
        rows, columns = np.nonzero(first.corners)
        met = np.isin(rows, first.collisions)
        layers += [
            dots(columns[~met] + 1, rows[~met] + 1, RHO, "forced by its subcube", size=6),
            dots(columns[met] + 1, rows[met] + 1, BAD, "rows from the same subcube", size=8),
        ]
        summary += f" They hold {counted(len(first.collisions), 'collision')}."
    return Chart(
        "The samples" if count == len(draws.subcubes) else f"The first {count} samples",
        summary,
        Axis("coordinate", 0.5, draws.n + 0.5),
        Axis(
            "sample",
            count + 0.5,
            0.5,
            ticks={k: str(k) for k in range(1, count + 1, 1 + count // 7)},
        ),
        layers,
    )


def columns_chart(draws: Draws) -> Chart:
    """How often each coordinate is 1, against what fair coins would give."""
    shares, size = draws.rows.mean(axis=0), len(draws.subcubes)
    reach = math.sqrt(math.log(2 * draws.n / 0.05) / (2 * size))  # Hoeffding, over all coordinates
    high, coordinates = shares > 0.5 + reach, np.arange(1, draws.n + 1)
    return Chart(
        "Share of ones in each coordinate",
        f"Coordinates above the range of fair coins: {high.sum():,}.",
        Axis("coordinate", 0.5, draws.n + 0.5),
        Axis("share of the samples", 0, 1.03),
        [
            band(
                [0.5, draws.n + 0.5],
                max(0, 0.5 - reach),
                min(1, 0.5 + reach),
                NEUTRAL,
                "range of fair coins, at 95%",
            ),
            line(coordinates, shares, Role("muted"), "", width=0.8),
            dots(coordinates[high], shares[high], FOCUS, "above that range"),
        ],
    )


def weights_chart(close: Close, distance: float) -> Chart:
    """The law of |x| under Close and under the uniform distribution."""
    n = close.n
    low, high = math.ceil(n / 2 - 2 * math.sqrt(n)), min(n, int(n / 2 + 5 * math.sqrt(n)))
    shown, root = slice(low, high + 1), math.sqrt(n)
    z = (np.arange(low, high + 1) - n / 2) / root
    return Chart(
        "The weight of a sample",
        f"Close is shifted up by {number(close.weight / 2)}, at a distance of {number(distance)}.",
        Axis("(h − n/2) / √n", -2, 5),
        Axis("mass of level h × √n", 0, 1.2),
        [
            line(z, root * level_shares(n)[shown], NEUTRAL, "uniform"),
            line(z, root * close.profile.level_masses[shown], RHO, "Close, and Far too"),
        ],
    )


def birthday_chart(weight: int, most: int) -> Chart:
    """The most that any test can gain, against the number of samples."""
    halvings = np.arange(0, most + 0.1, 0.5)
    bounds = [birthday_bound(weight, int(2**k)) for k in halvings.tolist()]
    return Chart(
        "A bound on any test's advantage",
        f"It is under 1/3 up to 2 to the power {number(log2_samples_needed(weight))} samples.",
        Axis("log₂ of the number of samples", 0, most),
        Axis("advantage", -0.02, 1.03),
        [
            across(1 / 3, GUIDE, "right 2 times in 3"),
            line(halvings, bounds, BOUND, "birthday bound"),
        ],
    )


def excess_chart(
    sizes: Sequence[int], excesses: Mapping[Look, Sequence[float]], thresholds: Table, size: int
) -> Chart:
    """The mean weight of a sample, less n/2, against the threshold of the test."""
    layers = [
        upright(size, GUIDE, ""),
        line(sizes, thresholds, BOUND, "± threshold"),
        line(sizes, -thresholds, BOUND, ""),
    ]
    for look, results in excesses.items():
        layers += spread_so_far(sizes, results, *look)
    return Chart(
        "Mean weight, less n/2",
        f"At N = {size:,} the threshold is ±{number(thresholds[sizes.index(size)])}.",
        size_axis(sizes),
        Axis("excess", -1.2 * thresholds[0], 1.8 * thresholds[0]),
        layers,
    )
