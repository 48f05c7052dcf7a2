"""Models whose logarithm is a non-negative sum of monotone features."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.random import Generator

from monocube_viz.core.cube import Table
from monocube_viz.core.stepwise import Work
from monocube_viz.estimators.mesh import Density, Mesh, Training, flat
from monocube_viz.estimators.models.fitting import Family, Fits, Logs, likeliest_in
from monocube_viz.estimators.models.terms import (
    RATE,
    Formula,
    Search,
    Weights,
    Window,
    merit,
    price_of,
)

# How far weights are expected to stray from the mean of their kind.
TILT_SPREAD, SINGLE_SPREAD, PAIR_SPREAD = 0.2, 0.4, 0.1
FREE_WIDENING = 5  # with no sign to go by, they may stray further
GATE_RIDGE, GATE_PRICE = 0.03, 2.0


def pairs(trainings: Sequence[Training], _: Generator, monotone: bool = True) -> Fits:
    """A ferromagnet: every pair of coordinates may attract."""
    mesh = trainings[0].mesh
    first, second = np.triu_indices(mesh.n)
    single = first == second
    spreads = np.where(single, SINGLE_SPREAD, PAIR_SPREAD) * (1 if monotone else FREE_WIDENING)
    ridge = _towards_their_mean(single) / spreads**2
    at, floor = np.zeros(len(first)), 0 if monotone else -np.inf

    def logs(at: Table, mesh: Mesh = mesh) -> Table:
        couplings = np.zeros((mesh.n, mesh.n), np.float32)
        couplings[first, second] = at
        return np.asarray(np.einsum("ij,ij->j", couplings @ mesh.bits, mesh.bits))

    def summed(weights: Table) -> Table:
        return np.asarray((mesh.bits * weights @ mesh.bits.T)[first, second])

    def columns(chosen: Table) -> Table:
        bits = mesh.bits.take(chosen, axis=1)
        return np.asarray(bits[first] * bits[second])

    def family(at: Table) -> Logs:
        return logs(at), summed, columns

    for training in trainings:
        at = (yield from likeliest_in(family, training.counts, mesh.volumes, at, floor, ridge)).at
        yield _exponential(partial(logs, at), mesh)


def tilted(training: Training, base: Density, _: Generator) -> Work[Density]:
    """The base times the best product distribution."""
    mesh = training.mesh
    ridge = _towards_their_mean(np.ones(mesh.n)) / TILT_SPREAD**2
    volumes, start = mesh.volumes * mesh.values(base), np.zeros(mesh.n)
    peak = yield from likeliest_in(_linear(mesh.bits), training.counts, volumes, start, 0, ridge, 2)
    return _exponential(lambda mesh: peak.at.astype(np.float32) @ mesh.bits, mesh, base)


def gates(trainings: Sequence[Training], rng: Generator) -> Fits:
    """A few factors, each on an AND or an OR of coordinates. It includes CNF formulas."""
    return _gate_search(trainings[0].mesh, flat, rng).fits(trainings)


def gated(training: Training, base: Density, rng: Generator) -> Work[Density]:
    """The base times a few such factors."""
    return (yield from _gate_search(training.mesh, base, rng).grown(training)).density


def _gate_search(mesh: Mesh, base: Density, rng: Generator) -> Search:
    """Gate z is the AND of z, and gate −z is its OR."""
    volumes = mesh.volumes * mesh.values(base)

    def refit(training: Training, weights: Weights) -> Work[Formula]:
        rows, at = _gate_rows(weights, mesh), np.array([*weights.values()])
        if weights:
            ridge = GATE_RIDGE * np.eye(len(at))
            # One step is enough from so near a start, but it must not overlook a narrow gate.
            peak = yield from likeliest_in(
                _linear(rows), training.counts, volumes, at, 0, ridge, tolerance=np.inf, detail=4096
            )
            at = peak.at
        kept = {gate: w for gate, w in zip(weights, at.tolist(), strict=True) if w > 0}
        at, price = at.astype(np.float32), price_of(kept, mesh.n) + GATE_PRICE * len(kept)
        density = _exponential(lambda mesh: at @ _gate_rows(weights, mesh), mesh, base)
        values = mesh.values(base) * np.exp(np.maximum((logs := at @ rows) - logs.max(), -60))
        return Formula(kept, density, values, merit(training, values, price))

    def extend(training: Training, formula: Formula) -> Weights:
        """Add the best AND and the best OR, where they pay."""
        size, fitted = training.counts.sum(), formula.values * mesh.volumes
        shares = np.array([training.counts / size, fitted / fitted.sum()])
        found = {}
        for ands in (True, False):
            surplus = (shares[0] - shares[1]) * (1 if ands else -1)
            window = Window(mesh, surplus.clip(min=0), rng, ands)
            seen, expected = window.sums(shares, ands).clip(1e-6, 1 - 1e-6)
            inside, outside = np.log(seen / expected), np.log((1 - seen) / (1 - expected))
            gain = (seen * inside + (1 - seen) * outside) * ((seen > expected) == ands)
            gain = float(size) * gain - RATE * (window.prices + GATE_PRICE)
            if gain[at := gain.argmax()] > 0:
                gate, odds = int(window.terms[at]), abs(inside[at] - outside[at])
                found[gate if ands else -gate] = min(odds, 5)
        return found | formula.weights

    return Search(refit, extend)


def _gate_rows(gates: Weights, mesh: Mesh) -> Table:
    masks = np.fromiter(gates, np.int32)[:, None]
    met = mesh.points & np.abs(masks)
    return np.asarray((met == np.maximum(masks, 0)) != (masks < 0), np.float32)


def _linear(features: Table) -> Family:
    columns = partial(features.take, axis=1)
    return lambda at: (at.astype(np.float32) @ features, features.dot, columns)


def _towards_their_mean(kinds: Table) -> Table:
    """A ridge that holds weights near the mean of their kind, and leaves that mean nearly free."""
    alike = kinds[:, None] == kinds
    return np.asarray(np.eye(len(kinds)) - 0.999 * alike / alike.sum(axis=0))


def _exponential(logs: Density, mesh: Mesh, base: Density = flat) -> Density:
    """The base times an exponential, which is scaled to be at most 1 on the mesh."""
    return lambda on: (
        on.values(base) * np.exp((on.values(logs) - mesh.values(logs).max()).clip(-60, 30))
    )
