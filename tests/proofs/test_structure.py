"""Lessons 1, 3 and 4: levels, minterms and slack."""

import numpy as np

import monocube_viz as mc
from tests import algorithms
from tests.brute_force import monotone_cases, slack
from tests.proofs.cube import averages, edges_down, level_symbols
from tests.proofs.displays import settles


@settles("1a", "1b", "1c")
def test_fact_1_and_claim_6():
    for _, n, rho in monotone_cases(40, largest=6):
        (j, _, tails, _), mu = level_symbols(n), averages(rho, n)
        for h in range(1, n + 1):
            x, y = edges_down(n, h)
            yield {
                "n": n,
                "h": h,
                "j": j,
                r"\mu(h)": mu[h],
                r"\mu(h-1)": mu[h - 1],
                r"\mu(j)": mu,
                r"\mathrm{E}[\rho(x)]": rho[x].mean(),
                r"\mathrm{E}[\rho(y)]": rho[y].mean(),
                r"\sum_{j \ge h}": j >= h,
                "T_h": tails[h],
                "q_h": mc.level_ceilings(n)[h],
            }


@settles("1d", "1e")
def test_fact_2():
    for n in [*range(1, 60), 999, 1000]:
        (h, sizes, _, _), k = level_symbols(n), (n + 1) // 2
        i = np.arange(1, k + 1)
        yield {"n": n, "h": h, "k": k, "i": i, "a_k": sizes.max() / 2**n, r"\prod_{i=1}^{k}": i > 0}


@settles("3a", "3b", "3c")
def test_lemma_1_1():
    for rng, n, rho in monotone_cases(80, largest=6):
        f, theta = (rho > np.quantile(rho, rng.random())).astype(int), rng.uniform(0.02, 1)
        g = mc.prune(f, theta).table.astype(int)
        mu, s = averages(g, n), averages(slack(g), n)
        yield {
            "n": n,
            "h": np.arange(n + 1),
            r"\theta": theta,
            "f(x)": f,
            "g(x)": g,
            r"\mu(h)": mu,
            r"\mu(h-1)": np.append(0, mu[:-1]),
            r"\mu(n)": mu[n],
            "s_h": s,
            "K": np.count_nonzero(s),
        }


@settles("4a", "4b")
def test_observation_3_1():
    for _, n, f in monotone_cases(40, largest=6):
        mu, slacks = averages(f, n), np.array(slack(f))
        for h in range(1, n + 1):
            x, y = edges_down(n, h)
            yield {
                r"\mu(h)": mu[h],
                r"\mu(h-1)": mu[h - 1],
                "s_h": slacks[x].mean(),
                "f(x)": f[x],
                "f(y)": f[y],
                r"\operatorname{slack}_f(x)": slacks[x],
            }


@settles("4c", "4d")
def test_lemma_1_2():
    for rng, n, rho in monotone_cases(80, largest=6):
        h, _, tails, q = level_symbols(n)
        weights = rng.random(n + 1) * rng.integers(2, size=n + 1)
        f = np.array(algorithms.zero_slack(rho, weights, n))
        s = averages(slack(f), n)
        assert mc.is_monotone(f)
        assert ((f >= 0) & (f <= rho)).all()
        yield {
            "n": n,
            "h": h,
            "j": h,
            r"\rho(x)": rho,
            "f(x)": f,
            "R_h": weights,
            "T_h": tails,
            "q_h": q,
            "s_h": s,
            r"\mu(j)": averages(f, n),
            r"\zeta": mc.zero_slack(rho, weights).zeta,
            r"\sum_{h \text{ slacky}}": s > 0,
        }


@settles("4e", "4f", "4g")
def test_corollary_1_3():
    for rng, n, rho in monotone_cases(80, largest=6):
        (h, _, tails, q), h0, zeta = level_symbols(n), rng.integers(n) + 1, rng.uniform(0.05, 1)
        f = algorithms.zero_slack(rho, (h < h0) * zeta / q[:h0].sum(), n)
        assert sum(rho - f) <= zeta
        yield {
            "n": n,
            "q_h": q[:-1],
            "T_h": tails[:-1],
            "T_{h+1}": tails[1:],
            "T_{h_0}": tails[h0],
            r"\sum_{h \lt h_0}": h[:-1] < h0,
            r"\tau": tails[h0] / 2**n,
            r"\zeta": zeta,
            "Q": q[:h0].sum(),
            "K": np.count_nonzero(averages(slack(f), n)[:h0]),
        }


def test_one_slacky_level_does_not_make_a_function_flat():
    f = [2 ** x.bit_length() if x else 0 for x in range(64)]
    assert {x.bit_count() for x, amount in enumerate(slack(f)) if amount} == {1}
    assert all(f[x + 2**i] >= 2 * f[x] for x in range(32) for i in range(x.bit_length(), 6))
