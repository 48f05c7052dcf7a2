"""Distance to uniform."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from monocube_viz.core.cube import Table, level_sums
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample
from monocube_viz.estimators.uniformity import paper_distance
from monocube_viz.experiments.learners import Error
from monocube_viz.experiments.sweep import Trials, sweep
from monocube_viz.figures.style import PHI_HAT
from monocube_viz.figures.text import apart, number
from monocube_viz.figures.uniform import cutoff_chart, distances_chart, terms_chart
from monocube_viz.lessons.exercises.uniform import EXERCISES
from monocube_viz.lessons.learners import Entrant, entrants, failures
from monocube_viz.lessons.shared import (
    SEED,
    Truths,
    depth_slider,
    epsilon_slider,
    size_slider,
    sizes_around,
    truth,
)
from monocube_viz.panels.controls import State
from monocube_viz.panels.page import Lesson
from monocube_viz.panels.panel import Preset
from monocube_viz.panels.progress import paced
from monocube_viz.panels.view import Inequality, View

RAW = PHI_HAT, "the paper's raw estimator"
RUNS = 4


def true_terms(rho: Distribution) -> Table:
    return level_sums(np.abs(rho.table - 2.0**-rho.n)) / 2


def terms_view(state: State, rho: Distribution) -> View:
    n = state.n
    found = paper_distance(rho.sample(state.size, state.seed), state.epsilon, state.depth)
    terms, h0 = true_terms(rho), found.cutoff
    tail_gap = abs(terms[h0:].sum() - level_sums(rho.table)[h0:].sum() / 2)
    return View(
        [cutoff_chart(n, h0, state.epsilon), terms_chart(found, terms)],
        f"The cutoff is h₀ = {h0}{', past the top level' * (h0 > n)}. Body "
        f"{number(found.body_term)} + tail {number(found.tail_term)} = "
        f"**{apart(found.estimate, 1)[0]}**, and the true distance is "
        f"**{number(terms.sum())}**." + " No distance can exceed 1." * (found.estimate > 1 + 1e-9),
        [
            Inequality("τ =", found.tail, "= ε/2", state.epsilon / 2),
            Inequality("error of the tail rule, without noise", tail_gap, "= τ/2", found.tail / 2),
        ],
    )


TERMS = Truths("tribes", range(6, 15), 12).panel(
    "terms",
    "The terms of the sum",
    [
        epsilon_slider(0.2),
        depth_slider(4, 1),
        size_slider(8, 18, 16384),
        SEED,
    ],
    terms_view,
    "raise ε to move the cutoff down. Then choose the uniform distribution and take samples away.",
    [
        Preset(
            "A distance above 1",
            {"family": "uniform", "n": 14, "size": 1024, "depth": 3},
            "The truth is uniform, so the distance is 0. What will the raw estimator say?",
        ),
        Preset(
            "The tail rule",
            {"family": "product", "epsilon": 0.6, "size": 2**18, "depth": 0},
            "Above the cutoff we only count samples. How wrong can that be?",
        ),
    ],
)


@lru_cache(maxsize=64)
def raw_trials(depth: int, rho: Distribution, seed: int) -> Trials:
    def estimate(sample: Sample) -> float:
        return paper_distance(sample, depth=depth).estimate

    return Trials(RAW[1], estimate, rho, sizes_around(rho.n, -3, 5), RUNS, seed)


@lru_cache(maxsize=64)
def learned_trials(who: Entrant, rho: Distribution, seed: int) -> Trials:
    distance = Error(who.learner, truth("uniform", rho.n))
    return Trials(who.label, distance, rho, sizes_around(rho.n, -3, 5), RUNS, seed)


def race_view(state: State, rho: Distribution) -> Iterator[View]:
    distance, racing = true_terms(rho).sum(), entrants(state, ["histogram", "auto"])
    curves = {RAW: raw_trials(state.depth, rho, state.seed)}
    curves |= {who.look: learned_trials(who, rho, state.seed) for who in racing}
    sizes = curves[RAW].sizes
    for progress in paced(sweep(curves.values())):
        estimates = {look: trials.results for look, trials in curves.items()}
        caption = f"The true distance is {number(distance)}. Bands span {RUNS} runs."
        if progress == 1:
            errors = ", ".join(
                f"{label} **{number(np.abs(np.array(found[:: len(sizes)]) - distance).mean(), 2)}**"
                for (_, label), found in estimates.items()
                if found
            )
            caption += (
                f" With {sizes[0]:,} samples of {2**rho.n:,} points, mean errors are: {errors}."
            )
        yield View(
            [distances_chart(rho.n, sizes, estimates, distance)],
            caption + failures(curves.values()),
            progress=progress,
        )


RACE = Truths("product", range(7, 13), 9).panel(
    "race",
    "Estimators against the truth",
    [depth_slider(4, 2), SEED],
    race_view,
    "choose the uniform distribution, where all noise is counted as distance.",
    [
        Preset(
            "Noise looks like distance",
            {"family": "uniform"},
            "Why can none of these estimators err on the low side here?",
        )
    ],
)


LESSON = Lesson("uniform", [TERMS, RACE, *EXERCISES])
