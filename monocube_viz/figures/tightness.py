"""The worst bias, and the floor under every learner. Both results are this project's own."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from monocube_viz.core.cube import Table, bits, dimension
from monocube_viz.core.guarantee import Guarantee
from monocube_viz.core.levels import level_averages
from monocube_viz.core.tightness import binary_entropy, error_floors, informed_guess, level_pairs
from monocube_viz.figures.axes import Axis, level_axis, size_axis
from monocube_viz.figures.chart import Chart, Layer, across, band, bars, dots, line
from monocube_viz.figures.hasse import Hasse, Links, Mark, Stripe
from monocube_viz.figures.runs import spread_so_far
from monocube_viz.figures.style import (
    BAD,
    BOUND,
    FOCUS,
    GUIDE,
    NEUTRAL,
    PHI,
    RHO,
    Look,
    Role,
    colour,
)
from monocube_viz.figures.text import counted, greatest, number, percent, roughly

LOWEST_SHARE = -60
OURS = "ours, unrefereed"
PAPERS_ROUTE: Look = Role("plum", "", "triangle-up"), "by 2√S, the paper's route"
OUR_ROUTE: Look = PHI, f"by the exact bias B ({OURS})"
INSIDER: Look = Role("blue", "2 3", "circle"), "insider, who knows all but the coins"


def _threshold_axis(n: int) -> Axis:
    return replace(level_axis(n), title="threshold k")


def contest_chart(biases: Table, yours: float) -> Chart:
    """The bias of every threshold, and then that of the reader's own distribution."""
    n, best = len(biases) - 1, greatest(biases)[0]
    names = {float(k): str(k) for k in range(n + 1)} | {n + 1.5: "ρ"}
    return Chart(
        "Your ρ against the thresholds",
        f"The threshold k = {best} loses {percent(biases[best])}, and ρ loses {percent(yours)}.",
        Axis("threshold k", -0.6, n + 2.1, ticks=names),
        Axis("bias, Σ(ρ − φ)", 0, 0.8),
        [
            bars(np.arange(n + 1), biases, NEUTRAL, "B_{k}, uniform on |x| ≥ k"),
            bars([n + 1.5], [yours], RHO, "your ρ"),
            across(biases[best], BOUND, f"worst bias B ({OURS})"),
        ],
    )


def stack_charts(rho: Table, weights: Table, biases: Table, chosen: int) -> list[Chart]:
    """The level averages as a pile of slabs, one for each threshold, and what each slab loses."""
    n = dimension(rho)
    k, tops = np.arange(n + 1), 2**n * level_averages(rho)
    others = k != chosen
    return [
        Chart(
            "The level averages, as a stack of slabs",
            f"The averages rise from {number(tops[0])} to {number(tops[-1])}.",
            level_axis(n),
            Axis("μ(h) × 2ⁿ", 0, 1.05 * tops[-1]),
            [
                _slabs(tops, k[others], NEUTRAL, "other slabs"),
                _slabs(tops, k[~others], RHO, f"slab {chosen}"),
            ],
        ),
        Chart(
            "The mass of each slab, and the share that φ loses of it",
            f"Slab {chosen} holds {percent(weights[chosen])} of the mass, and loses "
            f"{percent(biases[chosen])} of that.",
            _threshold_axis(n),
            Axis("share", 0, 1.03),
            [
                bars(k[others], weights[others], NEUTRAL, "mass w_{k}"),
                bars([chosen], [weights[chosen]], RHO, ""),
                line(k, biases, PHI, "share lost, B_{k}", markers=True),
                across(float(weights @ biases), BOUND, "weighted mean"),
            ],
        ),
    ]


def _slabs(tops: Table, starts: Table, role: Role, label: str) -> Layer:
    """For each start k, a box from level k to the last, between the heights of k − 1 and k."""
    bottoms, end = np.append(0, tops), len(tops) - 0.5
    paint = {"fillcolor": role.colour, "opacity": 0.8, "line": {"color": colour("surface")}}
    boxes = [
        {"type": "rect", "x0": k - 0.5, "x1": end, "y0": float(bottoms[k]), "y1": float(tops[k])}
        for k in starts.tolist()
    ]
    return Layer(label, role, ("bar",), shapes=[box | paint for box in boxes])


