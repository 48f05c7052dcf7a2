"""How tight is it? The exact worst bias, which is this project's own result and unrefereed."""

from bisect import insort
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

import numpy as np

from monocube_viz.core.cube import Table, hamming_weights
from monocube_viz.core.depths import depth_schedule, level_depths
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.guarantee import (
    Guarantee,
    break_even,
    learning_guarantee,
    schedule_bounds,
    sharper_guarantee,
)
from monocube_viz.core.monotone import is_monotone
from monocube_viz.core.stepwise import at_share
from monocube_viz.core.tightness import (
    bias_of,
    threshold_biases,
    threshold_weights,
)
from monocube_viz.figures.order import units_cube, violation
from monocube_viz.figures.style import Look
from monocube_viz.figures.text import apart, greatest, percent, roughly
from monocube_viz.figures.tightness import (
    LOWEST_SHARE,
    OUR_ROUTE,
    OURS,
    PAPERS_ROUTE,
    contest_chart,
    stack_charts,
    two_bounds_chart,
    two_guarantees_chart,
)
from monocube_viz.lessons.exercises.tightness import EXERCISES
from monocube_viz.lessons.floor import COINS, EXPONENT, RACE
from monocube_viz.lessons.shared import (
    FAMILY_EDITOR,
    Truths,
    dimension_slider,
    one_two_five,
)
from monocube_viz.panels.controls import Slider, State
from monocube_viz.panels.jobs import Job
from monocube_viz.panels.page import Lesson
from monocube_viz.panels.panel import Panel, Preset
from monocube_viz.panels.progress import paced
from monocube_viz.panels.view import Inequality, View

CONTEST_PEAK, STACK_PEAK = 2, 3
PEAKS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150]
HALF_DECADES = [round(10 ** (k / 2)) for k in range(4, 31)]
ROUTES = {PAPERS_ROUTE: cache(learning_guarantee), OUR_ROUTE: cache(sharper_guarantee)}


@cache
def crossing(guarantee: Callable[[int, float], Guarantee], epsilon: float) -> Job[int]:
    return Job(partial(break_even.steps, guarantee, epsilon))


def contest_view(state: State, _: Distribution) -> View:
    masses = np.array(state.masses)
    depths = level_depths(state.n, depth_schedule(state.n, CONTEST_PEAK))
    biases, cube = threshold_biases(state.n, depths), units_cube(masses, state.point)
    if not masses.any():
        return View([cube, contest_chart(biases, 0)], "Every mass is 0. Give some point a mass.")
    yours, worst = bias_of(masses, depths), biases.max()
    if not is_monotone(masses):
        return View(
            [cube, contest_chart(biases, yours)],
            f"**This one does not count**, since it is not monotone: {violation(masses)}.",
        )
    if np.isclose(yours, worst):
        standing = "That **ties** the record, and nothing monotone can pass it"
    else:
        record = apart(100 * worst, 100 * yours)[0]
        standing = f"The record is {record}%, held by the threshold k = {greatest(biases)[0]}"
    return View(
        [cube, contest_chart(biases, yours)],
        f"The depths, from level 0 up, are {', '.join(map(str, depths))}. φ loses "
        f"**{apart(100 * yours, 100 * worst)[0]}%** of your ρ. {standing}.",
        [Inequality("your bias", yours, "= B", worst)],
    )


def by_level(*masses: int) -> list[int]:
    return [masses[h] for h in hamming_weights(len(masses) - 1).tolist()]


CONTEST = Truths("product", range(3, 6), 4).panel(
    "contest",
    "Try to beat a threshold",
    FAMILY_EDITOR,
    contest_view,
    "select a point and change its mass. Keep ρ monotone, and push your bar over the dashed line.",
    [
        Preset(
            "The record holder",
            {"masses": by_level(0, 0, 5, 5, 5)},
            "This threshold holds the record. Is there one mass that you can change to beat it?",
        ),
        Preset(
            "Two jumps",
            {"masses": by_level(0, 0, 3, 12, 12)},
            "It jumps twice, and both jumps are costly. Why do their losses not add up?",
        ),
        Preset(
            "Cheating",
            {"masses": by_level(0, 0, 0, 5, 0)},
            "This one is over the line. Which promise does it break?",
        ),
    ],
    monotone=False,
)


