"""Playground."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from monocube_viz.core import families
from monocube_viz.core.cube import Table, bits, edge_ends
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.levels import level_masses
from monocube_viz.core.sample import Sample
from monocube_viz.data.export import estimate_csv
from monocube_viz.data.report import TableSample
from monocube_viz.estimators.flips import Flips, best_flips, flip, majority_flips
from monocube_viz.estimators.learn import LEARNERS, learn
from monocube_viz.estimators.nearest import distance_to_monotone
from monocube_viz.estimators.support import support_size
from monocube_viz.estimators.tester import MonotonicityCheck, check_monotone
from monocube_viz.estimators.uniformity import paper_distance
from monocube_viz.figures.hasse import counts_cube
from monocube_viz.figures.layout import MAX_DRAWN_DIMENSION
from monocube_viz.figures.learning import LEARNER_STYLES
from monocube_viz.figures.order import units_cube
from monocube_viz.figures.testing import estimate_cube, evidence_cube, level_masses_chart
from monocube_viz.figures.text import counted, number, percent
from monocube_viz.lessons.shared import (
    SEED,
    construct_masses,
    epsilon_slider,
    family_choice,
    in_units,
    size_slider,
    truth,
)
from monocube_viz.lessons.upload import UPLOAD_CONTROLS, is_uploading, uploaded_sample
from monocube_viz.widgets.controls import Choice, Slider, State, Toggle
from monocube_viz.widgets.cube_controls import Masses, Point
from monocube_viz.widgets.exercises import Outcome, Verdict, Working, compute, predict
from monocube_viz.widgets.files import Download
from monocube_viz.widgets.page import Lesson
from monocube_viz.widgets.panel import Panel, Preset
from monocube_viz.widgets.progress import in_slices
from monocube_viz.widgets.view import Figure, Grid, View

SOURCES = {
    "example": "a simulated survey",
    "family": "a named distribution",
    "cube": "a cube that you edit",
    "upload": "your own file",
}
HABITS = ["read notes", "did exercises", "skipped lectures", "asked questions", "slept well"]
MOST_SOLVED = 16  # past this, one estimate would hold the page for many seconds


@lru_cache(maxsize=1)
def survey() -> Distribution:
    """Five leaning bits, of which the third is coded the other way round."""
    return Distribution(flip(families.product(5, [0.8, 0.7, 0.75, 0.6, 0.65]).table, 0b100))


@lru_cache(maxsize=4)
def drawn(
    masses: tuple[int, ...] | str, n: int, size: int, seed: int
) -> tuple[Distribution, Sample]:
    if masses == "example":
        return survey(), Sample.from_counts(survey().sample(size, seed).counts, HABITS)
    rho = truth(masses, n) if isinstance(masses, str) else Distribution(masses)
    return rho, rho.sample(size, seed)


def source_of(state: State) -> tuple[Distribution | None, Sample]:
    """The truth, where it is known, and the sample."""
    if is_uploading(state):
        return None, uploaded_sample(state)
    chosen = {"example": "example", "family": state.family, "cube": tuple(state.masses)}
    return drawn(chosen[state.source], state.n, state.size, state.seed)


# Samples compare by identity, and the functions above hand out the same one each time.
@lru_cache(maxsize=2)
def flips_of(sample: Sample) -> Flips:
    return best_flips(sample)


@lru_cache(maxsize=8)
def fitted(sample: Sample, method: str) -> Distribution:
    return learn(sample, method)


@lru_cache(maxsize=2)
def checked(sample: Sample, flips: bool) -> MonotonicityCheck:
    return check_monotone(sample, 0.5, flips=flips)


@lru_cache(maxsize=2)
def distance_of(sample: Sample) -> float:
    return distance_to_monotone(sample)


def download(state: State) -> str:
    if is_uploading(state) and not (state.file and state.file.complete):
        raise ValueError("choose a file first")
    sample = source_of(state)[1]
    if sample.n > MOST_SOLVED:
        return estimate_csv(sample.frequencies, sample.columns)
    mask = flips_of(sample).mask if state.flips else 0
    estimate = fitted(flips_of(sample).sample if state.flips else sample, state.method)
    return estimate_csv(flip(estimate.table, mask), sample.columns)


class Results:
    """What has been worked out about one sample so far."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.rho, self.original = source_of(state)
        self.sample, self.mask = self.original, 0
        self.estimates: dict[str, Distribution] = {}
        self.check: MonotonicityCheck | None = None
        self.findings: list[list[str]] = []

    def steps(self) -> list[Callable[[], None]]:
        if self.sample.n > MOST_SOLVED:
            return [self.count_support]
        learners = sorted(LEARNERS, key=lambda method: method != self.state.method)
        fits: list[Callable[[], None]] = [partial(self.fit, method) for method in learners]
        return [self.flip] * self.state.flips + [*fits, self.test, self.count_support, self.measure]

    def flip(self) -> None:
        flips = flips_of(self.original)
        self.sample, self.mask = flips.sample, flips.mask
        how = "the best of all flips" if flips.exhaustive else "found by a search; better may exist"
        self.findings.append(["Columns flipped", f"{'; '.join(flips.flipped) or 'none'} ({how})"])

    def fit(self, method: str) -> None:
        self.estimates[method] = fitted(self.sample, method)

    def test(self) -> None:
        self.check = replace(checked(self.original, self.state.flips), epsilon=self.state.epsilon)
        self.findings.append(["The tester", self.check.conclusion])

    def count_support(self) -> None:
        covered = f"{support_size(self.sample).estimate:,} of {2**self.sample.n:,} points covered"
        self.findings.append(["Support, if monotone", covered])

    def measure(self) -> None:
        weights = getattr(self.estimates["auto"], "weights", {})
        self.findings += [
            ["Histogram's distance to monotone", number(round(distance_of(self.sample), 12))],
            ["The paper's raw distance to uniform", number(paper_distance(self.sample).estimate)],
            [
                "The default learner chose",
                ", ".join(f"{k} {percent(w)}" for k, w in weights.items()),
            ],
        ]

    def view(self, progress: float) -> View:
        sample, state = self.sample, self.state
        caption = f"{counted(sample.size, 'observation')} of {counted(sample.n, 'bit')}. "
        if state.source == "example":
            caption += "**These data are simulated**, from independent bits; nobody was surveyed. "
        if self.mask:
            caption += (
                "The cubes and tables are after the flips; the download is in the original coding. "
            )
        if sample.n > MOST_SOLVED:
            caption += (
                f"Past {MOST_SOLVED} columns this page shows only the histogram: choose fewer, or "
                "use the library."
            )
        return View(self.figures(), caption.strip(), grids=self.grids(), progress=progress)

    def figures(self) -> list[Figure]:
        counts, method = self.sample.counts, self.state.method
        estimate, (role, label) = self.estimates.get(method), LEARNER_STYLES[method]
        if self.sample.n > MAX_DRAWN_DIMENSION:
            learned = None if estimate is None else level_masses(estimate)
            return [
                level_masses_chart(
                    self.sample.level_counts / self.sample.size, learned, role, label
                )
            ]
        # The tester chooses its own flips, from part of the sample, and its edges follow those.
        same_cube = self.check and self.check.flip_mask == self.mask
        data = (
            evidence_cube(counts, self.check) if self.check and same_cube else counts_cube(counts)
        )
        if self.state.source == "cube":
            data = units_cube(self.state.masses, self.state.point)
        return [
            data,
            *(
                []
                if estimate is None
                else [estimate_cube(f"Estimate: {label}", estimate.table, role)]
            ),
        ]

    def grids(self) -> list[Grid]:
        known = self.rho is not None
        reference = flip(self.rho.table, self.mask) if self.rho else self.sample.frequencies
        rows = [
            [
                LEARNER_STYLES[method][1],
                number(total_variation(estimate, reference)),
                number(total_variation(estimate, families.uniform(estimate.n))),
            ]
            for method in LEARNERS
            if (estimate := self.estimates.get(method))
        ]
        header = [
            "Learner",
            "Error" if known else "Distance to the histogram",
            "Distance to uniform",
        ]
        grids = [
            Grid("Estimates", header, rows),
            Grid("Findings", ["What", "Result"], list(self.findings)),
        ]
        if self.state.source in ("example", "upload"):
            places = [[str(i + 1), name] for i, name in enumerate(self.sample.columns)]
            grids.append(Grid("Bits, from the left", ["Bit", "Column"], places))
        if isinstance(self.original, TableSample):
            grids.append(
                Grid("How the file was read", ["Step"], [[x] for x in self.original.report.lines])
            )
        return [grid for grid in grids if grid.rows]


