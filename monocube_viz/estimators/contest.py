"""Cross-validation of the default learner's models, in which those that cannot win leave early."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table
from monocube_viz.core.stepwise import Steps, Work, at_share, part
from monocube_viz.estimators.mesh import Density, Observed, Training, lay_mesh
from monocube_viz.estimators.models import HEAD_STARTS, REFINEMENTS, UNREFINED
from monocube_viz.estimators.models.fitting import (
    Fits,
    Model,
    Refinement,
    mixture_weights,
)
from monocube_viz.estimators.models.terms import explains

TELLING_SAMPLE = 250  # with fewer, a rich model can gain from what no single term shows
FOLDS, SMALL_SAMPLE = 5, 1000
# Folds are used until this many distinct points were held out, doubled for every two coordinates
# from 12 to 18: time matters most in small cubes, where panels fit again and again.
ENOUGH_POINTS = 700
REFINED, REFINEMENT_FEE = 2, 1.5
LEAST_WEIGHT, CONTRIBUTING = 0.04, 0.15
FLOOR = 0.03  # one observation costs a model at most ln(1/FLOOR) against the mixture
TEMPERATURE = 2.0  # folds share their training data, so their evidence is noisier than it looks
MIXTURE_HEAD_START, MIXTURE_FEE = 5.0, 1.2  # in nats; the fee is for each weight that it fits


@dataclass(eq=False)
class Entry:
    """A model's densities so far, one for each training, and the means to fit the next."""

    name: str
    fits: Fits
    head_start: float
    densities: list[Density] = field(default_factory=list)

    def advance(self, count: int) -> Work[None]:
        """Fit until there are this many densities, if the model has any to offer."""
        if len(self.densities) < count:
            for density in self.fits:
                self.densities += [density] if density else []
                yield
                if len(self.densities) == count:
                    break


@dataclass(frozen=True)
class Standing:
    """The entries judged, their weights from the largest down, and those worth another fold."""

    entries: list[Entry]
    weights: dict[Entry, float]
    hopeful: list[Entry]


