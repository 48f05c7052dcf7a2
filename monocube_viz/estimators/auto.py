"""The default learner: blend the models that best predict held-out samples. Not the paper's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from monocube_viz.core.checks import Seed
from monocube_viz.core.cube import Table, edge_runs
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.sample import Sample, as_sample
from monocube_viz.core.stepwise import Steps, at_share, part
from monocube_viz.estimators.contest import Contest, Entry
from monocube_viz.estimators.mesh import Observed, whole_pieces
from monocube_viz.estimators.models import FREE_MODELS, MODELS
from monocube_viz.estimators.refutation import refutation
from monocube_viz.estimators.threads import on_one_thread

TRIM = 0.3


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Blend(Distribution):
    """What the default learner returns. It is monotone unless the sample refutes that.

    Args:
        table: The masses.
        columns: The names of the coordinates.
        weights: The share of each model in it, largest first.
        refutation: What in the sample shows that the truth is not monotone, or None.
        held_out_gap: How much more of the held-out observations than of the cube lay where the
            blend is above uniform, and the standard error of that.

    >>> Blend([1, 1], {"uniform": 1.0})
    Blend(n=1: 100% uniform)
    """

    weights: Mapping[str, float]
    refutation: str | None
    held_out_gap: tuple[float, float]

    def __init__(
        self,
        table: ArrayLike,
        weights: Mapping[str, float],
        columns: Sequence[str] | None = None,
        refutation: str | None = None,
        held_out_gap: tuple[float, float] = (0, 0),
    ) -> None:
        super().__init__(table, columns)
        object.__setattr__(self, "weights", dict(sorted(weights.items(), key=lambda w: -w[1])))
        object.__setattr__(self, "refutation", refutation)
        object.__setattr__(self, "held_out_gap", held_out_gap)

    @property
    def assumes_monotone(self) -> bool:
        """Whether only monotone models were allowed."""
        return self.refutation is None

    def __repr__(self) -> str:
        shares = [f"{share:.0%} {name}" for name, share in self.weights.items() if share >= 0.01]
        caveat = f"; not assumed monotone, since {self.refutation}" if self.refutation else ""
        return f"Blend(n={self.n}: {', '.join(shares)}{caveat})"


def learn_auto(sample: Sample, seed: Seed = 0) -> Steps[Blend]:
    """The blend of monotone models, joined by others if the sample refutes monotonicity."""
    _ = as_sample(sample).counts  # a sample with no table is refused at once
    refuted = yield from part(refutation(sample), 0, 0.05)
    return (yield from part(learn_blend(sample, seed, refuted), 0.05, 1))


@on_one_thread
def learn_blend(sample: Sample, seed: Seed = 0, refuted: str | None = None) -> Steps[Blend]:
    """The blend of monotone models, unless it is told what refutes them."""
    n, points = sample.n, np.flatnonzero(sample.counts).astype(np.int32)
    if n == 0 or sample.size == 1:  # nothing to hold out, or to choose
        return Blend(np.ones(1 << n), {"uniform": 1.0}, sample.columns, refuted)
    observed = Observed(n, points, sample.counts[points])
    mask = _falling_coordinates(observed) if refuted else 0
    if mask:
        observed = Observed(n, points ^ mask, observed.repeats)
    # A stream of its own: the same seed may have drawn the sample.
    rng = np.random.default_rng(np.random.default_rng(seed).integers(2**31, size=4))
    contest = Contest(observed, rng)
    weights = yield from part(contest.run(MODELS | FREE_MODELS if refuted else MODELS), 0, 0.7)
    for entry in weights:
        yield from at_share(entry.advance(len(contest.trainings)), 0.7)
    table = yield from part(_tabulated(contest, weights, mask), 0.8, 1)
    for lower, upper in () if refuted else edge_runs(table):  # this only mends rounding
        np.maximum(upper, lower, out=upper)
        yield 1.0
    named = {entry.name: weight for entry, weight in weights.items()}
    return Blend(table, named, sample.columns, refuted, contest.gap_to_uniform(weights))


def _falling_coordinates(observed: Observed) -> int:
    """The mask of those that are clearly 0 more often than 1. Monotone models read them flipped."""
    falling = 2 * observed.ones < observed.size - 2 * observed.size**0.5
    return int(falling @ (1 << np.arange(observed.n)))


def _tabulated(contest: Contest, weights: dict[Entry, float], mask: int) -> Steps[Table]:
    mesh, shares = contest.mesh, np.array([*weights.values()])
    densities = [entry.densities[-1] for entry in weights]
    means = np.array([[mesh.mean(mesh.values(density))] for density in densities])
    trim = _trim(contest, weights)
    table = np.empty(1 << mesh.n)
    for piece in [mesh] if mesh.is_whole else whole_pieces(mesh.n):
        rows = np.array([piece.values(density) for density in densities]) / means
        table[piece.points ^ mask] = _trimmed_mean(rows, shares, trim)
        yield float(piece.points[-1] / len(table))
    return table


def _trim(contest: Contest, weights: dict[Entry, float]) -> float:
    """TRIM, unless the held-out observations side with the plain mixture where the two differ.

    Likelihood rewards a little mass everywhere, but total variation is least at the median.
    """
    if len(weights) == 1:
        return 0
    shares, lead, variance = np.array([*weights.values()]), 0.0, 0.0
    for fold, held in enumerate(contest.held_out):
        rows = np.array([contest.density(entry, fold) for entry in weights])
        plain, trimmed = shares @ rows, _trimmed_mean(rows, shares, TRIM)
        trimmed /= contest.mesh.mean(trimmed) + 1e-30
        above = plain > trimmed
        lead += held @ above - held.sum() * contest.mesh.mean(above * (plain + trimmed) / 2)
        variance += held @ above * (1 - held @ above / (held.sum() + 1))
    return 0 if lead > 2 * variance**0.5 else TRIM


def _trimmed_mean(rows: Table, weights: Table, trim: float) -> Table:
    """At each point, the mean of the middle values. It is monotone if the rows are."""
    if trim == 0:
        return np.asarray(weights @ rows)
    below = np.zeros(rows.shape, np.float32)
    for i in range(1, len(rows)):
        higher = rows[i] >= rows[:i]
        below[i] += weights[:i].astype(np.float32) @ higher
        below[:i] += np.float32(weights[i]) * ~higher
    through = below + weights[:, None].astype(np.float32)
    kept = through.clip(trim, 1 - trim) - below.clip(trim, 1 - trim)
    return np.asarray(np.einsum("ij,ij->j", rows, kept))
