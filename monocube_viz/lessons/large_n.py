"""When the theorems bite."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from monocube_viz.core.bounds import error_bounds
from monocube_viz.core.cube import Table
from monocube_viz.core.depths import bad_levels, depth_schedule, level_depths
from monocube_viz.core.guarantee import (
    Guarantee,
    break_even,
    learning_guarantee,
    support_guarantee,
    uniformity_guarantee,
)
from monocube_viz.core.large_families import PROFILES
from monocube_viz.core.levels import ceiling_estimates, cutoff, level_ceilings, tail_shares
from monocube_viz.core.structure import zero_slack
from monocube_viz.core.weights import corollary_weights
from monocube_viz.figures.large_n import (
    THEOREMS,
    guarantee_charts,
    landscape_chart,
    lower_bound_exponent,
    schedule_charts,
    shadows_chart,
    trend_charts,
    window,
)
from monocube_viz.figures.text import counted, literal, number, percent, power, roughly
from monocube_viz.lessons.exercises.large_n import EXERCISES
from monocube_viz.lessons.shared import (
    depth_slider,
    dimension_slider,
    family_choice,
    one_two_five,
    own_distributions,
)
from monocube_viz.panels.controls import Slider, State
from monocube_viz.panels.page import Lesson
from monocube_viz.panels.panel import Panel, Preset
from monocube_viz.panels.progress import in_slices
from monocube_viz.panels.view import Grid, Inequality, View

DIMENSIONS = one_two_five(20, 10**6)
HUGE_DIMENSIONS = [10**k for k in range(1, 17)]
GUARANTEES = dict(
    zip(THEOREMS, [learning_guarantee, support_guarantee, uniformity_guarantee], strict=True)
)
TAIL = 0.1
DEEPEST = 20


@dataclass(frozen=True)
class Snapshot:
    """The result of Corollary 1.3 at one n, cut down to what the charts need."""

    cutoff: int
    slacky: Table
    masses: Table  # in the window
    removed_mass: float
    bound: float


@lru_cache(maxsize=256)
def snapshot(family: str, zeta: float, n: int) -> Snapshot:
    rho, h0 = PROFILES[family](n), cutoff(n, TAIL)
    zeroing = zero_slack(rho, corollary_weights(n, zeta, TAIL))
    slacky, bound = np.flatnonzero(zeroing.kept[:h0]), -math.log(tail_shares(n)[h0]) / zeta
    return Snapshot(h0, slacky, rho.level_masses[window(n)], zeroing.removed_mass, bound)


def bad_in_window(found: Snapshot, n: int, depth: int) -> Table:
    """Levels are renumbered from just below the window, so that this costs √n and not n."""
    h = window(n)
    start = max(0, h[0] - depth)
    slacky = found.slacky[found.slacky >= start] - start
    return np.asarray(
        bad_levels(slacky, level_depths(h[-1] - start, depth))[h - start] & (h < found.cutoff)
    )


def handful_view(state: State) -> Iterator[View]:
    if state.family in own_distributions(state):
        yield View(
            [],
            f"“{literal(state.family)}” is a table at one n. This panel follows a family through "
            "every n up to a million, so it needs a formula for the mass in terms of |x|.",
        )
        return
    jobs = [(state.family, state.zeta, n) for n in DIMENSIONS if n <= state.n]
    for found, progress in in_slices(snapshot, jobs):
        n, last = DIMENSIONS[len(found) - 1], found[-1]
        bad = [
            bad_in_window(each, k, state.depth) for each, k in zip(found, DIMENSIONS, strict=False)
        ]
        shares = [each.masses[levels].sum() for each, levels in zip(found, bad, strict=True)]
        counts, slacky = [len(each.slacky) for each in found], np.isin(window(n), last.slacky)
        yield View(
            [
                shadows_chart(n, last.masses, slacky, bad[-1], last.cutoff),
                *trend_charts(DIMENSIONS, counts, shares, [each.bound for each in found]),
            ],
            f"At n = {n:,}, f has **{counted(counts[-1], 'slacky level')}** below the cutoff, "
            f"among {last.cutoff:,} levels. Below it, their shadows hold **{percent(shares[-1])}** "
            "of the mass.",
            [
                Inequality(
                    "slacky levels below h₀", counts[-1], "= ln(1/τ)/ζ", last.bound, last.cutoff
                ),
                Inequality("mass lost", last.removed_mass, "= ζ", state.zeta),
            ],
            progress=progress,
        )


HANDFUL = Panel(
    "handful",
    "Few slacky levels below the cutoff",
    [
        family_choice("exponential", ["exponential", "staircase", "majority"]),
        dimension_slider(DIMENSIONS, 2000),
        Slider("zeta", "Mass we may lose, ζ", [0.05, 0.1, 0.15, 0.2, 0.3, 0.5], default=0.2),
        depth_slider(DEEPEST, 3, lowest=1),
    ],
    handful_view,
    "slide n from one end to the other. Below the cutoff the number of slacky levels stays under "
    "a bound that does not grow with n, so their shadows thin out.",
    [
        Preset("Classroom size", {"n": 20}, "How much of the mass lies on bad levels here?"),
        Preset(
            "A million bits",
            {"n": 10**6, "depth": 10},
            "ρ has slack on every one of a million levels. How many does f need below the cutoff?",
        ),
    ],
)


def schedule_view(state: State) -> View:
    n, h = state.n, window(state.n)
    depths = depth_schedule(n, state.depth)
    bounds = error_bounds(n, depths)
    ceilings, estimate = level_ceilings(n)[h], ceiling_estimates(n)[h]
    tightest = int((ceilings / estimate).argmax())
    return View(
        schedule_charts(n, ceilings, estimate, depths[h], DEEPEST),
        f"The bias bound 2√S is **{number(bounds.bias)}**"
        + ", which says nothing at this size" * (bounds.bias >= 1)
        + f". The effective size M is 2ⁿ divided by **{number(2**-bounds.log2_domain_share)}**.",
        [
            Inequality(
                f"Claim 4, where it is tightest here: q_{{{h[tightest]:,}}} =",
                ceilings[tightest],
                "",
                estimate[tightest],
                1,
            )
        ],
    )


SCHEDULE = Panel(
    "schedule",
    "Ceilings and the depth schedule",
    [
        dimension_slider(DIMENSIONS, 2000),
        Slider("depth", "Peak depth L", range(DEEPEST + 1), default=4),
    ],
    schedule_view,
    "for each n, find the greatest depth that keeps the bias bound under ½.",
    [
        Preset(
            "What a million buys",
            {"n": 10**6, "depth": 6},
            "At n = 1,000,000, by what factor may the proof shrink the cube?",
        )
    ],
)


@lru_cache(maxsize=1024)
def guarantee(name: str, epsilon: float, n: int) -> Guarantee:
    return GUARANTEES[name](n, epsilon)


@lru_cache(maxsize=64)
def first_sublinear(name: str, epsilon: float) -> int:
    return break_even(GUARANTEES[name], epsilon)


def rates_view(state: State) -> Iterator[View]:
    n, epsilon = state.n, state.epsilon
    jobs = [(name, epsilon, k) for name in GUARANTEES for k in HUGE_DIMENSIONS]
    for results, progress in in_slices(guarantee, jobs):
        each = len(HUGE_DIMENSIONS)
        found = {name: results[k * each : (k + 1) * each] for k, name in enumerate(GUARANTEES)}
        charts = guarantee_charts(HUGE_DIMENSIONS, found, n)
        if progress < 1:
            yield View(charts, "Working out the guarantees…", progress=progress)
    rows = []
    for name in GUARANTEES:
        here = guarantee(name, epsilon, n)
        size = f"2ⁿ {'÷' if here.is_sublinear else '×'} {power(2, round(abs(here.log2_share)))}"
        rows.append([name, f"{here.depth:,}", size, roughly(first_sublinear(name, epsilon))])
    yield View(
        charts,
        f"With our constants and ε = {number(epsilon)}, the proof of Theorem 1 first asks for "
        f"fewer than 2ⁿ samples at about **n = {rows[0][-1]}**.",
        grids=[
            Grid(
                f"At n = {number(n)}",
                ["Task", "Depth", "Samples, about", "Beats 2ⁿ from n ≈"],
                rows,
            )
        ],
    )


RATES = Panel(
    "rates",
    "When the guarantee beats 2ⁿ",
    [
        Slider(
            "n", "Dimension n", HUGE_DIMENSIONS, lambda n: power(10, len(str(n)) - 1), default=10**6
        ),
        Slider("epsilon", "Accuracy ε", [0.1, 0.2, 0.3, 0.5, 0.7, 0.9], default=0.5),
    ],
    rates_view,
    "follow the learning curve to where it crosses the line, then ask for more accuracy.",
    [
        Preset(
            "Past the crossing",
            {"n": 10**12},
            "The estimator helped at n = 10. From which n does the proof say that it helps?",
        )
    ],
)


def landscape_view(state: State) -> View:
    n = state.n
    return View(
        [landscape_chart(n, 10**6)],
        f"At n = {n:,}, with constants of our choosing, log₂ of the samples is: learning "
        f"{n - n**0.2:,.0f}; support size and distance {n - n**0.5:,.0f}; Theorem 4's lower bound "
        f"{number(lower_bound_exponent(n), 2)}; exact uniformity {number(math.log2(n), 2)}. The "
        "three top curves all but coincide. The band for Claim 1 shows only its slope: its height "
        "is arbitrary.",
    )


LANDSCAPE = Panel(
    "landscape",
    "The whole paper in one picture",
    [dimension_slider(DIMENSIONS, 1000)],
    landscape_view,
    "compare the upper and the lower bound for distance to uniform. The paper leaves that "
    "gap open.",
    [Preset("The open gap", {"n": 10**4}, "For which task are the two bounds furthest apart?")],
)


LESSON = Lesson("large-n", [HANDFUL, SCHEDULE, RATES, LANDSCAPE, *EXERCISES])