class Contest:
    """The folds of one sample, and how well densities fitted without each fold predict it."""

    def __init__(self, observed: Observed, rng: Generator) -> None:
        self.rng, (self.mesh, on_mesh) = rng, lay_mesh(observed, rng)
        whole = Training(observed, self.mesh, on_mesh(observed.repeats))
        self.trainings, self.held_out = list[Training](), list[Table]()
        enough = ENOUGH_POINTS << min(3, max(0, observed.n - 12) // 2)
        folds, left = min(FOLDS, observed.size), observed.repeats
        for fold in range(min(folds, ceil(enough * folds / len(whole.seen)))):
            held = _deal(left, 1 / (folds - fold), rng)
            left, rest = left - held, observed.repeats - held
            seen = Observed(observed.n, observed.points[rest > 0], rest[rest > 0])
            self.trainings.append(Training(seen, self.mesh, on_mesh(rest)))
            self.held_out.append(on_mesh(held))
        self.trainings.append(whole)
        self._places = [np.flatnonzero(held) for held in self.held_out]
        self._predicted: dict[tuple[Entry, int], Table] = {}
        self._mixed: dict[Entry, float] = {}  # the last best mixture, from which to seek the next

    def run(self, models: Mapping[str, Model]) -> Steps[dict[Entry, float]]:
        """The models' weights in the mixture that best predicts the held-out observations."""
        # With a stream each, rounding that changes one model's course leaves the others' alone.
        entries = [
            Entry(name, model(self.trainings, rng), HEAD_STARTS.get(name, 0))
            for (name, model), rng in zip(models.items(), self.rng.spawn(len(models)), strict=True)
        ]
        simple = [entry for entry in entries if entry.head_start]
        if (yield from at_share(self._suffice(simple), 0)):
            return (yield from at_share(self._judge(simple, len(self.held_out)), 1)).weights
        standing = yield from part(self._race(entries, []), 0, 0.85)
        leaders = [entry for entry in standing.weights if entry.name not in UNREFINED]
        refined = [
            Entry(f"{name} {base.name}", self._refined(base, refine), -REFINEMENT_FEE)
            for base in leaders[:REFINED]
            for name, refine in REFINEMENTS.items()
        ]
        return (yield from part(self._race(refined, standing.entries), 0.85, 1)).weights

    def _suffice(self, entries: list[Entry]) -> Work[bool]:
        """Whether these leave nothing that a richer model could find in the sample."""
        whole, size = self.trainings[-1], self.trainings[-1].observed.size
        for entry in entries:
            yield from entry.advance(len(self.trainings))
        if size >= TELLING_SAMPLE and self.mesh.is_whole:
            return any(explains(whole, entry.densities[-1]) for entry in entries)
        return size <= self.mesh.n

    def _race(self, entries: list[Entry], rivals: list[Entry]) -> Steps[Standing]:
        """Take the entries through the folds, beside rivals that have been through them all."""
        for folds in range(1, len(self.held_out) + 1):
            start, stop = 1 - 0.5 ** (folds - 1), 1 - 0.5**folds  # each fold has fewer entries
            for done, entry in enumerate(entries):
                yield from at_share(
                    entry.advance(folds), start + (stop - start) * done / len(entries)
                )
            entries = [entry for entry in entries if entry.densities]
            if folds < len(self.held_out) and all(entry.head_start > 0 for entry in entries):
                continue  # none of these can leave
            standing = yield from at_share(self._judge(rivals + entries, folds), stop)
            entries = [entry for entry in entries if entry in standing.hopeful]
        return standing

    def density(self, entry: Entry, fold: int) -> Table:
        """A fit on the mesh, relative to the uniform distribution."""
        values = self.mesh.values(entry.densities[fold])
        # In 32 bits, a total that rounds to over 1 would look like a better fit to a huge sample.
        return np.asarray(np.divide(values, self.mesh.mean(values), dtype=float))

    def gap_to_uniform(self, weights: dict[Entry, float]) -> tuple[float, float]:
        """ρ(A) − U(A) by held-out observations, where A is where the mixture is above uniform."""
        mesh, inside, share = self.mesh, 0.0, 0.0
        size = sum(held.sum() for held in self.held_out)
        for fold, held in enumerate(self.held_out):
            above = np.dot([*weights.values()], [self.density(e, fold) for e in weights]) > 1 + 1e-9
            inside += held @ above / size
            share += held.sum() * mesh.mean(above) / size
        probed = mesh.volumes @ (mesh.volumes - 1) / mesh.volume**2
        spread = share * (1 - share)
        variance = (max(spread, inside * (1 - inside)) + 1 / size) / size + spread * probed
        return float(inside - share), float(np.sqrt(variance))

    def _evidence(self, entries: list[Entry], folds: int) -> tuple[Table, Table]:
        """The held-out counts of the first folds, and a row of each entry's predictions there."""
        for entry in entries:
            for fold in range(folds):
                if (entry, fold) not in self._predicted:
                    self._predicted[entry, fold] = self.density(entry, fold)[self._places[fold]]
        rows = [np.concatenate([self._predicted[e, k] for k in range(folds)]) for e in entries]
        counts = np.concatenate([self.held_out[k][self._places[k]] for k in range(folds)])
        return counts, np.array(rows, float)

    def _judge(self, entries: list[Entry], folds: int) -> Work[Standing]:
        """Weigh each entry, and the best mixture of them all, by its held-out likelihood."""
        counts, rows = self._evidence(entries, folds)
        mixed = yield from _best_mixture(counts, rows, [self._mixed.get(e, 0.0) for e in entries])
        self._mixed = dict(zip(entries, mixed.tolist(), strict=True))
        gains = np.log(FLOOR + (1 - FLOOR) * rows / (mixed @ rows + 1e-12))
        luck = min(1, self.mesh.n / 6)  # in a tiny cube, the models have few ways to differ
        scores = gains @ counts + luck * np.array([entry.head_start for entry in entries])
        mixture_score = luck * MIXTURE_HEAD_START - MIXTURE_FEE * np.count_nonzero(mixed)
        all_scores = np.append(scores, mixture_score)
        odds = np.exp((all_scores - all_scores.max()) / TEMPERATURE)
        weights = (odds[:-1] + odds[-1] * mixed) / odds.sum()
        kept = [i for i in np.argsort(-weights) if weights[i] >= min(LEAST_WEIGHT, weights.max())]
        # An entry may yet win if it is within about a standard error of the leader.
        leader = scores.argmax()
        reach = scores + np.sqrt((gains - gains[leader]) ** 2 @ counts) + 1
        hopeful = (reach > scores[leader]) | (mixed > CONTRIBUTING)
        return Standing(
            entries,
            {entries[i]: float(weights[i] / weights[kept].sum()) for i in kept},
            [e for e, hope in zip(entries, hopeful, strict=True) if hope or e.head_start > 0],
        )

    def _refined(self, base: Entry, refine: Refinement) -> Fits:
        for index, training in enumerate(self.trainings):
            yield from base.advance(index + 1)
            yield (yield from refine(training, base.densities[index], self.rng))


def _best_mixture(counts: Table, rows: Table, guess: list[float]) -> Work[Table]:
    start, costs = np.array(guess), np.full(len(rows), counts.sum())
    start[(np.log(rows + 1 / costs[0]) @ counts).argmax()] += max(0, 1 - start.sum())
    if (start @ rows).min() < FLOOR:  # from there, Newton's steps could only double a weight
        start = start.clip(min=1 / costs[0])
    peak = yield from mixture_weights(counts, rows, costs, start, tolerance=0.1)
    return np.asarray(peak.at / peak.at.sum())


def _deal(repeats: Table, share: float, rng: Generator) -> Table:
    """A random share of the observations. That of a small sample is exact, so it is never empty."""
    if (size := int(repeats.sum())) < SMALL_SAMPLE:
        return rng.multivariate_hypergeometric(repeats, round(share * size))
    return np.asarray(rng.binomial(repeats, share))
