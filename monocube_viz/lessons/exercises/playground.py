"""Exercises: flipping columns."""

import numpy as np

from monocube_viz.core import families
from monocube_viz.core.cube import Table, bits, edge_ends
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample
from monocube_viz.estimators.flips import best_flips, flip, majority_flips
from monocube_viz.estimators.nearest import distance_to_monotone
from monocube_viz.figures.hasse import counts_cube
from monocube_viz.figures.text import apart, number
from monocube_viz.lessons.exercises.building import construct_masses
from monocube_viz.panels.controls import State
from monocube_viz.panels.exercises import Outcome, Verdict, Working, compute, predict


def flip_everything() -> Outcome:
    rho = families.reversed_product(4, 0.7)
    before, after = (distance_to_monotone(Distribution(flip(rho.table, mask))) for mask in (0, 15))
    return Outcome(
        "zero" if after < 1e-9 else "same" if after > before - 1e-9 else "less",
        f"It goes from {number(before)} to {number(round(after, 9))}. Being monotone depends "
        "on which answer we call 1.",
    )


def coded_instance(state: State) -> tuple[Table, int]:
    rng = np.random.default_rng(state.seed)
    return rng.permutation(8) + 1, int(rng.integers(8))


def flipped_by_hand(state: State) -> Working:
    counts, x = coded_instance(state)
    return Working(
        flip(counts, 0b010)[x],
        f"The observations now at {bits(x, 3)} were at {bits(x ^ 0b010, 3)}.",
        "A flip swaps each point with its neighbour along that coordinate.",
        {
            counts[x]: "That is its count before the flip.",
            counts[x ^ 7]: "That flips all three columns.",
        },
    )


def judge_majority_misleads(masses: Table) -> Verdict:
    if any(low.sum() == high.sum() for low, high in edge_ends(masses)):
        return Verdict(False, "Some column is 1 exactly half of the time, so it has no majority.")
    flips = best_flips(Sample.from_counts(masses))
    by_majority = distance_to_monotone(Distribution(flip(masses, majority_flips(masses))))
    left, least = apart(round(by_majority, 9), round(flips.distance, 9))
    return Verdict(
        by_majority > flips.distance + 1e-9,
        f"Flipping by majority leaves a distance of {left}, and the best flips {least}.",
    )


EXERCISES = [
    predict(
        "predict",
        "Four independent columns are each 1 with probability 0.3. We flip all four. What happens "
        "to the distance to monotone?",
        {"same": "It stays the same", "less": "It falls, but not to 0", "zero": "It falls to 0"},
        flip_everything,
        [
            "After the flips, how often is each column 1?",
            "When is a product distribution monotone?",
        ],
    ),
    compute(
        "compute",
        lambda state: (
            "We flip the second column. How many observations are then at "
            f"{bits(coded_instance(state)[1], 3)}?"
        ),
        lambda state: [counts_cube(coded_instance(state)[0])],
        flipped_by_hand,
        ["Each observation has its second bit changed.", "Which point turns into this one?"],
    ),
    construct_masses(
        "Make a table on which flipping by majority, so that each column is mostly 1, does not "
        "give the least distance to monotone.",
        judge_majority_misleads,
        [
            "A majority looks at one column at a time, and ignores how they combine.",
            "Let two opposite points nearly tie, so that a light third point decides every vote.",
            "Try 3 units on 000, 3 on 111, 1 on 100, and nothing elsewhere.",
        ],
        monotone=False,
    ),
]
