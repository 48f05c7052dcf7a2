"""The monotonicity tester of Claim 2, with error rates that hold at every sample size."""

import hashlib
from dataclasses import dataclass
from typing import Literal

import numpy as np

from monocube_viz.core.checks import Seed, one_of, proper_fraction
from monocube_viz.core.distribution import Distribution, total_variation
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.core.stepwise import Steps, part, stepwise
from monocube_viz.core.upsets import cut_dimension
from monocube_viz.estimators.auto import learn_blend
from monocube_viz.estimators.closeness import distance_bound, draw_without_replacement
from monocube_viz.estimators.evidence import Evidence, find_evidence
from monocube_viz.estimators.flips import (
    MAX_EXHAUSTIVE_DIMENSION,
    FlippedSample,
    best_flips,
    flip,
    flipped_columns,
    majority_flips,
)
from monocube_viz.estimators.learn import LEARNERS, Method, learn
from monocube_viz.estimators.nearest import distance_to_monotone

LEARNING_SHARE = 0.35  # checking a guess takes more samples than making it

Verdict = Literal["not monotone", "close to monotone", "undecided"]


@dataclass(frozen=True, eq=False, repr=False)
class MonotonicityCheck:
    """The three steps and their verdict. Tables and edges are on the cube after any flips."""

    epsilon: float
    delta: float
    any_flips: bool
    flip_mask: int
    flipped: tuple[str, ...]
    learning_size: int
    learned: Distribution  # step 1
    fresh_size: int
    distance_to_learned: float  # step 2: an upper bound, at confidence 1 − δ
    histogram_distance: float  # what step 2 would say with no correction for bias
    learned_to_monotone: float  # step 3
    evidence: Evidence

    @property
    def distance_bound(self) -> float:
        """An upper bound, at confidence 1 − δ, on the truth's distance to monotone."""
        return min(1.0, self.distance_to_learned + self.learned_to_monotone)

    @property
    def rejection_risk(self) -> float:
        """The p-value that shows a violation. Uniform attains it, so it is set well under δ."""
        return self.delta / 2

    @property
    def violation_found(self) -> bool:
        """Whether the evidence shows that the truth is not exactly monotone."""
        return max(self.evidence.p_value, self.evidence.pooled_p_value) <= self.rejection_risk

    @property
    def verdict(self) -> Verdict:
        """A truth shown to be within ε is close, even if it is also shown not to be monotone."""
        if self.distance_bound < self.epsilon:
            return "close to monotone"
        return "not monotone" if self.violation_found else "undecided"

    @property
    def conclusion(self) -> str:
        """The verdict in a sentence, with its scope."""
        if self.verdict == "close to monotone":
            flips = f" after flipping {', '.join(map(repr, self.flipped))}" if self.flipped else ""
            caveat = ", though not exactly monotone" if self.violation_found else ""
            return f"Close to monotone{flips}: within ε = {self.epsilon:g}{caveat}."
        if self.verdict == "not monotone":
            return f"Not monotone{', whichever columns are flipped' if self.any_flips else ''}."
        return (
            "Undecided: these samples show neither a violation nor "
            f"that the distance to monotone is below ε = {self.epsilon:g}."
        )

    def __repr__(self) -> str:
        return (
            f"{self.conclusion}\n"
            f"1. Learned ρ̂ from {self.learning_size:,} samples.\n"
            f"2. On {self.fresh_size:,} fresh samples, TV(ρ, ρ̂) ≤ {self.distance_to_learned:.3f} "
            f"at {100 * (1 - self.delta):.10g}% confidence.\n"
            f"3. ρ̂ is {self.learned_to_monotone:.3f} from monotone.\n"
            f"Evidence: {self.evidence}."
        )


@stepwise
def check_monotone(
    sample: Sample,
    epsilon: float,
    seed: Seed = 0,
    *,
    delta: float = 0.05,
    flips: bool = False,
    method: Method = "auto",
) -> Steps[MonotonicityCheck]:
    """Test whether the sampled distribution is monotone or ε-far from it (Claim 2).

    Args:
        sample: The observations: n up to 24 with the default method, and up to 20 with others.
        epsilon: The distance to monotone that counts as far.
        seed: Has no effect. The sample seeds its own split, so one sample has one verdict.
        delta: The largest chance of calling a monotone truth "not monotone", and that of calling
            an ε-far one "close to monotone".
        flips: Whether to ask instead if some column flips make the truth monotone.
        method: The learner of step 1, as in `learn`. Here the default is always monotone.

    >>> check_monotone(Distribution([1, 2, 2, 4]).sample(1000, seed=0), 0.2).verdict
    'close to monotone'
    >>> check_monotone(Distribution([4, 1, 1, 1]).sample(1000, seed=0), 0.2).verdict
    'not monotone'
    """
    epsilon, delta = proper_fraction(epsilon, "epsilon"), proper_fraction(delta, "delta")
    if isinstance(sample, FlippedSample):  # its flips have seen the samples that must be fresh
        sample, flips = sample.original, True
    counts = as_sample(sample).counts
    _check_method(method, sample.n)
    rng, size = _own_stream(sample), max(1, int(LEARNING_SHARE * sample.size))
    learning = draw_without_replacement(counts, size, rng)
    mask = (yield from part(_choose_flips(Sample.from_counts(learning)), 0, 0.1)) if flips else 0
    learning, fresh = flip(learning, mask), flip(counts - learning, mask)
    yield 0.1
    taught = Sample.from_counts(learning, sample.columns)
    steps = learn_blend(taught, rng) if method == "auto" else learn.steps(taught, method, rng)
    learned = yield from part(steps, 0.1, 0.7)
    yield 0.7
    bound = yield from part(distance_bound.steps(learned.table, fresh, delta, rng), 0.7, 0.8)
    histogram_distance = total_variation(learned, fresh / fresh.sum()) if fresh.any() else 1.0
    yield 0.8
    return MonotonicityCheck(
        epsilon=epsilon,
        delta=delta,
        any_flips=bool(flips),
        flip_mask=mask,
        flipped=flipped_columns(sample, mask),
        learning_size=size,
        learned=learned,
        fresh_size=sample.size - size,
        distance_to_learned=bound,
        histogram_distance=histogram_distance,
        learned_to_monotone=(yield from part(distance_to_monotone.steps(learned), 0.8, 0.9)),
        evidence=(yield from part(find_evidence(learning, fresh, bool(flips)), 0.9, 1)),
    )


def _check_method(method: Method, n: int) -> None:
    if not callable(method):
        one_of(LEARNERS, method, "method")
    if method != "auto":  # step 3 may be needed
        cut_dimension(n)


def _own_stream(sample: Sample) -> np.random.Generator:
    """Random numbers that are the same for the same sample, and unrelated for any other."""
    rows, repeats = sample.distinct
    digest = hashlib.sha256(rows.tobytes() + repeats.astype("<i8").tobytes()).digest()
    return np.random.default_rng(int.from_bytes(digest))


def _choose_flips(learning: Sample) -> Steps[int]:
    """A sparse histogram's distance is mostly noise, and its majorities are the better guide."""
    if learning.n <= MAX_EXHAUSTIVE_DIMENSION and learning.size >= 2 << learning.n:
        return (yield from best_flips.steps(learning)).mask
    return majority_flips(learning.counts)
