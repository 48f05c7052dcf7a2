"""An upper confidence bound on the distance from the truth to a known table (Claim 2, step 2).

Draw a Poisson number of fresh samples, so that the count X at each point is an independent
Poisson(λ), where the table predicts μ. The distance is Σ (μ − λ)₊ over the number of samples. Give
each point a payoff h(X) ≥ 0 with E h(X) ≤ exp(−s(μ − λ)₊) whatever λ is. Then by Markov's
inequality, with probability 1 − risk,  s·Σ (μ − λ)₊ ≤ ln(1/risk) − Σ ln h(X).
"""

from functools import cache

import numpy as np

from monocube_viz.core.cube import Table, pieces
from monocube_viz.core.stepwise import Steps, part, stepwise

# Payoffs are tabulated at these predicted counts. By Hölder's inequality, a weighted mean of the
# logarithms of two of them serves the counts in between.
PREDICTIONS = np.concatenate([[0], 2 ** np.arange(-6, 5.5, 0.5)])
LARGEST_COUNT = 80
OVERRUN = 0.1  # the share of the risk that the Poisson number exceeds the samples at hand
RATES = 1500  # the grid of λ on which each payoff is checked
SPREAD = 0.25  # payoffs are tuned for predictions that are off by about this share


@stepwise
def distance_bound(
    table: Table, counts: Table, risk: float, rng: np.random.Generator
) -> Steps[float]:
    """A number that TV(truth, table) exceeds with probability at most `risk`, for any truth.

    The counts must be of samples that played no part in making the table.
    """
    from scipy.special import gammaincinv

    size = int(counts.sum())
    rate = float(gammaincinv(size + 1, OVERRUN * risk))
    seen = draw_without_replacement(counts, min(int(rng.poisson(rate)), size), rng)
    surprise = -np.log((1 - OVERRUN) * risk)
    stake = _stake(table, rate, surprise)
    # A factor tiltˣ at each point scales λ by tilt and the mean by exp((tilt − 1)λ), and Σ λ is
    # known. It shares the stake between shortfalls and excesses, which narrows the bound.
    tilt = 1 / (1 + stake / 2)
    log_wealth = seen.sum() * np.log(tilt) + (1 - tilt) * rate
    for at in pieces(len(table)):
        payoffs = log_payoffs.steps(tilt * rate * table[at], seen[at], stake)
        logs = yield from part(payoffs, at.start / len(table), min(1, at.stop / len(table)))
        log_wealth += logs.sum()
        yield min(1, at.stop / len(table))
    bound = (surprise - log_wealth) / (stake * tilt * rate)
    return float(np.clip(bound, 0, 1))


def draw_without_replacement(counts: Table, size: int, rng: np.random.Generator) -> Table:
    """The counts of a uniformly random part of exactly this size. NumPy's own stops at 10⁹."""
    seen = np.flatnonzero(counts)
    whole, part = counts[seen], np.zeros(len(seen), np.int64)
    while short := size - int(part.sum()):
        pool = whole - part if short > 0 else part
        part = part + np.sign(short) * rng.binomial(pool, abs(short) / pool.sum())
    drawn = np.zeros_like(counts)
    drawn[seen] = part
    return drawn


@stepwise
def log_payoffs(predicted: Table, seen: Table, stake: float) -> Steps[Table]:
    """ln h(X) at each point."""
    # With many samples the histogram is good enough: E (1 + s)^X = exp(sλ).
    payoffs: Table = np.minimum(0, seen * np.log1p(stake) - stake * predicted)
    sparse = np.flatnonzero(predicted < PREDICTIONS[-1])
    place = np.interp(predicted[sparse], PREDICTIONS, np.arange(len(PREDICTIONS)))
    below = np.minimum(place.astype(int), len(PREDICTIONS) - 2)
    rows = np.zeros((len(PREDICTIONS), LARGEST_COUNT + 1))
    used = np.flatnonzero(np.bincount(below))
    for row in np.setdiff1d([used, used + 1], 0):
        rows[row] = _best_log_payoff(float(PREDICTIONS[row]), stake)
        yield float(row / len(rows))
    share, count = place - below, np.minimum(seen[sparse], LARGEST_COUNT)
    payoffs[sparse] = (1 - share) * rows[below, count] + share * rows[below + 1, count]
    return payoffs