def two_bounds_chart(peaks: Sequence[int], loose: Table, exact: Table) -> Chart:
    """2√S and the exact worst bias, against the peak depth."""
    return Chart(
        "What the bias can be, at each peak depth",
        f"At depth {peaks[0]}, 2√S is {number(loose[0])} and B is {number(exact[0])}.",
        Axis("peak depth L", peaks[0] / 1.15, peaks[-1] * 1.15, log=True),
        Axis("bias, Σ(ρ − φ)", 3e-4, 200, log=True),
        [
            band([peaks[0] / 1.15, peaks[-1] * 1.15], 1, 200, NEUTRAL, "says nothing"),
            line(peaks, loose, PAPERS_ROUTE[0], "2√S, the paper's route", markers=True),
            line(peaks, exact, OUR_ROUTE[0], f"exact worst bias B ({OURS})", markers=True),
        ],
    )


def two_guarantees_chart(curves: Mapping[Look, Sequence[Guarantee]], span: Sequence[int]) -> Chart:
    """The samples that each proof asks for, with a mark where it first beats 2ⁿ."""
    layers, crossings = [across(0, BOUND, "N = 2ⁿ")], []
    for (role, label), found in curves.items():
        layers.append(line([g.n for g in found], [g.log2_share for g in found], role, label))
        if first := next((g for g in found if g.is_sublinear), None):
            layers.append(dots([first.n], [first.log2_share], role, "", 12))
            crossings.append(f"{label}, from n ≈ {roughly(first.n)}")
    return Chart(
        "One estimator, two guarantees",
        f"Fewer than 2ⁿ samples are enough: {'; '.join(crossings) or 'still to be worked out'}.",
        Axis("dimension n", span[0] / 1.2, span[-1] * 1.2, log=True),
        Axis("log₂(N / 2ⁿ)", LOWEST_SHARE, 50, growth=0),
        layers,
    )


def coins_cube(counts: Table, level: int) -> Hasse:
    """What a sample of the hard family has shown, to one who knows all but the coins."""
    n, guess = dimension(counts), informed_guess(counts, level)
    pairs = level_pairs(n, level)
    hidden = pairs[guess[pairs[:, 0]] == 0.5]
    named = "; ".join(" or ".join(bits(x, n) for x in pair) for pair in hidden.tolist())
    return Hasse(
        "What the samples have shown",
        f"{counted(len(hidden), 'pair')} unseen{': ' * bool(named)}{named}.",
        guess,
        label="in the support; the number counts samples",
        texts=[
            "?" if share == 0.5 else str(count) if share else ""
            for share, count in zip(guess.tolist(), counts.tolist(), strict=True)
        ],
        marks=[Mark(hidden.ravel(), BAD, "its pair is unseen")],
        links=[Links(pairs, FOCUS, "a pair: one of the two is in")],
        stripes=[Stripe([level], GUIDE, "", "coins")],
    )


def race_chart(
    n: int, level: int, sizes: Sequence[int], errors: Mapping[Look, Sequence[float]]
) -> Chart:
    """Each learner's error on the hard family, above the floor of its level."""
    axis = size_axis(sizes)
    along = np.unique(np.geomspace(math.ceil(axis.low), int(axis.high), 30).round())
    floors = [error_floors(n, size)[level] for size in along]
    layers = [band(along, 0, floors, NEUTRAL), line(along, floors, BOUND, f"the floor ({OURS})")]
    for (role, label), results in errors.items():
        layers += spread_so_far(sizes, results, role, label)
    return Chart(
        f"Errors with the coins on level {level}",
        f"The floor falls from {number(floors[0])} to {number(floors[-1])} as N grows.",
        axis,
        Axis("total variation error", 0, 1),
        layers,
    )


def exponent_chart(n: int, exponents: Table, floors: Sequence[float]) -> Chart:
    """The floor against log₂ N / n, and the curve that it tends to."""
    errors = np.linspace(1e-6, 0.5 - 1e-6, 80)
    return Chart(
        "The floor, with N = 2^{cn} samples",
        f"At n = {n:,} the floor starts at {number(floors[0])}, and is gone soon after c = 1.",
        Axis("exponent c", 0, 1.1),
        Axis("mean error ε", 0, 0.52),
        [
            band(exponents / n, 0, floors, NEUTRAL, "no learner gets here"),
            line(exponents / n, floors, FOCUS, f"the floor at n = {n:,} ({OURS})"),
            line(binary_entropy(0.5 + errors), errors, BOUND, "its limit, c = H(½ + ε)"),
        ],
    )
