"""Uniform on a support: all that lies above an observation, or a short DNF formula that does."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table, max_beneath, upward_closure
from monocube_viz.core.stepwise import Work
from monocube_viz.estimators.mesh import Density, Mesh, Training, looked_up
from monocube_viz.estimators.models.fitting import Fits, average
from monocube_viz.estimators.models.terms import Window, price_of, truth_tables

ROUNDS_TO_JUDGE, ROUNDS_TO_KEEP = 3, 12
REDONE = 0.4  # the share of terms picked afresh in each round
MOST_TERMS = 120
MOST_LOWEST = 0.5
THRIFT = 1.5  # a greedy cover does better if it overrates the volume that it adds


def covered_set(trainings: Sequence[Training], _: Generator) -> Fits:
    """Uniform on the points at or above one that was seen."""
    if worth_covering(trainings[0]):
        for observed in (training.observed for training in trainings):
            yield looked_up(upward_closure(observed.table(bool)))


def worth_covering(training: Training) -> bool:
    """Whether most observations lie at or above another. If not, most fresh ones will not."""
    observed = training.observed
    lowest = ~max_beneath(upward_closure(observed.table(bool))).take(observed.points)
    return bool(np.count_nonzero(lowest & (observed.repeats == 1)) < MOST_LOWEST * observed.size)


def dnf_support(trainings: Sequence[Training], rng: Generator) -> Fits:
    """The average of some formulas that are true at every point seen: set covers of the lowest.

    A formula costs the prices of its terms, and N times the logarithm of its volume.
    """
    mesh, terms = trainings[0].mesh, list[int]()
    for training in trainings:
        last, size = training is trainings[-1], training.counts.sum()
        table = np.zeros(1 << mesh.n, bool)
        table[mesh.points[training.seen]] = True
        table = upward_closure(table)
        lowest, spare = (table & ~max_beneath(table)).take(mesh.points), ~table.take(mesh.points)
        terms, least, volume, found = terms if last else [], np.inf, mesh.volume / 2, []
        for _ in range(ROUNDS_TO_KEEP if last else ROUNDS_TO_JUDGE):
            missing = mesh.volumes * spare * (THRIFT * size / volume)
            kept = [term for term in terms if rng.random() > REDONE]
            trial = yield from _completed(kept, mesh, lowest, missing, rng)
            trial_volume = float(mesh.volumes @ _support(trial)(mesh))
            cost = size * np.log(trial_volume) + price_of(trial, mesh.n)
            if cost < least + rng.exponential(2):
                least, terms, volume = cost, trial, trial_volume
            found.append(_support(terms))
            if volume > 0.95 * mesh.volume:  # no formula to speak of
                break
        yield average(found[len(found) // 3 :], mesh)


def _support(terms: list[int]) -> Density:
    return lambda mesh: np.asarray(truth_tables(terms, mesh.points).any(axis=0), np.float32)


def _completed(
    terms: list[int], mesh: Mesh, lowest: Table, missing: Table, rng: Generator
) -> Work[list[int]]:
    """Keep adding the term that takes in the most lowest points for its cost."""
    left = np.array([lowest, missing], np.float32)
    left *= ~truth_tables(terms, mesh.points).any(axis=0)
    noise = None
    while left[0].any():
        if len(terms) == MOST_TERMS:
            return [0]
        window = Window(mesh, left[0], rng)
        if noise is None:  # Gumbel noise on the prices, so that each round may find other terms
            noise = np.log(rng.standard_exponential(len(window.terms), np.float32) + 1e-9)
        taken, wasted = window.sums(left)
        worth = taken / np.maximum(wasted + window.prices + noise, 0.5)
        terms = [*terms, int(window.terms[worth.argmax()])]
        left *= ~truth_tables(terms[-1:], mesh.points)
        yield
    return _without_spares(terms, mesh.points[lowest])


def _without_spares(terms: list[int], lowest: Table) -> list[int]:
    holds = truth_tables(terms, lowest)
    holders, needed = holds.sum(axis=0), []
    for term, held in zip(terms, holds, strict=True):
        if (holders[held] > 1).all():
            holders -= held
        else:
            needed.append(term)
    return needed
