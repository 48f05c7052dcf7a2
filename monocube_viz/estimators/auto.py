"""The default learner. It is not in the paper."""

from collections.abc import Mapping
from dataclasses import dataclass

from numpy.typing import ArrayLike

from monocube_viz.core.checks import Seed
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample
from monocube_viz.estimators.mle import monotone_mle


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Blend(Distribution):
    """A learned distribution. `weights` gives the share of each model in it, largest first."""

    weights: Mapping[str, float]

    def __init__(self, table: ArrayLike, weights: Mapping[str, float]) -> None:
        super().__init__(table)
        object.__setattr__(self, "weights", weights)


def learn_auto(sample: Sample, seed: Seed = 0) -> Blend:
    """A monotone distribution learned from the sample."""
    return Blend(monotone_mle(sample).table, {"monotone MLE": 1.0})
