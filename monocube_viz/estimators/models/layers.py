"""A flat floor, raised on a few terms. A term's weight is its height."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table
from monocube_viz.core.stepwise import Work
from monocube_viz.estimators.mesh import Mesh, Training
from monocube_viz.estimators.models.fitting import Fits, mixture_weights
from monocube_viz.estimators.models.terms import (
    RATE,
    Formula,
    Search,
    Weights,
    Window,
    merit,
    price_of,
    truth_tables,
)

NEW_HEIGHTS = np.geomspace(0.4, 40, 5)  # in units of the uniform distribution
HEIGHT_PRICE = 3.0


def dnf_layers(trainings: Sequence[Training], rng: Generator) -> Fits:
    """A sum of DNF formulas, each with its own height. Terms of equal height form one layer."""
    mesh = trainings[0].mesh
    volumes = (mesh.volumes / mesh.volume).astype(np.float32)

    def refit(training: Training, weights: Weights) -> Work[Formula]:
        heights, tables = _layers(weights | {0: 0}, mesh)
        counts, seen = training.counts, training.seen
        shares = tables @ volumes
        start = np.append(max(0.01, 1 - float(heights @ shares)), heights[1:])
        peak = yield from mixture_weights(
            counts[seen], tables.take(seen, axis=1), counts.sum() * shares, start, tolerance=1
        )
        new = dict(zip(heights, peak.at, strict=True))
        kept = {z: new[height] for z, height in weights.items() if new[height] > 0}
        price = price_of(kept, mesh.n) + HEIGHT_PRICE * len(set(kept.values()))

        def density(mesh: Mesh) -> Table:
            heights, tables = _layers(kept, mesh)
            return np.asarray(peak.at[0] + heights.astype(np.float32) @ tables)

        values = peak.at.astype(np.float32) @ tables
        return Formula(kept, density, values, merit(training, values, price))

    def extend(training: Training, formula: Formula) -> Weights:
        """Score every term as part of each layer, and as a new layer of some heights."""
        old, tables = _layers(formula.weights, mesh)
        heights, size = np.concatenate([old, NEW_HEIGHTS]), float(training.counts.sum())
        lifted = np.ones((len(old) + 1, len(mesh.points)), np.float32)  # where a term would add
        lifted[:-1] -= tables
        kinds = np.minimum(np.arange(len(heights)), len(old))  # all new layers share the last row
        rises, floored = heights[:, None].astype(np.float32), formula.values + 1e-3
        shares = (training.counts / size).astype(np.float32)
        window = Window(mesh, shares / floored, rng)
        logs = np.log(1 + rises / floored)
        logs[: len(old)] *= lifted[:-1]
        gains = window.sums(np.multiply(logs, shares, out=logs))
        added = window.sums(lifted * (volumes / (volumes @ formula.values)))
        gains -= np.log(1 + rises * added[kinds])
        gains -= window.prices * (RATE / size)
        gains[len(old) :] -= HEIGHT_PRICE * RATE / size
        gains[:, 0] = 0  # the empty term is the floor
        layer, term = divmod(int(gains.argmax()), gains.shape[1])
        return formula.weights | ({int(window.terms[term]): heights[layer]} if term else {})

    return Search(refit, extend).fits(trainings)


def _layers(weights: Weights, mesh: Mesh) -> tuple[Table, Table]:
    """The distinct heights, and for each the truth table of its terms' OR."""
    heights = sorted(set(weights.values()))
    tables = np.zeros((len(heights), len(mesh.points)), bool)
    for height, row in zip(weights.values(), truth_tables(weights, mesh.points), strict=True):
        tables[heights.index(height)] |= row
    return np.array(heights), tables.astype(np.float32)