def playground_view(state: State) -> Iterator[View]:
    if is_uploading(state) and not (state.file and state.file.complete):
        file = state.file
        yield View(
            [], f"Uploading: {percent(file.received / file.size)}." if file else "Choose a file."
        )
    elif state.source == "cube" and not any(state.masses):
        yield View(
            [units_cube(state.masses, state.point)],
            "Every mass is 0, so there is nothing to sample.",
        )
    else:
        results = Results(state)
        for _, progress in in_slices(lambda step: step(), [(step,) for step in results.steps()]):
            yield results.view(progress)


def is_one_of(*sources: str) -> Callable[[State], bool]:
    return lambda state: state.source in sources


PLAYGROUND = Panel(
    "playground",
    "Every estimator, on any data",
    [
        Choice("source", "Data from", SOURCES, default="example"),
        replace(
            family_choice("tribes", families.MONOTONE | families.NON_MONOTONE),
            when=is_one_of("family", "cube"),
        ),
        Slider(
            "n",
            "Dimension n",
            lambda state: range(2, 6 if state.source == "cube" else 13),
            default=4,
            when=is_one_of("family", "cube"),
        ),
        Point("point", "", default=3),
        Masses(
            "masses",
            "Mass at",
            default=lambda state: in_units(truth(state.family, min(state.n, 5))),
            follows=["family", "n"],
            when=is_one_of("cube"),
        ),
        replace(size_slider(4, 16, 1024), when=lambda state: not is_uploading(state)),
        replace(SEED, when=lambda state: not is_uploading(state)),
        *UPLOAD_CONTROLS,
        Choice(
            "method",
            "Estimate on show",
            {m: LEARNER_STYLES[m][1] for m in LEARNERS},
            default="auto",
        ),
        epsilon_slider(0.2),
        Toggle("flips", "Flip columns towards monotone", default=False),
        Download("download", "Download the estimate as CSV", "monocube-estimate.csv", download),
    ],
    playground_view,
    "find the column of the survey that is coded the wrong way round, then let the flips find it.",
    [
        Preset(
            "The flips found",
            {"flips": True},
            "One column was coded backwards. Which, and how could you tell?",
        ),
        Preset(
            "Every learner on tribes",
            {"source": "family", "n": 10, "size": 512},
            "With half as many samples as points, how do the learners rank?",
        ),
        Preset(
            "Your own cube",
            {"source": "cube", "family": "product"},
            "What is the smallest edit that the tester can detect with 1,024 samples?",
        ),
    ],
)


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
    sample = Sample.from_counts(masses)
    flips, mask = best_flips(sample), majority_flips(masses)
    by_majority = distance_to_monotone(Distribution(flip(masses, mask)))
    tied = any(low.sum() == high.sum() for low, high in edge_ends(masses))
    if tied:
        return Verdict(False, "Some column is 1 exactly half of the time, so it has no majority.")
    return Verdict(
        by_majority > flips.distance + 1e-9,
        f"Flipping by majority leaves a distance of {number(round(by_majority, 9))}, and the "
        "best flips "
        f"{number(round(flips.distance, 9))}.",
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

LESSON = Lesson("playground", [PLAYGROUND, *EXERCISES])
