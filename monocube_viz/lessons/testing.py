"""Is it monotone?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from monocube_viz.core import families
from monocube_viz.core.cube import Table
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.monotone import is_monotone, violating_edges
from monocube_viz.estimators.nearest import distance_to_monotone, nearest_monotone
from monocube_viz.estimators.tester import MonotonicityCheck, check_monotone
from monocube_viz.experiments.sweep import Trials, sweep
from monocube_viz.figures.hasse import counts_cube
from monocube_viz.figures.learning import small_cube
from monocube_viz.figures.order import units_cube
from monocube_viz.figures.style import Role
from monocube_viz.figures.testing import (
    distances_bar,
    estimate_cube,
    evidence_cube,
    nearest_cube,
    verdicts_chart,
)
from monocube_viz.figures.text import apart, counted, number
from monocube_viz.lessons.exercises.testing import EXERCISES
from monocube_viz.lessons.learners import Entrant, entrant, failures, learner_choice
from monocube_viz.lessons.shared import (
    EVERY_FAMILY,
    FAMILY_EDITOR,
    SEED,
    Truths,
    chosen_truth,
    epsilon_slider,
    family_choice,
    rounding_note,
    size_slider,
    sizes_around,
)
from monocube_viz.panels.controls import State
from monocube_viz.panels.page import Lesson
from monocube_viz.panels.panel import Preset
from monocube_viz.panels.progress import paced
from monocube_viz.panels.view import Figure, Inequality, View

MONOTONE_TRUTHS = Truths("product", range(6, 11), 7)
PERMITTED = "That is a permitted error: the tester may make it in up to 5% of runs."
RUNS = 6


def nearest_view(state: State, rho: Distribution) -> View:
    masses = np.array(state.masses)
    cube = units_cube(masses, state.point)
    if not masses.any():
        return View([cube], "Every mass is 0, so this is not a distribution.")
    nearest = nearest_monotone(Distribution(masses))
    distance = round(total_variation(nearest, Distribution(masses)), 12)
    return View(
        [cube, nearest_cube(masses, nearest.table)],
        f"The mass falls along {counted(len(violating_edges(masses)), 'edge')}. The least repair "
        f"moves {number(distance * masses.sum())} of the {masses.sum()} units, so the distance to "
        f"monotone is **{number(distance)}**.{rounding_note(state, rho)}",
    )


NEAREST = Truths("middle_bump", range(2, 6), 4, EVERY_FAMILY).panel(
    "nearest",
    "The distance to monotone",
    FAMILY_EDITOR,
    nearest_view,
    "start from the uniform distribution, and raise the bottom point. Then try the top one.",
    [
        Preset(
            "Parity",
            {"family": "parity"},
            "How much mass must move to make parity monotone, and where should it go?",
        )
    ],
)


@lru_cache(maxsize=64)
def checks(who: Entrant, rho: Distribution, sizes: tuple[int, ...], runs: int, seed: int) -> Trials:
    """No step depends on ε, so the caller puts its own in."""
    tester = partial(check_monotone.steps, epsilon=0.5, method=who.learner)
    return Trials(who.label, tester, rho, sizes, runs, seed)


@lru_cache(maxsize=32)
def true_distance(rho: Distribution) -> float:
    return 0 if is_monotone(rho) else round(distance_to_monotone(rho), 12)


def false_verdict(distance: float, epsilon: float) -> str | None:
    """The verdict that would be an error on a truth at this distance from monotone."""
    return "not monotone" if not distance else "close to monotone" if distance >= epsilon else None


def steps_view(state: State, rho: Distribution) -> Iterator[View]:
    who, counts = entrant(state, state.method), rho.sample(state.size, [state.seed, 0]).counts
    trials = checks(who, rho, (state.size,), 1, state.seed)
    for progress in paced(sweep([trials]), patient=True):
        if trials.results:
            yield one_run_view(
                replace(trials.results[0], epsilon=state.epsilon), rho, counts, who.role
            )
        else:
            title = "Step 1 failed" if trials.failure else "Step 1: learning…"
            figures: list[Figure] = [
                small_cube(title, 0 * counts, who.role, 1),
                distances_bar(None),
                counts_cube(counts),
            ]
            yield View(figures, failures([trials]).strip() or "Testing…", progress=progress)


def one_run_view(check: MonotonicityCheck, rho: Distribution, counts: Table, role: Role) -> View:
    distance = true_distance(rho)
    p_value = max(check.evidence.p_value, check.evidence.pooled_p_value)
    caption = (
        f"**{check.conclusion}** {check.learning_size:,} samples went to step 1, and "
        f"{check.fresh_size:,} were kept fresh. The true distance to monotone, which the tester "
        f"cannot see, is {apart(distance, check.epsilon)[0]}."
    )
    if check.verdict == false_verdict(distance, check.epsilon):
        caption += f" **So this verdict is wrong.** {PERMITTED}"
    elif check.violation_found and not distance:
        caption += f" **So the violation is a false alarm.** {PERMITTED}"
    return View(
        [
            estimate_cube("Step 1: learn ρ̂", check.learned.table, role),
            distances_bar(check, total_variation(rho, check.learned)),
            evidence_cube(counts, check),
        ],
        caption,
        [
            Inequality(
                "to accept: step 2 + step 3 =",
                check.distance_to_learned + check.learned_to_monotone,
                "= ε",
                check.epsilon,
            ),
            Inequality("to reject: p-value", p_value, "", check.rejection_risk),
        ],
    )


STEPS = Truths("tribes", range(4, 11), 7, EVERY_FAMILY).panel(
    "steps",
    "The tester, step by step",
    [
        learner_choice("Learner for step 1", "subcube"),
        size_slider(4, 15, 2048),
        epsilon_slider(0.3),
        SEED,
    ],
    steps_view,
    "take samples away until the verdict is lost, then try to win it back with another learner.",
    [
        Preset(
            "Caught on the edges",
            {"family": "parity", "n": 5, "size": 256},
            "What would convince you, from samples alone, that this is not monotone?",
        ),
        Preset(
            "Too few samples",
            {"n": 10, "size": 64},
            "We have seen no violation. May we call the distribution monotone?",
        ),
        Preset(
            "Fewer samples than points",
            {"n": 10, "size": 512, "method": "auto", "epsilon": 0.5},
            "The histogram thinks that ρ̂ is far off. Is it?",
        ),
    ],
)


def scored(verdicts: list[str], distance: float, epsilon: float) -> str:
    """What kind of truth it is, and how many of the verdicts on it were errors."""
    wrong, written = false_verdict(distance, epsilon), apart(distance, epsilon)[0]
    if not wrong:
        return f"is {written} from monotone, which is under ε, so both verdicts are true of it."
    kind = f"{written} from monotone, so it is ε-far" if distance else "monotone"
    errors = verdicts.count(wrong)
    tally = f"is {kind}. Runs that called it “{wrong}”: **{errors} of {len(verdicts)}**."
    return tally + f" {PERMITTED}" * bool(errors)


def verdicts_view(state: State, rho: Distribution) -> Iterator[View]:
    if refusal := MONOTONE_TRUTHS.refusal(state, state.rival, monotone=False):
        yield View([], refusal)
        return
    truths = {"ρ": rho, "The other truth": chosen_truth(state, state.rival)}
    who = entrant(state, state.method)
    every = [checks(who, t, sizes_around(t.n, -3, 3), RUNS, state.seed) for t in truths.values()]
    for progress in paced(sweep(every)):
        charts, caption = [], f"Each point is {RUNS} runs."
        for (name, each), trials in zip(truths.items(), every, strict=True):
            said = [replace(check, epsilon=state.epsilon).verdict for check in trials.results]
            title = f"{name} is {'not ' * bool(true_distance(each))}monotone"
            charts.append(verdicts_chart(title, each.n, trials.sizes, said))
            caption += f" {name} {scored(said, true_distance(each), state.epsilon)}"
        yield View(charts, caption + failures(every), progress=progress)


VERDICTS = MONOTONE_TRUTHS.panel(
    "verdicts",
    "How often is it right?",
    [
        replace(family_choice("parity", families.NON_MONOTONE), name="rival", label="Other truth"),
        learner_choice("Learner for step 1", "auto"),
        epsilon_slider(0.3),
        SEED,
    ],
    verdicts_view,
    "lower ε. Acceptance needs more samples, and no verdict is ever forced.",
    [
        Preset(
            "A strict test",
            {"epsilon": 0.1},
            "Which is cheaper: to show a violation, or to show that there is hardly any?",
        )
    ],
)


LESSON = Lesson("testing", [NEAREST, STEPS, VERDICTS, *EXERCISES])
