"""Choosing the depths of the subcube estimator from held-out samples. This is not the paper's."""

import numpy as np

from monocube_viz.core.checks import Seed
from monocube_viz.core.cube import Table, hamming_weights, pieces
from monocube_viz.core.depths import level_depths
from monocube_viz.core.levels import level_sizes
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.core.stepwise import Steps, Work, at_share
from monocube_viz.core.subcube_sums import heaviest_subcubes, subcube_cost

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
    training = np.array([first.counts for first, _ in splits])
    held_out = np.array([second.frequencies for _, second in splits])
    # Dividing by a level's density turns squared error into χ², which tracks total variation.
    level_counts = sample.level_counts
    emphasis = level_sizes(n) / (level_counts + 1)
    scores: list[Table] = []
    for depth in (affordable := _affordable_depths(n)):
        done = subcube_cost(n, depth - 1) / subcube_cost(n, affordable[-1])
        sums = yield from at_share(heaviest_subcubes.steps(training, depth), done)
        scores.append((yield from at_share(_score(sums, held_out, depth, emphasis), done)))
        depths = _descend(np.array(scores))
        if level_counts[depths == depth].sum() < WORTH_GOING_DEEPER * sample.size:
            break
    return level_depths(n, depths)


def _affordable_depths(n: int) -> list[int]:
    return [depth for depth in range(n + 1) if subcube_cost(n, depth) <= MAX_TRIAL_COST]


def _score(sums: Table, held_out: Table, depth: int, emphasis: Table) -> Work[Table]:
    """Per level: the estimate's sum, its sum of squares, and its overlap with held-out samples."""
    n = len(emphasis) - 1
    totals, scale = np.zeros((3, n + 1)), 0.5 ** np.minimum(depth, np.arange(n + 1))
    for at in pieces(1 << n):
        some, levels = sums[:, at].astype(float), hamming_weights(n)[at]
        for total, terms in zip(totals, (some, some**2, some * held_out[:, at]), strict=True):
            total += np.bincount(levels, terms.mean(axis=0), n + 1)
        yield
    return totals * [scale, emphasis * scale**2, emphasis * scale]


def _loss(totals: Table) -> Table:
    """Squared distance from the rescaled estimate to the truth, less a constant."""
    mass, squares, overlap = totals
    return np.asarray(squares / mass**2 - 2 * overlap / mass)


def _descend(scores: Table) -> Table:
    """From the best single depth, move each level in turn to its own best depth."""
    levels = np.arange(scores.shape[2])
    depths = np.full(len(levels), _loss(scores.sum(axis=2).T).argmin())
    chosen = scores[depths, :, levels]
    for h in levels:
        chosen[h] = 0
        depths[h] = _loss((chosen.sum(axis=0) + scores[:, :, h]).T).argmin()
        chosen[h] = scores[depths[h], :, h]
    return depths