def stack_view(state: State, rho: Distribution) -> View:
    depths, k = depth_schedule(rho.n, STACK_PEAK), state.slab
    weights, biases = threshold_weights(rho.table).round(12), threshold_biases(rho.n, depths)
    mean = float(weights @ biases)
    if weights[k]:
        slab = (
            f"Slab {k} holds **{percent(weights[k])}** of the mass, and φ loses "
            f"**{percent(biases[k])}** of a slab that starts there."
        )
    else:
        slab = f"The average does not rise at level {k}, so slab {k} is empty."
    return View(
        stack_charts(rho.table, weights, biases, k),
        f"{slab} The masses add up to 1, so the loss is a mean of the B_{{k}}, and not their sum. "
        f"The depths follow the schedule with peak {STACK_PEAK}.",
        [
            Inequality("bias of ρ", bias_of(rho.table, depths), "= Σ w_{k} B_{k}", mean),
            Inequality("Σ w_{k} B_{k} =", mean, "= B", biases.max()),
        ],
    )


STACK = Truths("staircase", range(4, 13), 10).panel(
    "stack",
    "A stack of thresholds",
    [
        Slider(
            "slab",
            "Slab k",
            lambda state: range(state.n + 1),
            default=lambda state: state.n // 2,
            follows=["n"],
        )
    ],
    stack_view,
    "slide k through the slabs. Then find a ρ whose bias is less than the weighted mean.",
    [
        Preset(
            "A single slab",
            {"family": "majority", "slab": 6},
            "Majority is one slab. What does the proof give away on it?",
        ),
        Preset(
            "Where the maximum helps",
            {"family": "dictator"},
            "Here φ does far better than the weighted mean. Which step of the proof is loose?",
        ),
    ],
)


@lru_cache(maxsize=32)
def both_bounds(n: int) -> Table:
    """A row each for 2√S and for B, with a column for each peak."""
    plans = [schedule_bounds(n, peak, PEAKS[-1]) for peak in PEAKS]
    return np.transpose([(plan.bias, plan.worst_bias) for plan in plans])


def deepest_under_a_half(bounds: Table) -> str:
    allowed = [peak for peak, bound in zip(PEAKS, bounds, strict=True) if bound <= 0.5]
    return f"up to depth **{allowed[-1]}**" if allowed else "at **no** depth"


def bounds_view(state: State) -> View:
    loose, exact = both_bounds(state.n)
    return View(
        [two_bounds_chart(PEAKS, loose, exact)],
        f"Of the depths marked, at n = {state.n:,}, the bound 2√S stays under ½ "
        f"{deepest_under_a_half(loose)}. The exact worst bias does {deepest_under_a_half(exact)}.",
        [Inequality("at depth 1, B =", exact[0], "= 2√S", loose[0], anyway=1)],
    )


BOUNDS = Panel(
    "bounds",
    "The worst level, in place of all levels",
    [dimension_slider(one_two_five(1000, 10**6), 10**4)],
    bounds_view,
    "raise n, and watch where each curve meets the shaded region.",
    [
        Preset(
            "A million bits",
            {"n": 10**6},
            "A step of depth about halves the samples. How many more does the exact bias allow?",
        )
    ],
)


def trace(curves: dict[Look, list[Guarantee]], epsilon: float) -> Iterator[float]:
    """Fill each curve until it leaves the chart, and then add its break-even point."""
    for done, (look, guarantee) in enumerate(ROUTES.items()):
        curve = curves.setdefault(look, [])
        for i, n in enumerate(HALF_DECADES):
            curve.append(guarantee(n, epsilon))
            yield (share := (done + i / len(HALF_DECADES)) / len(ROUTES))
            if curve[-1].log2_share < LOWEST_SHARE:
                break
        first = yield from at_share(crossing(guarantee, epsilon).steps(), share)
        insort(curve, guarantee(first, epsilon), key=lambda found: found.n)


def guarantees_view(state: State) -> Iterator[View]:
    curves: dict[Look, list[Guarantee]] = {}
    for progress in paced(trace(curves, state.epsilon)):
        chart = two_guarantees_chart(curves, HALF_DECADES)
        if progress < 1:
            yield View([chart], "Working out the guarantees…", progress=progress)
    papers, ours = (next(g.n for g in curve if g.is_sublinear) for curve in curves.values())
    yield View(
        [chart],
        f"With our constants, the paper's route beats 2ⁿ samples from n ≈ **{roughly(papers)}**. "
        f"With the exact bias ({OURS}) the same estimator does from n ≈ **{roughly(ours)}**.",
    )


GUARANTEES = Panel(
    "guarantees",
    "When the guarantee beats 2ⁿ, again",
    [Slider("epsilon", "Accuracy ε", [0.1, 0.2, 0.3, 0.5, 0.7, 0.9], default=0.5)],
    guarantees_view,
    "find where each curve crosses the line. Then ask for more accuracy: does the gap close?",
    [
        Preset(
            "More accuracy",
            {"epsilon": 0.1},
            "The estimator is the same on both curves. What, then, has become better?",
        )
    ],
)


LESSON = Lesson(
    "tightness", [CONTEST, STACK, BOUNDS, GUARANTEES, COINS, RACE, EXPONENT, *EXERCISES]
)
