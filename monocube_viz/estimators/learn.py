"""One way in to every learner."""

from collections.abc import Callable, Generator
from typing import Any

from numpy.typing import ArrayLike

from monocube_viz.core.checks import Seed, one_of
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.core.stepwise import Steps, stepwise
from monocube_viz.estimators.auto import learn_auto
from monocube_viz.estimators.mle import monotone_mle
from monocube_viz.estimators.subcube import learn_as_in_paper, learn_subcube, subcube_fit

Method = str | Callable[[Sample], object]  # a name in LEARNERS, or a user's own learner

# A learner takes a sample and a seed. It returns a table or a Distribution, or steps that do.
LEARNERS: dict[str, Callable[[Sample, Seed], object]] = {
    "auto": learn_auto,
    "paper": learn_as_in_paper,
    "subcube": learn_subcube,
    "mle": lambda sample, _: monotone_mle.steps(sample),
    "histogram": lambda sample, _: sample.counts,
}


@stepwise
def learn(
    sample: Sample, method: Method = "auto", seed: Seed = 0, *, depths: ArrayLike | None = None
) -> Steps[Distribution]:
    """An estimate of the distribution that the sample came from, with the sample's column names.

    Args:
        sample: The observations, for n up to 24.
        method: "paper" is the estimator of Theorem 1 with its depth schedule, at a peak of ours,
            and "subcube" the same at depths chosen from held-out samples. The others are not the
            paper's: "auto" gives a `Blend`, which is monotone unless the sample refutes that,
            "mle" the monotone MLE, and "histogram" the frequencies. A function from a sample to
            a table also serves.
        seed: For the learners that split the sample.
        depths: For "subcube" only: one depth, or one for each level.

    >>> learn(Sample.from_counts([1, 2, 1, 4]), "histogram").table
    array([0.125, 0.25 , 0.125, 0.5  ])
    """
    sample = as_sample(sample)
    if depths is not None:
        if method != "subcube":
            raise ValueError(f"only the method 'subcube' takes depths, not {method!r}")
        return (yield from subcube_fit(sample, depths))
    found = method(sample) if callable(method) else one_of(LEARNERS, method, "method")(sample, seed)
    if isinstance(found, Generator):
        found = yield from found
    return _as_estimate(found, sample)


def _as_estimate(found: Any, sample: Sample) -> Distribution:
    try:
        estimate = found if isinstance(found, Distribution) else Distribution(found)
    except (ValueError, TypeError) as error:
        raise ValueError(
            f"the learner's result, of type {type(found).__name__}, is "
            f"not a table of {2**sample.n:,} masses ({error})"
        ) from error
    if estimate.n != sample.n:
        raise ValueError(
            f"the learner returned a distribution on {estimate.n} bits, not on {sample.n}"
        )
    return (
        estimate if estimate.columns == sample.columns else Distribution(estimate, sample.columns)
    )
