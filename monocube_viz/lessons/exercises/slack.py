"""Exercises: slack and the structural lemma."""

import numpy as np

from monocube_viz.core.cube import Table, bits, max_beneath
from monocube_viz.core.slack import slack, slacky_levels
from monocube_viz.figures.hasse import Links
from monocube_viz.figures.order import units_cube
from monocube_viz.figures.style import FOCUS
from monocube_viz.figures.text import levels_named
from monocube_viz.figures.zeroing import beneath_cube, points_beneath, slack_cube
from monocube_viz.lessons.exercises.building import construct_masses
from monocube_viz.lessons.shared import small_monotone
from monocube_viz.panels.controls import State
from monocube_viz.panels.exercises import Outcome, Verdict, Working, compute, predict


def pushed_upward() -> Outcome:
    before = np.array([1, 2, 1, 4, 1, 3, 3, 9])
    after = np.where(np.isin(np.arange(8), [3, 5, 6]), max_beneath(before), before)
    was, now = slack(before)[7], slack(after)[7]
    return Outcome(
        "up" if now > was else "down" if now < was else "same",
        f"The slack of 111 goes from {was} to {now}: it has not moved, but the floor under it has.",
        [beneath_cube(after, 7), slack_cube(after, 7)],
    )


def asked_point(state: State) -> int:
    return int(np.random.default_rng(state.seed).choice([7, 11, 13, 14, 3, 5, 6, 9, 10, 12]))


def slack_by_hand(state: State) -> Working:
    rho, x = small_monotone(4, state.seed), asked_point(state)
    beneath = rho[points_beneath(x)]
    return Working(
        slack(rho)[x],
        f"{rho[x]} − max({', '.join(map(str, beneath))}) = {slack(rho)[x]}.",
        f"Slack compares {bits(x, 4)} with the heaviest of the points joined to it from below.",
        {
            rho[x] - beneath.min(): "That subtracts the lightest point one step down.",
            rho[x] - beneath.mean(): "That subtracts their average. Slack subtracts the largest.",
        },
        [beneath_cube(rho, x)],
        [units_cube(rho, x, links=[Links([(y, x) for y in points_beneath(x)], FOCUS, "")])],
    )


def judge_two_slacky_levels(masses: Table) -> Verdict:
    slacky = slacky_levels(masses)
    figures = [units_cube(masses), slack_cube(masses)]
    return Verdict(slacky == (1, 3), f"It has slack on {levels_named(slacky)}.", figures)


EXERCISES = [
    predict(
        "predict",
        "Take the masses of the preset “Eight points”, and zero the slack of level 2. What "
        "happens to the slack of the top point?",
        {"down": "It falls", "same": "It stays the same", "up": "It rises"},
        pushed_upward,
        ["Only the masses on level 2 change.", "Slack is a difference. Which side of it moved?"],
    ),
    compute(
        "compute",
        lambda state: f"What is the slack of {bits(asked_point(state), 4)}, in the cube's units?",
        lambda state: [units_cube(small_monotone(4, state.seed), asked_point(state))],
        slack_by_hand,
        [
            "Clear one 1 at a time to find the points just beneath it.",
            "Subtract the largest of their masses from its own.",
        ],
    ),
    construct_masses(
        "Make a monotone distribution whose slacky levels are exactly 1 and 3.",
        judge_two_slacky_levels,
        [
            "The slack of the bottom point is its whole mass.",
            "Each point on level 2 must equal the heaviest point under it.",
            "From the starting masses, change only the bottom and the top.",
        ],
    ),
]
