"""The support as a short DNF formula: a set cover of the lowest points seen."""

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table, dimension, max_beneath, upward_closure
from monocube_viz.estimators.models.fitting import Guesses
from monocube_viz.estimators.models.terms import prices, sums_above, truth_tables

ROUNDS, WARM_UP = 24, 8
REDONE = 0.3  # the share of terms picked afresh in each round
MOST_TERMS = 120
OPTIMISM_PER_NAT = 0.3
OPTIMISM_PER_LOWEST_POINT = 2.5


def covered_set(counts: Table, base: Table, _: Generator) -> Guesses:
    """The base, kept to the points at or above one that was seen."""
    covered = upward_closure(counts > 0)
    lowest = np.count_nonzero(covered & ~max_beneath(covered))
    yield base * covered, OPTIMISM_PER_LOWEST_POINT * float(lowest)


def dnf_support(counts: Table, base: Table, rng: Generator) -> Guesses:
    """The base, kept to the average of some formulas that are true at every point seen.

    A formula costs the prices of its terms, plus the observations expected on the points that it
    adds to the covered set: none came.
    """
    n = dimension(counts)
    covered = upward_closure(counts > 0)
    lowest = covered & ~max_beneath(covered)
    missing = base * ~covered * (counts.sum() / base[covered].sum())
    if missing.sum() < 3:
        return
    terms: list[int] = []
    least, history = np.inf, []
    for _ in range(ROUNDS):
        kept = [term for term in terms if rng.random() > REDONE]
        noisy = prices(n) - rng.gumbel(size=len(counts))
        if (trial := _completed(kept, lowest, missing, noisy)) is None:
            return
        support = truth_tables(trial, n).any(axis=0)
        if (cost := missing @ support + prices(n)[trial].sum()) < least + rng.exponential(2):
            least, terms, current = cost, trial, support
        history.append((current, prices(n)[terms].sum()))
    supports, lengths = zip(*history[WARM_UP:], strict=True)
    yield base * np.mean(supports, axis=0), OPTIMISM_PER_NAT * float(np.mean(lengths))


def _completed(terms: list[int], lowest: Table, missing: Table, price: Table) -> list[int] | None:
    """Keep adding the term that takes in the most lowest points for its cost. None if too many."""
    n, left = dimension(lowest), np.array([lowest, missing], np.float32)
    left *= ~truth_tables(terms, n).any(axis=0)
    while left[0].any():
        if len(terms) == MOST_TERMS:
            return None
        taken, wasted = sums_above(left)
        terms = [*terms, int((taken / np.maximum(wasted + price, 0.5)).argmax())]
        left *= ~truth_tables(terms[-1:], n)
    return _without_spares(terms, lowest)


def _without_spares(terms: list[int], lowest: Table) -> list[int]:
    holds = truth_tables(terms, dimension(lowest))[:, lowest]
    holders, needed = holds.sum(axis=0), []
    for term, held in zip(terms, holds, strict=True):
        if (holders[held] > 1).all():
            holders -= held
        else:
            needed.append(term)
    return needed
