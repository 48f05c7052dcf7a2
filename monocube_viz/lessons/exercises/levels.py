"""Exercises: good and bad levels."""

from itertools import count

import numpy as np

from monocube_viz.core.cube import Table, bits, hamming_weights
from monocube_viz.core.depths import bad_levels, level_depths
from monocube_viz.core.slack import slacky_levels
from monocube_viz.core.subcubes import candidate_subcubes, phi
from monocube_viz.experiments.error_parts import error_parts
from monocube_viz.figures.order import units_cube
from monocube_viz.figures.subcubes import error_by_depth_chart, level_stripes, subcube_overlay
from monocube_viz.figures.text import levels_named, number, percent
from monocube_viz.lessons.exercises.building import construct_masses
from monocube_viz.lessons.shared import small_monotone, truth
from monocube_viz.panels.answers import read_levels
from monocube_viz.panels.controls import MAX_SEED, State
from monocube_viz.panels.exercises import (
    ANSWER,
    INSTANCE,
    Outcome,
    Verdict,
    Working,
    compute,
    exercise,
    predict,
)


def best_depth_for_majority() -> Outcome:
    rho = truth("majority", 10)
    plans = [level_depths(rho.n, depth) for depth in range(6)]
    bias, noise, error = error_parts(rho, plans, [rho.sample(65536, 0)])
    errors = error.sum(axis=2)
    best = int(errors[0].argmin())
    return Outcome(
        "none" if best == 0 else "some" if best < 3 else "deep",
        f"Depth 0 is off by {number(errors[0, 0])} and depth 3 by {number(errors[0, 3])}. "
        "Samples remove noise, but the bias stays.",
        [error_by_depth_chart(bias[0].sum(axis=1), noise.sum(axis=2), errors, best)],
    )


def shadow_instance(state: State) -> tuple[list[int], int]:
    rng = np.random.default_rng(state.seed)
    return sorted(rng.choice(range(1, 12), 2, replace=False).tolist()), int(rng.integers(2, 4))


def shadow_question(state: State) -> str:
    slacky, depth = shadow_instance(state)
    return (
        f"n = 12, the depth is {depth}, and f has slack on levels {slacky[0]} and {slacky[1]} "
        "only. List the bad levels."
    )


def judge_bad_levels(state: State) -> Verdict:
    (slacky, depth), said = shadow_instance(state), read_levels(state.answer)
    bad = set(np.flatnonzero(bad_levels(slacky, level_depths(12, depth))).tolist())
    if said == bad:
        reach = f"the next {depth - 1} above it, as far as the cube goes"
        return Verdict(True, f"Each slacky level spoils itself and {reach}.")
    if (h := min(said ^ bad)) > 12:
        return Verdict(False, f"There is no level {h}.")
    window = f"its subcubes step down from {levels_named(range(h - min(depth, h) + 1, h + 1))}"
    if h in bad:
        return Verdict(
            False, f"Level {h} is bad too: {window}, and one of those steps meets slack."
        )
    why = f"{window}, where there is no slack" if h else "its subcube is a single point"
    return Verdict(False, f"Level {h} is good: {why}.")


def asked_point(state: State) -> int:
    return [7, 11, 13, 14][int(state.seed) % 4]


def phi_instance(state: State) -> Table:
    """Masses on which φ(x) is no number that stands in the cube, so it cannot be copied."""
    cubes = (small_monotone(4, seed) for seed in count(state.seed, MAX_SEED + 1))
    return next(rho for rho in cubes if phi(rho, 2)[asked_point(state)] not in rho)


def phi_by_hand(state: State) -> Working:
    rho, x = phi_instance(state), asked_point(state)
    candidates = candidate_subcubes(rho, x, 2)
    averages, winner = candidates.averages, candidates.points[candidates.winner]
    return Working(
        averages.max(),
        f"The three subcubes average {', '.join(number(a, 4) for a in averages)}; φ is the "
        "largest.",
        "Each candidate is a square of four points with x at the top. One of them is outlined.",
        dict.fromkeys(averages, "That is a candidate's average, but another is larger.")
        | {
            rho[x]: "That is ρ(x) itself. φ(x) averages it with three points beneath it.",
            4 * averages.max(): "That is a subcube's sum. Divide by its four points.",
        },
        [units_cube(rho, x, *subcube_overlay(winner, "a best candidate"))],
        [units_cube(rho, x, *subcube_overlay(candidates.points[0], "one of three candidates"))],
    )


def judge_depth_two_loses(masses: Table) -> Verdict:
    lost = masses - phi(masses, 2)
    if not lost.any():
        return Verdict(
            False, "φ loses nothing: under each point, some subcube has all its masses equal."
        )
    share, x = lost.sum() / masses.sum(), int(lost.argmax())
    candidates, slacky = candidate_subcubes(masses, x, 2), slacky_levels(masses)
    bad = bad_levels(slacky, level_depths(3, 2))
    on_bad = masses[bad[hamming_weights(3)]].sum() / masses.sum()
    overlay = subcube_overlay(candidates.points[candidates.winner], "its best subcube")
    return Verdict(
        bool(share > 0.5),
        f"φ loses {percent(share)} of the mass, which is {'' if share > 0.5 else 'not '}more than "
        f"half. Bad levels hold {percent(on_bad)}. No point loses more than {bits(x, 3)}: "
        f"{number(lost[x], 4)} of its {masses[x]}.",
        [units_cube(masses, None, *overlay, level_stripes(slacky, bad))],
    )


EXERCISES = [
    predict(
        "predict",
        "ρ is majority at n = 10, and you have 65,536 samples. Which depth has the least error?",
        {"none": "0, the histogram", "some": "1 or 2", "deep": "3 or more"},
        best_depth_for_majority,
        ["How many samples land on each point of the support?", "Bias does not shrink with N."],
    ),
    exercise(
        "bad-levels",
        "Compute",
        shadow_question,
        [INSTANCE, ANSWER],
        lambda state: [],
        judge_bad_levels,
        [
            "Level h is bad if a slacky level k has h − d < k ≤ h.",
            "So a slacky level k spoils k, k + 1, …, k + d − 1.",
        ],
    ),
    compute(
        "compute",
        lambda state: f"What is φ({bits(asked_point(state), 4)}) at depth 2, in the cube's units?",
        lambda state: [units_cube(phi_instance(state), asked_point(state))],
        phi_by_hand,
        [
            "Choose two of its three ones to set free. There are three ways.",
            "Average the four masses of each square, and take the largest average.",
        ],
    ),
    construct_masses(
        "Make a monotone distribution on which depth 2 loses: φ should miss more than half of "
        "the mass, even with no sampling noise.",
        judge_depth_two_loses,
        [
            "φ(x) falls short when every square under x holds much lighter points.",
            "Put nearly all of the mass on one slacky level.",
            "Make the top point as heavy as you can.",
        ],
    ),
]
