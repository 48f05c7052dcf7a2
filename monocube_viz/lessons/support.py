"""Counting the support."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from monocube_viz.core import large_families
from monocube_viz.core.cube import Table, sum_beneath
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample
from monocube_viz.core.support import (
    bad_point_bound,
    expected_covered_share,
    good_points,
    is_well_behaved,
    miss_bound,
    support_share,
)
from monocube_viz.estimators.support import (
    chao1,
    covered_points,
    distinct_count,
    support_size,
)
from monocube_viz.experiments.sweep import Trials
from monocube_viz.figures.support import (
    covering_cube,
    estimates_chart,
    good_points_cube,
    miss_chart,
    probes_chart,
)
from monocube_viz.figures.text import counted, number, percent, power
from monocube_viz.lessons.exercises.support import EXERCISES
from monocube_viz.lessons.shared import (
    SEED,
    Growing,
    Truths,
    dimension_slider,
    growing_sample,
    size_slider,
)
from monocube_viz.panels.controls import Slider, State, Stepper, Toggle
from monocube_viz.panels.page import Lesson
from monocube_viz.panels.panel import Panel, Preset
from monocube_viz.panels.progress import results_of, swept
from monocube_viz.panels.view import Inequality, View

WELL_BEHAVED = ["tribes", "majority", "threshold", "dictator", "random_dnf"]
SIZES = tuple(2**k for k in range(13))
PROBED_SIZES = [2**k for k in range(10, 23, 2)]
RUNS = 5
DUST = 1e-6
ILL_BEHAVED = "**This ρ is not well-behaved:** a point of its support has mass under 2⁻ⁿ."


@lru_cache(maxsize=8)
def with_dust(rho: Distribution) -> Distribution:
    return Distribution((1 - DUST) * rho.table + DUST / 2**rho.n)


def three_counts(sample: Sample) -> tuple[float, float, float]:
    return covered_points(sample).sum(), distinct_count(sample), chao1(sample)


@lru_cache(maxsize=8)
def estimates(rho: Distribution, seed: int) -> tuple[Table, list[float]]:
    counts = results_of(Trials("counting", three_counts, Growing(rho), SIZES, RUNS, seed))
    expected = [expected_covered_share(rho, size) for size in SIZES]
    return np.reshape(counts, (RUNS, len(SIZES), 3)) / 2**rho.n, expected


def covering_view(state: State, chosen: Distribution) -> View:
    rho = chosen if state.behaved else with_dust(chosen)
    sample = growing_sample(rho, state.size, [state.seed, 0])
    seen, covered, support = sample.counts > 0, covered_points(sample), rho.table > 0
    runs, expected = estimates(rho, state.seed)
    caption = (
        f"This sample has hit {counted(seen.sum(), 'point')} and covers **{covered.sum():,}** of "
        f"the {support.sum():,} in the support, {(covered & ~seen).sum():,} of them never seen. "
        f"Bands span {RUNS} runs."
    )
    if not state.behaved and not chosen.table.all():
        caption += (
            f" **The promise is broken:** a mass of {number(DUST)} is now spread over the whole "
            "cube. That makes every point part of the support, and hardly changes the samples."
        )
    elif not is_well_behaved(rho):
        caption += f" {ILL_BEHAVED}"
    return View(
        [
            covering_cube(seen, covered, support),
            estimates_chart(SIZES, state.size, runs, expected, support_share(rho)),
        ],
        caption,
        [Inequality("covered points", covered.sum(), "the support", support.sum())],
    )


COVERING = Truths("tribes", range(4, 11), 5, WELL_BEHAVED).panel(
    "covering",
    "Count what you have not seen",
    [
        Toggle("behaved", "Well-behaved", default=True),
        SEED,
        Stepper("size", "Samples N", SIZES, default=2),
    ],
    covering_view,
    "press Play, then do the same at n = 10. Then untick “Well-behaved”.",
    [
        Preset(
            "Far ahead of the samples",
            {"n": 10, "size": 128},
            "We have drawn 128 samples. How many points can we be certain of?",
        ),
        Preset(
            "Covering loses",
            {"family": "majority", "n": 10, "size": 256},
            "Which points of this support can be covered only by being sampled?",
        ),
        Preset(
            "The promise broken",
            {"n": 8, "size": 4096, "behaved": False},
            "Could any algorithm find this support from these samples?",
        ),
    ],
)


def good_points_view(state: State, rho: Distribution) -> View:
    n, depth, here = state.n, state.depth, SIZES.index(state.size)
    support, good = rho.table > 0, good_points(rho, depth)
    bad, reach = support & ~good, sum_beneath(rho.table).clip(max=1)
    good_miss, bad_miss = (
        (1 - reach[kind].min()) ** np.array(SIZES) if kind.any() else np.empty(0)
        for kind in (good, bad)
    )
    bound = np.array([miss_bound(n, depth, size) for size in SIZES])
    share = bad_point_bound(n, depth)
    claims = [Inequality("bad points, as a share of the cube", bad.mean(), "Claim 9", share, 1)]
    warning = "" if is_well_behaved(rho) else f" {ILL_BEHAVED}"
    if good.any() and not warning:
        missed = Inequality(
            "missing a good point", good_miss[here], "= exp(−N·2^{d−n})", bound[here]
        )
        claims.insert(0, missed)
    return View(
        [
            good_points_cube(support, good),
            miss_chart(SIZES, good_miss, bad_miss, bound, state.size),
        ],
        f"With d = {depth}, a good point has at least {2**depth} support points at or below it. "
        f"**{percent(good.sum() / support.sum())}** of this support is good.{warning}",
        claims,
    )


GOOD_POINTS = Truths("tribes", range(5, 11), 8, WELL_BEHAVED).panel(
    "good-points",
    "Good points are easy to cover",
    [
        Slider("depth", "Required depth d", range(1, 6), default=3),
        size_slider(0, 12, 128),
    ],
    good_points_view,
    "raise d. The bound for good points falls, and so does their share.",
    [
        Preset(
            "The lower edge",
            {"family": "majority", "n": 10, "depth": 3},
            "Where in the support do the hard points lie?",
        )
    ],
)


@lru_cache(maxsize=256)
def probing(n: int, probes: int, seed: int, size: int) -> Trials:
    estimator = partial(support_size.steps, probes=probes, seed=seed, method="paper")
    return Trials("probing", estimator, large_families.subcube_mixture(n), [size], 1, seed)


def probes_view(state: State) -> Iterator[View]:
    n, share = state.n, support_share(large_families.subcube_mixture(state.n))
    sizes = PROBED_SIZES
    every = [probing(n, state.probes, state.seed, size) for size in sizes if size <= state.size]
    for progress in swept(*every):
        found = [result for trials in every for result in trials.results]
        if not found:
            continue
        last, size = found[-1], sizes[len(found) - 1]
        low, high = last.interval
        yield View(
            [probes_chart(sizes, found, share)],
            f"{size:,} samples, one for every {2**n // size:,} points, cover "
            f"**{percent(last.share)}** of the probes. With 95% confidence they cover between "
            f"{percent(low)} and "
            f"{percent(high)} of the cube. The true support is {percent(share)}. The interval "
            "allows for the probes' luck, not for the support that is still uncovered.",
            progress=progress,
        )


PROBES = Panel(
    "probes",
    "When the cube is too large to list",
    [
        dimension_slider([24, 28, 32, 36, 40, 44, 48, 64], 32),
        Slider("size", "Samples N", PROBED_SIZES, default=2**18),
        Slider("probes", "Probes", [100, 250, 500, 1000, 2000], default=1000),
        SEED,
    ],
    probes_view,
    "add probes, which narrows the interval; then add samples, which cover more.",
    [
        Preset(
            "A trillion points",
            {"n": 40, "size": 2**22},
            f"There are {power(2, 40)} points and {power(2, 22)} samples. How much can they cover?",
        )
    ],
)


LESSON = Lesson("support", [COVERING, GOOD_POINTS, PROBES, *EXERCISES])
