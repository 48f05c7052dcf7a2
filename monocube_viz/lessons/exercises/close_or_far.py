"""Exercises: close or far?"""

import math

import numpy as np

from monocube_viz.core.cube import Table
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.lower_bound import Far, birthday_bound, mean_weight_excess
from monocube_viz.figures.lower_bound import birthday_chart
from monocube_viz.figures.text import apart, counted, number, percent
from monocube_viz.lessons.exercises.building import construct_masses
from monocube_viz.lessons.shared import truth
from monocube_viz.panels.controls import State
from monocube_viz.panels.exercises import Outcome, Verdict, Working, compute, predict


def best_win_rate() -> Outcome:
    best = (1 + birthday_bound(20, 100)) / 2
    return Outcome(
        "coin" if best < 0.55 else "edge" if best < 0.9 else "sure",
        f"At most {percent(best)}: Far has {Far(1000, 20).subcubes:,} subcubes, and 100 samples "
        "will hardly ever meet one twice.",
        [birthday_chart(20, 16)],
    )


def birthday_instance(state: State) -> tuple[int, int]:
    rng = np.random.default_rng(state.seed)
    return int(rng.integers(7, 11)), int(rng.integers(4, 10))


def birthday_by_hand(state: State) -> Working:
    w, size = birthday_instance(state)
    pairs, m = math.comb(size, 2), Far(100, w).subcubes
    return Working(
        birthday_bound(w, size),
        f"There are {counted(pairs, 'pair')} of samples, and each collides with probability 1/{m}.",
        "Count the pairs of samples, and multiply by the chance that one pair shares a subcube.",
        {
            2 * pairs / m: "That counts every pair twice.",
            pairs / (2 * m): "Far has 2^{w−1} subcubes, not 2^{w}.",
        },
    )


def judge_tight(masses: Table) -> Verdict:
    rho = Distribution(masses)
    excess, distance = mean_weight_excess(rho), total_variation(rho, truth("uniform", 3))
    if masses.min() == masses.max():
        return Verdict(False, "That is the uniform distribution, and the task asks for another.")
    if math.isclose(excess, distance):
        return Verdict(True, f"Its excess and its distance to uniform are both {number(excess)}.")
    return Verdict(
        False, "Its excess, {}, is more than its distance, {}.".format(*apart(excess, distance))
    )


EXERCISES = [
    predict(
        "predict",
        "n = 1,000, w = 20, and you see 100 samples. With unlimited computing power, how often "
        "can you win the game?",
        {"coin": "Under 55% of rounds", "edge": "55% to 90%", "sure": "Over 90%"},
        best_win_rate,
        ["How many subcubes does Far have?", "Until two samples share one, the cases look alike."],
    ),
    compute(
        "compute",
        lambda s: "w = {} and there are {} samples. What is the birthday bound?".format(
            *birthday_instance(s)
        ),
        lambda state: [],
        birthday_by_hand,
        ["Far mixes m = 2^{w−1} subcubes.", "The bound is N(N − 1)/(2m)."],
    ),
    construct_masses(
        "Show that E|x| − n/2 ≥ TV(ρ, U) cannot be improved: make a monotone distribution, not "
        "the uniform one, for which the two sides are equal.",
        judge_tight,
        [
            "Each unit of mass that leaves its uniform place should move up by just one level.",
            "Let the mass depend on a single bit.",
        ],
    ),
]
