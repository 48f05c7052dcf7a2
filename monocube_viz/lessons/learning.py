"""Learning from samples."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.subcubes import candidate_subcubes, phi
from monocube_viz.estimators.learn import LEARNERS, learn
from monocube_viz.estimators.subcube import paper_peak, subcube_estimate
from monocube_viz.experiments.learners import Error
from monocube_viz.experiments.sweep import Trials, sweep
from monocube_viz.figures.learning import (
    convergence_chart,
    lift_chart,
    ranked_candidates_chart,
    small_cube,
    sublinear_charts,
)
from monocube_viz.figures.style import HISTOGRAM, RHO
from monocube_viz.figures.text import apart, counted, number, percent
from monocube_viz.lessons.exercises.learning import EXERCISES
from monocube_viz.lessons.learners import (
    FIXED,
    Entrant,
    entrant,
    entrants,
    failures,
    learner_choice,
)
from monocube_viz.lessons.openings import RAIN
from monocube_viz.lessons.shared import (
    SEED,
    Growing,
    Truths,
    depth_slider,
    dimension_slider,
    growing_sample,
    one_two_five,
    size_slider,
    sizes_around,
    truth,
)
from monocube_viz.panels.controls import Slider, State, Stepper, Toggle
from monocube_viz.panels.page import Lesson
from monocube_viz.panels.panel import Panel, Preset
from monocube_viz.panels.progress import paced, results_of
from monocube_viz.panels.view import View

RUNS = 5
ALWAYS_RACED = ["histogram", FIXED, "paper", "subcube"]
LARGEST_N = 10**6


@lru_cache(maxsize=64)
def one_fit(who: Entrant, rho: Distribution, size: int, seed: int) -> Trials:
    return Trials(
        who.label, partial(learn.steps, method=who.learner), Growing(rho), [size], 1, seed
    )


def landing_view(state: State, rho: Distribution) -> Iterator[View]:
    who, full = entrant(state, state.method), 1.5 * rho.table.max()
    fit = one_fit(who, rho, state.size, state.seed)
    sample = growing_sample(rho, state.size, [state.seed, 0])
    title, (role, label) = f"Histogram of {counted(sample.size, 'sample')}", who.look
    known = [
        small_cube("The truth, ρ", rho.table, RHO, full),
        small_cube(title, sample.frequencies, HISTOGRAM, full),
    ]
    caption = (
        f"Samples have hit {np.count_nonzero(sample.counts):,} of the {2**state.n:,} points; the "
        f"others hold {percent(rho.table[sample.counts == 0].sum())} of the mass. Total variation "
        f"error: **{number(total_variation(sample.frequencies, rho))}** for the histogram"
    )
    for progress in paced(sweep([fit]), patient=True):
        if fit.results:
            cube = small_cube("The estimate", fit.results[0].table, role, full)
            ending = f", and **{number(total_variation(fit.results[0], rho))}** for “{label}”."
        else:
            cube = small_cube(
                "No estimate" if fit.failure else "Learning…", 0 * rho.table, role, full
            )
            ending = f".{failures([fit])}"
        yield View([*known, cube], caption + ending, progress=progress)


LANDING = Truths("tribes", range(4, 11), 8).panel(
    "landing",
    "Samples land on the cube",
    [
        learner_choice("Learner", FIXED, without="histogram"),
        Slider("depth", "Depth L", range(5), default=2, when=lambda state: state.method == FIXED),
        SEED,
        Stepper("size", "Samples N", [2**k for k in range(15)], default=64),
    ],
    landing_view,
    "press Rewind, then Play. With some depth, a sample lights up points above it. The shades "
    "share one scale, which ends at 1.5 times the largest true mass.",
    [
        Preset(
            "A quarter of the cube",
            {"family": "product", "n": 10, "size": 256, "depth": 3},
            "Most points have never been seen. What should a learner say about them?",
        ),
        Preset(
            "Beyond the paper",
            {"n": 10, "size": 256, "method": "auto"},
            "How much better can a learner do if it needs no proof?",
        ),
    ],
)


@lru_cache(maxsize=8)
def uniform_runs(size: int, depth: int, seed: int) -> list[Table]:
    estimator = partial(subcube_estimate, depths=depth)
    return results_of(Trials("φ̂", estimator, truth("uniform", 10), [size], RUNS, seed))


def maximum_view(state: State) -> View:
    estimates = uniform_runs(state.size, state.depth, state.seed)
    first = truth("uniform", 10).sample(state.size, [state.seed, 0])
    averages = 2**10 * candidate_subcubes(first.frequencies, 2**7 - 1, state.depth).averages
    mean, most = apart(averages.mean(), averages.max())
    return View(
        [ranked_candidates_chart(averages, 7), lift_chart(estimates)],
        f"ρ is uniform at n = 10, so in units of 2⁻ⁿ every candidate is an unbiased estimate of 1. "
        f"Here their mean is {mean} and their maximum {most}. Over the whole cube this sample's φ̂ "
        f"sums to **{number(estimates[0].sum())}**. The band spans {RUNS} runs.",
    )


MAXIMUM = Panel(
    "maximum",
    "A maximum of unbiased estimates",
    [size_slider(8, 18, 1024), depth_slider(4, 2), SEED],
    maximum_view,
    "add samples until φ̂ comes down to the truth. At depth 0 there is one candidate, and no lift.",
    [
        Preset(
            "The winner's curse",
            {"size": 512, "depth": 3},
            "Each of these averages is right on average. Is their maximum?",
        )
    ],
)


@lru_cache(maxsize=256)
def error_trials(who: Entrant, rho: Distribution, seed: int) -> Trials:
    return Trials(who.label, Error(who.learner, rho), rho, sizes_around(rho.n, -4, 8), RUNS, seed)


def against_the_histogram(fixed: Trials, histogram: Trials) -> str:
    ours, plain = (np.reshape(t.results, (RUNS, -1)).mean(axis=0) for t in (fixed, histogram))
    wins = np.array(fixed.sizes)[ours < plain - 1e-12]
    if len(wins) in (0, len(ours)):
        return f"beats the histogram at {'every' if len(wins) else 'no'} size shown"
    if tuple(wins) == tuple(fixed.sizes[: len(wins)]):
        return f"beats the histogram up to N = {wins[-1]:,}, and at no larger size shown"
    return f"beats the histogram only at N = {'; '.join(f'{size:,}' for size in wins)}"


def curves_view(state: State, rho: Distribution) -> Iterator[View]:
    n, depth = state.n, state.depth
    racing = entrants(state, dict.fromkeys([*ALWAYS_RACED, *(LEARNERS if state.beyond else ())]))
    curves = {who.look: error_trials(who, rho, state.seed) for who in racing}
    histogram, fixed, *_ = curves.values()
    floor = round(total_variation(Distribution(phi(rho, depth)), rho), 12)
    for progress in paced(sweep(curves.values())):
        caption = f"Depth {depth} has a bias floor of {number(floor)}"
        if not depth:
            caption += ": it is the histogram"
        elif len(fixed.results) == fixed.planned:
            caption += f", and it {against_the_histogram(fixed, histogram)}"
        errors = {look: trials.results for look, trials in curves.items()}
        yield View(
            [convergence_chart(n, fixed.sizes, errors, floor)],
            f"{caption}. The paper's schedule is run with our choice of peak depth, "
            f"{paper_peak(n)}. Lines are means, and bands span {RUNS} runs."
            + failures(curves.values()),
            progress=progress,
        )


CURVES = Truths("tribes", range(6, 13), 9).panel(
    "curves",
    "Convergence",
    [
        depth_slider(4, 2),
        SEED,
        Toggle("beyond", "Learners beyond the paper", default=False),
    ],
    curves_view,
    "compare the curves left of the line N = 2ⁿ, then right of it. Then choose majority.",
    [
        Preset(
            "Where it wins",
            {"family": "product", "n": 12, "depth": 3},
            "Left of N = 2ⁿ the histogram is hopeless. How good is the subcube estimate there?",
        ),
        Preset(
            "Where it loses",
            {"family": "majority", "depth": 3},
            "Why is majority a hard case for this method?",
        ),
        Preset(
            "What one would really use",
            {"n": 8, "beyond": True},
            "How many times fewer samples does the best learner need for an error of 0.1?",
        ),
    ],
)


def sublinear_view(state: State) -> View:
    n, saved = state.n, state.n**0.2
    digits, fewer = (1 + int(bits * math.log10(2)) for bits in (n, n - saved))
    return View(
        sublinear_charts(n, LARGEST_N),
        f"At n = {n:,} the saving is a factor of {number(2**saved)}. The number of points has "
        f"{digits:,} digits, and the number of samples has **{fewer:,}**. The constant in the "
        "exponent is set to 1 here, which is our choice.",
    )


SUBLINEAR = Panel(
    "sublinear",
    "Sublinear is not small",
    [dimension_slider(one_two_five(10, LARGEST_N), 100)],
    sublinear_view,
    "go to n = 1,000,000 and count the digits saved.",
    [Preset("A million bits", {"n": LARGEST_N}, "We save a huge factor. Is the sample now small?")],
)


LESSON = Lesson("learning", [RAIN, LANDING, MAXIMUM, CURVES, SUBLINEAR, *EXERCISES])
