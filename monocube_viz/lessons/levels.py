"""Good and bad levels."""

import math
from functools import lru_cache

from monocube_viz.core import large_families
from monocube_viz.core.bounds import error_bounds
from monocube_viz.core.cube import Table, bits, level_sums
from monocube_viz.core.depths import bad_levels, depth_schedule, level_depths
from monocube_viz.core.distribution import Distribution
from monocube_viz.core.levels import level_ceilings
from monocube_viz.core.structure import zero_slack
from monocube_viz.core.subcubes import candidate_subcubes, phi
from monocube_viz.core.weights import charged_weights, equal_weights
from monocube_viz.experiments.error_parts import error_parts
from monocube_viz.figures.subcubes import (
    candidates_chart,
    charge_charts,
    depths_chart,
    error_by_depth_chart,
    error_by_level_chart,
    shadow_cube,
)
from monocube_viz.figures.text import apart, counted, greatest, listed, number, percent
from monocube_viz.lessons.exercises.levels import EXERCISES
from monocube_viz.lessons.openings import SHADOWS
from monocube_viz.lessons.shared import (
    SEED,
    Truths,
    depth_slider,
    dimension_slider,
    size_slider,
    zeta_slider,
)
from monocube_viz.panels.controls import Slider, State, Toggle
from monocube_viz.panels.cube_controls import Point
from monocube_viz.panels.page import Lesson
from monocube_viz.panels.panel import Panel, Preset
from monocube_viz.panels.view import Inequality, View

DEEPEST = 5
RUNS = 6


def candidate_numbers(state: State) -> range:
    h = state.point.bit_count()
    return range(1 + math.comb(h, min(h, state.depth)))


def shadow_view(state: State, chosen: Distribution) -> View:
    n, x, rho = state.n, state.point, chosen.table
    zeroing = zero_slack(rho, equal_weights(n, state.zeta))
    bad = bad_levels(zeroing.slacky_levels, level_depths(n, state.depth))
    candidates = candidate_subcubes(rho, x, state.depth)
    shown = state.candidate - 1 if state.candidate else candidates.winner
    best, h = 2**n * candidates.averages.max(), x.bit_count()
    floor = Inequality("f(x) =", 2**n * zeroing.table[x], "= φ(x)", best)
    if not bad[h]:
        status = "**good**: f is constant on some subcube under x, so φ(x) cannot fall below f(x)"
    elif floor.holds:
        status = "**bad**: nothing promises f(x) ≤ φ(x), though it holds at this point"
    else:
        status = "**bad**, and it shows: every subcube under x reaches down to lighter points"
    return View(
        [
            shadow_cube(
                rho,
                zeroing.table,
                phi(rho, state.depth),
                zeroing.slacky_levels,
                bad,
                candidates.points[shown],
            ),
            candidates_chart(candidates, shown, rho, zeroing.table),
        ],
        f"x = {bits(x, n)} has {counted(len(candidates.averages), 'candidate subcube')}. Level {h} "
        f"is {status}. Bad levels hold {percent(level_sums(rho)[bad].sum())} of the mass.",
        [floor, Inequality("φ(x) =", best, "= ρ(x)", 2**n * rho[x])],
    )


SHADOW = Truths("tribes", range(4, 11), 5).panel(
    "shadow",
    "Slacky levels cast a shadow",
    [
        zeta_slider(0.1),
        depth_slider(4, 2),
        Point("point", "", default=lambda state: 15 % 2**state.n),
        Slider(
            "candidate",
            "Subcube on show",
            candidate_numbers,
            lambda k: f"no. {k}" if k else "winner",
            default=0,
            follows=["point", "depth"],
        ),
    ],
    shadow_view,
    "select a point on a bad level, then one on a good level. Then make the shadow deeper.",
    [
        Preset(
            "On a bad level",
            {"point": 7},
            "x is in the shadow. Can any subcube of depth 2 under it stay inside the support?",
        ),
        Preset(
            "On a good level",
            {"point": 23},
            "Some subcubes under x reach into the zeros. Does that hurt φ(x)?",
        ),
        Preset(
            "Almost all shadow",
            {"family": "product", "n": 8, "depth": 3, "point": 31},
            "This ρ has slack everywhere. Are there any good levels left at n = 8?",
        ),
    ],
)


def plan(n: int, depth: int, scheduled: bool) -> Table:
    return level_depths(n, depth_schedule(n, depth) if scheduled else depth)


@lru_cache(maxsize=64)
def errors_of(rho: Distribution, scheduled: bool, size: int, seed: int) -> Table:
    plans = [plan(rho.n, depth, scheduled) for depth in range(DEEPEST + 1)]
    return error_parts(rho, plans, [rho.sample(size, [seed, run]) for run in range(RUNS)])