def _stake(table: Table, rate: float, surprise: float) -> float:
    """The s that balances surprise / s against s times the variance. A power of 2, for reuse."""
    capped = sum(np.minimum(table[at], 1 / (4 * rate)).sum() for at in pieces(len(table)))
    variance = 4 * rate * capped + rate / 2
    return float(2 ** np.round(np.log2(min(1, 2 * np.sqrt(surprise / variance)))))


@cache
def _best_log_payoff(predicted: float, stake: float) -> Table:
    """The valid payoff with the greatest expected logarithm if the prediction is roughly right.

    It is the ratio of that hopeful law of X to the nearest mixture of the constraints. Scaling
    it makes it valid however well that mixture was found.
    """
    top = min(LARGEST_COUNT, int(2.3 * predicted + 6))
    unit = predicted / 4  # the rates are evenly spaced at first, then by ratio
    rates = unit * np.sinh(np.linspace(0, np.arcsinh((2 * top + 40) / unit), RATES))
    laws = _poisson_laws(rates, top)
    error = np.log(rates[1:] / predicted)
    prior = np.exp(-((error / SPREAD) ** 2) / 2) + 0.02 / (1 + error**2) ** 2
    hoped = prior @ laws[1:] / prior.sum()
    constraints = laws * np.exp(stake * (predicted - rates).clip(min=0))[:, None]
    payoff = hoped / _nearest_mixture(hoped, constraints, tolerance=stake * predicted / 1000)
    means = constraints @ payoff
    # Between grid points a smooth curve rises by an eighth of its second difference; allow double.
    margin = np.pad(np.abs(np.diff(means, 2)), 1, "edge") / 4
    payoff /= max((means + margin).max(), payoff[-1])
    return np.pad(np.log(payoff), (0, LARGEST_COUNT - top), "edge")


def _poisson_laws(rates: Table, top: int) -> Table:
    """For each rate, the chances of 0, 1, ..., top − 1, and of top or more."""
    steps = np.column_stack([np.exp(-rates), rates[:, None] / np.arange(1, top)])
    laws = steps.cumprod(axis=1)
    return np.column_stack([laws, (1 - laws.sum(axis=1)).clip(min=0)])


def _nearest_mixture(law: Table, parts: Table, tolerance: float) -> Table:
    """The mixture f of the rows with most Σ law · ln f: Newton steps on the most promising rows."""
    from scipy.optimize import nnls

    used = np.arange(0, len(parts), len(parts) // 20)
    mixture: Table = (1 / parts[used].sum(axis=1)) @ parts[used] / len(used)
    target = np.append(np.zeros(len(law)), 1)
    shares = 0.999 * 0.5 ** np.arange(8)[:, None]
    for _ in range(40):
        promise = parts @ (law / mixture)
        if promise.max() < 1 + tolerance:
            break
        padded = np.pad(promise, 1)
        used = np.union1d(
            used, np.flatnonzero((promise > padded[:-2]) & (promise >= padded[2:]) & (promise > 1))
        )
        system = np.vstack([((parts[used] / mixture - 2) * np.sqrt(law)).T, np.ones(len(used))])
        scale = np.linalg.norm(system, axis=0)
        weights = nnls(system / scale, target, maxiter=10_000)[0] / scale
        trials = mixture + shares * (weights @ parts[used] / weights.sum() - mixture)
        mixture, used = trials[(np.log(trials / mixture) @ law).argmax()], used[weights > 0]
    return mixture
