"""One way in to every learner."""

from collections.abc import Callable

from numpy.typing import ArrayLike

from monocube_viz.core.checks import Seed, one_of
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.estimators.auto import learn_auto
from monocube_viz.estimators.mle import monotone_mle
from monocube_viz.estimators.subcube import learn_subcube

LEARNERS: dict[str, Callable[[Sample, Seed], Distribution]] = {
    "auto": learn_auto,
    "subcube": learn_subcube,
    "mle": lambda sample, _: monotone_mle(sample),
    "histogram": lambda sample, _: Distribution(sample.counts),
}


def learn(
    sample: Sample, method: str = "auto", seed: Seed = 0, *, depths: ArrayLike | None = None
) -> Distribution:
    """An estimate of the distribution that the sample came from.

    "subcube" is the paper's estimator (Theorem 1), rescaled, at the given `depths` or at depths
    chosen from held-out samples. "auto" and "mle" are not the paper's, and are always monotone.

    >>> learn(Sample.from_counts([1, 2, 1, 4]), "histogram").table
    array([0.125, 0.25 , 0.125, 0.5  ])
    """
    learner = one_of(LEARNERS, method, "method")
    if depths is None:
        return learner(as_sample(sample), seed)
    if method != "subcube":
        raise ValueError(f"only the method 'subcube' takes depths, not {method!r}")
    return learn_subcube(sample, seed, depths)
