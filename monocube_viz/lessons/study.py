"""Every estimator on one sample, a step at a time, for the playground."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from monocube_viz.core.cube import Table
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.levels import level_masses
from monocube_viz.core.sample import Sample
from monocube_viz.core.stepwise import Steps, part
from monocube_viz.estimators.auto import Blend
from monocube_viz.estimators.flips import best_flips, flip, majority_flips
from monocube_viz.estimators.learn import learn
from monocube_viz.estimators.nearest import distance_to_monotone
from monocube_viz.estimators.support import SupportSize, support_size
from monocube_viz.estimators.tester import MonotonicityCheck, check_monotone
from monocube_viz.estimators.uniformity import (
    UniformDistance,
    distance_to_uniform,
    excess_over_uniform,
    paper_distance,
)
from monocube_viz.experiments.sweep import Trials, sweep
from monocube_viz.lessons.learners import Entrant
from monocube_viz.panels.jobs import Job

MOST_COMPARED = 16  # past this, the exact solvers take long over results that nobody asked for


@dataclass(frozen=True)
class Fit:
    """A learner's estimate, and what the page shows of it."""

    estimate: Distribution
    levels: Table
    error: float  # the distance to the truth, or else to the histogram
    to_uniform: float


class Study:
    """What has been worked out about one sample so far.

    `original` is the sample as its source codes it. The estimators see `coded`, which is that with
    the columns in `mask` read the other way round: those reversed by hand, then any flips.
    """

    def __init__(self, sample: Sample, rho: Distribution | None, reverse: int, flips: bool) -> None:
        self.original, self.rho, self.reverse, self.flips = sample, rho, reverse, flips
        self.coded, self.mask = _flipped(sample, reverse), reverse
        self.how_flipped = ""
        self.trials: dict[Entrant, Trials] = {}
        self.check: MonotonicityCheck | None = None
        self.support: SupportSize | None = None
        self.to_uniform: UniformDistance | None = None
        self.to_monotone: float | None = None
        self.raw_distance: float | None = None
        self._by_hand = self.coded
        self._jobs: dict[object, Job[Any]] = {}

    def steps(self, shown: Entrant, field: Sequence[Entrant]) -> Iterator[float]:
        """Do what remains: the learner on show first, then the verdict, then the rest."""
        small = self.original.n <= MOST_COMPARED
        others = [each for each in field if each != shown and (small or each.learner == "auto")]
        tasks: list[tuple[Any, ...]] = [(self._flip,)] * self.flips
        tasks += [(self._fit, shown), (self._test,), *((self._fit, each) for each in others)]
        tasks += [(self._measure,), *[(self._measure_the_histogram,)] * small]
        for i, task in enumerate(tasks):
            job = self._jobs.setdefault(task, Job(partial(task[0], *task[1:])))
            yield from part(job.steps(), i / len(tasks), (i + 1) / len(tasks))
            yield (i + 1) / len(tasks)

    def fit(self, entrant: Entrant) -> Fit | None:
        """The learner's result, if it has finished and did not fail."""
        trials = self.trials.get(entrant)
        return trials.results[0] if trials and trials.results else None

    @property
    def blend(self) -> Blend | None:
        """The default learner's estimate, once there is one."""
        fits = (self.fit(each) for each in self.trials if each.learner == "auto")
        return next((f.estimate for f in fits if f and isinstance(f.estimate, Blend)), None)

    def sample(self, size: int, seed: object) -> Sample:
        """To `Trials`, a study is a truth that has just one sample."""
        return self.coded

    def _flip(self) -> Steps[None]:
        if self.coded.n > MOST_COMPARED:
            mask, how = majority_flips(self.coded.counts), "by majority; better may exist"
        else:
            found = yield from best_flips.steps(self.coded)
            mask = found.mask
            how = "the best of all flips" if found.exhaustive else "by a search; better may exist"
        self.mask, self.how_flipped = self.reverse ^ mask, how
        self.coded = _flipped(self.original, self.mask)

    def _fit(self, entrant: Entrant) -> Steps[None]:
        def fitted(sample: Sample) -> Steps[Fit]:
            estimate = yield from learn.steps(sample, entrant.learner)
            yield 1
            reference = flip(self.rho.table, self.mask) if self.rho else sample.frequencies
            error = total_variation(estimate.table, reference)
            yield 1
            return Fit(estimate, level_masses(estimate), error, excess_over_uniform(estimate))

        self.trials[entrant] = Trials(entrant.label, fitted, self, [self.coded.size], runs=1)
        return sweep([self.trials[entrant]])

    def _test(self) -> Steps[None]:
        """The tester must choose its own flips. ε enters only its verdict, so any will do here."""
        self.check = yield from check_monotone.steps(self._by_hand, 0.5, flips=self.flips)

    def _measure(self) -> Steps[None]:
        self.support = yield from support_size.steps(self.coded)
        if blend := self.blend:
            self.to_uniform = yield from distance_to_uniform.steps(
                self.coded, method=lambda _: blend
            )

    def _measure_the_histogram(self) -> Steps[None]:
        self.to_monotone = yield from distance_to_monotone.steps(self.coded)
        self.raw_distance = (yield from paper_distance.steps(self.coded)).estimate


# Samples compare by identity, and the playground hands out the same one each time.
study_of = lru_cache(maxsize=2)(Study)


def _flipped(sample: Sample, mask: int) -> Sample:
    return Sample.from_counts(flip(sample.counts, mask), sample.columns) if mask else sample
