"""Exercises: counting the support."""

import numpy as np

from monocube_viz.core.cube import Table, bits
from monocube_viz.core.sample import Sample
from monocube_viz.core.support import expected_covered_share, is_well_behaved, support_share
from monocube_viz.estimators.support import covered_points
from monocube_viz.figures.hasse import Mark, counts_cube
from monocube_viz.figures.order import units_cube
from monocube_viz.figures.style import BAD, PHI_HAT
from monocube_viz.figures.support import covering_cube
from monocube_viz.figures.text import counted, percent
from monocube_viz.lessons.exercises.building import construct_masses
from monocube_viz.lessons.shared import truth
from monocube_viz.panels.controls import State
from monocube_viz.panels.exercises import Outcome, Verdict, Working, compute, predict


def share_covered() -> Outcome:
    rho = truth("tribes", 10)
    share, sample = expected_covered_share(rho, 100) / support_share(rho), rho.sample(100, 0)
    return Outcome(
        "third" if share < 1 / 3 else "half" if share < 0.6 else "most",
        f"On average they cover {percent(share)} of it. Each sample vouches for all the "
        "points above it.",
        [covering_cube(sample.counts > 0, covered_points(sample), rho.table > 0)],
    )


def three_samples(state: State) -> Sample:
    points = np.random.default_rng(state.seed).choice([3, 5, 6, 9, 10, 12, 1, 2, 7, 14], 3, False)
    return Sample.from_counts(np.bincount(points, minlength=16))


def covering_question(state: State) -> str:
    points = ", ".join(bits(int(x), 4) for x in np.flatnonzero(three_samples(state).counts))
    return f"The samples are {points}. How many points do they cover?"


def covered_by_hand(state: State) -> Working:
    sample = three_samples(state)
    covered = covered_points(sample)
    separately = sum(2 ** (4 - int(x).bit_count()) for x in np.flatnonzero(sample.counts))
    top = int(max(np.flatnonzero(sample.counts), key=lambda x: int(x).bit_count()))
    above = np.arange(16) & top == top
    return Working(
        covered.sum(),
        f"They cover the {covered.sum()} points that are marked.",
        "A point is covered if it lies at or above some sample. Those of one sample are marked.",
        {
            separately: "That counts a point once for each sample that covers it.",
            covered.sum() - 3: "A sample covers itself too.",
        },
        [counts_cube(sample.counts, marks=[Mark(covered, PHI_HAT, "covered")])],
        [counts_cube(sample.counts, marks=[Mark(above, PHI_HAT, f"covered by {bits(top, 4)}")])],
    )


def judge_badly_behaved(masses: Table) -> Verdict:
    light = (masses > 0) & (8 * masses < masses.sum())
    marked = units_cube(masses, marks=[Mark(light, BAD, "mass under 1/8, but not 0")])
    if is_well_behaved(masses):
        return Verdict(False, "It is well-behaved: each mass is 0, or at least 1/8 of the total.")
    if masses.all():
        return Verdict(False, "It is not well-behaved, but every point has mass.", [marked])
    return Verdict(
        True, f"{counted(light.sum(), 'point')} of the support would be too easy to miss.", [marked]
    )


EXERCISES = [
    predict(
        "predict",
        "ρ is tribes at n = 10, with over 300 points in its support. How much of the support do "
        "100 samples cover?",
        {"third": "Under a third", "half": "A third to 60%", "most": "Over 60%"},
        share_covered,
        ["Under a third of the support can have been sampled.", "Covering is not sampling."],
    ),
    compute(
        "compute",
        covering_question,
        lambda state: [counts_cube(three_samples(state).counts)],
        covered_by_hand,
        [
            "Follow the edges upward from each sample.",
            "Count each point once, the samples included.",
        ],
    ),
    construct_masses(
        "Make a monotone distribution that is not well-behaved, and whose support is not the "
        "whole cube.",
        judge_badly_behaved,
        [
            "Some point needs mass 0. Which must it be, if ρ is to stay monotone?",
            "Another needs a mass above 0 but under 1/8 of the total.",
            "Clear the bottom point, and make the top point heavy.",
        ],
    ),
]