def bias_claims(bias: float, n: int, depths: Table) -> list[Inequality]:
    bounds = error_bounds(n, depths)
    ours = "B, the worst bias of any monotone ρ; this project's own result, unrefereed"
    return [
        Inequality("bias", bias, "= 2√S", bounds.bias, 1),
        Inequality("bias", bias, ours, bounds.worst_bias, 1),
    ]


def errors_view(state: State, rho: Distribution) -> View:
    n, depth, depths = state.n, state.depth, plan(state.n, state.depth, state.scheduled)
    bias, noise, error = errors_of(rho, state.scheduled, state.size, state.seed)
    total_bias, total_noise = bias[0].sum(axis=1), noise.sum(axis=2)
    mean_error = error.sum(axis=2).mean(axis=0)
    (here, least), best = apart(mean_error[depth], mean_error.min()), greatest(-mean_error)
    return View(
        [
            depths_chart(n, depth, DEEPEST, state.scheduled),
            error_by_level_chart(bias[0, depth], noise[:, depth].mean(axis=0), 0.7),
            error_by_depth_chart(total_bias, total_noise, error.sum(axis=2), depth),
        ],
        f"Over {counted(len(error), 'run')}, depth {depth} has a mean error of {here}. The "
        f"best {'depth here is' if len(best) == 1 else 'depths here are'} **{listed(best)}**, "
        f"with {least}. Bands span the runs.",
        [
            *bias_claims(total_bias[depth], n, depths),
            Inequality(
                "noise in the worst run",
                total_noise[:, depth].max(),
                "its bound at δ = 0.05",
                error_bounds(n, depths).noise(state.size),
                1,
                "guessing 0 everywhere errs by only {}",
            ),
        ],
    )


ERRORS = Truths("product", range(6, 13), 10).panel(
    "errors",
    "Bias against noise",
    [
        size_slider(6, 18, 1024),
        depth_slider(DEEPEST, 2),
        Toggle("scheduled", "Schedule", default=False),
        SEED,
    ],
    errors_view,
    "find the best depth, then take 64 times as many samples and find it again.",
    [
        Preset(
            "Few samples",
            {"size": 256, "depth": 3},
            "There is one sample to every four points. Which depth wins?",
        ),
        Preset(
            "Deeper is worse",
            {"family": "majority", "size": 16384, "depth": 4},
            "Samples are plenty. What is left of the error at depth 4, and will more samples help?",
        ),
        Preset(
            "The schedule",
            {"depth": 4, "scheduled": True},
            "Why give up depth on the high levels, and not on the middle ones?",
        ),
    ],
)


def weights_view(state: State) -> View:
    n, k, depths = state.n, state.level, plan(state.n, state.depth, state.scheduled)
    weights, spoilt = charged_weights(n, depths), bad_levels([k], depths)
    rho, root = large_families.exponential(n), error_bounds(n, depths).bias / 2
    zeroing = zero_slack(rho, weights)
    bad_mass = rho.level_masses[bad_levels(zeroing.slacky_levels, depths)].sum()
    return View(
        charge_charts(weights, k, spoilt, 1),
        f"If level {k} were slacky it would spoil {counted(spoilt.sum(), 'level')}, with "
        f"a total ceiling of {number(level_ceilings(n)[spoilt].sum())}. Divided by √S = "
        f"{number(root)}, that is its weight, **{number(weights[k])}**. The checks are for ρ ∝ "
        "exp(2|x|/√n).",
        [
            Inequality("mass lost", zeroing.removed_mass, "= √S", root, 1),
            Inequality("mass on bad levels", bad_mass, "= √S", root, 1),
            *bias_claims(rho.mass - phi(rho, depths).mass, n, depths),
        ],
    )


WEIGHTS = Panel(
    "weights",
    "Where the weights come from",
    [
        dimension_slider([16, 24, 40, 64, 100, 160], 100),
        depth_slider(6, 3, lowest=1),
        Slider(
            "level",
            "Level k",
            lambda state: range(state.n + 1),
            default=lambda state: state.n // 2,
            follows=["n"],
        ),
        Toggle("scheduled", "Schedule", default=True),
    ],
    weights_view,
    "slide k upward, then turn the schedule off and see what the top levels do to √S.",
    [
        Preset(
            "Without the schedule",
            {"n": 40, "level": 34, "scheduled": False},
            "With one depth everywhere, which levels make S large?",
        )
    ],
)


LESSON = Lesson("levels", [SHADOWS, SHADOW, ERRORS, WEIGHTS, *EXERCISES])
