"""Exercises: when the theorems bite."""

import math

import numpy as np

from monocube_viz.core.bounds import error_bounds
from monocube_viz.core.depths import depth_schedule
from monocube_viz.core.large_families import exponential
from monocube_viz.core.levels import cutoff
from monocube_viz.core.structure import zero_slack
from monocube_viz.core.weights import corollary_weights
from monocube_viz.figures.text import apart, number
from monocube_viz.lessons.shared import dimension_slider, one_two_five
from monocube_viz.panels.controls import Slider, State
from monocube_viz.panels.exercises import Outcome, Verdict, Working, compute, construct, predict


def growth_of_slack() -> Outcome:
    few, many = (
        zero_slack(exponential(n), corollary_weights(n, 0.2, 0.1)).kept[: cutoff(n, 0.1)].sum()
        for n in (100, 10**4)
    )
    return Outcome(
        "same" if many < 3 * few else "root" if many < 30 * few else "linear",
        f"There are {few} at n = 100 and {many} at n = 10,000. The bound ln(1/τ)/ζ does not grow "
        "with n.",
    )


def schedule_instance(state: State) -> tuple[int, int, int]:
    rng = np.random.default_rng(state.seed)
    n = 2 * int(rng.integers(3, 6))
    return n, int(rng.integers(5, 8)), n // 2 + int(rng.integers(1, 4))


def depth_by_hand(state: State) -> Working:
    n, peak, h = schedule_instance(state)
    depth, ratio = depth_schedule(n, peak)[h], math.comb(n, n // 2) / math.comb(n, h)
    return Working(
        int(depth),
        f"Level {h} is {number(ratio)} times smaller than the middle one, so the depth is "
        f"⌊{peak} − {number(math.log2(ratio))}⌋ = {depth}.",
        f"Compare C({n},{h}) = {math.comb(n, h)} with C({n},{n // 2}) = {math.comb(n, n // 2)}.",
        {peak: "That is the depth up to the middle level.", depth + 1: "The schedule rounds down."},
    )


def judge_useful_bounds(state: State) -> Verdict:
    bounds = error_bounds(state.n, depth_schedule(state.n, state.depth))
    saving = 2**-bounds.log2_domain_share
    small_bias, small_domain = bounds.bias < 0.5, saving >= 8
    return Verdict(
        small_bias and small_domain,
        f"The bias bound 2√S is {apart(bounds.bias, 0.5)[0]}, which is "
        f"{'' if small_bias else 'not '}under ½. M is 2ⁿ divided by {apart(saving, 8)[0]}, which "
        f"is {'' if small_domain else 'not '}enough.",
    )


EXERCISES = [
    predict(
        "predict",
        "n grows from 100 to 10,000, with ζ = 0.2 and ρ exponential. What happens to the number "
        "of slacky levels below the cutoff?",
        {
            "same": "It hardly changes",
            "root": "It grows about 10 times",
            "linear": "It grows about 100 times",
        },
        growth_of_slack,
        [
            "Below the cutoff all levels weigh the same, and the kept ones weigh at most 1 in all.",
            "Look at Corollary 1.3.",
        ],
    ),
    compute(
        "compute",
        lambda s: (
            "n = {} and the peak depth is {}. What is the schedule's L_{{h}} on level {}?".format(
                *schedule_instance(s)
            )
        ),
        lambda state: [],
        depth_by_hand,
        [
            "Above the middle, ask how many times smaller the level is than the middle one.",
            "Subtract log₂ of that ratio from the peak depth, and round down.",
        ],
    ),
    construct(
        "construct",
        "Choose n and a peak depth so that the bias bound 2√S is under ½ and the effective size "
        "M is at most 2ⁿ/8.",
        [
            dimension_slider(one_two_five(20, 10**6), 100),
            Slider("depth", "Peak depth L", range(11), default=2),
        ],
        lambda state: [],
        judge_useful_bounds,
        [
            "M depends almost only on the depth, so settle that first.",
            "Then raise n: the bias bound falls like n^{−1/4}.",
        ],
    ),
]
