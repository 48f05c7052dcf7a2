"""Exercises: the worst bias and the floor."""

from math import comb

import numpy as np

from monocube_viz.core import families
from monocube_viz.core.cube import Table
from monocube_viz.core.depths import depth_schedule
from monocube_viz.core.levels import tail_sizes
from monocube_viz.core.tightness import bias_of, error_floors, threshold_biases, threshold_weights
from monocube_viz.figures.text import apart, number, percent
from monocube_viz.figures.tightness import contest_chart
from monocube_viz.lessons.exercises.building import construct_masses
from monocube_viz.panels.controls import State
from monocube_viz.panels.exercises import Outcome, Verdict, Working, compute, predict


def smooth_or_sharp() -> Outcome:
    depths = depth_schedule(10, 3)
    smooth, sharp = (
        bias_of(rho.table, depths) for rho in (families.exponential(10), families.majority(10))
    )
    return Outcome(
        "same" if np.isclose(smooth, sharp, 0.1) else "sharp" if sharp > smooth else "smooth",
        f"Majority loses {percent(sharp)}, and the smooth ρ {percent(smooth)}. Slack on many "
        "levels means many thin slabs, so that loss is a mean over cheap and costly ones.",
        [contest_chart(threshold_biases(10, depths), smooth)],
    )


def threshold_instance(state: State) -> tuple[int, int]:
    rng = np.random.default_rng(state.seed)
    n = int(rng.integers(4, 8))
    return n, int(rng.integers(2, n))


def threshold_bias_by_hand(state: State) -> Working:
    n, k = threshold_instance(state)
    lowest, second, support = comb(n, k), comb(n, k + 1), int(tail_sizes(n)[k])
    return Working(
        float(threshold_biases(n, 2)[k]),
        f"Level {k} has {lowest} points, which lose ¾ each, and level {k + 1} has {second}, which "
        f"lose ¼. The support has {support} points: {3 * lowest + second}/{4 * support}.",
        "Count, in a square under a point of each level, the points that are outside the support.",
        {
            0.75 * lowest / support: f"That is the loss on level {k}. The next level loses too.",
            (3 * lowest + second) / 4: "That is counted in points. Each has mass 1/T_{k}.",
            (3 * lowest + second) / 2 ** (n + 2): "Divide by the size of the support, not by 2ⁿ.",
        },
    )


def floor_instance(state: State) -> tuple[int, int]:
    rng = np.random.default_rng(state.seed)
    n = int(rng.integers(4, 7))
    return n, int(rng.integers(n // 2, n))


def floor_by_hand(state: State) -> Working:
    n, h = floor_instance(state)
    pairs, above = comb(n, h) // 2, int(tail_sizes(n)[h + 1])
    support, floor = pairs + above, float(error_floors(n, 2)[h])
    return Working(
        floor,
        f"There are K = {pairs} pairs, and Z = {pairs} + {above} points in the support. So it is "
        f"{pairs}/{2 * support} × ({support - 1}/{support})² = {number(floor)}.",
        "Find the number of pairs K, and the size Z of the support: one point of each pair, and "
        "every point above the level.",
        {
            2 * floor: "That is Σ|error|. Total variation is half of it.",
            pairs / (2 * support): "That is with no sample. Each one may show a coin.",
        },
    )


def judge_maximum_helps(masses: Table) -> Verdict:
    depths = np.array([0, 1, 1, 1])
    lost = bias_of(masses, depths)
    allowed = float(threshold_weights(masses / masses.sum()) @ threshold_biases(3, depths))
    if allowed < 1e-12:
        return Verdict(False, "That is the uniform distribution: both numbers are 0.")
    right, (shown, half) = lost < allowed / 2 - 1e-12, apart(lost, round(allowed / 2, 12))
    under = "under" if right else "not under"
    reason = f"Its bias is {shown}, which is {under} {half}, half of the weighted mean."
    if np.isclose(lost, allowed):
        reason += " It is the whole of that mean when all the edges under each point tie."
    return Verdict(right, reason)


EXERCISES = [
    predict(
        "predict",
        "n = 10, and the schedule has peak 3. Majority has slack on one level, and the smooth "
        "ρ ∝ exp(2|x|/√n) on all eleven. Of which does φ lose more?",
        {"smooth": "The smooth ρ", "same": "The same, to within a tenth", "sharp": "Majority"},
        smooth_or_sharp,
        ["Slack on every level makes every level bad. But how bad?", "Think of each as a stack."],
    ),
    compute(
        "compute",
        lambda state: (
            "n = {}, and ρ is uniform on the points with at least {} ones. What is its "
            "bias Σ(ρ − φ) at depth 2?".format(*threshold_instance(state))
        ),
        lambda state: [],
        threshold_bias_by_hand,
        [
            "A square has one point on its top level, two a level lower, and one two levels lower.",
            "On the lowest level of the support φ keeps ¼ of the mass, and on the next it keeps ¾.",
        ],
    ),
    compute(
        "floor",
        lambda state: (
            "n = {}, and the coins are on level {}. What is the least mean error that a "
            "learner can have after two samples?".format(*floor_instance(state))
        ),
        lambda state: [],
        floor_by_hand,
        [
            "If the level has an odd number of points, one is left over and has no mass.",
            "Each coin stays hidden with probability (1 − 1/Z)², and then costs 1/(2Z).",
        ],
    ),
    construct_masses(
        "The proof bounds the bias by the weighted mean Σ w_{k} B_{k}. Make a monotone "
        "distribution whose bias at depth 1 is less than half of that.",
        judge_maximum_helps,
        [
            "The proof swaps the best edge under x for the mean of the edges.",
            "So most points should have one edge down along which the mass does not fall.",
            "Let the mass depend on one bit only.",
        ],
    ),
]
