"""Choosing the depths of the subcube estimator from held-out samples. This is not the paper's."""

from collections.abc import Iterator

import numpy as np

from monocube_viz.core.checks import Seed
from monocube_viz.core.cube import Table, hamming_weights, level_sums
from monocube_viz.core.depths import level_depths
from monocube_viz.core.levels import level_sizes
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.core.subcube_sums import subcube_cost
from monocube_viz.core.subcubes import best_averages

TRAINING_SHARE = 0.7
MAX_TRIAL_COST = 2 * 10**9  # partial sums for one depth: about a second


def choose_depths(sample: Sample, seed: Seed = 0) -> Table:
    """One depth per level, for which the rescaled estimate best predicts held-out samples.

    Depths fall to 0 wherever the sample is large enough to show their bias.
    """
    n = as_sample(sample).n
    if sample.counts.sum() < 2:
        return level_depths(n, min(_affordable_depths(n)[-1], n // 2))
    training, held_out = sample.split(TRAINING_SHARE, seed)
    # Dividing by a level's density turns squared error into χ², which tracks total variation.
    emphasis = level_sizes(n) / (sample.level_counts + 1)
    scores = np.array(list(_scores_by_depth(training, held_out, emphasis)))
    return level_depths(n, _descend(scores))


def _affordable_depths(n: int) -> list[int]:
    return [depth for depth in range(n + 1) if subcube_cost(n, depth) <= MAX_TRIAL_COST]


def _scores_by_depth(training: Sample, held_out: Sample, emphasis: Table) -> Iterator[Table]:
    """Per level: the estimate's sum, its sum of squares, and its overlap with held-out samples.

    Stops once two depths in a row have done worse than the one before.
    """
    n, seen = training.n, np.flatnonzero(held_out.counts)
    shares, levels, losses = held_out.counts[seen] / held_out.size, hamming_weights(n)[seen], []
    for depth in _affordable_depths(n):
        estimate = best_averages(training.counts, level_depths(n, depth))
        squares, overlap = (
            level_sums(estimate**2),
            np.bincount(levels, estimate[seen] * shares, n + 1),
        )
        score = np.array([level_sums(estimate), emphasis * squares, emphasis * overlap])
        yield score
        losses.append(_loss(score.sum(axis=1)))
        if np.argmin(losses) <= depth - 2:
            return


def _loss(totals: Table) -> Table:
    """Squared distance from the rescaled estimate to the truth, less a constant."""
    mass, squares, overlap = totals
    return np.asarray(squares / mass**2 - 2 * overlap / mass)


def _descend(scores: Table) -> Table:
    """From the best single depth, move each level in turn to its own best depth."""
    levels = np.arange(scores.shape[2])
    depths = np.full(len(levels), _loss(scores.sum(axis=2).T).argmin())
    for h in np.tile(levels, 2):
        others = scores[depths, :, levels][levels != h].sum(axis=0)
        totals = (others + scores[:, :, h]).T
        depths[h] = _loss(totals).argmin() if totals[0].all() else depths[h]
    return depths
