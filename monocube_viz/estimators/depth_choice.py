"""Choosing the depths of the subcube estimator from held-out samples. This is not the paper's."""

import numpy as np

from monocube_viz.core.checks import Seed
from monocube_viz.core.cube import Table, level_sums
from monocube_viz.core.depths import level_depths
from monocube_viz.core.levels import level_sizes
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.core.stepwise import Steps, at_share
from monocube_viz.core.subcube_sums import subcube_cost
from monocube_viz.core.subcubes import best_averages

TRAINING_SHARE = 0.7
WORTH_GOING_DEEPER = 0.05  # the share of the sample whose levels must have taken the last depth
MAX_TRIAL_COST = 2 * 10**9  # partial sums for one depth: about a second


def choose_depths(sample: Sample, seed: Seed = 0) -> Steps[Table]:
    """One depth per level, for which the rescaled estimate best predicts held-out samples.

    Depths fall to 0 wherever the sample is large enough to show their bias.
    """
    n = as_sample(sample).n
    if sample.counts.sum() < 2:
        return level_depths(n, min(_affordable_depths(n)[-1], n // 2))
    rng = np.random.default_rng(seed)
    # On a small cube one split is a noisy judge, and several are cheap.
    splits = [sample.split(TRAINING_SHARE, rng) for _ in range(1 if n > 10 else 5)]
    # Dividing by a level's density turns squared error into χ², which tracks total variation.
    level_counts = sample.level_counts
    emphasis = level_sizes(n) / (level_counts + 1)
    scores: list[Table] = []
    for depth in (affordable := _affordable_depths(n)):
        done = subcube_cost(n, depth - 1) / subcube_cost(n, affordable[-1])
        scores.append(np.zeros((3, n + 1)))
        for split in splits:
            scores[-1] += (yield from at_share(_score(*split, depth, emphasis), done)) / len(splits)
        depths = _descend(np.array(scores))
        if level_counts[depths == depth].sum() < WORTH_GOING_DEEPER * sample.size:
            break
    return level_depths(n, depths)


def _affordable_depths(n: int) -> list[int]:
    return [depth for depth in range(n + 1) if subcube_cost(n, depth) <= MAX_TRIAL_COST]


def _score(training: Sample, held_out: Sample, depth: int, emphasis: Table) -> Steps[Table]:
    """Per level: the estimate's sum, its sum of squares, and its overlap with held-out samples."""
    estimate = yield from best_averages(training.counts, level_depths(training.n, depth))
    squares, overlap = level_sums(estimate**2), level_sums(estimate * held_out.counts)
    return np.array([level_sums(estimate), emphasis * squares, emphasis * overlap / held_out.size])


def _loss(totals: Table) -> Table:
    """Squared distance from the rescaled estimate to the truth, less a constant."""
    mass, squares, overlap = totals
    return np.asarray(squares / mass**2 - 2 * overlap / mass)


def _descend(scores: Table) -> Table:
    """From the best single depth, move each level in turn to its own best depth."""
    levels = np.arange(scores.shape[2])
    depths = np.full(len(levels), _loss(scores.sum(axis=2).T).argmin())
    for h in levels:
        others = scores[depths, :, levels][levels != h].sum(axis=0)
        depths[h] = _loss((others + scores[:, :, h]).T).argmin()
    return depths
