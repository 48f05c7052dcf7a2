"""Exercises: is it monotone?"""

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.distribution import Distribution
from monocube_viz.estimators.nearest import distance_to_monotone, nearest_monotone
from monocube_viz.estimators.tester import check_monotone
from monocube_viz.figures.order import units_cube
from monocube_viz.figures.testing import evidence_cube, nearest_cube
from monocube_viz.figures.text import counted, number
from monocube_viz.lessons.exercises.building import construct_masses, over_a_half
from monocube_viz.lessons.shared import truth
from monocube_viz.panels.controls import State
from monocube_viz.panels.exercises import Outcome, Verdict, Working, compute, predict


def few_samples() -> Outcome:
    sample = truth("uniform", 10).sample(20, 0)
    check = check_monotone(sample, 0.2)
    return Outcome(
        check.verdict,
        f"{check.conclusion} The histogram itself is {number(distance_to_monotone(sample))} from "
        "monotone, but that is noise.",
        [evidence_cube(sample.counts, check)],
    )


def one_heavy_edge(state: State) -> Table:
    low, excess = np.random.default_rng(state.seed).integers(1, 5, 2)
    masses = np.array([low, low + 8, low, low + 8])
    masses[0] += 2 * excess
    return masses


def distance_by_hand(state: State) -> Working:
    masses = one_heavy_edge(state)
    moved, rho = (masses[0] - masses[2]) // 2, Distribution(masses)
    share = moved / masses.sum()
    return Working(
        float(distance_to_monotone(rho)),
        f"Moving {counted(moved, 'unit')} from 00 to 01 levels the falling edge: "
        f"{moved}/{masses.sum()}.",
        "The distance is the least share of all the mass that must move to mend the falling edge.",
        {
            moved: "That is in units. Divide by the total mass.",
            2 * share: "That moves the whole gap, but each unit moved closes two units of it.",
        },
        [units_cube(masses), nearest_cube(masses, nearest_monotone(rho).table)],
    )


def judge_far(masses: Table) -> Verdict:
    rho = Distribution(masses)
    figures = [units_cube(masses), nearest_cube(masses, nearest_monotone(rho).table)]
    return over_a_half("Its distance to monotone", distance_to_monotone(rho), figures)


EXERCISES = [
    predict(
        "predict",
        "ρ is uniform at n = 10. The tester gets 20 samples, and ε = 0.2. What does it say?",
        {
            verdict: verdict.capitalize()
            for verdict in ("close to monotone", "not monotone", "undecided")
        },
        few_samples,
        [
            "Could these 20 samples have come from a distribution far from monotone?",
            "And from a monotone one?",
        ],
    ),
    compute(
        "compute",
        "What is this distribution's distance to monotone, as a probability?",
        lambda state: [units_cube(one_heavy_edge(state))],
        distance_by_hand,
        ["Only one edge needs mending.", "Move mass along it until its two ends are equal."],
    ),
    construct_masses(
        "Make a distribution that is more than ½ from every monotone one.",
        judge_far,
        [
            "A monotone distribution gives the bottom point at most 1/8.",
            "So mass beyond that, on the bottom point, has to move.",
        ],
        monotone=False,
    ),
]
